"""Runs the examples of docs/python.md. Those in Python share their variables."""

import shutil
import subprocess
import sys
from pathlib import Path

import chaoscrypt
import examples
import pytest
from conftest import ASTRONAUT

BLOCKS = [block for block in examples.blocks() if block.page == "docs/python.md" and block.runner]


@pytest.fixture(autouse=True)
def home(folder, monkeypatch):
    """Ray keeps a token there."""
    monkeypatch.setenv("HOME", str(folder))


def run_python(blocks):
    shutil.copy(ASTRONAUT, "photo.png")
    subprocess.run([sys.executable, "-c", "\n".join(block.code for block in blocks)], check=True)


def test_on_the_cpu(loopback):
    run_python(block for block in BLOCKS if block.language == "python" and not block.needs_gpu)


def test_on_the_gpu():
    if chaoscrypt.gpu_count() == 0:
        pytest.skip("there is no GPU")
    run_python([BLOCKS[0], *(block for block in BLOCKS if "torch" in block.code)])


def test_the_commands(loopback):
    Path("archive/2020").mkdir(parents=True)
    shutil.copy(ASTRONAUT, "archive/2020/a.png")
    (block,) = (block for block in BLOCKS if block.language == "sh")
    subprocess.run(["bash", "-ec", block.code], check=True)
    assert chaoscrypt.inspect_file("sealed/2020/a.png").form == "veiled"
    assert Path("restored/2020/a.png").read_bytes() == ASTRONAUT.read_bytes()

"""The flags and CMake options of every release still exist."""

import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
BUILD = Path(os.environ.get("CHAOSCRYPT_BUILD", HERE / "../../build")).resolve()
# "PROGRAM [COMMAND]: FLAG...". A flag that takes a value ends in "=".
FLAGS = [line.split(": ") for path in HERE.glob("*/flags.txt") for line in path.read_text().splitlines()]


def built(path):
    if not (BUILD / path).exists():
        pytest.skip(f"{path} is not built")
    return BUILD / path


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("call, flags", FLAGS, ids=[call for call, _ in FLAGS])
def test_flags(call, flags):
    name, *command = call.split()
    program = built(f"bin/{name}")
    listed = output(program, *command, "--help")
    if name == "chaoscrypt-video":
        listed += "".join(output(program, word, "--help") for word in ("encrypt", "decrypt"))
    offered = set(re.findall(r"(--version) prints", listed))
    for short, long, value in re.findall(r"^  (?:(-\w), |    )(--[\w-]+)( \S)?", listed, re.M):
        offered |= {flag + ("=" if value else "") for flag in (short, long)}
    assert set(flags.split()) <= offered


def test_cmake_options():
    cache = built("CMakeCache.txt").read_text()
    parts = "WITH_CUDA WITH_OPENCV WITH_GIMP WITH_ROBUST BUILD_SAMPLES BUILD_TESTS WERROR SANITIZE"
    assert [
        part for part in parts.split() if not re.search(rf"^CHAOSCRYPT_{part}:(BOOL|STRING)=", cache, re.M)
    ] == []

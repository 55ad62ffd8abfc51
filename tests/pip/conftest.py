import os
import subprocess
import sys
from pathlib import Path

import chaoscrypt
import numpy
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "tests/golden"
ASTRONAUT = ROOT / "test_data/astronaut.png"
FACE = (160, 50, 130, 140)
GROWN_FACE = (159, 47, 146, 146)  # To the grid of 16, and by a pixel more.
sys.path += [str(ROOT / "tests/docs"), str(ROOT / "tests/support"), str(ROOT / "bindings/python/bench")]


@pytest.fixture(scope="session")
def loopback():
    import archive

    if not archive.has_only_loopback():
        pytest.skip("Ray runs only under scripts/on-loopback")


@pytest.fixture
def key():
    return chaoscrypt.Key.from_file(GOLDEN / "1/key.txt")


@pytest.fixture
def photo():
    return numpy.array(Image.open(ASTRONAUT).convert("RGB"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli():
    """The project's own build of the command line, with the key of the `key` fixture."""
    program = Path(os.environ.get("CHAOSCRYPT_BUILD", ROOT / "build"), "bin/chaoscrypt")
    if not program.exists():
        pytest.skip(f"{program} is not built")

    def run(*words, key=("-k", GOLDEN / "1/key.txt")):
        return subprocess.run([program, *map(str, words), *key], capture_output=True, text=True)

    run.program = program
    return run


def noise(shape, dtype="uint8", seed=0):
    """Any bits, so floats include NaNs."""
    size = int(numpy.prod(shape)) * numpy.dtype(dtype).itemsize
    return numpy.frombuffer(bytearray(numpy.random.default_rng(seed).bytes(size)), dtype).reshape(shape)


def same(first, second):
    return first.shape == second.shape and first.dtype == second.dtype and first.tobytes() == second.tobytes()

"""The flags, symbols and CMake options of every release still exist."""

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
    listed = output(built(f"bin/{name}"), *command, "--help")
    offered = set()
    for short, long, value in re.findall(r"^  (?:(-\w), |    )(--[\w-]+)( \S)?", listed, re.M):
        offered |= {flag + ("=" if value else "") for flag in (short, long)}
    assert set(flags.split()) <= offered


@pytest.mark.parametrize("path", HERE.glob("*/symbols.txt"), ids=lambda path: path.parent.name)
def test_symbols(path):
    if "OpenCV_DIR:PATH=/usr/lib" not in built("CMakeCache.txt").read_text():
        pytest.skip("the symbols were recorded against Debian's OpenCV")
    exported = output("nm", "-D", "--defined-only", built("lib/libopencv_chaoscrypt.so.1"))
    assert set(path.read_text().split()) <= set(exported.split())


def test_cmake_options():
    cache = built("CMakeCache.txt").read_text()
    parts = "WITH_CUDA WITH_OPENCV WITH_GIMP WITH_ROBUST BUILD_SAMPLES BUILD_TESTS WERROR SANITIZE"
    assert [
        part for part in parts.split() if not re.search(rf"^CHAOSCRYPT_{part}:(BOOL|STRING)=", cache, re.M)
    ] == []


def test_the_option_of_libvips_still_leaves_out_the_command_line(tmp_path):
    off = [
        f"-DCHAOSCRYPT_{part}=OFF"
        for part in ("WITH_VIPS", "WITH_CUDA", "WITH_OPENCV", "WITH_GIMP", "BUILD_TESTS")
    ]
    assert re.search(r"chaoscrypt +off\n", output("cmake", "-S", HERE / "../..", "-B", tmp_path, *off))

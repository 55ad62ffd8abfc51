"""A user's project, made of the examples in docs/install.md."""

import shutil
import subprocess

import examples
import numpy as np
from PIL import Image

PHOTO = examples.ROOT / "test_data/astronaut.png"


def run(*command, **options):
    """The command's output. A failure shows it."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
    return done.stdout


def example(containing):
    (code,) = (b.code for b in examples.blocks() if b.page == "docs/install.md" and containing in b.code)
    return code


def write_project(folder, cmake_lists=""):
    folder.mkdir()
    (folder / "main.cpp").write_text(example("int main("))
    (folder / "CMakeLists.txt").write_text(cmake_lists)
    return folder


def pixels(path):
    return np.array(Image.open(path).convert("RGB")).astype(int)


def check_main_job(program, folder, **options):
    """The program must hide photo.png in sealed.png, and get it back as restored.png."""
    folder.mkdir()
    shutil.copy(PHOTO, folder / "photo.png")
    run(program, cwd=folder, **options)
    photo = pixels(PHOTO)
    assert np.abs(pixels(folder / "sealed.png")[: len(photo)] - photo).mean() > 60
    assert np.array_equal(pixels(folder / "restored.png"), photo)

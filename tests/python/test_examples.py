"""Runs the manual's Python examples. Those of one page share their variables."""

import shutil

import cv2
import examples
import numpy as np
import pytest
from PIL import Image


@pytest.fixture(autouse=True)
def folder_with_a_photo(tmp_path, monkeypatch):
    shutil.copy(examples.ROOT / "test_data/astronaut.png", tmp_path / "photo.png")
    monkeypatch.chdir(tmp_path)
    if hasattr(cv2, "imread"):
        return
    # The tests' OpenCV leaves out imgcodecs, which would double its build.
    for name, value in {
        "IMREAD_UNCHANGED": -1,
        "imread": lambda path, flags=1: np.array(Image.open(path).convert("RGB"))[:, :, ::-1].copy(),
        "imwrite": lambda path, image: Image.fromarray(image[:, :, ::-1]).save(path) or True,
    }.items():
        monkeypatch.setattr(cv2, name, value, raising=False)


def run(blocks):
    variables = {"__name__": "__main__"}
    for block in blocks:
        exec(compile("\n" * (block.line - 1) + block.code, block.page, "exec"), variables)


PAGES = examples.by_page("python")


@pytest.mark.parametrize("page", PAGES)
def test_on_the_cpu(page):
    run(block for block in PAGES[page] if not block.needs_gpu)


@pytest.mark.parametrize("page", [page for page in PAGES if any(block.needs_gpu for block in PAGES[page])])
def test_on_the_gpu(page, gpu):
    run(PAGES[page])

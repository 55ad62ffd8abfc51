"""Under a cap on memory, a run gives the right picture or names memory. CHAOSCRYPT_TRIALS refines it."""

import os
import resource
import shutil
from pathlib import Path

import numpy as np
import pytest
from pictures import STILLS, pixels
from PIL import Image
from program import SANITIZED, decrypt, encrypt, files, tool

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer needs more address space than any cap")
STEPS = 12 * int(os.environ.get("CHAOSCRYPT_TRIALS", "1"))


def capped(source, kib):
    shutil.rmtree("out", ignore_errors=True)
    limit = lambda: resource.setrlimit(resource.RLIMIT_AS, (kib << 10, kib << 10))  # noqa: E731
    return encrypt(source, to="out/", status=None, preexec_fn=limit)


def least_cap(works, low=4 << 10, high=1 << 20):
    while high - low > 256:
        middle = (low + high) // 2
        low, high = (low, middle) if works(middle) else (middle, high)
    return high


@pytest.mark.parametrize("extension", ["jpg", "png", "tif", "heic"])
@pytest.mark.parametrize("copies", [1, 3], ids=["alone", "batch"])
def test_a_sweep_of_caps(extension, copies):
    name = "photo." + extension
    photo = Image.open(STILLS / "photo.jpg").crop((400, 200, 1200, 800))
    photo.save("photo.png", compress_level=1)
    if extension == "heic":
        tool("heif-enc", "-p", "preset=ultrafast", "photo.png", "-o", name)
    elif extension != "png":
        photo.save(name, compression="tiff_adobe_deflate")
    os.mkdir("in")
    for copy in range(copies):
        shutil.copy(name, f"in/{copy}{name}")
    encrypt(name)
    decrypt()
    expected = pixels("restored.png")

    starts = least_cap(lambda kib: "No such file" in capped("missing", kib).said)
    works = least_cap(lambda kib: capped("in", kib).returncode == 0, starts)
    statuses = set()
    os.mkdir("written")
    for kib in np.linspace(starts + 256, works + (works - starts) // 3, STEPS, dtype=int):
        done = capped("in", int(kib))
        statuses.add(done.returncode)
        assert done.returncode == 0 or "memory" in done.said, (kib, done.returncode, done.said)
        assert "corrupt" not in done.said and (done.returncode != 0 or len(files("out")) == copies)
        for output in files("out"):
            Path("out", output).rename(f"written/{kib}-{output}")
    assert {0, 1} <= statuses
    decrypt("written", to="back")
    assert all(np.array_equal(pixels(f"back/{name}"), expected) for name in files("back"))

"""Times opening a veiled JPEG of 12 megapixels in each browser.

PYTHONPATH=tests/cli tests/web/offline python3 tests/web/benchmark.py
"""

import os
import statistics
import tempfile
from pathlib import Path

import browsers
import numpy as np
from page import Page, wait_for
from pictures import ASTRONAUT, noise, save
from PIL import Image
from program import run

RUNS = 7
# The label of the progress bar tells when the derivation starts and ends.
WATCH = """window.times = [];
    const label = document.getElementById("work-label");
    new MutationObserver(() => {
      if (label.textContent.includes("passphrase") === (times.length === 0) && times.length < 2)
        times.push(performance.now());
    }).observe(label, {childList: true});
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => times.push(performance.now()))))
      .observe(document.getElementById("cards"), {childList: true});"""


def measure(page):
    """The seconds of the derivation, and from its end until the restored picture is painted."""
    page.load()
    page.give("veiled.jpg")
    page.type("Passphrase", "words")
    page.script(WATCH)
    page.press("Open")
    wait_for(lambda: page.script("return times.length") == 3)
    assert page.save().read_bytes() == Path("photo.jpg").read_bytes()
    return np.diff(page.script("return times")) / 1000


with tempfile.TemporaryDirectory() as folder, browsers.Trap() as trap:
    os.chdir(folder)
    downloads = Path(tempfile.mkdtemp(dir=folder))
    # Grain gives it the size of a phone's photo.
    large = np.asarray(Image.open(ASTRONAUT).convert("RGB").resize((4000, 3000)))
    save("photo.jpg", (large * 0.92 + noise(3000, 4000, 1) * 0.08).astype(np.uint8), quality=92)
    run(
        "encrypt",
        "--veil",
        "photo.jpg",
        "-o",
        "veiled.jpg",
        "-r",
        "1200,300,1100,900",
        "--passphrase-file",
        "-",
        input=b"words",
    )
    print(f"{os.path.getsize('photo.jpg')} bytes, veiled in {os.path.getsize('veiled.jpg')}")
    for name, start in browsers.START.items():
        with start(downloads, trap) as driver:
            deriving, opening = zip(
                *(measure(Page(driver, downloads, trap)) for _ in range(RUNS)), strict=True
            )
            print(name, driver.capabilities["browserVersion"])
            print(f"  derived in {statistics.median(deriving):.2f} s")
            print(f"  then opened in {statistics.median(opening):.2f} s, at worst {max(opening):.2f} s")

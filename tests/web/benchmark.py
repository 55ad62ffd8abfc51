"""Times opening a veiled JPEG of 12 megapixels in each browser.

PYTHONPATH=tests/cli tests/web/offline python3 tests/web/benchmark.py
"""

import os
import tempfile
import time
from pathlib import Path

import browsers
import numpy as np
from page import Page, wait_for
from pictures import ASTRONAUT, noise, save
from PIL import Image
from program import run

RUNS = 5
# The label of the progress bar tells when the derivation starts and ends.
WATCH = """window.times = [];
    const label = document.getElementById("work-label");
    new MutationObserver(() => {
      if (label.textContent.includes("passphrase") === (times.length === 0) && times.length < 2)
        times.push(performance.now());
    }).observe(label, {childList: true});
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => times.push(performance.now()))))
      .observe(document.getElementById("cards"), {childList: true});"""
OPEN = """new MutationObserver(() => requestAnimationFrame(() => setTimeout(arguments[0])))
      .observe(document.getElementById("cards"), {childList: true});
    document.getElementById("unlock-button").click();"""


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


def measure_work(page):
    """The whole browser's processor time to open it with a key file, which a busy machine changes little."""
    page.load()
    page.give("keyed.jpg", "key")
    time.sleep(2)
    before = browsers.processor_seconds(page.driver.service.process.pid)
    page.driver.execute_async_script(OPEN)
    seconds = browsers.processor_seconds(page.driver.service.process.pid) - before
    assert page.shown("Restored").size > 0
    return seconds


with tempfile.TemporaryDirectory() as folder, browsers.Trap() as trap:
    os.chdir(folder)
    downloads = Path(tempfile.mkdtemp(dir=folder))
    # Grain gives it the size of a phone's photo.
    large = np.asarray(Image.open(ASTRONAUT).convert("RGB").resize((4000, 3000)))
    save("photo.jpg", (large * 0.92 + noise(3000, 4000, 1) * 0.08).astype(np.uint8), quality=92)
    veil = ["encrypt", "--veil", "photo.jpg", "-r", "1200,300,1100,900"]
    run(*veil, "-o", "veiled.jpg", "--allow-weak-passphrase", "--passphrase-file", "-", input=b"words")
    run("keygen", "-o", "key")
    run(*veil, "-o", "keyed.jpg", "-k", "key")
    print(f"{os.path.getsize('photo.jpg')} bytes, veiled in {os.path.getsize('veiled.jpg')}")
    for name, start in browsers.START.items():
        with start(downloads, trap) as driver:
            page = Page(driver, downloads, trap)
            deriving, opening = np.median([measure(page) for _ in range(RUNS)], axis=0)
            work = np.median([measure_work(page) for _ in range(RUNS)])
            print(name, driver.capabilities["browserVersion"])
            print(f"  derived in {deriving:.2f} s, and then opened in {opening:.2f} s")
            print(f"  with a key file: {work:.2f} s of processor time")

"""Reviews a shoot in each browser, on a desktop and on a phone, and times the search of large photographs.

PYTHONPATH=tests/cli tests/web/offline python3 tests/web/measure_shoot.py --large LARGE.jpg PHOTO...

Each photo must show a face, and have a name of its own.
"""

import argparse
import os
import tempfile
from pathlib import Path

import browsers
from page import Page
from program import run
from review import found_by_command_line, keep_one_in_each, likeness, restore_all, upright

WATCH = """window.shares = new Set();
    const bar = document.getElementById("search-bar");
    new MutationObserver(() => shares.add(bar.value)).observe(bar, {attributes: true});"""
# Waits inside the page, since asking again and again would cost the browser time.
WAIT = """const done = arguments[0], busy = () => document.querySelector("[aria-busy=true]");
    const timer = setInterval(() => busy() || (clearInterval(timer), done()), 200);"""


def rects_of(entry):
    return [(box["x"], box["y"], box["width"], box["height"]) for box in entry["boxes"]]


def time_search(page, photo):
    """All the browser's processor time for a new page to read, show and search it; and without the search."""
    seconds = []
    for search in (True, False):
        page.load()
        page.view("hide")
        if not search:
            page.press("Find faces")
        page.script(WATCH)
        before = browsers.processor_seconds(page.driver.service.process.pid)
        page.labelled("Choose photos").send_keys(str(photo))
        page.driver.execute_async_script(WAIT)
        seconds.append(browsers.processor_seconds(page.driver.service.process.pid) - before)
        if search:
            steps, same = (
                page.script("return shares.size"),
                page.boxes() == rects_of(*found_by_command_line(photo)),
            )
    print(f"  {photo.name}: {seconds[0]:.2f} s, or {seconds[1]:.2f} s without the search")
    print(f"    {steps} steps of progress, and {'the' if same else 'NOT the'} command line's boxes")


def review(page, photos, phone):
    page.load(phone)
    page.view("hide")
    page.drop(*photos)
    page.driver.execute_async_script(WAIT)
    chosen = keep_one_in_each(page, photos)
    page.hide(recipients=run("keygen", "--x25519", "-o", "pair").stdout.decode().strip())
    names = page.save_all()
    restored = restore_all(names, "pair")
    expected = {Path(entry["file"]).name: sorted(rects_of(entry)) for entry in found_by_command_line(*photos)}
    identical = same = visible = painted = 0
    for photo, name, original, (kept, hidden) in zip(photos, names, restored, chosen, strict=True):
        both = upright(photo), upright(f"saved/{name}")
        identical += original.read_bytes() == photo.read_bytes()
        same += sorted([kept, *hidden]) == expected[photo.name]
        visible += likeness(*both, kept) > 0.9
        painted += sum(likeness(*both, box) < 0.7 for box in hidden)
    print(
        f"  {'phone' if phone else 'desktop'}: of {len(photos)} photos, {identical} are restored, "
        f"{same} have the command line's boxes, and {visible} show the kept face; "
        f"{painted} of {sum(len(hidden) for _, hidden in chosen)} other faces are unlike the original"
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("photos", nargs="*", type=lambda text: Path(text).resolve())
parser.add_argument("--large", action="append", default=[], type=lambda text: Path(text).resolve())
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as folder, browsers.Trap() as trap:
    downloads = Path(tempfile.mkdtemp(dir=folder))
    os.chdir(folder)
    for name, start in browsers.START.items():
        with start(downloads, trap) as driver:
            print(name, driver.capabilities["browserVersion"])
            driver.set_window_size(1280, 1100)
            driver.set_script_timeout(1200)
            page = Page(driver, downloads, trap)
            for photo in arguments.large:
                time_search(page, photo)
            for phone in (False, True) if arguments.photos else ():
                os.chdir(tempfile.mkdtemp(dir=folder))
                review(page, arguments.photos, phone)
    assert trap.requests == []

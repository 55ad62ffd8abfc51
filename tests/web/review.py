"""The review of a shoot, which a test runs on a few photographs and measure_shoot.py on many."""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from program import run


def upright(path):
    return ImageOps.exif_transpose(Image.open(path)).convert("RGB")


def keep_one_in_each(page, photos):
    """Clicks the largest face of each photo once. Gives that box, and the others."""
    chosen = []
    for photo in photos:
        if chosen:
            page.one("#next").click()
        page.rest()
        boxes = page.boxes()
        largest = max(boxes, key=lambda box: box[2] * box[3])
        page.tap(largest, upright(photo).size)
        assert page.kept() == [box == largest for box in boxes], photo
        chosen.append((largest, [box for box in boxes if box != largest]))
    return chosen


def likeness(a, b, box):
    """The correlation of two pictures' fine detail in the middle of a box.

    It can be high by chance for a box of a few pixels, or one that the picture's edge cuts.
    """
    x, y, width, height = box
    middle = (x + width // 4, y + height // 4, x + width * 3 // 4, y + height * 3 // 4)
    details = [
        np.diff(np.asarray(each.crop(middle).convert("L").resize((12, 12)), float)).ravel() for each in (a, b)
    ]
    return np.dot(*details) / (np.prod(np.linalg.norm(details, axis=1)) + 1e-9)


def restore_all(names, key):
    """The command line's restored file for each of those that the page has saved."""
    lines = run("decrypt", "saved", "-o", "restored/", "-k", key, "--json").stdout.splitlines()
    outputs = {
        Path(each["file"]).name: Path(each["output"]) for each in map(json.loads, lines) if "file" in each
    }
    return [outputs[name] for name in names]


def found_by_command_line(*photos):
    run("detect", *photos, "--faces", "-o", "detected.json", "--force")
    return json.loads(Path("detected.json").read_text())["pictures"]

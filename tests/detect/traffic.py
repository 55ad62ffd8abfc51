"""Pictures with known number plates, from the public corpus. A scene is as in scenes.py."""

import json

from PIL import Image
from scenes import CORPUS


def plates(half=None):
    """Half 0 chose the finder's thresholds, and half 1 is for measuring them."""
    for name, boxes in json.loads((CORPUS / "plates/boxes.json").read_text()).items():
        if half in (None, int(name[2:4]) % 2):
            yield Image.open(CORPUS / "plates" / name), boxes


def close_up(scene):
    """The first plate and a little of the bumper, three times as large."""
    picture, ((x, y, width, height), *_) = scene
    left, top = max(0, x - width // 2), max(0, y - width // 3)
    right, bottom = min(picture.width, x + width * 3 // 2), min(picture.height, y + height + width // 3)
    part = picture.crop((left, top, right, bottom))
    box = [3 * (x - left), 3 * (y - top), 3 * width, 3 * height]
    return part.resize((3 * part.width, 3 * part.height), Image.BICUBIC), [box]


def in_full_hd(scene):
    """Scaled to fit, in the top left of a gray frame."""
    picture, boxes = scene
    scale = min(1920 / picture.width, 1080 / picture.height)
    frame = Image.new("RGB", (1920, 1080), "gray")
    frame.paste(picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.BICUBIC))
    return frame, [[number * scale for number in box] for box in boxes]

"""Two neighbours' boxes in the tests' photograph."""

import json
from pathlib import Path

import numpy as np
from pictures import PHOTO, pixels

LEFT, RIGHT = (56, 44, 40, 52), (100, 44, 48, 56)


def face(box, keep=False):
    place = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return {"label": "face", **place, "score": 0.9, "shape": "oval", "margin": 25} | (
        {"keep": True} if keep else {}
    )


def write_boxes(*boxes, file="photo.png"):
    Path("boxes.json").write_text(
        json.dumps({"chaoscrypt_boxes": 2, "pictures": [{"file": file, "boxes": boxes}]})
    )
    return "boxes.json"


def inside(box):
    x, y, width, height = box
    return np.s_[y : y + height, x : x + width]


def shows(path, box):
    """The share of the box that has the photograph's pixels."""
    return (pixels(path)[inside(box)][..., :3] == PHOTO[inside(box)]).all(2).mean()

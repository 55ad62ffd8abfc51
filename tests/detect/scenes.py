"""Pictures with known faces, made from the public corpus: resized, tilted, turned, and gathered into crowds.

A scene is a picture and its faces, each as left, top, width and height in the picture as it is displayed.
"""

import json
import math
import os
import random
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter
from program import ROOT

CORPUS = Path(os.environ.get("CHAOSCRYPT_CORPUS", ROOT.parent / "shared/corpus")).resolve()
MODELS = Path(os.environ.get("CHAOSCRYPT_MODELS", ROOT.parent / "shared/models")).resolve()
SAMPLES = Path("/usr/share/forensics-samples/original-files")
MODEL = MODELS / "face_detection_yunet_2023mar.onnx"
# What must be done to an upright picture, so that each EXIF orientation shows it upright again.
STORED = {
    2: Image.FLIP_LEFT_RIGHT,
    3: Image.ROTATE_180,
    4: Image.FLIP_TOP_BOTTOM,
    5: Image.TRANSPOSE,
    6: Image.ROTATE_90,
    7: Image.TRANSVERSE,
    8: Image.ROTATE_270,
}


def originals():
    for labels in sorted((CORPUS / "faces").glob("*.xml")):
        for image in ElementTree.parse(labels).iter("image"):
            faces = [[int(box.get(key)) for key in ("left", "top", "width", "height")] for box in image]
            yield Image.open(labels.parent / image.get("file")).convert("RGB"), faces


def real_crowds(least, most):
    """Photographs of WIDER FACE, with the faces whose longer side has so many pixels."""
    for name, faces in json.loads((CORPUS / "crowds/boxes.json").read_text()).items():
        picture = Image.open(CORPUS / "crowds" / name)
        yield picture, [face for face in faces if least <= max(face[2:]) <= most]


def scaled(scene, factor):
    picture, faces = scene
    size = (round(picture.width * factor), round(picture.height * factor))
    return picture.resize(size, Image.LANCZOS), [[number * factor for number in face] for face in faces]


def enlarged(scene, pixels=12e6):
    return scaled(scene, math.sqrt(pixels / (scene[0].width * scene[0].height)))


def tilted(scene, degrees):
    """Each label keeps its size, and moves with its centre."""
    picture, faces = scene
    turned = picture.rotate(degrees, Image.BICUBIC, expand=True)
    turn = complex(math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)))
    moved = []
    for x, y, width, height in faces:
        centre = complex(x + (width - picture.width) / 2, y + (height - picture.height) / 2) * turn
        moved.append(
            [
                centre.real + (turned.width - width) / 2,
                centre.imag + (turned.height - height) / 2,
                width,
                height,
            ]
        )
    return turned, moved


def head(scene, face, side, chance):
    """A face of `side` pixels with its surroundings, as a distant camera might catch it."""
    x, y, width, height = face
    crop = scene[0].crop((x - width // 2, y - height * 2 // 3, x + width * 3 // 2, y + height * 4 // 3))
    crop = crop.rotate(chance.uniform(-20, 20), Image.BICUBIC, center=(crop.width / 2, crop.height * 7 / 12))
    if chance.random() < 0.4:  # Something stands in front of it.
        left, top = (chance.uniform(0.3, 0.6) * length for length in crop.size)
        colour = tuple(chance.randrange(200) for _ in range(3))
        ImageDraw.Draw(crop).ellipse((left, top, left + width * 0.8, top + height * 1.2), colour)
    crop = crop.resize((2 * side, 2 * side), Image.LANCZOS)
    crop = crop.filter(ImageFilter.GaussianBlur(chance.uniform(0, 0.8 + side / 20)))
    return ImageEnhance.Brightness(crop).enhance(chance.uniform(0.25, 1.2))


def crowd(seed, least, most, size=(1024, 768), count=80):
    """Heads, which can overlap, with faces of `least` to `most` pixels, on a photograph that has none."""
    chance = random.Random(seed)
    people = [(scene, face) for scene in originals() for face in scene[1]]
    ground = CORPUS / "photos" / chance.choice(["kodim01.png", "kodim08.png", "kodim20.png", "kodim23.png"])
    picture = Image.open(ground).convert("RGB").resize(size, Image.LANCZOS)
    faces = []
    while len(faces) < count:
        side = round(least * (most / least) ** chance.random())
        x, y = (chance.randrange(side, length - 2 * side) for length in size)
        if any(
            max(abs(x + side / 2 - a - s / 2), abs(y + side / 2 - b - s / 2))
            < 0.7 * max(side, s) + 0.5 * min(side, s)
            for a, b, s, _ in faces
        ):
            continue
        outline = Image.new("L", (2 * side, 2 * side))
        ImageDraw.Draw(outline).ellipse((side * 0.3, side * 0.15, side * 1.7, side * 1.9), 255)
        outline = outline.filter(ImageFilter.GaussianBlur(side / 15))
        picture.paste(head(*chance.choice(people), side, chance), (x - side // 2, y - side * 2 // 3), outline)
        faces.append([x, y, side, side])
    return picture, faces


def save(folder, scenes, orientation=1):
    """As JPEG files. Returns each one's faces, by its name."""
    Path(folder).mkdir(exist_ok=True)
    exif = Image.Exif()
    exif[0x112] = orientation
    labels = {}
    for number, (picture, faces) in enumerate(scenes):
        stored = picture.transpose(STORED[orientation]) if orientation > 1 else picture
        if stored.format in ("JPEG", "MPO"):  # Still as it lies in the corpus.
            shutil.copyfile(stored.filename, Path(folder) / f"{number}.jpg")
        else:
            stored.save(Path(folder) / f"{number}.jpg", quality=85, exif=exif)
        labels[f"{number}.jpg"] = faces
    return labels


def mask_of(size, rects):
    mask = np.zeros(size[::-1], bool)
    for x, y, width, height in rects:
        mask[max(0, y) : y + height, max(0, x) : x + width] = True
    return mask


def ovals_of(entry):
    """The pixels inside the ovals of a box file's entry."""
    picture = Image.new("1", (entry["width"], entry["height"]))
    for box in entry["boxes"]:
        x, y, width, height = (box[key] for key in ("x", "y", "width", "height"))
        across, down = (side * box.get("margin", 0) / 100 for side in (width, height))
        ImageDraw.Draw(picture).ellipse((x - across, y - down, x + width + across, y + height + down), 1)
    return np.array(picture)


def without_people():
    """The six photographs of Debian's forensics-samples-files."""
    for path in sorted(SAMPLES.glob("pic*/IMG*")):
        yield Image.open(path), []


def share(mask, box):
    """Of the box's pixels inside the picture."""
    x, y, width, height = box
    return mask[max(0, round(y)) : round(y + height), max(0, round(x)) : round(x + width)].mean()


def hidden(mask, faces):
    return sum(share(mask, face) >= 0.7 for face in faces)

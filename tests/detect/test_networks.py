"""--plates, --people and --any-text, with the real models."""

import itertools
import json
from pathlib import Path

import needs
import numpy as np
import pytest
import scenes
import traffic
from documents import form
from pictures import ASTRONAUT
from PIL import Image, ImageDraw, ImageFont
from program import encrypt, regions, run

pytestmark = [needs.runtime, needs.networks]


def covered(picture, *options):
    picture.save("in.png", compress_level=1)
    encrypt("in.png", *options, "--force")
    return scenes.mask_of(picture.size, regions())


@needs.plates
def test_plates_of_three_countries_by_day_and_night():
    chosen = list(itertools.islice(traffic.plates(0), 0, None, 4))
    masks = [covered(picture, "--plates") for picture, _ in chosen]
    assert [scenes.hidden(mask, boxes) for mask, (_, boxes) in zip(masks, chosen, strict=True)] == [1] * 5
    assert sum(mask.mean() for mask in masks) / len(masks) < 0.06


@pytest.mark.parametrize("size, height", [((900, 500), 40), ((900, 500), 130), ((3000, 2000), 500)])
def test_a_plate_without_its_vehicle(size, height):
    picture = Image.new("RGB", size, "#802020")
    draw = ImageDraw.Draw(picture)
    text = {"xy": (size[0] / 2, size[1] / 2), "text": "KX 4719", "anchor": "mm"}
    text["font"] = ImageFont.truetype("DejaVuSans-Bold.ttf", height)
    left, top, right, bottom = draw.textbbox(**text)
    draw.rectangle((left - height / 4, top - height / 4, right + height / 4, bottom + height / 4), "white")
    draw.text(**text, fill="black")
    mask = covered(picture, "--plates")
    assert scenes.share(mask, (left, top, right - left, bottom - top)) == 1
    assert mask.sum() < 6 * (right - left) * (bottom - top)


def test_a_person_near_and_far():
    astronaut = Image.open(ASTRONAUT).convert("RGB")
    assert scenes.share(covered(astronaut, "--people"), (60, 40, 280, 440)) == 1
    field = Image.new("RGB", (1920, 1080), "#607050")
    field.paste(astronaut.resize((72, 72), Image.LANCZOS), (1500, 900))
    mask = covered(field, "--people")
    assert scenes.share(mask, (1510, 906, 36, 60)) == 1 and mask.mean() < 0.01


@pytest.mark.parametrize("turn, height", [(0, 12), (90, 14), (180, 36)])
def test_any_text_covers_every_line(turn, height):
    picture, *groups = form(1, (50 * height, 24 * height), height, ground="#204080", ink="#e0a030")
    turned = covered(picture.rotate(turn, expand=True), "--any-text")
    mask = np.rot90(turned, -turn // 90)
    assert min(scenes.share(mask, box) for boxes in groups for box in boxes) > 0.97
    assert mask.mean() < 0.35


@needs.model
@needs.faces
def test_finders_add_up_and_each_tells_its_count():
    options = ["--faces", "--people", "--margin", 30]
    run("detect", ASTRONAUT, "-o", "boxes.json", *options, says="(face: 1, person: 1)")
    assert [box["margin"] for box in json.loads(Path("boxes.json").read_text())["pictures"][0]["boxes"]] == [
        30
    ] * 2
    form(1, (400, 240), 10)[0].save("page.png")
    encrypt("page.png", "--people", "--any-text", says="(person: 0)")


def test_odd_sizes_and_depths():
    for number, (mode, size) in enumerate(
        [("L", (1, 1)), ("RGBA", (1400, 3)), ("I;16", (3, 700)), ("1", (40, 40))]
    ):
        Image.new(mode, size).save(f"{number}.png")
    pictures = sorted(Path().glob("*.png"))
    run("detect", *pictures, "-o", "-", "--plates", "--people", "--any-text", says="4 without, 0 failed")

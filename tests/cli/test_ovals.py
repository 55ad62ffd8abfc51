"""Ovals, and boxes that are kept."""

import json

import numpy as np
import pytest
from pictures import PHOTO, noise, pixels, save
from PIL import Image
from program import decrypt, encrypt, inspect, run
from shoot import LEFT, RIGHT, face, inside, shows, write_boxes


def veil(*boxes, words=(), source="photo.png", to="public.png", **options):
    return encrypt(source, "--veil", "--regions", write_boxes(*boxes, file=source), *words, to=to, **options)


def oval(box):
    rows, columns = np.indices(PHOTO.shape[:2]) + 0.5
    x, y, width, height = box
    return np.hypot((columns - x - width / 2) / (0.75 * width), (rows - y - height / 2) / (0.75 * height))


@pytest.mark.parametrize(("style", "same"), [("frosted", True), ("tinted", False)])
def test_only_tinted_depends_on_what_an_oval_hides(style, same):
    hidden = np.minimum(oval(LEFT), oval(RIGHT)) < 0.995
    save("other.png", np.where(hidden[..., None], noise(*PHOTO.shape), PHOTO))
    for name in ("photo", "other"):
        veil(
            face(LEFT),
            face(RIGHT),
            words=["--veil-style", style],
            source=f"{name}.png",
            to=f"{name}-public.png",
        )
    assert np.array_equal(pixels("photo-public.png"), pixels("other-public.png")) == same


def test_an_oval_is_opaque_within_and_fades_only_near_itself():
    veil(face(LEFT))
    changed = (pixels("public.png") != PHOTO).any(2)
    assert changed[oval(LEFT) < 1].mean() > 0.99
    assert changed[(oval(LEFT) > 1) & (oval(LEFT) < 1.08)].mean() > 0.9
    assert not changed[oval(LEFT) > 1.16].any()
    assert inspect("public.png")["covered_pixels"] == pytest.approx((oval(LEFT) <= 1).sum(), rel=0.005)


@pytest.mark.parametrize("form", [["--veil"], ["--veil", "--veil-style", "solid"], []])
@pytest.mark.parametrize("typed", [False, True])
def test_a_kept_face_wins_over_a_margin(form, typed):
    assert (oval(RIGHT)[inside(LEFT)] < 1).any()
    boxes = write_boxes(face(LEFT, keep=not typed), face(RIGHT))
    keep = ["--keep", ",".join(map(str, LEFT))] if typed else []
    # In the exact form, a hidden face also keeps the blocks that it touches.
    words = [] if form else ["--exact-regions"]
    done = encrypt("photo.png", *form, "--regions", boxes, *keep, *words, says="visible")
    assert "Hiding wins" not in done.said
    assert shows("cipher.png", LEFT) == 1 and shows("cipher.png", RIGHT) < 0.01
    decrypt()
    assert np.array_equal(pixels("restored.png"), PHOTO)


def test_hiding_wins_over_the_hidden_face_itself():
    veil(face(RIGHT), words=["--keep", "40,40,75,60"], says="overlaps the hidden box 1. Hiding wins")
    assert shows("public.png", RIGHT) < 0.01 and shows("public.png", (40, 40, 60, 60)) == 1


def test_a_typed_region_and_its_blocks_stay_hidden_within_a_kept_one():
    save("photo.jpg", subsampling=0)
    encrypt("photo.jpg", "--veil", "-r", "50,50,20,20", "--keep", "0,0,120,120", says="Hiding wins")
    assert inspect()["regions"] == [{"x": 48, "y": 48, "width": 24, "height": 24}]


def test_keep_alone_hides_all_else():
    encrypt("photo.png", "--veil", "--keep", "10,20,30,40")
    assert inspect()["covered_pixels"] == 200 * 160 - 30 * 40 and shows("cipher.png", (10, 20, 30, 40)) == 1
    encrypt("photo.png", "--keep", "900,20,30,40", to="no.png", status=2, says="outside the picture")


@pytest.mark.parametrize(
    ("member", "says"),
    [({"margin": 0.25}, "in percent"), ({"keep": "no"}, "true or false"), ({"shape": "round"}, '"oval"')],
)
def test_a_member_that_could_be_misread_is_refused(member, says):
    veil(face(LEFT) | member, status=2, says=says)


def test_detect_writes_boxes_as_they_are_and_the_sheet_tints_what_is_painted():
    boxes = [face(LEFT, keep=True), face(RIGHT)]
    run("detect", "photo.png", "--regions", write_boxes(*boxes), "-o", "again.json", "--sheet", "sheet.png")
    with open("again.json") as file:
        assert json.load(file)["pictures"][0]["boxes"] == [
            {"number": n} | box for n, box in enumerate(boxes, 1)
        ]
    sheet = np.asarray(Image.open("sheet.png").convert("RGB"))[78:238, 12:212]
    tinted = (sheet != PHOTO).any(2)
    assert tinted[inside(RIGHT)].mean() > 0.99 and not tinted[inside((55, 55, 25, 30))].any()
    assert not (tinted & (oval(RIGHT) > 1.15) & (oval(LEFT) > 1.15))[48:].any()  # Below the numbers.

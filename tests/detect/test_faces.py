"""--faces on labelled photographs. A face is hidden when 70% of its labelled box is covered."""

import json
import os
import shutil
from pathlib import Path

import needs
import numpy as np
import pytest
import scenes
from pictures import ASTRONAUT, pixels
from PIL import Image
from program import decrypt, encrypt, files, regions, run
from scenes import crowd, enlarged, originals, scaled, tilted

pytestmark = [needs.module("faces"), needs.model]
FACE = (185, 80, 80, 85)


def boxes(*words):
    return json.loads(run("detect", "-o", "-", "--faces", *words).stdout)["pictures"]


def mask_of(entry):
    rects = [[box[key] for key in ("x", "y", "width", "height")] for box in entry["boxes"]]
    return scenes.mask_of((entry["width"], entry["height"]), rects)


def measure(pictures, orientation=1):
    """The faces that are hidden, all faces, and the share of the area."""
    labels = scenes.save("in", pictures, orientation)
    masks = {Path(entry["file"]).name: mask_of(entry) for entry in boxes("in")}
    hidden = sum(scenes.hidden(masks[name], faces) for name, faces in labels.items())
    return hidden, sum(map(len, labels.values())), np.mean([mask.mean() for mask in masks.values()])


@needs.corpus
@pytest.mark.parametrize(
    "change",
    [lambda s: s, lambda s: scaled(s, 0.5), lambda s: tilted(s, 30), lambda s: tilted(s, -30), enlarged],
    ids=["as-is", "half", "left", "right", "12-megapixels"],
)
def test_every_face_of_the_corpus_is_hidden(change):
    hidden, faces, area = measure(map(change, originals()))
    assert hidden == faces == 43 and area < 0.36


@needs.corpus
@pytest.mark.parametrize("orientation", range(2, 9))
def test_faces_are_found_on_the_upright_picture(orientation):
    assert measure(originals(), orientation)[:2] == (43, 43)


@needs.corpus
@pytest.mark.parametrize("least, most, count, share", [(10, 31, 50, 0.75), (32, 96, 8, 0.9)])
def test_crowds(least, most, count, share):
    hidden, faces, area = measure(crowd(seed, least, most, count=count) for seed in range(6))
    assert hidden >= share * faces and area <= 0.2


def test_faces_on_the_seams_of_tiles_and_in_the_corners():
    head = Image.open(ASTRONAUT).convert("RGB").crop((150, 30, 300, 210))
    picture, faces = Image.new("RGB", (2400, 240), "gray"), []
    for y, side in ((0, 24), (40, 60), (120, 100)):
        for x in (*range(0, 2400 - 2 * side, side + 7), 2400 - side):
            picture.paste(head.resize((side, side * 6 // 5), Image.LANCZOS), (x, y))
            faces.append([x + side * 0.25, y + side / 3, side / 2, side / 2])
    assert measure([(picture, faces)])[:2] == (len(faces), len(faces))


def test_a_large_face_is_hidden_whole_wherever_a_seam_cuts_it():
    head = Image.open(ASTRONAUT).convert("RGB").crop((150, 30, 300, 210)).resize((400, 480), Image.LANCZOS)
    os.mkdir("in")
    for x in range(220, 441, 20):
        picture = Image.new("RGB", (1024, 480), "gray")
        picture.paste(head, (x, 0))
        picture.save(f"in/{x}.jpg")
    for entry in boxes("in"):
        assert scenes.share(mask_of(entry), (int(Path(entry["file"]).stem) + 80, 110, 240, 270)) == 1


def test_a_face_that_fills_48_megapixels():
    Image.open(ASTRONAUT).convert("RGB").crop((180, 60, 270, 180)).resize((6000, 8000)).save("a.jpg")
    assert mask_of(boxes("a.jpg", "--min-face", 100)[0]).mean() > 0.9


def test_encrypt_hides_what_detect_shows_and_decrypt_restores_it():
    scenes.save("in", [(Image.open(ASTRONAUT).convert("RGB").crop((0, 0, 405, 301)), [])], orientation=6)
    encrypt("in/0.jpg", "--faces", says="in/0.jpg: 1 box (face: 1).")
    run("detect", "in", "-o", "boxes.json", "--faces")
    encrypt("in/0.jpg", "--regions", "boxes.json", to="later.png")
    assert regions() == regions("later.png")
    decrypt()
    changed = (pixels("cipher.png")[:301, :, :3] != pixels("restored.png")).any(axis=2)
    assert scenes.share(changed, FACE) > 0.99 and changed.mean() < 0.3


def test_the_options_change_the_boxes():
    def widths(*words):
        return [box["width"] for box in boxes(ASTRONAUT, *words)[0]["boxes"]]

    assert widths("--margin", 0)[0] < widths()[0] < widths("--margin", 100)[0]
    assert len(widths("--threshold", 0.05)) > len(widths("--threshold", 0.8)) == 1
    assert widths("--threshold", 1) == widths("--min-face", 200, "--threshold", 0.8) == []


def test_a_picture_without_a_face_is_named_and_not_written():
    os.mkdir("in")
    shutil.copy(ASTRONAUT, "in")
    Image.new("RGB", (90, 60), "teal").save("in/wall.png")
    encrypt("in", "--faces", to="out", status=1, says="in/wall.png: nothing was found, so it is not written")
    assert files("out") == ["astronaut.png"]
    encrypt("in/wall.png", "--faces", "-r", "0,0,5,5", status=1, says="nothing was found")
    encrypt(
        "in", "--faces", "--if-none", "whole", to="whole", says="wall.png: nothing was found, so all of it"
    )
    assert regions("whole/wall.png") == [(0, 0, 90, 60)]
    encrypt("in", "--faces", "--if-none", "pass", to="pass", says="wall.png: nothing was found, so nothing")
    assert Path("pass/wall.png").read_bytes() == Path("in/wall.png").read_bytes()
    assert regions("pass/astronaut.png") == regions("out/astronaut.png")


def test_a_veiled_picture_shows_no_face():
    encrypt(ASTRONAUT, "--faces", "--veil", to="public.jpg")
    assert boxes("public.jpg", "--threshold", 0.6)[0]["boxes"] == []
    decrypt("public.jpg")
    assert Path("restored.png").read_bytes() == ASTRONAUT.read_bytes()


def test_another_model_file(monkeypatch):
    monkeypatch.setenv("CHAOSCRYPT_MODELS", "nowhere")
    assert scenes.share(mask_of(boxes(ASTRONAUT, "--model", scenes.MODEL)[0]), FACE) == 1
    Path("cut.onnx").write_bytes(scenes.MODEL.read_bytes()[:100000])
    Path("empty.onnx").touch()
    for name in ("cut.onnx", "empty.onnx", "key"):
        done = encrypt(ASTRONAUT, "--faces", "--model", name, status=1, says=f"{name}: is not a YuNet model")
        assert done.said.count("\n") == 1

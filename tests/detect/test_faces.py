"""--faces on labelled photographs. A face is hidden when 70% of its labelled box is covered."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import needs
import numpy as np
import pytest
import scenes
from pictures import ASTRONAUT, pixels
from PIL import Image
from program import PROGRAM, decrypt, encrypt, files, regions, run
from scenes import crowd, enlarged, originals, ovals_of, real_crowds, scaled, tilted

pytestmark = [needs.faces, needs.model]
FACE = (185, 80, 80, 85)
WHOLE = 0.99  # An oval may leave out the very corners of a label.


def boxes(*words):
    return json.loads(run("detect", "-o", "-", "--faces", *words).stdout)["pictures"]


def measure(pictures, orientation=1):
    """The faces that are hidden, all faces, and the share of the area."""
    labels = scenes.save("in", pictures, orientation)
    masks = {Path(entry["file"]).name: ovals_of(entry) for entry in boxes("in")}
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
    assert hidden == faces == 43 and area < 0.22


@needs.corpus
@pytest.mark.parametrize("orientation", range(2, 9))
def test_faces_are_found_on_the_upright_picture(orientation):
    assert measure(originals(), orientation)[:2] == (43, 43)


@needs.corpus
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_picture_on_its_side_or_upside_down(degrees):
    assert measure(tilted(scene, degrees) for scene in originals())[:2] == (43, 43)


def beside_a_plain_face(change):
    """The share of the changed face that is hidden."""
    plain = Image.open(ASTRONAUT).convert("RGB").crop((105, 2, 345, 242))
    picture = Image.new("RGB", (480, 300), "gray")
    picture.paste(plain)
    picture.paste(change(plain), (240, 0))
    picture.save("two.jpg", quality=90)
    mask = ovals_of(boxes("two.jpg")[0])
    assert scenes.share(mask, (80, 80, 80, 80)) == 1 and mask.mean() < 0.5
    return scenes.share(mask, (320, 80, 80, 80))


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_face_beside_an_upright_one(degrees):
    assert beside_a_plain_face(lambda face: face.rotate(degrees)) > WHOLE


@pytest.mark.parametrize("light", [0.08, 0.04])
def test_a_face_in_deep_shadow_beside_a_lit_one(light):
    assert beside_a_plain_face(lambda face: face.point(lambda value: round(value * light))) == 1


@pytest.mark.parametrize("scale", [1, 0.25])
@pytest.mark.parametrize("seam", [200, 225, 250])
def test_a_face_across_the_seam_of_a_panorama(seam, scale):
    panorama = Image.new("RGB", (1024, 512), "gray")
    panorama.paste(Image.open(ASTRONAUT).convert("RGB"))
    x, y, width, height = FACE
    parts = [[1024 + x - seam, y, seam - x, height], [0, y, x + width - seam, height]]
    picture = Image.fromarray(np.roll(np.array(panorama), -seam, axis=1))
    assert measure([scaled((picture, parts), scale)])[:2] == (2, 2)


@needs.corpus
@pytest.mark.parametrize("least, most, count, share", [(10, 31, 50, 0.75), (32, 96, 8, 0.9)])
def test_crowds(least, most, count, share):
    hidden, faces, area = measure(crowd(seed, least, most, count=count) for seed in range(6))
    assert hidden >= share * faces and area <= 0.2


@needs.corpus
def test_real_crowds():
    labels = scenes.save("in", real_crowds(10, 999))
    masks = {Path(entry["file"]).name: ovals_of(entry) for entry in boxes("in")}
    faces = [(max(face[2:]), scenes.hidden(masks[name], [face])) for name in labels for face in labels[name]]
    assert np.mean([hidden for side, hidden in faces if side >= 32]) >= 0.9
    assert np.mean([hidden for side, hidden in faces if side < 32]) >= 0.8
    assert np.mean([mask.mean() for mask in masks.values()]) <= 0.14


@pytest.mark.skipif(not scenes.SAMPLES.exists(), reason="forensics-samples-files is not installed")
def test_few_boxes_in_photographs_without_people():
    assert scenes.save("in", scenes.without_people())
    assert sum(len(entry["boxes"]) for entry in boxes("in")) <= 20


def test_neighbours_each_get_one_oval_of_the_size_of_a_head():
    head = Image.open(ASTRONAUT).convert("RGB").crop((176, 20, 274, 210))
    picture = Image.new("RGB", (500, 300), "gray")
    for i in range(3):
        picture.paste(head, (100 + 98 * i, 50))
    picture.save("row.png")
    (entry,) = boxes("row.png")
    assert sorted((box["x"] + box["width"] // 2 - 100) // 98 for box in entry["boxes"]) == [0, 1, 2]
    assert all(110 < box["width"] * (1 + box["margin"] / 50) < 135 for box in entry["boxes"])


@pytest.mark.parametrize(
    "crop", [(215, 0, 512, 512), (0, 0, 235, 512), (0, 95, 512, 512), (0, 0, 512, 140)], ids=str
)
def test_a_face_that_the_edge_cuts_is_hidden_up_to_the_edge(crop):
    Image.open(ASTRONAUT).convert("RGB").crop(crop).save("cut.png")
    assert (
        scenes.share(ovals_of(boxes("cut.png")[0]), (FACE[0] - crop[0], FACE[1] - crop[1], *FACE[2:])) > WHOLE
    )


def test_faces_all_along_a_row_and_in_the_corners():
    head = Image.open(ASTRONAUT).convert("RGB").crop((150, 30, 300, 210))
    picture, faces = Image.new("RGB", (2400, 240), "gray"), []
    for y, side in ((0, 24), (40, 60), (120, 100)):
        for x in (*range(0, 2400 - 2 * side, side + 7), 2400 - side):
            picture.paste(head.resize((side, side * 6 // 5), Image.LANCZOS), (x, y))
            faces.append([x + side * 0.25, y + side / 3, side / 2, side / 2])
    assert measure([(picture, faces)])[:2] == (len(faces), len(faces))


def test_a_large_face_is_hidden_whole_wherever_it_stands():
    head = Image.open(ASTRONAUT).convert("RGB").crop((150, 30, 300, 210)).resize((400, 480), Image.LANCZOS)
    os.mkdir("in")
    for x in range(220, 441, 20):
        picture = Image.new("RGB", (1024, 480), "gray")
        picture.paste(head, (x, 0))
        picture.save(f"in/{x}.jpg")
    for entry in boxes("in"):
        assert scenes.share(ovals_of(entry), (int(Path(entry["file"]).stem) + 80, 110, 240, 270)) > WHOLE


def test_a_face_that_fills_48_megapixels():
    Image.open(ASTRONAUT).convert("RGB").crop((180, 60, 270, 180)).resize((6000, 8000)).save("a.jpg")
    assert ovals_of(boxes("a.jpg", "--min-face", 100)[0]).mean() > 0.85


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
        found = boxes(ASTRONAUT, *words)[0]["boxes"]
        return [box["width"] * (1 + box.get("margin", 0) / 50) for box in found]

    assert widths("--margin", 0)[0] < widths()[0] < widths("--margin", 100)[0]
    assert len(widths("--threshold", 0.05)) > len(widths("--threshold", 0.8)) == 1
    assert widths("--threshold", 1) == widths("--min-face", 200, "--threshold", 0.8) == []


@pytest.fixture
def enough_for_a_gpu(monkeypatch):
    """A picture that makes auto try the GPU, with one processor."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    picture = Image.new("RGB", (3000, 3000), "gray")
    picture.paste(Image.open(ASTRONAUT).convert("RGB"))
    picture.save("large.jpg")
    return "large.jpg"


def test_without_a_gpu_cuda_is_an_error_and_auto_takes_the_cpu(monkeypatch, enough_for_a_gpu):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    done = run("detect", "-o", "-", "--faces", enough_for_a_gpu)
    assert (
        scenes.share(ovals_of(json.loads(done.stdout)["pictures"][0]), FACE) == 1 and "GPU" not in done.said
    )
    encrypt(ASTRONAUT, "--faces", "--device", "cuda", status=1, says="GPU")
    assert not Path("cipher.png").exists()


@needs.module("cuda")
def test_auto_says_when_the_gpu_fails_and_tries_it_only_for_much_work(enough_for_a_gpu):
    def without_its_modules(*words):
        command = ["./chaoscrypt", "detect", "-o", "-", "--faces", *words]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert scenes.share(ovals_of(json.loads(done.stdout)["pictures"][0]), FACE) == 1
        return done.stderr.count("goes on with the CPU")

    shutil.copy(PROGRAM, ".")
    assert without_its_modules(enough_for_a_gpu, ASTRONAUT) == 1
    assert without_its_modules(enough_for_a_gpu, "--device", "cpu") == without_its_modules(ASTRONAUT) == 0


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
    assert boxes("public.jpg", "--threshold", 0.8)[0]["boxes"] == []
    decrypt("public.jpg")
    assert Path("restored.png").read_bytes() == ASTRONAUT.read_bytes()


def test_another_model_file(monkeypatch):
    monkeypatch.setenv("CHAOSCRYPT_MODELS", "nowhere")
    assert scenes.share(ovals_of(boxes(ASTRONAUT, "--model", scenes.MODEL)[0]), FACE) == 1
    Path("cut.onnx").write_bytes(scenes.MODEL.read_bytes()[:100000])
    Path("empty.onnx").touch()
    model = scenes.MODEL.read_bytes()
    Path("other.onnx").write_bytes(model.replace(b"Relu", b"Tanh"))
    # The first weights follow the field number and the length of their 1,728 bytes.
    weight = model.index(b"\x4a\xc0\x0d") + 3
    Path("nan.onnx").write_bytes(model[:weight] + b"\xff" * 4 + model[weight + 4 :])
    for name in ("cut.onnx", "empty.onnx", "key", "other.onnx", "nan.onnx"):
        done = encrypt(ASTRONAUT, "--faces", "--model", name, status=1, says=f"{name}: is not a YuNet model")
        assert done.said.count("\n") == 1

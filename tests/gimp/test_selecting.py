"""What the finders select, and the boxes that an export makes of a selection."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urljoin

import numpy as np
import pytest
from differences import changed
from editor import ADD, SUBTRACT
from pictures import THIRDS, assert_exact, group, photograph
from PIL import Image, ImageDraw, ImageFont
from session import ScriptError


def array(path):
    return np.asarray(Image.open(path))


@pytest.fixture
def three(gimp, face_model):
    """The group, with its faces selected."""
    image = gimp.open(group())
    assert gimp.procedure("select-faces", image) == 3
    return image


@pytest.fixture
def veiled_by_cli(gimp, cli, key):
    def veiled(source, *options):
        cli("encrypt", source, "-o", path := gimp.path(".png"), "--veil", "-k", key, *options)
        return path

    return veiled


@pytest.fixture
def painted(gimp, key):
    """Which pixels an export covers. All that is selected must be among them."""

    def black(image):
        shown = array(gimp.export_encrypted(image, key, gimp.path(".png"), paint="solid"))
        covered = ~shown.any(axis=2) & gimp.pixels(image).any(axis=2) | gimp.selected(image)
        assert not shown[covered].any()
        return covered

    return black


def test_the_model_is_downloaded_on_request(gimp, model_address, messages):
    image = gimp.open(photograph())
    with pytest.raises(ScriptError, match="face model is not there"):
        gimp.procedure("select-faces", image)
    with pytest.raises(ScriptError, match="cannot be downloaded.*another way"):
        gimp.procedure("get-model", None, address=model_address + ".absent")
    with pytest.raises(ScriptError, match="model must be one of: face, "):
        gimp.procedure("get-named-model", None, model="cats", address=model_address)
    gimp.procedure("get-model", None, address=model_address)

    gimp.select_rectangle(image, 0, 500, 10, 10)
    assert gimp.procedure("select-faces", image) >= 1
    selected = gimp.selected(image)
    assert selected[90:160, 192:258].all()
    assert selected[500:510, :10].all()
    assert selected.mean() < 0.2
    assert gimp.procedure("select-faces", gimp.open(np.full((80, 80, 3), 128, np.uint8))) == 0
    assert "Nothing was found (faces: 0)" in messages()


def test_faces_are_painted_and_sealed_as_by_the_command_line(gimp, key, face_model, veiled_by_cli, boxes_of):
    image = gimp.open(group())
    assert gimp.select_found(image, "faces", threshold=0.6, margin=40) == 3
    options = ["--faces", "--model", face_model, "--threshold", "0.6", "--margin", "40"]
    for paint in ("frosted", "tinted"):
        ours = gimp.export_encrypted(image, key, gimp.path(".png"), paint=paint.removeprefix("frosted"))
        model = veiled_by_cli(gimp.write(group()), *options, "--veil-style", paint)
        assert_exact(array(ours), array(model))
    assert boxes_of(ours) == boxes_of(model)
    assert b"chaoscrypt" not in gimp.xcf(image)


def page():
    """A person, and a line of text beside her."""
    picture = Image.new("RGB", (720, 256), "white")
    picture.paste(Image.fromarray(photograph()).resize((256, 256)))
    font = ImageFont.truetype("DejaVuSans.ttf", 24)
    ImageDraw.Draw(picture).text((330, 60), "Write to eileen@example.org", "black", font)
    return np.asarray(picture)


@pytest.mark.any_version
def test_the_other_finders_add_up(
    gimp, key, models, model_address, messages, boxes_of, veiled_by_cli, monkeypatch
):
    files = {"objects": "yolox_nano.onnx", "lettering": "PP-OCRv6_det_small.onnx"}
    if not all((models / file).exists() for file in files.values()):
        pytest.skip("CHAOSCRYPT_MODELS has no models for objects and lettering")
    image = gimp.open(page())
    try:
        gimp.select_found(image, "people")
    except ScriptError as error:
        if "ONNX Runtime" in str(error):
            pytest.skip("this plug-in cannot load ONNX Runtime")
        assert "objects model is not there" in str(error)
    for model, file in files.items():
        gimp.procedure("get-named-model", None, model=model, address=urljoin(model_address, file))
    assert gimp.select_found(image, "plates, people, any-text") >= 2
    assert re.search(r"number plates: 0, people: [1-9], lettering: [1-9]", messages())
    ours = gimp.export_encrypted(image, key, gimp.path(".png"))
    monkeypatch.setenv("CHAOSCRYPT_MODELS", str(models))
    model = veiled_by_cli(gimp.write(page()), "--plates", "--people", "--any-text")
    assert boxes_of(ours) == boxes_of(model)
    assert_exact(array(ours), array(model))

    detector = Path(shutil.copy(models / files["objects"], gimp.path(".onnx")))
    assert gimp.select_found(image := gimp.open(page()), detector=detector, classes="0") >= 1
    assert gimp.selected(image)[40:200, 60:140].all()


@pytest.mark.any_version
def test_text_is_read(gimp, messages):
    if not any(gimp.profile.glob("plug-ins/chaoscrypt/chaoscrypt-text-*.so")):
        pytest.skip("this GIMP's plug-in was installed without Tesseract")
    assert (
        gimp.select_found(image := gimp.open(page()[:, 300:]), text_kinds="emails,cards", pattern="Write")
        == 2
    )
    for count in ("email: 1", "card number: 0", "matching text: 1"):
        assert count in messages()
    assert gimp.selected(image)[70:80, 150:370].all()


@pytest.mark.any_version
def test_wrong_searches_are_refused(gimp, face_model):
    image = gimp.open(group())
    for message, wrong in [
        ("Choose something", {}),
        ("find must be one of", {"find": "faces,cats"}),
        ("margin is in percent", {"find": "faces", "margin": 0.25}),
        ("threshold", {"find": "faces", "threshold": 35}),
        ("Name its file", {"find": "faces", "classes": "cat"}),
    ]:
        with pytest.raises(ScriptError, match=message):
            gimp.select_found(image, **wrong)
    assert gimp.call("gimp-selection-is-empty", image)


@pytest.mark.parametrize("tool", ["rectangle", "ellipse"])
@pytest.mark.any_version
def test_a_deselected_face_is_kept(gimp, key, three, boxes_of, painted, tool):
    place = THIRDS[1] if tool == "rectangle" else (100, 0, 112, 240)
    getattr(gimp, f"select_{tool}")(three, *place, how=SUBTRACT)
    # A mask beside it, which would grow into it.
    gimp.select_rectangle(three, 130, 196, 50, 3, how=ADD)
    assert painted(three)[216:222, 140:170].any()
    veiled = gimp.export_encrypted(three, key, gimp.path(".png"))
    assert not changed(group(), array(veiled))[70:185, 135:175].any()
    faces = sorted((box.place, box.state) for box in boxes_of(veiled) if box.label == "face")
    assert [state for _, state in faces] == ["hidden", "kept", "hidden"]


@pytest.mark.any_version
def test_a_cut_into_a_hidden_face_is_covered_and_told(gimp, three, painted, messages):
    gimp.select_rectangle(three, 80, 0, 140, 260, how=SUBTRACT)
    assert painted(three)[90:120, 80:88].all()
    assert "is covered all the same" in messages()


@pytest.mark.any_version
def test_a_part_of_a_face_grows_as_any_mask(gimp, three, painted):
    gimp.select_ellipse(three, 120, 90, 70, 22)
    assert painted(three)[80:122, 140:172].all()


@pytest.mark.any_version
def test_a_rectangle_around_faces_does_not_tell_their_places(gimp, key, three):
    gimp.call("gimp-selection-all", three)
    assert array(gimp.export_encrypted(three, key, gimp.path(".png"))).std() < 1


@pytest.mark.any_version
def test_faces_follow_a_flip_and_a_crop(gimp, key, three, boxes_of):
    gimp.call("gimp-image-flip", three, 1)
    flipped = boxes_of(gimp.export_encrypted(three, key, gimp.path(".png")))
    assert [(box.state, box.label) for box in flipped] == [("hidden", "face")] * 3
    gimp.call("gimp-image-crop", three, 300, 250, 7, 5)
    cropped = boxes_of(gimp.export_encrypted(three, key, gimp.path(".png")))
    assert [(box.state, box.label) for box in cropped] == [("hidden", "ellipse")] * 3


@pytest.mark.any_version
def test_an_ellipse_may_overlap_found_faces(gimp, key, three, boxes_of, painted):
    gimp.select_ellipse(three, 60, 150, 80, 100, how=ADD)
    boxes = boxes_of(gimp.export_encrypted(three, key, gimp.path(".png")))
    assert [(box.number, box.label) for box in boxes] == [
        (1, "face"),
        (2, "face"),
        (3, "face"),
        (4, "ellipse"),
    ]
    assert painted(three).sum() < 1.02 * gimp.selected(three).sum()


def test_ellipses_are_ovals(gimp, key, boxes_of, veiled_by_cli, painted):
    drawn = [(-30, 380, 110, 140), (170, 60, 110, 125), (240, 120, 90, 70), (400, 30, 24, 30)]
    image = gimp.open(photograph())
    for place in drawn:
        gimp.select_ellipse(image, *place, how=ADD)
    painted(image)
    ours = gimp.export_encrypted(image, key, gimp.path(".png"))
    places = [box.place for box in boxes_of(ours)]
    np.testing.assert_allclose(sorted(places), drawn, atol=4)

    boxes = [dict(zip(("x", "y", "width", "height"), place, strict=True), shape="oval") for place in places]
    source, file = gimp.write(photograph()), gimp.path(".json")
    file.write_text(json.dumps({"chaoscrypt_boxes": 2, "pictures": [{"file": source.name, "boxes": boxes}]}))
    assert_exact(array(ours), array(veiled_by_cli(source, "--regions", file)))

    gimp.select_feathered_ellipse(image, *drawn[1])
    assert [box.label for box in boxes_of(gimp.export_encrypted(image, key, gimp.path(".png")))] == [
        "ellipse"
    ]


@pytest.mark.any_version
def test_other_shapes_are_no_ovals(gimp, key, boxes_of):
    image = gimp.open(photograph())
    gimp.select_ellipse(image, 20, 20, 100, 100)
    gimp.select_ellipse(image, 50, 50, 40, 40, how=SUBTRACT)
    gimp.select_ellipse(image, 200, 20, 200, 50, how=ADD)
    gimp.call("gimp-image-select-round-rectangle", image, ADD, 20, 200, 100, 100, 30, 30)
    assert boxes_of(gimp.export_encrypted(image, key, gimp.path(".png"))) == []

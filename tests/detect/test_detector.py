"""--detector, on small models in each layout."""

import json
from functools import partial
from pathlib import Path

import needs
import numpy as np
import pytest
from PIL import Image
from program import encrypt, regions, run

yolo = pytest.importorskip("yolo_models", reason="python3-onnx is not installed")
pytestmark = needs.runtime
LAYOUTS = {
    "v8": yolo.v8,
    "half": partial(yolo.v8, half=True),
    "any-size": partial(yolo.v8, shape=("batch", 3, "height", "width"), metadata={"imgsz": "[64, 64]"}),
    "segment": partial(yolo.v8, task="segment", extra=32, masks=32),
    "pose": partial(yolo.v8, task="pose", extra=6, metadata={"kpt_shape": "[2, 3]"}),
    "oriented": yolo.oriented,
    "v5": yolo.v5,
    "end-to-end": yolo.end_to_end,
    "yolox": yolo.yolox,
}


@pytest.fixture(autouse=True)
def _red():
    """Twice the size of the models' input, and half as high."""
    Image.new("RGB", (128, 64), "red").save("red.png")


def found(*options, picture="red.png"):
    done = run("detect", picture, "-o", "-", "--detector", "mine.onnx", *options)
    boxes = json.loads(done.stdout)["pictures"][0]["boxes"]
    return [[box[key] for key in ("label", "x", "y", "width", "height", "score")] for box in boxes]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_boxes(layout):
    LAYOUTS[layout]("mine.onnx")
    assert found() == [["plate", 24, 16, 32, 16, 0.9], ["driver's licence", 80, 24, 16, 32, 0.6]]
    Image.new("RGB", (128, 64), "blue").save("blue.png")
    assert found(picture="blue.png") == []


@pytest.mark.parametrize("layout", ["v8", "end-to-end"])
def test_classes_threshold_and_margin(layout):
    LAYOUTS[layout]("mine.onnx")
    assert [box[0] for box in found("--classes", "plate", "--threshold", 0.05)] == ["plate"] * 2
    assert [box[0] for box in found("--classes", "1")] == ["driver's licence"]
    mine = ["red.png", "--detector", "mine.onnx"]
    encrypt(*mine, "--classes", "face", status=2, says="no class 'face'. Its classes are plate, driver's")
    encrypt(*mine, "--threshold", 0.7, "--margin", 25, "--exact-regions", says="(driver's licence: 0)")
    assert regions() == [(16, 12, 48, 24)]


def test_classes_without_names_are_numbers():
    yolo.yolox("mine.onnx", metadata={})
    assert [box[0] for box in found()] == ["0", "1"]


def test_a_large_picture_is_also_searched_in_tiles():
    yolo.v8("mine.onnx")
    Image.new("RGB", (320, 320), "red").save("large.png")
    widths = {box[3] for box in found("--classes", "plate", picture="large.png")}
    assert max(widths) == 80 and min(widths) < 48


@pytest.mark.parametrize(
    "make, cause",
    [
        (partial(yolo.yolox, decoded=True), "not relative to their cells"),
        (partial(yolo.end_to_end, unit=64), "not in pixels"),
        (partial(yolo.end_to_end, second=0.3), "its classes are not those"),
        (partial(yolo.v8, extra=3), "does not fit its 2 class names"),
        (partial(yolo.v8, extra=3, metadata={"names": ""}), "scores are not from 0 to 1"),
        (partial(yolo.v8, shape=(4, 3, 64, 64)), "its input is 4x3x64x64"),
        (lambda path: yolo.save(path, np.ones(1000), np.s_[:], {}), "its output is 1x1000"),
        (lambda path: Path(path).write_text("weights"), "is not an ONNX model"),
        (lambda path: Path(path).touch(), "is not an ONNX model"),
    ],
)
def test_what_could_be_misread_is_refused(make, cause):
    make("mine.onnx")
    said = encrypt("red.png", "--detector", "mine.onnx", status=1, says=cause).said
    assert said.startswith("chaoscrypt: mine.onnx: ") and said.count("\n") == 1
    assert not Path("cipher.png").exists()


def test_a_missing_runtime_names_the_commands_that_get_it(monkeypatch):
    monkeypatch.setenv("CHAOSCRYPT_ONNXRUNTIME", "/absent/libonnxruntime.so")
    for finder in ["--plates"], ["--detector", "mine.onnx"]:
        said = encrypt("red.png", *finder, status=1, says="`scripts/get-onnxruntime`").said
        assert "apt install libonnxruntime-dev" in said

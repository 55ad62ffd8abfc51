"""Files that pass between GIMP, the command line and OpenCV."""

import subprocess

import numpy as np
import pytest
import tifffile
from differences import changed
from pictures import assert_exact, grown, noise, snapped
from PIL import Image

# Channels, sample type, and the format in which the cipher image travels.
KINDS = {
    "rgb8": (3, np.uint8, ".png"),
    "rgba8": (4, np.uint8, ".png"),
    "graya8": (2, np.uint8, ".png"),
    "gray16": (1, np.uint16, ".png"),
    "rgba16": (4, np.uint16, ".png"),
    "rgb-float": (3, np.float32, ".tif"),
    "rgba-float": (4, np.float32, ".tif"),
}


@pytest.fixture
def decrypt_with_cli(gimp, cli, key):
    def decrypt(path):
        cli("decrypt", path, "-o", restored := gimp.path(".tif"), "--key-file", key)
        return tifffile.imread(restored)

    return decrypt


def ellipse_mask(shape):
    y, x = np.indices(shape[:2])
    return (((x - 80) / 40) ** 2 + ((y - 70) / 25) ** 2 < 1).astype(np.uint8) * 255


@pytest.mark.parametrize("kind", ["rgb8", "rgba8", "graya8", "gray16", "rgba16", "rgba-float"])
def test_gimp_to_cli(gimp, key, decrypt_with_cli, kind):
    channels, dtype, suffix = KINDS[kind]
    original = noise(channels, dtype)
    cipher = gimp.run("encrypt", gimp.open(original), key)
    assert changed(original, gimp.pixels(cipher)).mean() > 0.98
    assert_exact(decrypt_with_cli(gimp.export(cipher, suffix)), original)


@pytest.mark.parametrize(("kind", "in_place"), [("rgba8", False), ("rgba16", True), ("rgb-float", True)])
def test_feathered_ellipse_to_cli(gimp, key, decrypt_with_cli, kind, in_place):
    channels, dtype, suffix = KINDS[kind]
    original = noise(channels, dtype)
    image = gimp.open(original)
    gimp.select_feathered_ellipse(image, 50, 45, 60, 50)
    selected = gimp.selected(image)
    # In floats, the feather's faintest pixels fill a rectangle, which spells nothing and so is not snapped.
    is_rectangle = np.array_equal(selected, np.outer(selected.any(axis=1), selected.any(axis=0)))
    expected = grown(selected if is_rectangle else snapped(selected))
    if channels == 4:
        # The export would blacken these, so they are covered too.
        expected |= (original[..., 3] == 0) & original[..., :3].any(axis=2)
    cipher = gimp.run("encrypt", image, key, in_place)
    assert_exact(changed(original, gimp.pixels(cipher)), expected)
    assert_exact(decrypt_with_cli(gimp.export(cipher, suffix)), original)


@pytest.mark.parametrize("in_place", [False, True])
def test_layer_with_an_offset_to_cli(gimp, key, decrypt_with_cli, in_place):
    original = noise(3, np.uint8)
    image = gimp.open(original)
    gimp.call("gimp-image-resize", image, 200, 190, 37, 21)
    gimp.select_rectangle(image, 64, 48, 32, 16)
    on_canvas = np.zeros((190, 200, 4), np.uint8)
    on_canvas[21:161, 37:187] = np.dstack([original, np.full(original.shape[:2], 255)])

    exported = gimp.export(gimp.run("encrypt", image, key, in_place), ".png")
    covered = changed(on_canvas, np.asarray(Image.open(exported)))
    assert covered[32:80, 48:112].all()
    assert covered.sum() == 64 * 48
    assert_exact(decrypt_with_cli(exported), on_canvas)


@pytest.mark.parametrize("kind", ["rgb8", "graya8", "rgba16", "rgb-float"])
def test_cli_to_gimp(gimp, cli, key, kind):
    channels, dtype, suffix = KINDS[kind]
    original = noise(channels, dtype)
    cli("encrypt", gimp.write(original), "-o", sealed := gimp.path(suffix), "--key-file", key)
    resaved = gimp.export(gimp.load(sealed), suffix)
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(resaved), key)), original)


@pytest.mark.parametrize(
    ("kind", "masked"), [("rgb8", False), ("rgba8", True), ("gray16", True), ("rgb-float", False)]
)
def test_opencv_to_gimp(gimp, build, kind, masked):
    writer = build / "bin/gimp_test_opencv_writer"
    if not writer.exists():
        pytest.skip("cv::chaoscrypt is not built")
    channels, dtype, suffix = KINDS[kind]
    original = noise(channels, dtype)
    mask = [gimp.write(ellipse_mask(original.shape))] if masked else []
    subprocess.run(
        [writer, gimp.write(original), sealed := gimp.path(suffix), "caf\u00e9", *mask], check=True
    )
    # The other encoding of the same word, as an editor on Windows would save it.
    (passphrase := gimp.path(".txt")).write_bytes("cafe\u0301\r\n".encode())
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(sealed), passphrase)), original)


def test_masked_image_from_cli(gimp, cli, key):
    original = noise(4, np.uint16)
    mask = gimp.write(ellipse_mask(original.shape))
    cli("encrypt", gimp.write(original), "-o", sealed := gimp.path(".png"), "--key-file", key, "--mask", mask)
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(sealed), key)), original)

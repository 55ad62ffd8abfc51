import numpy as np
import pytest
from pictures import PHOTO, pixels, save
from PIL import Image, ImageOps
from program import decrypt, encrypt, files, inspect, regions, run


def changed(original=PHOTO):
    return (pixels("cipher.png")[: len(original)] != original).any(axis=2)


def test_both_forms_hide_their_rectangles_and_nothing_else():
    boxes = ["--region", "10,20,30,40", "-r", "50x25+120+100", "--region", "-5,150,20,99"]
    encrypt("photo.png", *boxes, "--exact-regions")
    expected = np.zeros(PHOTO.shape[:2], bool)
    expected[20:60, 10:40] = expected[100:125, 120:170] = expected[150:, :15] = True
    assert not changed()[~expected].any() and changed()[expected].mean() > 0.999
    decrypt()
    assert np.array_equal(pixels("restored.png"), PHOTO)


@pytest.mark.parametrize(
    "name, orientation", [("in.jpg", n) for n in range(1, 9)] + [("in.png", 6), ("in.tif", 8), ("in.webp", 5)]
)
def test_coordinates_are_those_of_the_displayed_picture(name, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    with Image.open(save(name, exif=exif)) as image:
        upright = np.asarray(ImageOps.exif_transpose(image))
    if name == "in.tif":  # Some releases of PIL turn a TIFF twice.
        upright = np.rot90(PHOTO)
    encrypt(name, "--region", "0,0,40,10", "--exact-regions")
    assert changed(upright)[:10, :40].mean() > 0.99 and changed(upright).sum() <= 400
    decrypt()
    assert np.array_equal(pixels("restored.png"), upright)
    assert Image.open("restored.png").getexif().get(0x112, 1) == 1


@pytest.mark.parametrize("kind", ["gray", "bilevel", "red", "16 bits", "white on clear", "black on clear"])
def test_a_mask_snaps_outward_unless_it_is_exact(kind):
    on = np.zeros(PHOTO.shape[:2], np.uint8)
    on[20:35, 30:33] = 255
    off = np.zeros_like(on)
    masks = {
        "gray": on,
        "bilevel": on > 0,
        "red": np.dstack([on, off, off]),
        "16 bits": on.astype(np.uint16),
        "white on clear": np.dstack([~off, ~off, ~off, on]),
        "black on clear": np.dstack([off, off, off, on]),
    }
    save("mask.png", masks[kind])
    encrypt(save("drawn.png", np.full_like(PHOTO, 200)), "--mask", "mask.png")
    assert regions() == [(16, 16, 32, 32)]
    encrypt("photo.png", "--mask", "mask.png", "--force")
    assert regions() == [(0, 0, 64, 64)]  # A photograph may have been a JPEG.
    encrypt("drawn.png", "--mask", "mask.png", "--exact-mask", "--region", "100,100,5,5", "--force")
    assert regions() == [(30, 20, 3, 15), (100, 100, 5, 5)]


@pytest.mark.parametrize(
    "words, message",
    [
        (["-r", "1,2,3"], "Write X,Y,W,H or WxH+X+Y"),
        (["-r", "1,2,3,4", "-r", "200,0,9,9"], "200,0,9,9 lies outside the picture, which is 200x160"),
        (["--mask", "small.png"], "the mask is 9x9, and the picture is 200x160"),
        (["--mask", "black.png"], "all black"),
        (["--mask", ""], "its value is empty"),
        (["--exact-mask"], "needs --mask"),
        (["--as-file", "-r", "1,2,3,4"], "do not go together"),
    ],
)
def test_a_region_that_would_not_hide_what_was_meant_is_refused(words, message):
    save("small.png", np.ones((9, 9), np.uint8))
    save("black.png", PHOTO * 0)
    encrypt("photo.png", *words, status=2, says=message)
    assert "cipher.png" not in files()


def test_layers_stack_and_peel():
    run("keygen", "-o", "outer.key")
    encrypt("photo.png", "-r", "0,0,50,50")
    run("encrypt", "cipher.png", "-o", "two.png", "-k", "outer.key", "-r", "40,40,80,80")
    assert inspect("two.png")["layers"] == 2
    decrypt("two.png", status=3)
    run("decrypt", "two.png", "-o", "one.png", "-k", "outer.key", says="1 more layer remains")
    assert decrypt("one.png").said == ""
    assert np.array_equal(pixels("restored.png"), PHOTO)

"""A decrypted picture has its selection back, and can be exported again."""

import re

import numpy as np
import pytest
from differences import changed
from editor import ADD, SUBTRACT
from pictures import THIRDS, assert_exact, group, noise, phone_jpeg, photograph, psnr
from PIL import Image, ImageCms

FACE = (170, 60, 110, 125)


def array(path):
    return np.asarray(Image.open(path))


@pytest.fixture
def sealed_in(gimp, cli, key):
    def original(path):
        cli("decrypt", path, "-o", f"{(folder := gimp.path(''))}/", "-k", key)
        (file,) = folder.iterdir()
        return file

    return original


def select_three_shapes(gimp, image):
    gimp.select_ellipse(image, *FACE)
    gimp.select_rectangle(image, 30, 300, 60, 40, how=ADD)
    gimp.select_ellipse(image, 300, 400, 150, 30, how=ADD)


def test_an_unedited_picture_seals_its_original_and_covers_the_same(gimp, key, sealed_in, boxes_of):
    Image.fromarray(photograph()).save(source := gimp.path(".jpg"))
    select_three_shapes(gimp, image := gimp.load(source))
    selected = gimp.selected(image)
    first = latest = gimp.export_encrypted(image, key, gimp.path(".jpg"), source_file=source)
    selections = []
    for _ in range(2):
        image = gimp.unveil(latest, key)
        selections.append(gimp.selected(image))
        assert re.findall(rb"chaoscrypt-[a-z-]+", gimp.xcf(image)) == [b"chaoscrypt-lossy"]
        latest = gimp.export_encrypted(image, key, gimp.path(".jpg"))
        # GIMP's own loader rounds a JPEG's values otherwise.
        assert psnr(array(latest), array(first)) > 40
    assert_exact(*selections)
    assert selections[0][selected].all()
    assert boxes_of(latest) == boxes_of(first)
    assert sealed_in(latest).read_bytes() == source.read_bytes()


@pytest.mark.any_version
def test_consent_changes_after_decrypting(gimp, cli, key, face_model, boxes_of):
    options = ["--veil", "--faces", "--model", face_model, "--keep", ",".join(map(str, THIRDS[1]))]
    cli("encrypt", gimp.write(group()), "-o", first := gimp.path(".png"), "-k", key, *options)
    image = gimp.unveil(first, key)
    again = gimp.export_encrypted(image, key, gimp.path(".png"))
    assert_exact(array(again), array(first))
    assert boxes_of(again) == boxes_of(first)

    gimp.select_rectangle(image, *THIRDS[0], how=SUBTRACT)
    revised = gimp.export_encrypted(image, key, gimp.path(".png"))
    assert_exact(array(revised)[:, :200], group()[:, :200])
    before, after = (
        sorted((box.place, box.number, box.state) for box in boxes_of(path) if box.label)
        for path in (first, revised)
    )
    assert [box[:2] for box in after] == [box[:2] for box in before]
    assert [box[2] for box in after] == ["kept", "kept", "hidden"]


@pytest.mark.parametrize("edit", ["pixel", "profile", "resolution"])
def test_an_edited_picture_never_seals_its_original(gimp, cli, key, sealed_in, messages, edit):
    source = phone_jpeg(gimp.path(".jpg"))
    cli("encrypt", source, "-o", veiled := gimp.path(".jpg"), "-k", key, "-r", "9,9,50,50")
    image = gimp.unveil(veiled, key)
    expected = gimp.pixels(image)
    if edit == "pixel":
        expected[0, 0] ^= 1
        gimp.add_layer(image, expected[:1, :1])
    elif edit == "resolution":
        gimp.call("gimp-image-set-resolution", image, 123, 123)
    else:
        (icc := gimp.path(".icc")).write_bytes(
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        )
        gimp.call("gimp-image-set-color-profile-from-file", image, icc.as_uri() if gimp.major == 2 else icc)
    original = sealed_in(gimp.export_encrypted(image, key, gimp.path(".jpg")))
    assert "lossless copy" in messages()
    assert_exact(array(original), expected)


@pytest.mark.parametrize("in_place", [False, True])
def test_the_exact_form_covers_the_same_in_each_round(gimp, key, in_place):
    select_three_shapes(gimp, image := gimp.open(photograph()))
    rounds = []
    for _ in range(2):
        cipher = gimp.run("encrypt", image, key)
        rounds.append(changed(photograph(), gimp.pixels(cipher)))
        image = gimp.run("decrypt", cipher, key, in_place)
        assert_exact(gimp.selected(image), rounds[0])
    assert_exact(*rounds)


def test_a_picture_that_was_covered_whole_has_no_selection(gimp, key):
    image = gimp.run("decrypt", gimp.run("encrypt", gimp.open(noise(3, np.uint8)), key), key)
    assert gimp.call("gimp-selection-is-empty", image)

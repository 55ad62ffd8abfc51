"""Contexts, packed files and damaged files, from scripts and through Open Encrypted File."""

import re

import numpy as np
import pytest
from pictures import assert_exact, noise, photograph
from PIL import Image
from screen import wait_for
from session import ScriptError

TEXT = "not a picture\n" * 100


@pytest.fixture
def sealed(gimp, cli, key):
    def encrypt(source, suffix, *options):
        cli("encrypt", source, "-o", path := gimp.path(suffix), "--key-file", key, *options)
        return path

    return encrypt


@pytest.fixture
def packed_text(gimp, sealed):
    (document := gimp.path(".txt")).write_text(TEXT)
    return sealed(document, ".png", "--as-file")


@pytest.fixture
def torn(gimp, sealed):
    """A veiled JPEG with changed bytes amid its sealed original, and that original."""
    veiled = sealed(source := gimp.write(photograph()), ".jpg")
    contents = bytearray(veiled.read_bytes())
    contents[len(contents) // 2] ^= 1
    veiled.write_bytes(contents)
    return veiled, source.read_bytes()


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_a_context(gimp, key, sealed, suffix):
    file = sealed(gimp.write(original := noise(3, np.uint8)), suffix, "--context", "case 17")
    for context in ("", "case 18"):
        with pytest.raises(ScriptError, match="context"):
            gimp.open_file(file, key, context=context)
    assert_exact(gimp.pixels(gimp.open_file(file, key, context="case 17")), original)


def test_a_packed_file_is_saved(gimp, key, packed_text):
    with pytest.raises(ScriptError, match="key is right.*save-as"):
        gimp.run("decrypt", gimp.load(packed_text), key)
    gimp.open_file(packed_text, key, save_as=(saved := gimp.path(".txt")))
    assert saved.read_text() == TEXT
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_packed_picture_opens_as_a_new_image(gimp, key, sealed):
    image = gimp.load(sealed(gimp.write(original := noise(3, np.uint8)), ".png", "--as-file"))
    before = gimp.xcf(image)
    assert_exact(gimp.pixels(gimp.run("decrypt", image, key, in_place=True)), original)
    assert gimp.xcf(image) == before


def test_cmyk_is_converted(gimp, key, sealed, messages):
    Image.new("CMYK", (40, 30), (0, 255, 255, 0)).save(source := gimp.path(".tif"))
    red, green, blue = gimp.pixels(gimp.open_file(sealed(source, ".tif"), key))[0, 0]
    assert red > 200 and max(green, blue) < 60
    assert "converted to 8-bit sRGB" in messages()


def test_the_scheme_for_study_is_refused(gimp, key, sealed):
    file = sealed(gimp.write(noise(3, np.uint8)), ".png", "--scheme", "chaos")
    with pytest.raises(ScriptError, match="chaoscrypt command"):
        gimp.open_file(file, key)


def test_salvage_names_the_damaged_bytes(gimp, key, torn, messages):
    veiled, original = torn
    with pytest.raises(ScriptError, match="Damaged.*can salvage"):
        gimp.open_file(veiled, key, save_as=(saved := gimp.path(".png")))
    assert not saved.exists()
    gimp.open_file(veiled, key, save_as=saved, salvage=True)
    expected = bytearray(original)
    for first, last in re.findall(r"(\d+)-(\d+)", re.search("Its bytes (.*) did not verify", messages())[1]):
        expected[int(first) : int(last) + 1] = bytes(int(last) + 1 - int(first))
    assert 0 < (np.frombuffer(expected, np.uint8) != np.frombuffer(original, np.uint8)).mean() < 0.1
    assert saved.read_bytes() == expected


def start_opening(gimp, user, file, key):
    user.show(gimp.open(noise(3, np.uint8)))
    user.choose("Open Encrypted File")
    user.pick(file)
    user.expect("Decrypt")
    user.screen.type(gimp.inside(key))


def save_original(gimp, user, suffix):
    user.screen.press("Return")
    user.expect("Save the Original")
    user.fill("alt+n", gimp.inside(saved := gimp.path(suffix)))
    user.close("Return")
    user.screen.wait_until_closed("Decrypt")
    return saved


def test_the_dialog_takes_a_context(gimp, user, key, sealed):
    start_opening(gimp, user, sealed(gimp.write(photograph()), ".png", "--context", "case 17"), key)
    user.provoke("Return")
    user.photograph("context")
    user.fill("alt+t", "case 17")
    assert_exact(gimp.pixels(user.finish()), photograph())


def test_the_dialog_saves_a_packed_file(gimp, user, key, packed_text):
    start_opening(gimp, user, packed_text, key)
    assert save_original(gimp, user, ".txt").read_text() == TEXT


def test_the_dialog_asks_before_it_salvages_a_veiled_picture(gimp, user, key, torn, messages):
    veiled, original = torn
    start_opening(gimp, user, veiled, key)
    user.provoke("Return")
    user.photograph("salvage-veiled")
    assert save_original(gimp, user, ".png").stat().st_size == len(original)
    wait_for(lambda: "did not verify, and are blank" in messages(), "the report")

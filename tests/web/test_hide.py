"""The command line opens what the page has made."""

from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, STILLS, noise, pixels, psnr, save
from PIL import Image, ImageOps
from program import encrypt, inspect, regions, run, tool

WORDS = "seven quite unlikely words go here"
TAB, ENTER, SHIFT, CONTROL, LEFT, RIGHT, DOWN, DELETE = "\ue004\ue007\ue008\ue009\ue012\ue014\ue015\ue017"


def restore(cipher, to="restored.png", key="pair"):
    run("decrypt", cipher, "-o", to, "-k", key)
    return Path(to)


def turned_jpeg():
    """Its blocks start at the far corner of what is displayed, off the grid of 16."""
    exif = Image.Exif()
    exif[0x112], exif[0x10F] = 6, "TestMake"
    return save("turned.jpg", PHOTO[:150], exif=exif, quality=90, subsampling=2)


def static_in_preview(page):
    """The bounds of each separate part in which it differs from the photo, from top to bottom."""
    painted = page.preview()
    page.press("Look under the paint")
    differs = (painted != page.preview()).any(axis=2)
    page.press("Look under the paint")
    edges = np.flatnonzero(np.diff(differs.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    columns = [np.flatnonzero(differs[top:end].any(axis=0)) for top, end in edges]
    return [(x[0], top, x[-1] + 1 - x[0], end - top) for x, (top, end) in zip(columns, edges, strict=True)]


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_boxes_snap_as_on_the_command_line(page, recipient, pointer):
    page.choose_photo(turned_jpeg())
    page.drag((0.2, 0.1), (0.5, 0.3), pointer=pointer)
    page.drag((0.9, 0.9), (0.7, 0.6), pointer=pointer)
    assert np.allclose(page.boxes(), [(30, 20, 45, 40), (105, 120, 30, 60)], atol=1)
    page.press("Exact PNG")
    page.hide(recipients=recipient)
    cipher = page.save()
    assert cipher.name == "turned-hidden.png"

    encrypt("turned.jpg", *(f"--region={','.join(map(str, box))}" for box in page.boxes()))
    assert regions(cipher) == regions("cipher.png") == static_in_preview(page) != page.boxes()
    assert np.array_equal(pixels(restore(cipher)), ImageOps.exif_transpose(Image.open("turned.jpg")))
    assert Image.open("restored.png").getexif()[0x10F] == "TestMake"
    assert b"TestMake" not in cipher.read_bytes()


def test_a_box_is_moved_resized_and_removed(page):
    page.choose_photo("photo.png")
    page.drag((0.1, 0.1), (0.1, 0.1))
    assert page.boxes() == []
    page.drag((0.1, 0.1), (0.4, 0.4))
    page.drag((0.2, 0.2), (0.4, 0.3))
    assert np.allclose(page.boxes(), [(60, 32, 60, 48)], atol=1)
    page.drag((0.59, 0.49), (1.02, 0.74))
    assert np.allclose(page.boxes(), [(60, 32, 140, 88)], atol=1)
    page.press("Remove box")
    assert page.boxes() == []
    page.press("Undo")
    page.press("Undo")
    assert np.allclose(page.boxes(), [(60, 32, 60, 48)], atol=1) and page.kept() == [False]


def tab_to(page, control):
    for _ in range(40):
        if page.driver.switch_to.active_element == control:
            return
        page.keys(TAB)
    pytest.fail("Tab does not reach it")


def test_hiding_by_keyboard_alone(page):
    page.keys(TAB, RIGHT, TAB)
    assert page.driver.switch_to.active_element == page.labelled("Choose photos")
    page.choose_photos("photo.png", search=False)
    tab_to(page, page.labelled("Oval"))
    page.keys(RIGHT)
    tab_to(page, page.labelled("Add a box"))
    page.keys(ENTER, DELETE)
    assert page.boxes() == []
    page.keys("z", holding=CONTROL)
    page.keys(TAB, LEFT * 5, ENTER)
    assert page.kept() == [True]
    page.keys(ENTER)
    page.keys(DOWN * 3, holding=SHIFT)
    assert page.boxes() == [(70, 64, 40, 38)]
    tab_to(page, page.labelled("Veiled"))
    page.keys(DOWN, TAB * 2, WORDS, TAB, WORDS, ENTER)
    assert page.driver.switch_to.active_element == page.labelled("Save")
    cipher = page.save()
    assert regions(cipher) == [(70 - 16, 64 - 16, 40 + 32, 38 + 32)]
    assert inspect(cipher)["slots"] == [{"type": "passphrase", "cost": 18}]
    run("decrypt", cipher, "-o", "restored.png", "--passphrase-file", "-", input=WORDS.encode())
    assert np.array_equal(pixels("restored.png"), PHOTO)


@pytest.mark.parametrize(
    "name", ["photo.webp", "photo.gif", "photo.bmp", "photo.ppm", "deep.png", "float.tif"]
)
def test_without_a_box_the_whole_picture_is_hidden(page, recipient, name):
    special = {"deep.png": noise(40, 70, dtype=np.uint16), "float.tif": PHOTO[..., 0] / np.float32(255)}
    page.choose_photo(save(name, special.get(name, PHOTO)))
    page.press("Exact")
    page.hide(recipients=recipient)
    cipher = page.save()
    assert inspect(cipher)["covered_pixels"] == np.prod(Image.open(name).size)
    restored = Image.open(restore(cipher, f"restored{cipher.suffix}"))
    assert np.array_equal(restored, Image.open(name).convert(restored.mode))


def test_two_results_share_no_randomness(page, recipient):
    page.choose_photo("photo.png")
    page.press("Exact")
    results = []
    for _ in range(2):
        page.hide(recipients=recipient)
        results.append(pixels(page.save())[: len(PHOTO)])
    assert np.mean(results[0] == results[1]) < 0.01


def test_a_change_withdraws_the_result(page, recipient):
    page.choose_photo("photo.png")
    page.hide(recipients=recipient)
    assert page.labelled("Save")
    page.press("Add a box")
    assert page.all("#hide-result *") == []


def test_bad_keys_are_refused(page, recipient):
    page.choose_photo("photo.png")
    page.hide()
    assert "Type a passphrase first" in page.text()
    page.type("Passphrase", WORDS)
    page.hide()
    assert "differ" in page.text()
    page.hide(recipients=recipient[:-1])
    assert "mistyped or cut short" in page.text()
    assert page.all("#hide-result *") == []


def test_a_key_s_line_is_no_passphrase(page, recipient):
    page.choose_photo("photo.png")
    page.hide(passphrase=recipient)
    assert page.refusals() == ["bad-argument"] and "a recipient's line is public" in page.text()
    assert page.all("#hide-result *") == []


def test_a_weak_passphrase_is_asked_for_again_and_a_suggested_one_opens(page):
    page.choose_photo("photo.png")
    page.hide(passphrase="1234")
    assert "easy to guess" in page.text() and page.all("#hide-result *") == []
    field = page.labelled("Passphrase")
    assert page.driver.switch_to.active_element == field and field.get_property("value") == ""
    page.press("Suggest one")
    words = page.labelled("Passphrase").get_property("value")
    page.hide()
    assert words in page.text() and "easy to guess" not in page.text()
    run("decrypt", page.save(), "-o", "restored.png", "--passphrase-file", "-", input=words.encode())
    assert Path("restored.png").read_bytes() == Path("photo.png").read_bytes()


def test_a_key_pair_from_the_page_works_on_the_command_line(page, recipient):
    page.view("keys")
    page.press("Make a key pair")
    assert not page.one("#recipient-line").is_displayed()
    key = page.save("Save the key file")
    line = page.one("#recipient-line").get_property("value")
    run("encrypt", "photo.png", "-o", "cipher.png", "--recipient", line)
    assert np.array_equal(pixels(restore("cipher.png", key=key)), PHOTO)

    page.pick("Show the line", "pair")
    assert page.one("#recipient-line").get_property("value") == recipient != line

    page.choose_photo("photo.png")
    page.one("[name=lock][value=recipients]").click()
    page.pick("Add from a file", key, "pair")
    assert page.labelled("Their lines").get_property("value").split() == [line, recipient]
    page.hide()
    cipher = page.save()
    for number, each in enumerate([key, "pair"]):
        assert np.array_equal(pixels(restore(cipher, f"{number}.png", each)), PHOTO)


@pytest.mark.parametrize("paint", ["smooth", "solid", "noise"])
def test_a_veiled_picture_shows_nothing_of_its_boxes_and_gives_the_file_back(page, recipient, paint):
    """Two photos that differ only inside the box show the same."""
    other = PHOTO.copy()
    other[70:90, 85:115] = 255 - other[70:90, 85:115]
    shown = []
    for source in ("photo.png", save("other.png", other)):
        page.choose_photo(source)
        page.press("Add a box")
        page.one(f"option[value={paint}]").click()
        page.hide(recipients=recipient)
        veiled = page.save()
        assert Image.open(veiled).format == "PNG" and regions(veiled) == [(64, 48, 72, 64)]
        assert restore(veiled, f"restored-{source}").read_bytes() == Path(source).read_bytes()
        shown.append(pixels(veiled))
    assert np.array_equal(*shown)
    assert np.array_equal(shown[0][:48], PHOTO[:48])
    assert np.array_equal(page.shown("What everyone sees"), shown[0])
    assert np.array_equal(page.preview(), shown[0])
    assert (shown[0][72:88, 88:112].max() < 16) == (paint == "solid")


def test_a_veiled_jpeg_is_upright_and_shows_no_metadata(page, recipient):
    page.choose_photo(turned_jpeg())
    upright = np.asarray(ImageOps.exif_transpose(Image.open("turned.jpg")))
    assert np.array_equal(page.shown("The photo"), upright)
    page.press("Add a box")
    page.hide(recipients=recipient)
    veiled = page.save()
    assert psnr(pixels(veiled)[:48], upright[:48]) > 30 and b"TestMake" not in veiled.read_bytes()
    assert restore(veiled, "restored.jpg").read_bytes() == Path("turned.jpg").read_bytes()


def test_the_exact_form_seals_a_file_that_holds_more_than_its_pixels(page, recipient):
    encrypt("photo.png", "-r", "10,10,20,20", to="veiled.jpg")
    page.choose_photo("veiled.jpg")
    page.press("Exact")
    page.hide(recipients=recipient)
    assert page.notices() == ["seals-source"] and "the sealed original of a veiled picture" in page.text()
    cipher = page.save()
    assert restore(cipher, "restored.jpg").read_bytes() == Path("veiled.jpg").read_bytes()

    page.view("open")
    page.open(cipher, "pair")
    assert "identical file" in page.text()
    assert page.save().read_bytes() == Path("veiled.jpg").read_bytes()


def test_a_further_layer_covers_the_inner_footer(page, recipient):
    encrypt("photo.png", "-r", "10,10,20,20")
    page.choose_photo("cipher.png")
    page.draw((100, 20, 30, 30))
    page.press("Exact")
    page.hide(recipients=recipient)
    outer = regions(page.save())
    assert outer == static_in_preview(page) and outer[-1] == (
        0,
        160,
        200,
        Image.open("cipher.png").height - 160,
    )


def test_a_file_that_is_no_picture_is_refused_with_a_way_out(page):
    Path("notes.png").write_text("hello")
    page.choose_photo("notes.png")
    assert page.refusals() == ["not-a-picture"] and "--as-file" in page.text()


@pytest.mark.parametrize(("alpha", "format"), [(255, "JPEG"), (128, "PNG")])
def test_a_browser_s_decoding_has_alpha_only_if_the_file_has(page, recipient, alpha, format):
    save("source.png", np.dstack([PHOTO, np.full(PHOTO.shape[:2], alpha, np.uint8)]))
    tool("avifenc", "--speed", "10", "source.png", "photo.avif")
    page.choose_photo("photo.avif")
    page.press(f"Veiled {format}")
    page.hide(recipients=recipient)
    assert Image.open(page.save()).format == format


def test_avif_is_decoded_by_the_browser_and_only_veiled(page, recipient):
    tool("avifenc", "--speed", "10", "photo.png", "photo.avif")
    page.choose_photo("photo.avif")
    assert psnr(page.shown("The photo"), PHOTO) > 25 and not page.labelled("Exact").is_enabled()
    page.draw((10, 10, 20, 20))
    assert "Traces can remain" in page.text()
    page.hide(recipients=recipient)
    veiled = page.save()
    assert regions(veiled) == [(0, 0, 30 + 80, 30 + 80)]
    assert restore(veiled, "restored.avif").read_bytes() == Path("photo.avif").read_bytes()


def test_heic_that_the_browser_cannot_read_is_refused_with_a_way_out(page):
    page.choose_photo(STILLS / "xpacket.heic")
    assert page.refusals() == ["heif"] and "export the photo as JPEG" in page.text()

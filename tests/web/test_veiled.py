"""The page opens veiled pictures and their sidecars."""

import re
from pathlib import Path

import pytest
from pictures import PHOTO, STILLS, noise, pixels, psnr, save
from PIL import Image
from program import decrypt, encrypt
from test_open import GOLDEN, PASSPHRASE


@pytest.mark.parametrize("vector", (GOLDEN / "veiled-1/vectors.txt").read_text().splitlines())
def test_a_golden_file(page, vector):
    name, key, context, outcome = vector.split()
    if key == "passphrase":
        page.open(GOLDEN / "veiled-1" / name, passphrase=PASSPHRASE, context=context.strip("-"))
    else:
        page.open(GOLDEN / "veiled-1" / name, GOLDEN / f"1/{key}.txt")
    if outcome in {"same", "changed", "absent"}:
        assert page.save().read_bytes() == (GOLDEN / "veiled-1/original.jpg").read_bytes()
        assert ("What shows was changed" in page.text()) == (outcome == "changed")
    else:
        # The page has a heading of its own for the damage that a sidecar can mend.
        assert page.refusals() == ["stripped" if name in {"apart.jpg", "stripped.jpg"} else outcome]


def veil(source, *options, to="public.jpg"):
    encrypt(source, "--veil", "-r", "16,16,32,32", *options, to=to)
    return Path(to)


@pytest.mark.parametrize(("source", "to"), [("photo.jpg", "public.jpg"), ("photo.tif", "public.png")])
def test_a_veiled_picture_gives_the_identical_file(page, source, to):
    page.give(veil(save(source), to=to))
    assert "A veiled picture" in page.text() and "200 × 160" in page.text()
    assert psnr(page.shown("As it was sent"), pixels(to)) > 40
    page.open("key")
    assert psnr(page.shown("Restored"), pixels(source)) > 40 and "What shows was changed" not in page.text()
    restored = page.save()
    assert restored.name == "public-restored" + Path(source).suffix
    assert restored.read_bytes() == Path(source).read_bytes()


def test_a_heic_original_is_saved_though_it_cannot_be_shown(page):
    page.open(veil(STILLS / "xpacket.heic"), "key")
    assert "cannot show the photo" in page.text() and "HEIC" in page.text()
    assert page.save().read_bytes() == (STILLS / "xpacket.heic").read_bytes()


def test_a_picture_waits_for_its_sidecar(page):
    page.give(veil("photo.png", "--sidecar"))
    assert page.refusals() == ["stripped"]
    page.open("public.jpg.veil", "key")
    assert len(page.all("#cards article")) == 1 and "What shows was changed" not in page.text()
    assert page.save().read_bytes() == Path("photo.png").read_bytes()


def test_a_sidecar_opens_alone_and_is_refused_with_a_picture_that_is_not_its_own(page):
    veil("photo.png", "--sidecar")
    page.open("public.jpg.veil", "key")
    assert page.save().read_bytes() == Path("photo.png").read_bytes()
    page.press("Remove")
    Image.fromarray(PHOTO).resize((100, 80)).save("public.jpg")
    page.open("public.jpg", "public.jpg.veil", "key")
    assert page.refusals() == ["damaged"] and "do not match" in page.text()
    assert page.all('[aria-label="Restored"]') == []
    page.press("Restore from the sidecar alone")
    assert page.save().read_bytes() == Path("photo.png").read_bytes()


@pytest.mark.parametrize("size", [0, 300_000], ids=["with its length", "elsewhere"])
def test_salvage_names_the_bytes_that_the_command_line_does(page, size):
    """The smaller original is one band, so the damage always takes its stored length along."""
    Path("source.png").write_bytes(Path(save("small.png", noise(48, 48, 3))).read_bytes() + bytes(size))
    data = bytearray(veil("source.png").read_bytes())
    data[data.index(b"chaosenv") + 4000] ^= 1
    Path("flipped.jpg").write_bytes(data)
    page.open("flipped.jpg", "key")
    assert page.refusals() == ["damaged"]
    page.press("Salvage")
    ranges = re.findall(r"(\d+)-(\d+)", decrypt("flipped.jpg", "--salvage", status=4).said)
    assert ranges and re.findall(r"(\d+)\u2013(\d+)", page.text()) == ranges[:8]
    assert "did not verify" in page.text() and "identical" not in page.text()
    assert page.save().read_bytes() == Path("restored.png").read_bytes()


def test_a_truncated_picture_is_salvaged(page):
    Path("cut.jpg").write_bytes(veil("photo.png").read_bytes()[:-500])
    page.open("cut.jpg", "key")
    assert page.refusals() == ["damaged"]
    page.press("Salvage")
    assert page.save().read_bytes() == Path("photo.png").read_bytes()


def test_a_picture_that_was_veiled_twice(page):
    page.open(veil(veil("photo.png", to="inner.jpg")), "key")
    page.press("Open the next layer")
    page.open("key")
    assert page.save().read_bytes() == Path("photo.png").read_bytes()

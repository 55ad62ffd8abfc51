"""Damaged files: never a wrong picture as a success, and salvage gets the rest."""

import os
import random
import re
from pathlib import Path

import numpy as np
import pytest
from pictures import ASTRONAUT, PHOTO, pixels, save
from PIL import Image
from program import decrypt, encrypt, files, inspect

ORIGINAL = np.asarray(Image.open(ASTRONAUT).convert("RGB"))[::2, ::2]


def mostly_visible(extension):
    encrypt(save("original.png", ORIGINAL), "-r", "80,25,65,70", "--exact-regions", to=f"cipher.{extension}")
    return Path(f"cipher.{extension}").read_bytes()


def flipped(data, *bits):
    data = bytearray(data)
    for bit in bits:
        data[bit // 8] ^= 1 << bit % 8
    return data


def decrypt_all(variants, *words):
    """From the number of each variant that gives a picture to that, and whether it was called damaged."""
    os.makedirs("in", exist_ok=True)
    for number, data in enumerate(variants):
        Path(f"in/{number}.png").write_bytes(data)
    out = "out" + "".join(words)
    said = decrypt("in", "--format", "png", *words, to=out, status=None).said
    named = set(re.findall(r"in/(\d+)\.png: ", said))
    return {int(Path(name).stem): (pixels(f"{out}/{name}"), Path(name).stem in named) for name in files(out)}


def assert_right_or_blank(picture):
    assert picture.shape == ORIGINAL.shape
    assert ((picture == ORIGINAL).all(axis=2) | ~picture.any(axis=2)).all()


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_single_flipped_bits(extension):
    data = mostly_visible(extension)
    variants = [flipped(data, bit) for bit in random.Random(14).sample(range(8 * len(data)), 200)]
    assert all(np.array_equal(picture, ORIGINAL) for picture, _ in decrypt_all(variants).values())
    salvaged = decrypt_all(variants, "--salvage")
    assert len(salvaged) >= 190
    for picture, damaged in salvaged.values():
        assert_right_or_blank(picture)
        whole = np.array_equal(picture, ORIGINAL)
        assert whole or (damaged and extension == "tif")
        assert (picture != ORIGINAL).any(axis=2).mean() < 0.12  # A strip, and the band that crosses it.


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_every_bit_of_the_first_bytes(extension):
    data = mostly_visible(extension)
    variants = [flipped(data, 8 * at + at % 8) for at in range(200)]
    assert all(np.array_equal(picture, ORIGINAL) for picture, _ in decrypt_all(variants).values())
    for picture, damaged in decrypt_all(variants, "--salvage").values():
        assert damaged or np.array_equal(picture, ORIGINAL)


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_a_lost_sector_costs_only_the_strips_around_it(extension):
    data = mostly_visible(extension)
    footer = inspect(f"cipher.{extension}")["footer_rows"] * 3 * 256
    places = random.Random(15).sample(range(1024, len(data) - footer - 999), 60)
    salvaged = decrypt_all([data[:at] + bytes(512) + data[at + 512 :] for at in places], "--salvage")
    assert len(salvaged) == 60
    for picture, damaged in salvaged.values():
        assert_right_or_blank(picture)
        assert damaged and (picture != ORIGINAL).any(axis=2).mean() < 0.15


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_cuts(extension):
    data = mostly_visible(extension)
    # The last row holds one copy of the header, and the row above it the other.
    survivable = [1, 2, 4, 12, 13, 21, 33, 34, 50] + random.Random(16).sample(range(51, 768), 11)
    cuts = survivable + random.Random(17).sample(range(768, len(data)), 20)
    variants = [data[:-cut] for cut in cuts]
    assert decrypt_all(variants) == {}
    salvaged = decrypt_all(variants, "--salvage")
    assert set(range(len(survivable))) <= set(salvaged)
    assert all(damaged and np.array_equal(picture, ORIGINAL) for picture, damaged in salvaged.values())
    Path("half").write_bytes(data[: len(data) // 2])
    decrypt("half", status=4, says="truncated")
    decrypt("half", "--salvage", status=4, says="Nothing of it can be decrypted")


@pytest.mark.parametrize("turn", [0, 1, 2])
def test_a_png_that_another_program_saved(cipher, turn):
    data = Path(save("saved.png", np.rot90(pixels(cipher), turn))).read_bytes()
    Path("rotten.png").write_bytes(flipped(data, 40000))
    decrypt("rotten.png", status=4, says="Add --salvage")
    decrypt("rotten.png", "--salvage", status=4, says="every covered pixel verifies")
    assert np.array_equal(pixels("restored.png"), PHOTO)


def test_the_damage_mask_shows_lost_visible_rows_too():
    data = mostly_visible("png")
    Path("rotten.png").write_bytes(flipped(data, *range(800_000, 800_064, 3)))
    decrypt("rotten.png", "--salvage", "--damage-mask", "lost.png", status=4, says="others did not verify")
    lost, restored = pixels("lost.png") == 255, pixels("restored.png")
    assert lost.sum() == 8 * 256 and not restored[lost].any()
    assert np.array_equal(restored[~lost], ORIGINAL[~lost])


def test_a_mostly_hidden_tiff_has_checksums_for_the_rest():
    encrypt("photo.png", "-r", "0,10,200,150", "--exact-regions", to="cipher.tif")
    data = Path("cipher.tif").read_bytes()
    Path("rotten.tif").write_bytes(flipped(data, 8 * data.index(PHOTO[3].tobytes())))
    decrypt("rotten.tif", status=4, says="Add --salvage")


def test_advice_does_not_depend_on_a_files_name():
    Path("CRC-Salvage.jpg").write_bytes(Path(save("whole.jpg")).read_bytes()[:2000])
    assert "--salvage" not in decrypt("CRC-Salvage.jpg", status=4, says="truncated").said

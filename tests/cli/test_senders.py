"""What a sender chose, or changed on the way, does no harm and does not go unnoticed."""

import os
import re
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from pictures import chunk, save
from PIL import Image
from program import decrypt, encrypt, files


@pytest.mark.parametrize("name", ["thesis.docx", "thesis.desktop"])
def test_a_stored_extension_must_fit_the_picture(name):
    shutil.copy("photo.png", name)
    os.mkdir("inbox")
    encrypt(name, to="inbox/thesis.jpg")
    os.mkdir("home")
    Path("home", name).write_text("mine")
    decrypt("inbox", "--force", to="home")
    assert files("home") == [name, "thesis.png"] and Path("home", name).read_text() == "mine"


def test_a_packed_file_replaces_nothing_under_the_senders_name():
    Path("thesis.docx").write_text("theirs")
    os.mkdir("inbox")
    encrypt("thesis.docx", "--as-file", to="inbox/thesis.png")
    os.mkdir("home")
    Path("home/thesis.docx").write_text("mine")
    decrypt("inbox", "--force", to="home", status=1, says="sender")
    assert Path("home/thesis.docx").read_text() == "mine"


def test_an_added_frame_changes_what_shows():
    encrypt("photo.png", "--veil", "-r", "8,8,16,16")
    data = Path("cipher.png").read_bytes()
    start, end = data.index(b"IDAT") - 4, data.rindex(b"IEND") - 4
    frame = Path(save("frame.png", np.zeros((160, 200, 3), "u1"))).read_bytes()
    rows = frame[frame.index(b"IDAT") + 4 : frame.index(b"IEND") - 8]
    control = chunk(b"fcTL", struct.pack(">IIIIIHHBB", 0, 200, 160, 0, 0, 1, 1, 0, 0))
    animation = chunk(b"acTL", struct.pack(">II", 1, 0))
    added = control + chunk(b"fdAT", struct.pack(">I", 1) + rows)
    Path("moving.png").write_bytes(data[:start] + animation + data[start:end] + added + data[end:])
    assert Image.open("moving.png").n_frames == 2
    assert decrypt("cipher.png", to="-").said == ""
    assert b"shown-changed" in decrypt("moving.png", "--json").stdout


def flip(path, at):
    data = bytearray(Path(path).read_bytes())
    data[at] ^= 4
    Path(path).write_bytes(data)


def test_a_flipped_bit_in_a_veiled_png_is_repaired():
    encrypt("photo.png", "--veil", "-r", "8,8,16,16")
    flip("cipher.png", -5000)
    decrypt(status=4)
    decrypt("cipher.png", "--salvage", status=4)
    assert Path("restored.png").read_bytes() == Path("photo.png").read_bytes()


def test_salvage_names_the_damaged_bytes_of_a_veiled_jpeg():
    source = Path("photo.png").read_bytes() + bytes(range(256)) * 4000
    Path("large.png").write_bytes(source)
    encrypt("large.png", "-r", "8,8,16,16", to="public.jpg")
    flip("public.jpg", 600_000)
    decrypt("public.jpg", status=4)
    said = decrypt("public.jpg", "--salvage", status=4).said
    named = np.zeros(len(source), bool)
    for first, last in re.findall(r"(\d+)-(\d+)", said):
        named[int(first) : int(last) + 1] = True
    assert 0 < named.mean() < 0.02
    assert np.array_equal(
        np.fromfile("restored.png", "u1"), np.where(named, 0, np.fromfile("large.png", "u1"))
    )

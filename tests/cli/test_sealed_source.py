"""The exact form keeps what a file holds besides its pixels: a gain map, a video, a sealed original."""

import os
import struct
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, STILLS, pixels, save
from PIL import Image
from program import decrypt, encrypt, run, tool


def motion_avif():
    video = tool("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=d=0.2", "-f", "ismv", "-")
    box = struct.pack(">I4s", 8 + len(video), b"mpvd") + video
    Path("motion.avif").write_bytes((STILLS / "mono8.avif").read_bytes() + box)
    return Path("motion.avif")


def second_picture():
    more = [Image.fromarray(PHOTO[::4, ::4, 0])]
    return Path(save("gain.jpg", format="MPO", save_all=True, append_images=more))


def veiled():
    encrypt("photo.png", "-r", "8,8,16,16", to="veiled.jpg")
    return Path("veiled.jpg")


@pytest.mark.parametrize("make", [lambda: STILLS / "motion.jpg", motion_avif, second_picture, veiled])
def test_the_whole_file_comes_back(make):
    source = make()
    encrypt(source, "-r", "2,2,8,8", to="out/")
    [cipher] = Path("out").iterdir()
    assert source.read_bytes()[-64:-16] not in cipher.read_bytes()
    decrypt("out", to="back")
    assert (Path("back") / source.name).read_bytes() == source.read_bytes()
    assert decrypt(cipher, "--original", to="-").stdout == source.read_bytes()
    decrypt(cipher, says="--original")
    assert pixels("restored.png").ndim >= 2


def test_an_option_leaves_the_rest_out():
    encrypt(STILLS / "motion.jpg", "--pixels-only")
    decrypt("cipher.png", "--original", to="back.jpg", status=2, says="no whole file")
    decrypt()
    assert np.array_equal(pixels("restored.png"), pixels(STILLS / "motion.jpg"))


@pytest.mark.parametrize("outer", ["outer.png", "outer.jpg"])
def test_rekey_reaches_a_sealed_original_inside(outer):
    run("keygen", "-o", "new.key")
    encrypt(veiled(), "-r", "60,60,16,16", to=outer)
    new = "new" + Path(outer).suffix
    run("rekey", outer, "-o", new, "-k", "key", "--new-key-file", "new.key")
    run("decrypt", new, "--original", "-o", "inner.jpg", "-k", "new.key")
    decrypt("inner.jpg", status=3)
    assert run("decrypt", "inner.jpg", "-o", "-", "-k", "new.key").stdout == Path("photo.png").read_bytes()


def test_rekey_names_an_original_inside_that_keeps_its_key():
    os.rename(veiled(), "inner.jpg")
    run("keygen", "-o", "outer.key")
    run("encrypt", "inner.jpg", "-o", "outer.jpg", "-k", "outer.key")
    done = run(
        "rekey", "outer.jpg", "-o", "new.jpg", "-k", "outer.key", "--new-key-file", "outer.key", "--json"
    )
    assert b"layers-kept" in done.stdout

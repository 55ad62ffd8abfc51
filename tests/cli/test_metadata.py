import base64
import json
import struct
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, chunk, chunks, noise, pixels, png, save
from PIL import Image, ImageCms
from program import BUILD, decrypt, encrypt, files, tool

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RAMP = np.arange(4096).astype(np.uint8).reshape(64, 64)


def tags(*paths):
    return json.loads(tool("exiftool", "-json", "-n", "-b", "-G0", *paths))


def attach(**blocks):
    """Makes cipher.pgm with attachments of the sender's choice."""
    words = []
    for name, data in blocks.items():
        Path("block-" + name).write_bytes(data)
        words += [name, "block-" + name]
    Path("cipher.pgm").write_bytes(tool(BUILD / "bin/cli_attach", "key", *words))
    return "cipher.pgm"


@pytest.mark.parametrize("source", ["in.jpg", "in.png", "in.tif", "in.webp"])
def test_planted_metadata_is_in_no_cipher_file_and_comes_back(source):
    thumbnail = Path(save("thumbnail.jpg", PHOTO[::4, ::4])).read_bytes()
    save(source, icc_profile=PROFILE)
    planted = {
        "EXIF:GPSLatitude": 48.8584,
        "EXIF:Artist": "Planted Name",
        "EXIF:ISO": 320,
        "XMP:Title": "Planted",
    }
    if source != "in.webp":
        planted["IPTC:City"] = "Planted City"
    thumbnails = ["XMP:ThumbnailImage"] + ["EXIF:ThumbnailImage"] * (source != "in.tif")
    words = [f"-{tag}={value}" for tag, value in planted.items()] + [
        f"-{tag}<=thumbnail.jpg" for tag in thumbnails
    ]
    tool("exiftool", "-q", "-n", *words, source)
    planted |= dict.fromkeys(thumbnails, "base64:" + base64.b64encode(thumbnail).decode())

    for extension in ("png", "tif"):
        encrypt(source, "-r", "50,50,20,20", to=f"cipher.{extension}")
        decrypt(f"cipher.{extension}", to=f"restored.{extension}")
        assert Image.open(f"restored.{extension}").info["icc_profile"] == PROFILE
        for secret in (b"Planted", thumbnail[-40:], base64.b64encode(thumbnail)[:20], b"acsp"):
            assert (
                secret
                not in Path(f"cipher.{extension}").read_bytes() + pixels(f"cipher.{extension}").tobytes()
            )
    assert list(chunks("cipher.png")) == ["IHDR", "IDAT", "IEND"]
    assert set(Image.open("cipher.tif").tag_v2) == {
        256,
        257,
        258,
        259,
        262,
        273,
        277,
        278,
        279,
        284,
        317,
        339,
    }

    original, as_png, as_tiff = tags(source, "restored.png", "restored.tif")
    for tag, value in planted.items():
        assert original[tag] == as_png[tag] == value
        assert tag == "EXIF:ThumbnailImage" or as_tiff[tag] == value


def test_the_exif_block_and_resolution_come_back_unchanged():
    exif = Image.Exif()
    exif[0x10F] = "Maker"
    save("in.jpg", exif=exif, dpi=(300, 600))
    encrypt("in.jpg")
    decrypt()
    assert b"Exif\0\0" + chunks("restored.png")["eXIf"] == exif.tobytes()
    assert np.allclose(Image.open("restored.png").info["dpi"], (300, 600), atol=0.02)


def test_gamma_comes_back_and_xmp_does_not_turn_the_picture_twice():
    xmp = b"XML:com.adobe.xmp\0\0\0\0\0<x tiff:Orientation='6'/>"
    extra = chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(b"iTXt", xmp)
    Path("in.png").write_bytes(png(1, 1, 8, 0, bytes(2), extra))
    encrypt("in.png")
    decrypt()
    assert chunks("restored.png")["gAMA"] == struct.pack(">I", 100000)
    assert chunks("restored.png")["iTXt"] == xmp.replace(b"6", b"1")


@pytest.mark.parametrize("prefix", [b"", b"Exif\0\0"])
def test_exif_is_taken_with_or_without_its_prefix(prefix):
    exif = Image.Exif()
    exif[0x10F] = "Maker"
    exif[0x100] = 1  # A width, which must not override the picture's.
    attach(exif=prefix + exif.tobytes()[6:])
    for name in ("restored.png", "restored.tif"):
        decrypt("cipher.pgm", to=name)
        assert Image.open(name).getexif()[0x10F] == "Maker"
        assert np.array_equal(pixels(name), RAMP)


@pytest.mark.parametrize(
    "junk",
    [
        b"\1",
        b"\x08" + bytes(1028),
        noise(4001).tobytes(),
        b"II*\0\x08\0\0\0\xff\xff"
        + struct.pack("<HHII", 34665, 4, 1, 8)
        + struct.pack("<HHII", 271, 5, 2**29, 0),
        b"II+\0\x08\0\0\0" + b"\xff" * 8,
    ],
    ids=["one byte", "long palette", "noise", "loop", "far offset"],
)
def test_hostile_attachments_cannot_change_the_picture(junk):
    attach(
        **dict.fromkeys(["icc", "exif", "xmp", "iptc", "palette", "resolution", "png:gAMA", "png:IEND"], junk)
    )
    for name in ("restored.png", "restored.tif"):
        decrypt("cipher.pgm", to=name)
        assert tool("vips", "rawsave", name, "raw") == b"" and Path("raw").read_bytes() == RAMP.tobytes()


@pytest.mark.parametrize(
    "stored, name",
    [
        (b"../../escape.pdf", "cipher.pdf"),
        (b"/tmp/.bashrc", "cipher"),
        (b"a.\x1b[2J\n", "cipher"),
        (b"", "cipher"),
    ],
)
def test_a_stored_name_gives_at_most_an_extension(stored, name):
    said = decrypt(attach(file=struct.pack("<Q", 9) + stored), to="a/b/").said
    assert files("a") == ["b/" + name] and "\x1b" not in said
    assert Path("a/b", name).read_bytes() == bytes(range(9))


def test_a_packed_file_longer_than_its_image_is_refused():
    decrypt(attach(file=struct.pack("<Q", 4097)), to="out", status=4)
    assert "out" not in files()

import base64
import json
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from pictures import PHOTO, STILLS, chunk, chunks, noise, pixels, png, save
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
        encrypt(source, to=f"cipher.{extension}")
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


@pytest.mark.parametrize("orientation, left", [(6, b"1"), (1, b"6")])
def test_gamma_comes_back_and_xmp_agrees_with_the_pixels(orientation, left):
    exif = Image.Exif()
    exif[0x112] = orientation
    xmp = b"XML:com.adobe.xmp\0\0\0\0\0<x tiff:Orientation='6'/>"
    extra = (
        chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(b"iTXt", xmp) + chunk(b"eXIf", exif.tobytes()[6:])
    )
    Path("in.png").write_bytes(png(1, 1, 8, 0, bytes(2), extra))
    encrypt("in.png")
    decrypt()
    assert chunks("restored.png")["gAMA"] == struct.pack(">I", 100000)
    assert chunks("restored.png")["iTXt"] == xmp.replace(b"6", left)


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
        **dict.fromkeys(
            ["icc", "exif", "xmp", "iptc", "palette", "resolution", "png:gAMA", "png:IEND", "texts", "tiff"],
            junk,
        )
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


def test_texts_and_hints_come_back_in_png_and_are_named_for_tiff():
    extra = chunk(b"tEXt", b"Author\0Jos\xe9") + chunk(b"zTXt", b"Title\0\0" + zlib.compress(b"Harbour"))
    extra += chunk(b"bKGD", b"\0\7") + chunk(b"cICP", bytes([9, 16, 0, 1]))
    Path("in.png").write_bytes(png(1, 1, 8, 0, bytes(2), extra))
    assert encrypt("in.png").said == decrypt().said == ""
    assert Image.open("restored.png").text == {"Author": "Jos\u00e9", "Title": "Harbour"}
    assert chunks("restored.png")["bKGD"] == b"\0\7"
    said = decrypt(to="restored.tif").said
    assert "comments" in said and "colour description" in said
    tool("exiftool", "-q", "-Comment=Seen from the pier", save("in.jpg"))
    encrypt("in.jpg", "--force")
    decrypt("cipher.png", "--force")
    assert Image.open("restored.png").text == {"Comment": "Seen from the pier"}


def test_each_file_of_a_batch_that_loses_something_is_named():
    def segment(marker, body):
        return struct.pack(">HH", marker, len(body) + 2) + body

    jpeg = Path(save("plain.jpg")).read_bytes()
    damaged = bytearray(chunk(b"gAMA", bytes(4)))
    damaged[-1] ^= 1
    losses = {
        "motion.jpg": ((STILLS / "motion.jpg").read_bytes(), "a video"),
        "gain.jpg": (
            jpeg[:2] + segment(0xFFE2, b"urn:iso:std:iso:ts:21496:-1\0") + jpeg[2:] + jpeg,
            "a gain map",
        ),
        "signed.jpg": (jpeg[:2] + segment(0xFFEB, b"JP\0\1") + jpeg[2:], "APP11"),
        "tail.jpg": (jpeg + b"a vendor's trailer", "18 bytes after"),
        "private.png": (png(1, 1, 8, 0, bytes(2), chunk(b"caBX", b"x")), "caBX"),
        "rotten.png": (png(1, 1, 8, 0, bytes(2), damaged), "a damaged chunk gAMA"),
    }
    os.mkdir("in")
    for copy in "12":
        for name, (data, _) in losses.items():
            Path("in", copy + name).write_bytes(data)
    lines = encrypt("in", to="out").said.splitlines()
    for copy in "12":
        for name, (_, what) in losses.items():
            assert any(f"in/{copy}{name}: also holds" in line and what in line for line in lines), name


def test_a_tiff_keeps_its_place_and_the_meaning_of_its_channels():
    tifffile.imwrite("band.tif", noise(9, 9, 4), photometric="rgb", extrasamples=["unspecified"])
    tifffile.imwrite("bands.tif", noise(9, 9, 3), photometric="minisblack", planarconfig="contig")
    for source in (STILLS / "geo.tif", "band.tif", "bands.tif"):
        assert encrypt(source, "--force", to="cipher.tif").said == ""
        assert decrypt("cipher.tif", "--force", to="restored.tif").said == ""
        with tifffile.TiffFile(source) as before, tifffile.TiffFile("restored.tif") as after:
            for fact in ("photometric", "extrasamples", "geotiff_tags", "nodata"):
                assert getattr(after.pages[0], fact) == getattr(before.pages[0], fact)
            assert np.array_equal(after.asarray(), before.asarray())
        decrypt("cipher.tif", "--force", says="only TIFF holds")


def test_a_palette_of_16_bits_keeps_its_colours():
    colours, indices = noise(3, 256, dtype="u2"), noise(9, 9)
    tifffile.imwrite("in.tif", indices, photometric="palette", colormap=colours)
    encrypt("in.tif", to="cipher.tif", says="a palette's indices")
    decrypt("cipher.tif", "--format", "tiff", to="restored.tif")
    assert np.array_equal(tifffile.imread("restored.tif"), colours.T[indices])
    decrypt("cipher.tif", to="source.tif")
    assert Path("source.tif").read_bytes() == Path("in.tif").read_bytes()


@pytest.mark.parametrize(
    "name, expected",
    [
        ("xpacket.heic", {"XMP:Rating": 5}),
        ("off10.heic", {"EXIF:Make": "TestMake"}),
        ("pq.avif", {"PNG:ColorPrimaries": 9, "PNG:TransferCharacteristics": 16}),
        ("ios18.heic", {"EXIF:Orientation": 1, "PNG:ImageWidth": 104}),
        ("xmp6.jpg", {"XMP:Orientation": 6, "PNG:ImageWidth": 160}),
    ],
)
def test_metadata_of_other_writers(name, expected):
    encrypt(STILLS / name)
    decrypt()
    [found] = tags("restored.png")
    assert expected.items() <= found.items() and "ExifTool:Warning" not in found


def test_a_heic_keeps_its_colour_description():
    Path("in.heic").write_bytes((STILLS / "off10.heic").read_bytes().replace(b"nclx\0\1", b"nclx\0\x0c"))
    encrypt("in.heic")
    decrypt()
    assert chunks("restored.png")["cICP"] == bytes([12, 13, 0, 1])

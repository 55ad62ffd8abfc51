"""Precisions, palettes, profiles and metadata."""

import subprocess

import numpy as np
import pytest
from pictures import assert_exact, noise
from PIL import Image, ImageCms

LINEAR, NON_LINEAR, PERCEPTUAL = 0, 50, 75
COMPONENTS = {"uint8": 100, "uint16": 200, "uint32": 300, "float16": 500, "float32": 600, "float64": 700}
MAKE, CAMERA, CREATOR, CITY = 0x010F, "Telltale Optics", "Telltale Creator", "Telltale City"
XMP = f"""<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
xmlns:dc="http://purl.org/dc/elements/1.1/" dc:source="{CREATOR}"/>
</rdf:RDF></x:xmpmeta><?xpacket end="w"?>"""


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2, "big") + body


@pytest.fixture(scope="module")
def profile():
    """sRGB with its red and green changed over, so that any conversion shows."""
    icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return icc.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


@pytest.fixture(scope="module")
def camera_file(gimp, profile):
    """A JPEG with a profile, EXIF, XMP and IPTC."""
    exif = Image.Exif()
    exif[MAKE] = CAMERA
    Image.fromarray(noise(3, np.uint8)).save(path := gimp.path(".jpg"), exif=exif, icc_profile=profile)
    record = b"\x1c\x02\x5a" + len(CITY).to_bytes(2, "big") + CITY.encode()
    iptc = b"Photoshop 3.0\x008BIM\x04\x04\0\0" + len(record).to_bytes(4, "big") + record
    jpeg = path.read_bytes()
    tables = jpeg.index(b"\xff\xdb\x00\x43")
    extras = segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + XMP.encode()) + segment(0xED, iptc)
    path.write_bytes(jpeg[:tables] + extras + jpeg[tables:])
    return path


def assert_described(gimp, image, profile):
    saved = gimp.xcf(image)
    assert profile[128:] in saved
    assert [text for text in (CAMERA, CREATOR, CITY) if text.encode() not in saved] == []


@pytest.mark.parametrize(
    ("channels", "dtype", "curve", "in_place"),
    [
        (4, "uint8", LINEAR, False),
        (3, "uint16", LINEAR, True),
        (2, "uint16", PERCEPTUAL, False),
        (4, "uint32", NON_LINEAR, True),
        (1, "uint32", LINEAR, False),
        (4, "float16", NON_LINEAR, False),
        (2, "float32", LINEAR, True),
        (3, "float32", PERCEPTUAL, True),
        (3, "float64", LINEAR, False),
    ],
)
def test_precision_survives_an_export(gimp, key, channels, dtype, curve, in_place):
    if curve == PERCEPTUAL and gimp.major == 2:
        curve = NON_LINEAR
    image = gimp.open(noise(channels, np.dtype(dtype)))
    precision = COMPONENTS[dtype] + curve
    if gimp.call("gimp-image-get-precision", image) != precision:
        gimp.call("gimp-image-convert-precision", image, precision)
    original = gimp.pixels(image)
    assert original.dtype == dtype

    cipher = gimp.run("encrypt", image, key, in_place)
    assert gimp.call("gimp-image-get-precision", cipher) == COMPONENTS[dtype] + NON_LINEAR
    exported = gimp.export(cipher, ".png" if dtype in ("uint8", "uint16") else ".tif")
    received = gimp.load(exported)
    # For a script, GIMP 3.2 loads a TIFF's thumbnail as a layer above the picture.
    if in_place and len(gimp.layers(received)) == 2:
        gimp.call("gimp-image-remove-layer", received, gimp.layer(received))
    restored = gimp.run("decrypt", received, key, in_place)
    assert gimp.call("gimp-image-get-precision", restored) == precision
    assert_exact(gimp.pixels(restored), original)


@pytest.mark.parametrize(("transparent", "in_place"), [(False, True), (True, False)])
def test_indexed_image_becomes_its_colours(gimp, key, transparent, in_place):
    indexed = Image.fromarray(noise(3, np.uint8)).quantize(5)
    indexed.save(path := gimp.path(".png"), **({"transparency": 0} if transparent else {}))
    image = gimp.load(path)
    assert gimp.call("gimp-drawable-is-indexed", gimp.layer(image))
    gimp.call("gimp-image-convert-rgb", copy := gimp.call("gimp-image-duplicate", image))

    exported = gimp.export(gimp.run("encrypt", image, key, in_place), ".png")
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(exported), key)), gimp.pixels(copy))


@pytest.mark.parametrize("in_place", [False, True])
def test_profile_and_metadata_travel_encrypted(gimp, key, camera_file, profile, in_place):
    image = gimp.load(camera_file)
    assert_described(gimp, image, profile)
    original = gimp.pixels(image)

    cipher = gimp.run("encrypt", image, key, in_place)
    saved = gimp.xcf(cipher)
    assert b"Telltale" not in saved
    assert profile[128:] not in saved
    exported = gimp.export(cipher, ".png")
    assert Image.open(exported).info.get("icc_profile", b"")[128:] != profile[128:]

    restored = gimp.run("decrypt", gimp.load(exported), key, in_place)
    assert_described(gimp, restored, profile)
    assert_exact(gimp.pixels(restored), original)


def test_profile_and_metadata_from_the_cli(gimp, cli, key, camera_file, profile):
    cli("encrypt", camera_file, "-o", sealed := gimp.path(".png"), "--key-file", key)
    assert_described(gimp, gimp.run("decrypt", gimp.load(sealed), key), profile)


def test_profile_and_metadata_to_the_cli(gimp, cli, key, camera_file, profile):
    exported = gimp.export(gimp.run("encrypt", gimp.load(camera_file), key), ".png")
    cli("decrypt", exported, "-o", restored := gimp.path(".png"), "--key-file", key)
    with Image.open(restored) as image:
        assert image.info["icc_profile"][128:] == profile[128:]
        assert image.getexif()[MAKE] == CAMERA
        assert CREATOR in image.info["XML:com.adobe.xmp"]
    assert subprocess.check_output(["exiftool", "-s3", "-IPTC:City", restored], text=True).strip() == CITY

"""What stays visible, or travels along, must not depend on what is hidden."""

import base64
import os
import random
import struct
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, STILLS, chunks, noise, pixels, save
from PIL import Image
from program import decrypt, encrypt, files, inspect, regions, tool
from terminal import Terminal

# What undoes each EXIF orientation: from the picture as it is shown to the one that is stored.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


def visible(cipher):
    found = inspect(cipher)
    shown = pixels(cipher)[: found["height"]].copy()
    for box in found["regions"]:
        shown[box["y"] : box["y"] + box["height"], box["x"] : box["x"] + box["width"]] = 0
    return shown


def write_jpeg(name, shown, orientation, sampling, progressive):
    stored = np.ascontiguousarray(STORED[orientation](shown))
    options = ["-grayscale"] if sampling == "gray" else ["-sample", sampling]
    data = tool(
        "cjpeg", "-quality", 85, *options, *["-progressive"] * progressive, save("stored.ppm", stored)
    )
    exif = Image.Exif()
    exif[0x112] = orientation
    block = exif.tobytes()
    Path(name).write_bytes(data[:2] + struct.pack(">HH", 0xFFE1, len(block) + 2) + block + data[2:])


@pytest.mark.parametrize("sampling", ["gray", "1x1", "2x1", "1x2", "2x2", "4x1"])
@pytest.mark.parametrize("orientation", STORED)
def test_jpegs_that_differ_only_inside_the_region_show_the_same(sampling, orientation):
    for trial in range(int(os.environ.get("CHAOSCRYPT_TRIALS", "1"))):
        draw = random.Random(f"{sampling} {orientation} {trial}")
        width, height = draw.randint(90, 200), draw.randint(90, 160)
        x, y = draw.randrange(width - 1), draw.randrange(height - 1)
        w, h = draw.randint(1, min(30, width - x)), draw.randint(1, min(30, height - y))
        first = PHOTO[:height, :width]
        second, mask = first.copy(), np.zeros((height, width), np.uint8)
        second[y : y + h, x : x + w] ^= noise(h, w, 3) | 0x80
        mask[y : y + h, x : x + w] = 255
        progressive = draw.random() < 0.3
        os.makedirs("in", exist_ok=True)
        write_jpeg("in/1.jpg", first, orientation, sampling, progressive)
        write_jpeg("in/2.jpg", second, orientation, sampling, progressive)
        region = draw.choice([["-r", f"{x},{y},{w},{h}"], ["--mask", save("mask.png", mask)]])
        encrypt("in", *region, "--force", to="out")
        assert np.array_equal(visible("out/1.jpg.png"), visible("out/2.jpg.png"))
        [(_, _, grown_width, grown_height)] = regions("out/1.jpg.png")
        assert grown_width <= w + 64 and grown_height <= h + 64


def test_a_jpeg_region_grows_just_to_its_blocks_unless_it_is_exact():
    save("in.jpg", subsampling=2)
    assert encrypt("in.jpg", "-r", "20,35,8,8").said == ""
    assert regions() == [(15, 31, 18, 18)]
    encrypt("in.jpg", "-r", "20,35,8,8", "--exact-regions", "--force", says="can give it away")
    assert regions() == [(20, 35, 8, 8)]


def test_jpeg_inside_a_tiff_counts_too():
    other = PHOTO.copy()
    other[35:43, 20:28] ^= 0x80
    for name, picture in (("1.tif", PHOTO), ("2.tif", other)):
        tool("tiffcp", "-c", "jpeg", "-r", 32, save("plain.tif", picture), name)
        encrypt(name, "-r", "20,35,8,8", to=name + ".png")
    assert np.array_equal(visible("1.tif.png"), visible("2.tif.png"))


def test_predicted_formats_grow_along_their_turn_and_say_what_remains():
    encrypt(save("in.webp"), "-r", "70,70,8,8", says="faint traces")
    assert regions() == [(48, 48, 48, 48)]
    assert encrypt(save("in.webp", lossless=True), "-r", "70,70,8,8", "--force").said == ""
    # It is stored 104 high and shown turned to the right, so its blocks end at 40 and 104.
    encrypt(STILLS / "ios18.heic", "-r", "50,10,4,4", "--force", says="faint traces")
    assert regions() == [(24, 0, 80, 80)]


@pytest.mark.parametrize("source", ["in.jpg", "in.tif", "in.png"])
def test_a_robust_layer_over_part_of_a_picture_carries_no_preview(source):
    thumbnail = Path(save("thumbnail.jpg", PHOTO[::4, ::4])).read_bytes()
    exif = Image.Exif()
    exif[0x8769] = {0x927C: b"Maker's note\0" + thumbnail}
    save(source, **{"exif": exif} if source != "in.tif" else {})
    places = ["XMP:ThumbnailImage", "XMP-GImage:ImageData", "IPTC:ObjectPreviewData"]
    places += ["EXIF:ThumbnailImage"] * (source != "in.tif")
    words = [f"-{place}<=thumbnail.jpg" for place in places]
    tool("exiftool", "-q", "-m", "-Artist=Ana", "-XMP:Title=Pier", "-IPTC:City=Oslo", *words, source)
    if source == "in.jpg":
        resource = b"8BIM\x04\x0c\0\0" + struct.pack(">I", 28 + len(thumbnail)) + bytes(28) + thumbnail
        body = b"Photoshop 3.0\0" + resource + bytes(len(resource) % 2)
        data = Path(source).read_bytes()
        Path(source).write_bytes(data[:2] + struct.pack(">HH", 0xFFED, len(body) + 2) + body + data[2:])

    encrypt(source, "-r", "0,0,20,20", to="exact.png")
    decrypt("exact.png", to="whole.png")
    assert tool("exiftool", "-b", "-XMP:ThumbnailImage", "whole.png") == thumbnail
    assert thumbnail[-60:-20] not in Path("exact.png").read_bytes()

    encrypt(source, "--robust", "-r", "0,0,20,20", says="a thumbnail that shows what is covered")
    decrypt()
    found = chunks("restored.png")
    iptc = tool("exiftool", "-b", "-IPTC", "restored.png") + tool(
        "exiftool", "-b", "-Photoshop:all", "restored.png"
    )
    carried = b"".join(data for name, data in found.items() if name != "IDAT") + iptc
    assert thumbnail[-60:-20] not in carried and base64.b64encode(thumbnail)[:20] not in carried
    kept = tool("exiftool", "-s3", "-Artist", "-Title", "-City", "-preview:all", "restored.png")
    assert [line for line in kept.splitlines() if b"data 0 bytes" not in line] == [b"Ana", b"Pier", b"Oslo"]


def test_all_paint_on_a_transparent_mask_is_hidden():
    mask = STILLS / "mask-stray-pixel.png"
    painted = pixels(mask)[..., 3] > 0
    encrypt(save("in.png", noise(256, 256) | 1), "--mask", mask, says="% of the picture")
    assert painted.sum() > 99 and not visible("cipher.png")[painted].any()


def test_black_boxes_on_white_are_ambiguous():
    boxes = np.full(PHOTO.shape[:2], 255, np.uint8)
    boxes[32:64, 48:96] = 0
    encrypt("photo.png", "--mask", save("mask.png", boxes), status=2, says="ambiguous")
    encrypt(
        "photo.png",
        "--mask",
        "mask.png",
        "--mask-hides",
        "dark",
        "--exact-mask",
        says="covers 4.8% of the picture",
    )
    assert regions() == [(48, 32, 48, 32)]
    encrypt("photo.png", "--mask", "mask.png", "--mask-hides", "light", "--force", says="covers 95.2%")


def test_a_large_bmp_reaches_no_temporary_file():
    Image.new("L", (8000, 6000), 77).save("in.bmp")
    os.mkdir("scratch")
    before = os.stat("scratch").st_mtime_ns
    places = dict.fromkeys(["TMPDIR", "MAGICK_TEMPORARY_PATH"], os.path.abspath("scratch"))
    encrypt("in.bmp", "-r", "0,0,9,9", env=os.environ | places)
    assert os.stat("scratch").st_mtime_ns == before and files("scratch") == []


def test_no_core_is_dumped():
    with Terminal("encrypt", "photo.png", "-o", "cipher.png") as terminal:
        terminal.answer("Passphrase: ", "")
        limits = Path(f"/proc/{terminal.process.pid}/limits").read_text()
    assert next(line for line in limits.splitlines() if "core" in line).split()[4:6] == ["0", "0"]

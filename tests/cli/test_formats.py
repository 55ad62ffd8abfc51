"""What is read, and what is refused."""

import os
import resource
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, STILLS, chunk, chunks, displayed, noise, pixels, png, psnr, save
from PIL import Image
from program import ROOT, SANITIZED, decrypt, encrypt, files, inspect, tool

tifffile = pytest.importorskip("tifffile")
CORPUS = Path(os.environ.get("CHAOSCRYPT_CORPUS", ROOT.parent / "shared/corpus"))
ALPHA = "( +clone -colorspace gray -flop ) -alpha off -compose CopyOpacity -composite"


def round_trip(name, extension="png"):
    encrypt(name, to=f"cipher.{extension}")
    decrypt(f"cipher.{extension}", to=f"restored.{extension}")
    return f"restored.{extension}"


@pytest.mark.parametrize(
    "name, options",
    [
        ("interlaced.png", "-interlace PNG"),
        ("bilevel.png", "-monochrome"),
        ("gray4.png", "-colorspace gray -depth 4"),
        ("palette4.png", "-colors 13 -define png:color-type=3 -define png:bit-depth=4"),
        ("PNG8:clear.png", "-colors 99 -fuzz 20% -transparent black"),
        ("PNG64:deep.png", f"{ALPHA} -blur 0x1"),
        ("progressive.JPG", "-interlace JPEG"),
        ("gray.jpeg", "-colorspace gray"),
        ("tiled.TIFF", "-define tiff:tile-geometry=64x64 -compress lzw -endian MSB -define tiff:endian=msb"),
        ("fax.tif", "-monochrome -compress group4"),
        ("jpeg.tif", "-colorspace YCbCr -compress jpeg"),
        ("planar.tif", "-interlace plane -compress zip -depth 16"),
        ("palette.tif", "-colors 16 -depth 4 -type palette -compress rle"),
        ("interlaced.gif", "-interlace GIF"),
        ("clear.gif", "-fuzz 20% -transparent black"),
        ("BMP2:oldest.bmp", "-colors 16"),
        ("BMP3:plain.bmp", "-colors 16 -compress none"),
        ("lossy.webp", ""),
        ("alpha.webp", f"{ALPHA} -define webp:lossless=true"),
        ("still.gif", ""),
        ("colour.bmp", ""),
        ("alpha.bmp", ALPHA),
        ("BMP3:palette.bmp", "-colors 99"),
        ("BMP3:bilevel.bmp", "-monochrome"),
        ("bytes.ppm", ""),
        ("text.ppm", "-compress none"),
        ("deep.pgm", "-blur 0x1 -depth 16"),
        ("ten.pgm", "-blur 0x1 -depth 10"),
        ("bytes.pbm", "-crop 197x160+0+0"),
        ("text.pbm", "-compress none"),
    ],
)
def test_imagemagick_reads_the_same_pixels_afterwards(name, options):
    tool("convert", "photo.png", *options.split(), name)
    name = name.split(":")[-1]
    assert displayed(round_trip(name)) == displayed(name)
    if name.endswith(".png"):
        assert chunks("restored.png")["IHDR"][:10] == chunks(name)["IHDR"][:10]


@pytest.mark.parametrize("colour_type, channels", [(0, 1), (4, 2), (2, 3), (6, 4)])
@pytest.mark.parametrize("bits", [8, 16])
def test_every_png_filter_is_undone(colour_type, channels, bits):
    rows = noise(40, 1 + 37 * channels * bits // 8) & 0x83  # Compressible, with ties and carries.
    rows[:, 0] = (np.arange(40) + 4) % 5
    Path("in.png").write_bytes(png(37, 40, bits, colour_type, rows.tobytes()))
    assert displayed(round_trip("in.png")) == displayed("in.png")
    assert chunks("restored.png")["IHDR"] == chunks("in.png")["IHDR"]


def test_a_palette_keeps_its_indices_and_a_fax_its_one_bit():
    image = Image.fromarray(noise(30, 50), "P")
    image.putpalette(noise(768).tobytes())
    image.save("labels.png")
    assert np.array_equal(pixels(round_trip("labels.png")), noise(30, 50))
    save("fax.tif", noise(30, 51) > 99, compression="group4", dpi=(204, 196))
    restored = Image.open(round_trip("fax.tif", "tif"))
    assert (restored.mode, restored.info["dpi"]) == ("1", (204, 196))
    assert np.array_equal(restored, noise(30, 51) > 99)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "i8", "f2", "f4", "f8"])
@pytest.mark.parametrize("channels", [1, 4])
def test_tiff_keeps_every_bit_of_every_type(dtype, channels):
    array = noise(23, 31, channels, dtype=dtype).squeeze()
    options = {"photometric": "rgb", "extrasamples": ["unassalpha"]} if channels == 4 else {}
    tifffile.imwrite("in.tif", array, bigtiff=channels == 4, **options)
    restored = tifffile.imread(round_trip("in.tif", "tif"))
    assert restored.dtype == array.dtype and restored.tobytes() == array.tobytes()


@pytest.mark.parametrize(
    "options", [{"tile": (16, 32)}, {"rowsperstrip": 7, "compression": "zlib", "byteorder": ">"}]
)
@pytest.mark.parametrize("planes", ["separate", "contig"])
def test_doubles_in_tiles_and_planes(options, planes):
    array = noise(23, 41, 3, dtype="f8")
    stored = np.moveaxis(array, 2, 0) if planes == "separate" else array
    tifffile.imwrite("in.tif", stored, photometric="rgb", planarconfig=planes, **options)
    assert tifffile.imread(round_trip("in.tif", "tif")).tobytes() == array.tobytes()
    Path("cut").write_bytes(Path("in.tif").read_bytes()[:9999])
    encrypt("cut", to="cut.tif", status=1, says="truncated")


def test_gray_in_which_zero_is_white():
    tifffile.imwrite("in.tif", noise(9, 9), photometric="miniswhite")
    assert np.array_equal(pixels(round_trip("in.tif")), pixels("in.tif"))


def test_pfm_is_read_from_the_bottom_up():
    array = noise(5, 7, 3, dtype="f4")
    Path("in.pfm").write_bytes(b"PF\n7 5\n1.0\n" + array[::-1].byteswap().tobytes())
    assert tifffile.imread(round_trip("in.pfm", "tif")).tobytes() == array.tobytes()


def test_cmyk_jpeg_stays_cmyk():
    Image.fromarray(PHOTO).convert("CMYK").save("in.jpg")
    encrypt("in.jpg", status=2, says="PNG cannot hold its pixels, which are cmyk u8. Write .tif.")
    assert np.array_equal(pixels(round_trip("in.jpg", "tif")), pixels("in.jpg"))


@pytest.mark.parametrize("name", ["in.HEIC", "in.avif"])
def test_heif(name):
    tool("vips", "copy", "photo.png", name.lower() + "[bitdepth=8,effort=0]")
    tool("heif-convert", name.lower(), "reference.png")
    os.rename(name.lower(), name)
    assert np.array_equal(pixels(round_trip(name)), pixels("reference.png"))
    Path("cut").write_bytes(Path(name).read_bytes()[:-50])
    encrypt("cut", "--force", status=1, says="truncated")
    huge = bytearray(Path(name).read_bytes())
    struct.pack_into(">II", huge, huge.index(b"ispe") + 8, 30000, 30000)
    Path("huge").write_bytes(huge)
    encrypt("huge", "--force", status=1, says="limit")


def test_a_depth_map_in_a_heic_is_not_lost_silently():
    Image.fromarray(np.dstack([PHOTO, PHOTO[..., 0]])).save("alpha.png")
    tool("heif-enc", "alpha.png", "-o", "alpha.heic")
    assert "also holds" not in encrypt("alpha.heic").said
    Path("depth.heic").write_bytes(Path("alpha.heic").read_bytes().replace(b"auxid:1", b"auxid:2"))
    encrypt("depth.heic", "--force", says="also holds a depth map")


def test_ten_bit_heic_keeps_its_depth():
    tool("convert", "photo.png", "-blur", "0x1", "PNG48:deep.png")
    tool("heif-enc", "-b", 10, "deep.png", "-o", "in.heic")
    tool("vips", "copy", "in.heic", "reference.png")
    assert displayed(round_trip("in.heic")) == displayed("reference.png")
    assert inspect()["pixel_format"] == "rgb u16"


@pytest.mark.parametrize("name", ["a b.jpg[Q=1]", "-x.png", "no extension", "é\n\udcff$(x)%s.PNG", "x" * 255])
def test_any_file_name(name):
    Image.fromarray(PHOTO).save("./" + name, "TIFF")
    output = "./" + name[:200] + "[1].PnG"
    encrypt("./" + name, to=output)
    decrypt(output)
    assert np.array_equal(pixels("restored.png"), PHOTO)
    assert inspect(output)["file"] == output.replace("\udcff", "\ufffdFF")


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "gif", "bmp", "ppm"])
def test_a_truncated_file_is_refused(extension):
    whole = Path(save("whole." + extension)).read_bytes()
    for size in (len(whole) // 2, len(whole) - 30):
        Path("cut").write_bytes(whole[:size])
        said = encrypt("cut", status=1, says="truncated").said
        assert said.startswith("chaoscrypt: cut: ") and "--as-file" in said and said.count("\n") == 1
    assert "cipher.png" not in files()


def test_a_jpeg_with_a_hole_is_refused_and_one_with_a_quirk_is_not():
    whole = Path(save("whole.jpg")).read_bytes()
    Path("hole.jpg").write_bytes(whole[: len(whole) // 2] + b"\xff\xd9")
    encrypt("hole.jpg", status=1, says="corrupt")
    Path("quirk.jpg").write_bytes(whole.replace(b"\xff\xda", b"\0\0\0\xff\xda", 1))
    assert np.array_equal(pixels(round_trip("quirk.jpg")), pixels("whole.jpg"))


@pytest.mark.parametrize(
    "name, cause",
    [("a.png", "animated"), ("a.gif", "animated"), ("a.webp", "animated"), ("a.tif", "2 pages")],
)
def test_several_frames_are_refused(name, cause):
    save(name, save_all=True, append_images=[Image.fromarray(~PHOTO)])
    assert "--as-file" in encrypt(name, status=1, says=cause).said


@pytest.mark.parametrize("dtype", ["u2", "f8"])
def test_a_thumbnail_is_not_a_second_page(dtype):
    picture = noise(20, 30, dtype=dtype)
    with tifffile.TiffWriter("in.tif") as file:
        file.write(picture, metadata=None)
        file.write(PHOTO[:8, :8], subfiletype=1, metadata=None)
    assert np.array_equal(tifffile.imread(round_trip("in.tif", "tif")), picture)


def test_extended_xmp_is_not_lost_silently():
    save("plain.jpg")
    assert "also holds" not in encrypt("plain.jpg").said
    data = Path("plain.jpg").read_bytes()
    body = b"http://ns.adobe.com/xmp/extension/\0" + b"0" * 32 + struct.pack(">II", 4, 0) + b"<a/>"
    Path("in.jpg").write_bytes(data[:2] + struct.pack(">HH", 0xFFE1, len(body) + 2) + body + data[2:])
    encrypt("in.jpg", "--force", says="also holds extended XMP")


def test_further_pictures_in_a_jpeg_or_pnm_are_not_lost_silently():
    save("phone.jpg", format="MPO", save_all=True, append_images=[Image.fromarray(~PHOTO)])
    encrypt("phone.jpg", says="also holds a preview, gain map or other second picture")
    data = bytearray(Path("phone.jpg").read_bytes())
    second = data.index(struct.pack("<I", 0x030000), data.index(b"MPF\0") + 40) + 16
    data[second : second + 4] = struct.pack("<I", 0x020002)
    Path("stereo.jpg").write_bytes(data)
    encrypt("stereo.jpg", "--force", says="as of a stereo pair")
    assert decrypt("cipher.png", "--original", to="-").stdout == data
    Path("two.pgm").write_bytes(b"P5 1 1 255\nxP5 1 1 255\ny")
    encrypt("two.pgm", "--force", status=1, says="several images")


@pytest.mark.parametrize(
    "array, options, cause",
    [
        (noise(2, 9, 9, dtype="f8"), {"photometric": "minisblack"}, "several pages"),
        (noise(9, 9, dtype="c8"), {}, "in.tif: "),
        (noise(9, 9, 6), {"planarconfig": "contig", "photometric": "minisblack"}, "6 channels"),
        (noise(9, 9, 4), {"photometric": "rgb", "extrasamples": ["assocalpha"]}, "premultiplied"),
        (noise(9, 9, 3), {"photometric": "cielab"}, "not gray, RGB or CMYK"),
    ],
)
def test_pixels_that_would_change_are_refused(array, options, cause):
    tifffile.imwrite("in.tif", array, **options)
    encrypt("in.tif", to="cipher.tif", status=1, says=cause)


def test_every_warning_of_a_jpeg_is_judged():
    encrypt(STILLS / "cut_pad.jpg", status=1, says="corrupt")
    whole = (STILLS / "noeoi.jpg").read_bytes() + b"\xff\xd9"
    Path("whole.jpg").write_bytes(whole)
    assert np.array_equal(pixels(round_trip(STILLS / "noeoi.jpg")), pixels("whole.jpg"))
    layered = Path(save("layered.jpg", progressive=True)).read_bytes()
    for cut in (whole[:-9], whole[:-999] + bytes(9999), layered[: layered.rindex(b"\xff\xda")]):
        Path("cut").write_bytes(cut)
        encrypt("cut", "--force", status=1, says="truncated")


def test_a_checksum_that_fails_after_the_last_row_counts():
    rows = bytes(noise(20, 31) & 0xFC * (np.arange(31) > 0).astype(np.uint8))
    stream = zlib.compress(rows, 0)
    whole = png(30, 20, 8, 0, rows)
    head, end = whole[:33], whole[-12:]
    Path("in.png").write_bytes(head + chunk(b"IDAT", stream[:-4]) + chunk(b"IDAT", bytes(4)) + end)
    encrypt("in.png", status=1, says="corrupt")
    Path("in.png").write_bytes(head + chunk(b"IDAT", zlib.compress(rows + bytes(9), 0)) + end)
    assert (
        pixels(round_trip("in.png")).tobytes() == np.frombuffer(rows, "u1").reshape(20, 31)[:, 1:].tobytes()
    )


def test_premultiplied_alpha_round_trips_and_shows_as_it_should():
    alpha = noise(23, 31, 1)
    stored = np.dstack([(PHOTO[:23, :31] * (alpha / 255)).round().astype("u1"), alpha])
    tifffile.imwrite("shadow.tif", stored, photometric="rgb", extrasamples=["assocalpha"])
    for name in (STILLS / "assoc.tif", "shadow.tif"):
        encrypt(name, "--force", to="cipher.tif")
        decrypt("cipher.tif", "--force", to="restored.tif")
        assert np.array_equal(tifffile.imread("restored.tif"), tifffile.imread(name))
        assert Image.open("restored.tif").tag_v2[338] == (1,)
    assert decrypt("cipher.tif").said == ""
    assert np.abs(pixels("restored.png").astype(int) - pixels("shadow.tif")).max() <= 1


@pytest.mark.parametrize("depth", [8, 10])
@pytest.mark.parametrize("form", ["-y 444", "-y 420 -r limited", "-y 400 -r limited"])
def test_an_avif_has_the_values_that_ffmpeg_gives(depth, form):
    tool("avifenc", "-s", 10, "-d", depth, "--min", 0, "--max", 8, *form.split(), "photo.png", "in.avif")
    tool(
        "ffmpeg",
        "-v",
        "error",
        "-i",
        "in.avif",
        "-sws_flags",
        "neighbor+accurate_rnd+full_chroma_int",
        "-pix_fmt",
        "rgb24",
        "reference.png",
    )
    tool("convert", round_trip("in.avif"), "PNG24:ours.png")
    # FFmpeg leaves the range of gray as it is.
    reference = Image.open("photo.png").convert("L") if "400" in form else Image.open("reference.png")
    assert psnr(pixels("ours.png"), np.asarray(reference.convert("RGB"))) > 38


def test_limited_gray_gets_its_full_range():
    assert Image.open(round_trip(STILLS / "mono8.avif")).convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize("depth", [8, 10])
@pytest.mark.parametrize("turns, mirror", [(0, None), (1, None), (3, 0), (2, 1)])
def test_a_cropped_turned_and_mirrored_avif(depth, turns, mirror):
    words = ["avifenc", "-s", 10, "-d", depth, "-y", 444, "photo.png"]
    tool(*words, "plain.avif")
    tool(
        *words,
        "--crop",
        "10,20,101,60",
        "--irot",
        turns,
        *["--imir", mirror] * (mirror is not None),
        "in.avif",
    )
    expected = np.rot90(pixels(round_trip("plain.avif"))[20:80, 10:111], turns)
    os.remove("cipher.png")
    os.remove("restored.png")
    assert np.array_equal(
        pixels(round_trip("in.avif")), expected if mirror is None else np.flip(expected, mirror)
    )


@pytest.mark.parametrize("shape, strip", [((4000, 5000), 4000), ((1, 12_000_000), 1)])
def test_only_our_limits_decide_on_a_large_tiff(shape, strip):
    picture = np.resize(np.arange(251, dtype="u1"), shape)
    tifffile.imwrite("in.tif", picture, compression="zlib", rowsperstrip=strip)
    assert np.array_equal(tifffile.imread(round_trip("in.tif", "tif")), picture)


@pytest.mark.parametrize(
    "options", ["-c jpeg -r 16", "-c jpeg:r -t -w 32 -l 32", "-c zip:2 -f lsb2msb", "-c lzw -p separate -t"]
)
def test_tiffs_as_libtiff_writes_them(options):
    tool("tiffcp", *options.split(), save("plain.tif"), "in.tif")
    assert np.array_equal(pixels(round_trip("in.tif")), pixels("in.tif"))


def claiming(extension, side):
    if extension == "png":
        return png(side, side, 8, 2, bytes(99))
    if extension == "pgm":
        return b"P5 %d %d 255\n" % (side, side)
    options = {"progressive": True} if extension == "jpg" else {}
    data = bytearray(Path(save("tiny." + extension, PHOTO[:8, :8], **options)).read_bytes())
    if extension == "jpg":
        struct.pack_into(">HH", data, data.index(b"\xff\xc2") + 5, side, side)
    elif extension == "bmp":
        struct.pack_into("<ii", data, 18, side, side)
    elif extension == "gif":
        struct.pack_into("<HH", data, data.index(b",\0\0\0\0\x08\0") + 5, side, side)
    else:
        for entry in (10, 22):
            struct.pack_into("<I", data, entry + 8, side)
    return data


@pytest.mark.parametrize("extension", ["png", "pgm", "jpg", "bmp", "tif", "gif"])
@pytest.mark.parametrize("side", [16000, 65000])
def test_a_tiny_file_cannot_claim_much_memory(extension, side):
    Path("huge").write_bytes(claiming(extension, side))
    limit = lambda: resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))  # noqa: E731
    said = encrypt(
        "huge", status=1, says=f"claims {side}x{side} pixels", preexec_fn=None if SANITIZED else limit
    ).said
    assert "is 67108864" in said and "--max-pixels" in said


def test_limits_on_pixels_and_metadata():
    encrypt("photo.png", "--max-pixels", 31999, status=1, says="the limit is 31999")
    bomb = chunk(b"iCCP", b"p\0\0" + zlib.compress(bytes(65 << 20), 1))
    Path("bomb.png").write_bytes(png(1, 1, 8, 0, bytes(2), bomb))
    encrypt("bomb.png", status=1, says="metadata is past the limit")


def test_what_is_no_image():
    Path("notes.png").write_text("<svg/>")
    encrypt("notes.png", status=1, says="not a PNG, JPEG")
    decrypt("notes.png", status=5)
    encrypt("missing.png", status=1, says="missing.png: cannot be read: No such file")
    encrypt("-", status=1, says="standard input: the file is empty")


@pytest.mark.skipif(not CORPUS.is_dir(), reason=f"{CORPUS} is absent")
def test_the_public_corpus():
    refused = {
        "shapes_hyper.tif": "7 channels",
        "shapes_lzw_12bps.tif": "12-bit",
        "shapes_multi_size.tif": "2 pages",
    }
    pictures = [path for path in CORPUS.glob("*/*") if path.suffix in (".png", ".jpg", ".tif")]
    assert pictures
    for path in sorted(pictures):
        if path.name in refused:
            encrypt(path, status=1, says=refused[path.name])
            continue
        assert displayed(round_trip(path)) == displayed(path), path
        os.remove("cipher.png")
        os.remove("restored.png")

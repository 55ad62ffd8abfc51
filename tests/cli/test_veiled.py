"""encrypt --veil, as other programs see its results."""

import io
import json
import shutil
import warnings
from pathlib import Path

import numpy as np
import pytest
import tifffile
from pictures import PHOTO, STILLS, chunk, chunks, noise, pixels, png, psnr, save
from PIL import Image, ImageCms, ImageOps
from program import decrypt, encrypt, files, inspect, run, tool

BOX = "40,32,64,48"


def veil(source="photo.png", *words, to="public.jpg", **options):
    return encrypt(source, "--veil", *words, to=to, **options)


def shown(source, *words):
    """As a PNG, with next to nothing painted."""
    veil(source, "-r", "0,0,1,1", "--exact-regions", "--force", *words, to="public.png")
    return pixels("public.png")


def comes_back(veiled, source, *words, **options):
    done = decrypt(veiled, *words, to="-", **options)
    assert done.stdout == Path(source).read_bytes()
    return done.said


def tags(path):
    return json.loads(tool("exiftool", "-j", "-G0", path))[0]


@pytest.mark.parametrize(
    "name", ["motion.jpg", "xpacket.heic", "pq.avif", "geo.tif", "assoc.tif", "blackalpha.png"]
)
def test_the_source_comes_back_byte_for_byte(name):
    said = veil(STILLS / name, "-r", "2,2,8,8").said
    assert "is not kept" not in said and said.count("carries its sealed original") == 1
    assert comes_back("public.jpg", STILLS / name) == ""


@pytest.mark.parametrize("name", ["public.jpg", "public.png"])
def test_other_programs_open_it_without_a_warning(name, capfd):
    Path("large.png").write_bytes(Path("photo.png").read_bytes() + bytes(9_000_000))
    veil("large.png", "-r", BOX, to=name)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert psnr(pixels(name)[96:], PHOTO[96:]) > 30
    tool("convert", "-regard-warnings", name, "null:")
    tool("vips", "avg", f"{name}[fail_on=warning]")
    tool("ffmpeg", "-v", "warning", "-i", name, "-f", "null", "-")
    assert "ExifTool:Warning" not in tags(name)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("style", ["smooth", "solid", "noise"])
@pytest.mark.parametrize("kind", ["png", "jpg", "tif"])
def test_what_shows_does_not_depend_on_what_is_hidden(style, kind):
    results = []
    for hidden in (0, 250):
        array = PHOTO.copy()
        array[35:77, 43:99] = hidden
        if kind == "tif":  # Measurements, whose range a hidden one must not set.
            heights = array[..., 0].astype(np.int16)
            heights[35:77, 43:99] *= 100
            tifffile.imwrite("source.tif", heights)
        else:
            save(f"source.{kind}", array)
        veil(
            f"source.{kind}",
            "-r",
            "43,35,56,42",
            "--veil-style",
            style,
            "--max-side",
            150,
            "--sidecar",
            "--force",
        )
        results.append(Path("public.jpg").read_bytes())
    assert results[0] == results[1]
    assert pixels("public.jpg").shape[:2] == (120, 150)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_it_is_upright(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    save("turned.png", exif=exif)
    wanted = np.asarray(ImageOps.exif_transpose(Image.open("turned.png")))
    assert np.array_equal(shown("turned.png")[1:], wanted[1:])


def test_a_profile_is_converted_as_pillow_converts_it():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    # With red and blue exchanged in its table of tags.
    other = srgb.tobytes().replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    save("other.png", icc_profile=other)
    wanted = np.asarray(ImageCms.profileToProfile(Image.fromarray(PHOTO), io.BytesIO(other), srgb))
    assert psnr(wanted, PHOTO) < 25 and psnr(shown("other.png")[1:], wanted[1:]) > 48
    assert "iCCP" not in chunks("public.png")
    save("same.png", icc_profile=srgb.tobytes())
    assert np.array_equal(shown("same.png")[1:], PHOTO[1:])


@pytest.mark.parametrize(
    ("description", "value", "wanted"),
    [
        (chunk(b"gAMA", (100000).to_bytes(4, "big")), 0.5, 188),
        (chunk(b"cICP", bytes([1, 8, 0, 1])), 0.5, 188),
        (chunk(b"cICP", bytes([9, 16, 0, 1])), 0.5806, 225),  # PQ's paper white.
        (chunk(b"cICP", bytes([9, 18, 0, 1])), 0.75, 225),  # HLG's.
        (b"", 0.5, 128),
    ],
)
def test_colour_codes_are_followed(description, value, wanted):
    row = b"\0" + round(value * 65535).to_bytes(2, "big") * 3 * 4
    Path("coded.png").write_bytes(png(4, 4, 16, 2, row * 4, description))
    assert np.abs(shown("coded.png")[3, 3].astype(int) - wanted).max() <= 2


def test_inks_floats_and_measurements_show_as_a_picture():
    Image.fromarray(PHOTO).convert("CMYK").save("inks.tif")
    assert psnr(shown("inks.tif")[1:], PHOTO[1:]) > 48
    for kind in (np.float16, np.float32, np.float64):
        tifffile.imwrite("floats.tif", (PHOTO / 255).astype(kind), photometric="rgb")
        assert psnr(shown("floats.tif")[1:], PHOTO[1:]) > 48
    tifffile.imwrite("heights.tif", np.array([[0, 0, 0], [-500, 1500, 500]], np.int32))
    assert shown("heights.tif")[1].tolist() == [0, 255, 128]


def test_what_is_transparent_keeps_no_colour():
    array = np.dstack([PHOTO, np.where(noise(160, 200) < 128, 0, 255).astype(np.uint8)])
    assert np.array_equal(shown(save("holes.png", array))[1:], (array * (array[..., 3:] > 0))[1:])


@pytest.mark.parametrize("name", ["public.jpg", "public.png"])
@pytest.mark.parametrize("kept", ["", "credit", "caption,resolution"])
def test_only_the_named_metadata_shows(name, kept):
    fields = {
        "credit": [
            "EXIF:Artist",
            "EXIF:Copyright",
            "IPTC:By-line",
            "IPTC:Credit",
            "XMP:Creator",
            "XMP:Rights",
        ],
        "caption": ["EXIF:ImageDescription", "IPTC:Caption-Abstract", "XMP:Description"],
        "secret": ["EXIF:Make", "EXIF:UserComment", "IPTC:City", "XMP:PersonInImage", "XMP:Title", "Comment"],
    }
    save("tagged.jpg", dpi=(300, 300))
    values = {tag: f"{kind} <é> {tag}" for kind, names in fields.items() for tag in names}
    values["IPTC:By-line"] = "credit é"
    options = ["-q", "-overwrite_original", "-codedcharacterset=utf8", "-GPSLatitude=51"]
    tool("exiftool", *options, *(f"-{tag}={text}" for tag, text in values.items()), "tagged.jpg")
    veil("tagged.jpg", "-r", BOX, "--sidecar", *(["--keep-public", kept] if kept else []), to=name)
    seen = tags(name)
    wanted = {tag: values[tag] for kind in kept.split(",") for tag in fields.get(kind, [])}
    assert {tag: text for tag, text in seen.items() if tag in values or "GPS" in tag} == wanted
    assert b"secret" not in Path(name).read_bytes()
    assert (round(Image.open(name).info.get("dpi", (0,))[0]) == 300) == ("resolution" in kept)


MORE_FIELDS = {
    "headline": {"IPTC:Headline": "Fête", "XMP:Headline": "Fête"},
    "date": {
        "EXIF:DateTimeOriginal": "2024:05:06 07:08:09",
        "IPTC:DateCreated": "2024:05:06",
        "XMP:DateCreated": "2024:05:06",
    },
    "keywords": {"IPTC:Keywords": "fair", "XMP:Subject": "fair"},
    "rights": {"EXIF:Copyright": "Desk", "XMP:UsageTerms": "News <only>", "XMP:WebStatement": "terms.html"},
    "alt-text": {"XMP:AltTextAccessibility": "A crowd"},
    "panorama": {"XMP:ProjectionType": "equirectangular", "XMP:FullPanoWidthPixels": 200},
    "never": {"XMP:PoseHeadingDegrees": 123, "EXIF:OffsetTimeOriginal": "+02:00", "EXIF:SerialNumber": "x77"},
}


def test_each_further_field_shows_alone():
    values = {tag: value for group in MORE_FIELDS.values() for tag, value in group.items()}
    options = ["-q", "-overwrite_original", "-codedcharacterset=utf8"]
    tool("exiftool", *options, *(f"-{tag}={value}" for tag, value in values.items()), save("tagged.jpg"))
    for field in MORE_FIELDS.keys() - {"never"}:
        veil("tagged.jpg", "-r", BOX, "--sidecar", "--keep-public", field, to=f"{field}.jpg")
        assert {tag: value for tag, value in tags(f"{field}.jpg").items() if tag in values} == MORE_FIELDS[
            field
        ]


@pytest.mark.parametrize(
    ("name", "command", "outcome"),
    [
        ("a.jpg", "exiftool -q -Artist=Ana -o b.jpg a.jpg", "same"),
        ("a.png", "exiftool -q -Artist=Ana -o b.png a.png", "same"),
        ("a.jpg", "jpegtran -copy all -wipe 32x32+0+0 -outfile b.jpg a.jpg", "changed"),
        ("a.jpg", "jpegtran -copy all -rotate 180 -outfile b.jpg a.jpg", "changed"),
        ("a.jpg", "exiftool -q -all= -o b.jpg a.jpg", "traced"),
        ("a.png", "exiftool -q -all= -o b.png a.png", "same"),
        ("a.jpg", "jpegtran -outfile b.jpg a.jpg", "traced"),
        ("a.png", "convert a.png b.png", "traced"),
        ("a.jpg", "convert a.jpg -strip b.jpg", "gone"),
        ("a.jpg", "vips copy a.jpg b.jpg", "gone"),
    ],
)
def test_after_other_tools(name, command, outcome):
    source = save("long.png", noise(300, 300, 3))
    veil(source, "-r", BOX, to=name)
    tool(*command.split())
    result = "b" + name[1:]
    if outcome in ("same", "changed"):
        assert ("what it shows was changed" in comes_back(result, source)) == (outcome == "changed")
    elif outcome == "traced":
        decrypt(result, status=4, says="a veiled picture without its sealed part")
    else:
        decrypt(result, status=5)


@pytest.mark.parametrize(("name", "status"), [("public.jpg", 4), ("public.png", 5)])
def test_after_pillow(name, status):
    veil(to=name)
    Image.open(name).save(f"saved-{name}")
    decrypt(f"saved-{name}", status=status)


@pytest.mark.parametrize("name", ["public.jpg", "public.png"])
def test_damage_a_cut_and_a_wrong_key_give_no_output(name):
    veil("photo.png", "-r", BOX, "--context", "case 7", to=name)
    whole = Path(name).read_bytes()
    middle = whole.index(b"chaosvel") + 5000
    run("keygen", "-o", "other")
    before = files()
    run("decrypt", name, "-o", "out", "-k", "other", "--context", "case 7", status=3)
    decrypt(name, status=4, says="another context")
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for data in (flipped, whole[:50], whole[:middle], whole[:-1]):
        decrypt("-", "--context", "case 7", input=data, status=4)
    assert files() == before
    assert "its original is whole" in comes_back(
        "-", "photo.png", "--context", "case 7", "--salvage", input=whole[:-1], status=4
    )


def test_a_sidecar_opens_alone_and_beside_a_picture_that_a_site_saved():
    veil("photo.png", "-r", BOX, "--sidecar", says="Its original is in public.jpg.veil")
    assert Path("public.jpg").stat().st_size < 20000
    assert comes_back("public.jpg", "photo.png") == ""
    save("public.jpg", pixels("public.jpg"))
    decrypt("public.jpg", status=4, says="name the sidecar")
    assert "what it shows was changed" in comes_back("public.jpg.veil", "photo.png")
    decrypt("public.jpg", "--force", to="public.jpg.veil", status=1)
    assert comes_back(shutil.move("public.jpg.veil", "alone"), "photo.png") == ""
    veil("photo.png", "--sidecar", to="-", status=2, says="beside its picture")


@pytest.mark.parametrize("sidecar", [[], ["--sidecar"]])
def test_a_folder_comes_back_with_its_names_and_a_run_resumes(sidecar):
    Path("in/sub").mkdir(parents=True)
    for name in ("IMG.JPG", "a.jpeg", "a.png", "sub/a.tif", "sub/a.bmp"):
        save(f"in/{name}")
    words = ["in", "-o", "out", "--veil", "-r", BOX, "--recipient", "pair", "--skip-existing", *sidecar]
    run("keygen", "--x25519", "-o", "pair")
    assert run("encrypt", *words).said.count("site") == 1
    pictures = ["IMG.JPG", "a.jpeg", "a.png", "sub/a.bmp.jpg", "sub/a.tif.jpg"]
    assert files("out") == sorted(pictures + [f"{name}.veil" for name in pictures if sidecar])
    Path("out/a.png.veil" if sidecar else "out/a.png").unlink()
    Path("out/a.jpeg").unlink()
    run("encrypt", *words, says="2 written, 3 skipped, 0 failed")
    assert Path("out/a.jpeg").exists()
    run("decrypt", "out", "-o", "back", "-k", "pair", says="5 written")
    assert files("back") == files("in")
    assert all(Path("back", name).read_bytes() == Path("in", name).read_bytes() for name in files("in"))
    run("decrypt", "out", "-o", "out/sub", "-k", "pair", "--force")
    assert inspect("out/sub/a.tif.jpg")["form"] == "veiled"


def test_pipes_and_inspect():
    source = Path("photo.png").read_bytes()
    veiled = veil("-", "-r", BOX, "--exact-regions", "--format", "jpeg", to="-", input=source).stdout
    assert Image.open(io.BytesIO(veiled)).format == "JPEG"
    comes_back("-", "photo.png", input=veiled)
    found = json.loads(run("inspect", "--json", "-", input=veiled).stdout)
    assert (found["form"], found["version"], found["width"], found["covered_pixels"]) == (
        "veiled",
        1,
        200,
        64 * 48,
    )


def test_quality_shrinks_what_shows():
    for quality in (30, 95):
        veil("photo.png", "-r", BOX, "--sidecar", "--veil-quality", quality, to=f"{quality}.jpg")
    assert 3 * Path("30.jpg").stat().st_size < Path("95.jpg").stat().st_size


def test_each_refusal_names_the_way_out():
    veil(to="out.tif", status=2, says="JPEG or PNG")
    veil("photo.png", "--robust", status=2)
    veil("photo.png", "--keep-public", "gps", status=2, says="Those are: credit, caption")
    encrypt("photo.png", "--sidecar", status=2, says="--veil")
    veil()
    encrypt("public.jpg", says="the sealed original of a veiled picture")


def test_an_output_named_jpg_is_veiled():
    encrypt("photo.png", "-r", BOX, to="public.jpg")
    comes_back("public.jpg", "photo.png")


@pytest.mark.parametrize(("low", "high"), [(0, 4095), (29000, 30500)], ids=["12 bits", "thermal"])
def test_counts_in_16_bits_are_stretched(low, high):
    ramp = np.tile(np.linspace(low, high, 256).astype(np.uint16), (4, 1))
    assert np.abs(shown(save("counts.png", ramp))[2].astype(int) - np.arange(256)).max() <= 2


def test_a_heif_file_of_two_pictures_shows_its_primary_one():
    tool("heif-enc", "-q", 90, "-o", "stereo.heic", "photo.png", save("right.png", PHOTO[:, ::-1]))
    assert psnr(shown("stereo.heic")[1:], PHOTO[1:]) > 28
    comes_back("public.png", "stereo.heic")


@pytest.mark.parametrize("name", ["pic1/IMG_20200827_231612.jpg", "pic2/IMG_20200124_231153.jpg"])
def test_a_real_phone_photo_comes_back(name):
    photo = Path("/usr/share/forensics-samples/original-files", name)
    if not photo.exists():
        pytest.skip("forensics-samples-files is not installed")
    encrypt(photo, "-r", "160,50,130,140", to="public.jpg")
    assert "EXIF:Make" in tags(photo) and not [tag for tag in tags("public.jpg") if tag.startswith("EXIF")]
    comes_back("public.jpg", photo)

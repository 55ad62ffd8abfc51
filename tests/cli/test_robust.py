import re

import numpy as np
import pytest
from pictures import ASTRONAUT, PHOTO, STILLS, chunks, noise, pixels, psnr, save
from PIL import Image
from program import decrypt, encrypt, files, inspect, regions, run, tool


@pytest.fixture(scope="module", autouse=True)
def _needs_robust(originals):
    if "this build lacks it" in run("encrypt", "--robust", "-k", originals / "key", status=2).said:
        pytest.skip("this build has no robust form")


def printed_psnr(done):
    return float(re.search(r"lossy.* PSNR of ([\d.]+) dB", done.said)[1])


@pytest.mark.parametrize("name", ["cipher.jpg", "cipher.png"])
def test_it_opens_after_two_more_jpeg_saves_at_the_printed_psnr(name):
    promised = printed_psnr(encrypt("photo.png", "--robust", to=name))
    tool("convert", name, "-quality", 85, "-interlace", "JPEG", "once.jpg")
    save("twice.jpg", pixels("once.jpg"), quality=70)
    assert inspect("twice.jpg")["form"] == "robust"
    decrypt("twice.jpg", says="lossy")
    assert promised > 30 and psnr(pixels("restored.png"), PHOTO) == pytest.approx(promised, abs=0.06)


def test_a_second_picture_is_not_lost_silently():
    Image.fromarray(PHOTO).save("phone.jpg", "MPO", save_all=True, append_images=[Image.fromarray(~PHOTO)])
    encrypt("phone.jpg", "--robust", says="also holds a preview, gain map or other second picture")


def test_the_figure_counts_alpha():
    promised = printed_psnr(encrypt(STILLS / "blackalpha.png", "--robust"))
    decrypt()
    assert promised <= psnr(pixels("restored.png")[..., 3], pixels(STILLS / "blackalpha.png")[..., 3]) + 4.9


def test_quality_buys_psnr_with_rows():
    low, high = (
        printed_psnr(
            encrypt("photo.png", "--robust", "--robust-quality", q, "-r", "50,20,90,90", to=f"{q}.jpg")
        )
        for q in (0, 90)
    )
    assert high > low + 2 and len(pixels("90.jpg")) > len(pixels("0.jpg"))
    assert regions("0.jpg") == [(32, 0, 128, 128)]


def test_a_wrong_key_a_painted_patch_and_resizing_are_refused():
    encrypt("photo.png", "--robust", to="cipher.jpg")
    painted = pixels("cipher.jpg").copy()
    painted[10:120, 10:150] = 0
    decrypt(save("painted.png", painted), status=4)
    tool("convert", "cipher.jpg", "-resize", "75%", "small.jpg")
    assert "--max-side" in decrypt("small.jpg", status=4, says="resized").said
    run("keygen", "-o", "key", "--force")
    decrypt("cipher.jpg", status=3)
    assert "restored.png" not in files()


def test_max_side_counts_the_footer():
    encrypt(ASTRONAUT, "--robust", "--max-side", 400, to="cipher.jpg", says="first scaled to")
    assert 384 <= max(pixels("cipher.jpg").shape) <= 400
    decrypt("cipher.jpg")
    restored = pixels("restored.png")
    assert psnr(restored, np.asarray(Image.open(ASTRONAUT).resize(restored.shape[:2], Image.LANCZOS))) > 26
    encrypt("cipher.jpg", "--robust", "--max-side", 200, to="again.jpg", status=2, says="already encrypted")
    assert "scaled" not in encrypt("photo.png", "--robust", "--max-side", 400, to="fits.jpg").said
    encrypt("photo.png", "--robust", "--max-side", 100, to="tiny.jpg", status=2, says="Allow a longer side")


def test_scaling_spreads_nothing_of_a_region_outside_it():
    picture = np.full((600, 1200), 128, np.uint8)
    picture[128:256, 256:512] = noise(128, 256)
    encrypt(save("in.png", picture), "--robust", "--max-side", 600, "-r", "256,128,256,128")
    [(x, y, width, height)] = regions()
    visible = pixels("cipher.png")[:300].copy()
    visible[y : y + height, x : x + width] = 128
    assert visible.shape == (300, 600) and (visible == 128).all()


@pytest.mark.parametrize(
    "options", ["-colorspace gray in.png", "PNG64:in.png", "-transparent white PNG32:in.png"]
)
def test_other_pixel_types_go_through_jpeg(options):
    tool("convert", ASTRONAUT, *options.split())
    encrypt("in.png", "--robust", "--max-side", 400, "-r", "60,30,50,50", to="out/")
    decrypt("out/in.png.jpg")
    assert chunks("restored.png")["IHDR"][8:10] == chunks("in.png")["IHDR"][8:10]
    restored = Image.open("restored.png").convert("RGB")
    expected = Image.open("in.png").convert("RGB").resize(restored.size, Image.LANCZOS)
    assert psnr(np.asarray(restored), np.asarray(expected)) > 27


def test_small_metadata_travels_hidden_and_large_is_left_out():
    exif = Image.Exif()
    exif[0x13B] = "Planted Name"
    save("in.jpg", exif=exif, icc_profile=bytes(9000))
    encrypt("in.jpg", "--robust", to="cipher.jpg", says="its large icc block, which is not kept")
    assert {marker for marker, _ in Image.open("cipher.jpg").applist} <= {"APP0"}
    decrypt("cipher.jpg")
    assert Image.open("restored.png").getexif()[0x13B] == "Planted Name"


def test_options_that_need_each_other():
    encrypt("photo.png", "--max-side", 100, status=2, says="--robust or --veil")
    encrypt("photo.png", "--robust", "--as-file", status=2)
    encrypt(
        save("float.tif", PHOTO[..., 0].astype("f4")), "--robust", status=2, says="Convert the picture first"
    )


def test_analyze_measures_it_whole():
    encrypt("photo.png", "--robust", "-r", "0,0,64,64")
    assert run("analyze", "cipher.png").stdout == run("analyze", "cipher.png", "--whole").stdout

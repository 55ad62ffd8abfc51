"""Cipher images that passed through other programs."""

from pathlib import Path

import numpy as np
import pytest
from pictures import ASTRONAUT, PHOTO, displayed, pixels, save
from PIL import Image, ImageCms
from program import decrypt, encrypt, files, inspect, tool

SOURCES = {"rgb": PHOTO, "gray": PHOTO[..., 1], "rgba": np.dstack([PHOTO, PHOTO[::-1, :, 0]])}


@pytest.mark.parametrize(
    "source, command",
    [
        ("rgb", "convert cipher.png -strip -interlace PNG changed.png"),
        ("rgb", "exiftool -q -Orientation#=6 -Artist=x -o changed.png cipher.png"),
        ("rgb", "convert cipher.png -compress lzw changed.tif"),
        ("rgb", "convert cipher.png changed.bmp"),
        ("rgb", "vips copy cipher.png changed.ppm"),
        ("rgba", "vips webpsave cipher.png changed.webp --lossless"),
        ("rgb", "convert cipher.png PNG32:changed.png"),
        ("rgba", "convert cipher.png -alpha off PNG24:changed.png"),
        ("gray", "convert cipher.png PNG24:changed.png"),
        ("gray", "convert cipher.png changed.bmp"),
        ("rgb", "convert cipher.png PNG48:changed.png"),
        ("rgb", "vips colourspace cipher.png changed.png rgb16"),
        ("rgb", "convert cipher.png -separate -swap 0,2 -combine changed.png"),
        ("rgb", "convert cipher.png -rotate 90 changed.png"),
        ("rgb", "vips rot cipher.png changed.png d180"),
        ("rgb", "vips flip cipher.png changed.png horizontal"),
        ("gray", "convert cipher.png -transverse PNG64:changed.png"),
    ],
)
def test_a_lossless_change_still_gives_the_exact_original(source, command):
    encrypt(save("source.png", SOURCES[source]))
    tool(*command.split())
    decrypt(next(Path().glob("changed.*")))
    assert np.array_equal(pixels("restored.png"), SOURCES[source])


@pytest.mark.parametrize(
    "command, cause",
    [
        ("convert cipher.png -quality 90 changed.jpg", "JPEG"),
        ("vips webpsave cipher.png changed.webp", "lossy"),
        ("convert cipher.png -resize 80% changed.png", "resized"),
        ("vips resize cipher.png changed.png 1.5", "resized"),
        ("convert cipher.png -crop +0+10 +repage changed.png", "cropped"),
        ("convert cipher.png -crop +10+0 +repage changed.png", "cropped"),
        ("vips crop cipher.png changed.png 0 0 200 100", "cropped"),
        ("vips icc_transform cipher.png changed.png p3 --input-profile srgb", "profile"),
        ("convert cipher.png -colorspace gray changed.png", "gray"),
    ],
)
@pytest.mark.parametrize("region", ["0,0,200,160", "60,30,70,80"])
def test_a_lossy_change_is_named(command, cause, region):
    encrypt("photo.png", "-r", region)
    tool(*command.split())
    status = 5 if "vips crop" in command else 4  # Nothing is left of the footer.
    assert "wrong key" not in decrypt(next(Path().glob("changed.*")), status=status, says=cause).said
    assert "restored.png" not in files()


def test_reduced_depth_is_named():
    tool("convert", "photo.png", "-blur", "0x1", "PNG48:deep.png")
    encrypt("deep.png")
    save("changed.png", pixels("cipher.png"))
    decrypt("changed.png", status=4, says="depth was reduced from 16 bits to 8")


def test_a_profile_that_is_only_attached_does_no_harm(cipher):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    decrypt(save("changed.tif", pixels(cipher), icc_profile=profile))
    assert displayed("restored.png") == displayed("photo.png")


def test_salvage_releases_only_what_verifies():
    original = np.asarray(Image.open(ASTRONAUT))
    encrypt(ASTRONAUT)
    damaged = pixels("cipher.png").copy()
    damaged[100:103, 50:60] ^= 1
    save("damaged.png", damaged, compress_level=0)
    decrypt("damaged.png", status=4, says="Add --salvage")
    decrypt("damaged.png", "--show-unverified", status=2, says="needs --salvage")
    assert "restored.png" not in files()

    decrypt("damaged.png", "--salvage", "--damage-mask", "lost.png", status=4, says="are blank")
    lost, restored = pixels("lost.png") == 255, pixels("restored.png")
    assert 0 < lost.mean() < 0.05
    assert np.array_equal(restored[~lost], original[~lost]) and not restored[lost].any()
    decrypt("damaged.png", "--salvage", "--show-unverified", to="all.png", status=4, says="shown anyway")
    assert (pixels("all.png") != original).any(axis=2).sum() == 30
    assert decrypt("cipher.png", "--salvage", to="whole.png").said == ""


def test_one_spot_anywhere_in_the_footer_does_not_lose_the_picture(cipher):
    whole = pixels(cipher)
    for row in range(1, inspect()["footer_rows"] + 1):
        for column in (0, 30, 100):
            damaged = whole.copy()
            damaged[-row, column : column + 8] ^= 0x55
            decrypt(save("damaged.png", damaged), "--force")
            assert np.array_equal(pixels("restored.png"), PHOTO)

"""A region grows over the blocks of a JPEG that a lossless picture once was, and only then."""

import io
import random

import numpy as np
import pytest
from pictures import pixels, save
from PIL import Image, ImageDraw, ImageFont
from program import encrypt, regions

FONT = ImageFont.truetype("DejaVuSans.ttf", 12)
LEFT, TOP, PITCH, DIGITS = 21, 20, 8, 24


def page(digits, ground="white", ink="black", below=""):
    picture = Image.new("RGB", (256, 72), ground)
    draw = ImageDraw.Draw(picture)
    for place, digit in enumerate(digits):
        draw.text((LEFT + place * PITCH, TOP), str(digit), font=FONT, fill=ink)
    draw.text((LEFT, TOP + 16), below, font=FONT, fill=ink)
    return picture


def once_a_jpeg(picture, quality=75, crop=0):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file))[crop:, crop:]


def tight_box(crop=0):
    return f"{LEFT - crop},{TOP + 2 - crop},{DIGITS * PITCH},11"


def digits_read(secret, cipher, crop):
    """How many digits a reader gets right who knows the font and the quality, and tries each in turn."""
    shows = np.ones((72 - crop, 256 - crop), bool)
    for x, y, width, height in regions(cipher):
        shows[y : y + height, x : x + width] = False
    seen = pixels(cipher)[: 72 - crop][shows].astype(int)
    guess = [0] * DIGITS
    for place in range(DIGITS - 1):
        pairs = [[a, b] for a in range(10) for b in range(10)]
        tried = (once_a_jpeg(page(guess[:place] + pair + guess[place + 2 :]), crop=crop) for pair in pairs)
        near = np.nonzero(shows)[1] < (LEFT + (place + 1) * PITCH + 7) // 8 * 8 - crop
        guess[place : place + 2] = pairs[np.argmin([np.abs(one[shows] - seen)[near].sum() for one in tried])]
    return sum(a == b for a, b in zip(guess, secret, strict=True))


@pytest.mark.parametrize("crop", [0, 3])
def test_digits_cannot_be_read_from_a_png_that_was_a_jpeg(crop):
    secret = random.Random(crop).choices(range(10), k=DIGITS)
    save("in.png", once_a_jpeg(page(secret), crop=crop))
    encrypt("in.png", "-r", tight_box(crop), "--exact-regions", to="exact.png")
    assert digits_read(secret, "exact.png", crop) >= 20
    encrypt("in.png", "-r", tight_box(crop))
    assert digits_read(secret, "cipher.png", crop) == secret.count(0)  # Every guess fits alike.


@pytest.mark.parametrize("quality", [30, 75, 95, 100])
@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("#1e1e1e", "#ddd"), ("white", "#bbb")])
def test_what_shows_is_the_same_for_other_digits(quality, ground, ink):
    results = []
    for digits in ("4111" * 6, "5092" * 6):
        save("in.png", once_a_jpeg(page(digits, ground, ink), quality, crop=5))
        encrypt("in.png", "-r", tight_box(5), "--veil", "--sidecar", "--force")
        results.append(pixels("cipher.png"))
    assert np.array_equal(*results)


def test_a_second_layer_over_the_cipher_image_of_a_jpeg_grows_too():
    page("4111" * 6).save("in.jpg")
    encrypt("in.jpg", "-r", "240,60,4,4", to="first.png")
    encrypt("first.png", "-r", tight_box())
    assert regions()[0] == (LEFT - 16, TOP + 2 - 16, DIGITS * PITCH + 32, 11 + 32)


@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("#1e1e1e", "#ddd")])
def test_the_next_line_of_a_screenshot_stays_readable(ground, ink):
    page("4111" * 6, ground, ink, below="Billing address follows").save("in.png")
    encrypt("in.png", "-r", tight_box(), "--veil", "--veil-style", "solid")
    assert regions() == [(LEFT, TOP + 2, DIGITS * PITCH, 11)]
    below = np.s_[TOP + 16 :]
    assert pixels("in.png")[below].std() > 10
    assert np.array_equal(pixels("cipher.png")[below], pixels("in.png")[below])

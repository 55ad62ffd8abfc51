"""Screenshots and scans with known numbers on them.

A document is a picture, the boxes of its secrets, and the boxes of the other text, which is to stay readable.
"""

import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

PATTERNS = ["--text", r"\b\d{16}\b", "--text", r"\d{3}-\d{2}-\d{4}", "--text", r"[A-Z]\d{8}"]
PROSE = ["Thank you for your order", "Delivery takes three working days", "Questions are welcome at the desk"]


def secrets(chance):
    def digits(count):
        return "".join(chance.choices("0123456789", k=count))

    return [
        ("Card number:", " ".join(digits(4) for _ in range(4))),
        ("Second card:", "    ".join(digits(4) for _ in range(4))),
        ("Social security:", f"{digits(3)}-{digits(2)}-{digits(4)}"),
        ("Passport:", chance.choice("CKLMX") + digits(8)),
    ]


def form(seed, size, height, face="DejaVuSans.ttf", ground="white", ink="black", panel=None):
    """`height` is the font's, and `panel` the ground and ink of the part that holds the numbers."""
    font = ImageFont.truetype(face, height)
    picture = Image.new("RGB", size, ground)
    draw = ImageDraw.Draw(picture)
    hidden, shown = [], []

    def write(boxes, column, row, text, colour):
        place = (size[0] // 10 + column * height, size[1] // 8 + row * 2.2 * height)
        draw.text(place, text, colour, font)
        left, top, right, bottom = draw.textbbox(place, text, font)
        boxes.append([left, top, right - left, bottom - top])

    for row, text in enumerate(PROSE):
        write(shown, 0, row, text, ink)
    if panel:
        left, top = size[0] // 10 - height, size[1] // 8 + 8 * height
        draw.rectangle((left, top, left + 34 * height, top + 10 * height), panel[0])
        ink = panel[1]
    for row, (name, number) in enumerate(secrets(random.Random(seed)), 4):
        write(shown, 0, row, name, ink)
        write(hidden, 12, row, number, ink)
    return picture, hidden, shown


def scan(seed, degrees, noise=14, face="DejaVuSerif.ttf", height=22, size=(1240, 900)):
    """A form at 150 dots an inch: tilted, soft, noisy, and darker towards one side."""
    picture, *groups = form(seed, size, height, face, (240, 236, 226), (40, 40, 50))
    picture = picture.rotate(degrees, Image.BICUBIC, fillcolor=(240, 236, 226)).filter(
        ImageFilter.GaussianBlur(0.8)
    )
    chance = np.random.default_rng(seed)
    values = np.asarray(picture.convert("L")) * np.linspace(1, 0.7, size[0]) + chance.normal(
        0, noise, size[::-1]
    )
    values[chance.random(size[::-1]) < noise / 10000] = 30
    turn, middle = np.exp(-1j * np.radians(degrees)), complex(*size) / 2

    def pieces(x, y, width, height):
        """Squares along a tilted line, since one box around it would hold its neighbours too."""
        for along in np.linspace(height / 2, width - height / 2, 8):
            centre = (complex(x + along, y + height / 2) - middle) * turn + middle
            yield [centre.real - height / 2, centre.imag - height / 2, height, height]

    moved = ([piece for box in boxes for piece in pieces(*box)] for boxes in groups)
    return Image.fromarray(values.clip(0, 255).astype(np.uint8)), *moved


class Page:
    """A white screen to write on. Text within <> is a secret."""

    def __init__(self, size, height=17):
        self.picture = Image.new("RGB", size, "white")
        self.draw = ImageDraw.Draw(self.picture)
        self.font = ImageFont.truetype("DejaVuSans.ttf", height)
        self.secrets, self.rest = [], []

    def write(self, place, *parts, ink="black", gap=28):
        x, y = place
        for part in parts:
            text = part.strip("<>")
            self.draw.text((x, y), text, ink, self.font)
            left, top, right, bottom = self.draw.textbbox((x, y), text, self.font)
            (self.rest if text == part else self.secrets).append([left, top, right - left, bottom - top])
            x += self.font.getlength(text) + gap

    def paste(self, other, place, degrees):
        """With its one secret."""
        turned = other.picture.rotate(degrees, expand=True)
        self.picture.paste(turned, place)
        left, top, right, bottom = ImageOps.invert(turned).getbbox()
        self.secrets.append([place[0] + left, place[1] + top, right - left, bottom - top])

"""Makes and reads pictures without the program's own code."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from program import ROOT, tool

ASTRONAUT = ROOT / "test_data/astronaut.png"
STILLS = Path(__file__).parent / "stills"
PHOTO = np.asarray(Image.open(ASTRONAUT).convert("RGB"))[40:200, 130:330]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def save(path, array=PHOTO, **options):
    Image.fromarray(array).save(path, **options)
    return path


def noise(*shape, dtype=np.uint8):
    return (
        np.random.default_rng(1)
        .integers(0, 256, shape + (np.dtype(dtype).itemsize,), np.uint8)
        .view(dtype)[..., 0]
    )


def displayed(path):
    """The size and the 16-bit RGBA values that ImageMagick reads."""
    upright = ["-auto-orient", "-set", "colorspace", "sRGB", "-print", "%wx%h"]
    return tool("convert", path, *upright, "-depth", "16", "rgba:-")


def psnr(first, second):
    return 10 * np.log10(255**2 / max(np.mean((first.astype(float) - second) ** 2), 1e-9))


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, bits, colour_type, rows, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND")


def chunks(path):
    """From each chunk type to the data of all its chunks."""
    data, at, found = Path(path).read_bytes(), 8, {}
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        found[kind.decode()] = found.get(kind.decode(), b"") + data[at + 8 : at + 8 + size]
        at += size + 12
    return found

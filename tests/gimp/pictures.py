"""Test pictures, as arrays."""

import numpy as np
from PIL import Image
from session import PROJECT

WIDTH, HEIGHT = 150, 140  # More than one of GIMP's tiles each way, and no multiple of 16.


def noise(channels, dtype, width=WIDTH, height=HEIGHT, seed=1):
    """Every bit counts. Floats go beyond 0 and 1, and where there is alpha, two corners are transparent."""
    random = np.random.default_rng(seed)
    shape = (height, width, channels)
    if np.issubdtype(dtype, np.floating):
        pixels = random.uniform(-0.5, 3, shape).astype(dtype)
        if channels % 2 == 0:
            pixels[..., -1] = random.uniform(0.01, 1, shape[:2])
    else:
        pixels = random.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    if channels % 2 == 0:
        pixels[:20, :30, -1] = 0
        pixels[-10:, -10:] = 0
    return pixels[..., 0] if channels == 1 else pixels


def photograph():
    return np.asarray(Image.open(PROJECT / "test_data/astronaut.png").convert("RGB"))


THIRDS = [(x, 0, 104, 260) for x in (0, 104, 208)]


def group():
    """Three people, one in each of THIRDS, so close that their ovals overlap."""
    return np.hstack([photograph()[top : top + 260, 172:276] for top in (20, 0, 12)])


def phone_jpeg(path, size=(500, 508)):
    """Stored on its side, with a size that puts the blocks off the grid of the upright picture."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Telltale Optics"
    upright = Image.fromarray(photograph()).crop((0, 0, *size))
    upright.transpose(Image.Transpose.ROTATE_90).save(path, quality=90, subsampling="4:2:0", exif=exif)
    return path


def snapped(mask):
    cells = np.zeros_like(mask)
    for y, x in {(y // 16 * 16, x // 16 * 16) for y, x in np.argwhere(mask)}:
        cells[y : y + 16, x : x + 16] = True
    return cells


def grown(mask):
    """By a JPEG block on every side, as in any picture that may once have been a JPEG."""
    windows = np.lib.stride_tricks.sliding_window_view
    return windows(windows(np.pad(mask, 16), 33, 0).any(axis=2), 33, 1).any(axis=2)


def assert_exact(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(actual, expected)


def psnr(actual, expected):
    return 10 * np.log10(255**2 / np.mean((actual.astype(float) - expected) ** 2))

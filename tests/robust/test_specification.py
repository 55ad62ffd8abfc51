"""Reads the test vector's streams by docs/format-robust.md alone, and holds them against that page."""

import hashlib
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/format-robust.md").read_text()
ORDER = [(total - v, v) for total in range(7) for v in range(total + 1)]
DENSE = list(zip(ORDER, [(3, 28)] * 10 + [(3, 32)] * 5 + [(2, 56)] * 6 + [(1, 96)] * 7, strict=True))
STRONG = [(place, (1, 160)) for place in ORDER[1:17]]
BASIS = np.array(
    [[np.cos((2 * x + 1) * k * np.pi / 16) / (2 if k else 8**0.5) for x in range(8)] for k in range(8)]
)

EXP = [1]
while len(EXP) < 255:
    EXP.append(EXP[-1] << 1 ^ (0x11D if EXP[-1] & 0x80 else 0))
LOG = {value: power for power, value in enumerate(EXP)}


def times(a, b):
    return EXP[(LOG[a] + LOG[b]) % 255] if a and b else 0


def over(a, b):
    return times(a, EXP[-LOG[b]])


def evaluate(highest_first, x):
    value = 0
    for coefficient in highest_first:
        value = times(value, x) ^ coefficient
    return value


def syndromes(word, parity):
    return [evaluate(word, EXP[i]) for i in range(parity)]


def convolved(locator, values, i):
    total = 0
    for j, coefficient in enumerate(locator[: i + 1]):
        total ^= times(coefficient, values[i - j])
    return total


def mended(word, parity):
    """Berlekamp-Massey and Forney. The polynomials here have their lowest power first."""
    found = syndromes(word, parity)
    locator, previous, length = [1] + [0] * parity, [1] + [0] * parity, 0
    for i in range(parity):
        previous = [0, *previous[:-1]]
        if miss := convolved(locator, found, i):
            better = [a ^ times(miss, b) for a, b in zip(locator, previous, strict=True)]
            if 2 * length <= i:
                previous, length = [over(a, miss) for a in locator], i + 1 - length
            locator = better
    evaluator = [convolved(locator, found, i) for i in range(parity)]
    odd_terms = [a if i % 2 else 0 for i, a in enumerate(locator)]
    for power in range(len(word)):
        x = EXP[-power]
        if evaluate(locator[::-1], x) == 0:
            word[-1 - power] ^= over(evaluate(evaluator[::-1], x), evaluate(odd_terms[::-1], x))
    assert not any(syndromes(word, parity))
    return word


def mix(h):
    h = (h ^ h >> 16) * 0x7FEB352D % 2**32
    h = (h ^ h >> 15) * 0x846CA68B % 2**32
    return h ^ h >> 16


def ceil(a, b):
    return -(-a // b)


def stream(samples, blocks, tones):
    whitened = b""
    for x, y in blocks:
        coefficients = BASIS @ samples[y : y + 8, x : x + 8] @ BASIS.T
        number = shift = 0
        for (u, v), (bits, step) in tones:
            level = int(np.clip(round(coefficients[v, u] / step + (2**bits - 1) / 2), 0, 2**bits - 1))
            number |= (level ^ level >> 1) << shift
            shift += bits
        whitened += number.to_bytes(shift // 8, "little")
    return bytes(byte ^ mix(i + 1) % 256 for i, byte in enumerate(whitened))


def data(received, count, length, parity):
    words = [
        mended([received[i * count + (w + mix(i)) % count] for i in range(length)], parity)
        for w in range(count)
    ]
    return bytes(words[j % count][j // count] for j in range(count * (length - parity)))


@pytest.mark.parametrize("copy", [0, 1])
def test_the_page_describes_the_vector(copy):
    samples = (
        np.asarray(Image.open(ROOT / "tests/golden/robust-1/version1.jpg")) @ [0.299, 0.587, 0.114] - 128
    )
    down, across = (side // 8 for side in samples.shape)
    grid = [(8 * x, 8 * y) for y in reversed(range(down)) for x in range(across)]
    second = max(72, across) - 36

    trailer = stream(samples, grid[copy * second :][:36], STRONG)
    assert trailer[:8] == b"chaosjpg"
    record = data(trailer[8:], 1, 64, 28)
    assert f"`{record.hex()}`" in PAGE
    assert record[32:] == hashlib.sha256(record[:32]).digest()[:4]
    *start, parity, width, height, cipher_height, rows, region_bytes, header_bytes = struct.unpack(
        "<5B3x6I4x", record
    )
    assert (start, width, height, cipher_height) == ([1, 1, 3, 1], 301, 115, len(samples))

    free = grid[36:second] + grid[second + 36 : across * rows]
    count = ceil(region_bytes + header_bytes, 128)
    length = ceil(region_bytes + header_bytes, count) + 64
    table_blocks = ceil(count * length, 2)
    table = data(stream(samples, free[:table_blocks], STRONG), count, length, 64)
    header = table[region_bytes:][:header_bytes]
    assert header.startswith(b"chaosenv")
    assert header[-8:] == hashlib.sha256(header[:-8]).digest()[:8]
    assert f"| P | {struct.unpack_from('<I', header, 17)[0]} |" in PAGE

    rects = [(0, 0, 64, 48), (80, 48, 112, 16), (288, 96, 13, 19)]
    blocks = [(x, y) for a, b, w, h in rects for y in range(b, b + h - 7, 8) for x in range(a, a + w - 7, 8)]
    blocks += free[table_blocks:]
    count = ceil(8 * len(blocks), 255)
    body = data(stream(samples, blocks, DENSE), count, 8 * len(blocks) // count, parity)
    assert f"`{hashlib.sha256(body).hexdigest()}`" in PAGE

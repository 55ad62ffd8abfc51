"""The package opens, or refuses, what every release wrote."""

import hashlib

import chaoscrypt
import ml_dtypes
import numpy
import pytest
from conftest import GOLDEN
from PIL import Image

TYPES = [None, *"u1 i1 u2 i2 u4 i4 u8 i8 f2".split(), ml_dtypes.bfloat16, "f4", "f8"]
ORDERS = {"5": "bgr", "6": "bgr", "7": "cmyk"}
REFUSALS = {
    "chaos-refused": chaoscrypt.ChaosRefusedError,
    "damaged": chaoscrypt.DamagedError,
    "limit-exceeded": chaoscrypt.LimitExceededError,
    "newer-format": chaoscrypt.NewerFormatError,
    "not-encrypted": chaoscrypt.NotEncryptedError,
    "wrong-key": chaoscrypt.WrongKeyError,
}
ORIGINAL = GOLDEN / "files/original.png"


def vectors(folder):
    return (GOLDEN / folder / "vectors.txt").read_text().splitlines()


def key_named(name):
    read = chaoscrypt.Key.from_passphrase_file if name == "passphrase" else chaoscrypt.Key.from_file
    return read(GOLDEN / f"1/{name}.txt")


def outcome_of(call):
    try:
        return call()
    except chaoscrypt.Error as error:
        return next(name for name, kind in REFUSALS.items() if type(error) is kind)


@pytest.mark.parametrize("line", vectors("1"), ids=lambda line: line.split()[0])
def test_format_1(line):
    name, width, height, sample, layout, key, option, outcome = line.split()
    pixels = numpy.fromfile(GOLDEN / f"1/{name}.pixels", TYPES[int(sample)]).reshape(
        int(height), int(width), -1
    )
    envelope = GOLDEN / f"1/{name}.envelope"

    def digest():
        result = chaoscrypt.decrypt_with_report(
            pixels,
            key_named(key),
            envelope.read_bytes() if envelope.exists() else None,
            order=ORDERS.get(layout, "rgb"),
            allow_chaos=option == "allow-chaos",
            context="frame 42" if option == "context" else "",
        )
        attached = b"".join(name.encode() + data for name, data in result.attachments.items())
        return hashlib.sha256(result.image.tobytes() + attached).hexdigest()

    assert outcome_of(digest) == outcome


@pytest.mark.parametrize("line", vectors("veiled-1"))
def test_veiled_1(line):
    name, key, context, outcome = line.split()

    def shown():
        file = (GOLDEN / "veiled-1" / name).read_bytes()
        result = chaoscrypt.unveil(file, key_named(key), context=context.strip("-"))
        assert result.contents == (GOLDEN / "veiled-1/original.jpg").read_bytes()
        return result.shown

    assert outcome_of(shown) == outcome


def test_robust_1():
    key = chaoscrypt.Key.from_passphrase("robust vector")
    restored = chaoscrypt.decrypt(Image.open(GOLDEN / "robust-1/version1.jpg"), key, context="version 1")
    card = numpy.array(Image.open(GOLDEN / "robust-1/card.png").convert("RGB"), float)
    assert abs(numpy.array(restored) - card).mean() < 5


@pytest.mark.parametrize(
    ("name", "key"), [("region-passphrase.png", "passphrase"), ("whole-x25519.tif", "identity")]
)
def test_the_programs_files(name, key, folder):
    pixels = Image.open(ORIGINAL).tobytes()
    assert chaoscrypt.decrypt(Image.open(GOLDEN / "files" / name), key_named(key)).tobytes() == pixels
    chaoscrypt.decrypt_file(GOLDEN / "files" / name, "out.png", key_named(key))
    assert Image.open("out.png").tobytes() == pixels


def test_a_packed_file(key):
    assert (
        chaoscrypt.decrypt_bytes(Image.open(GOLDEN / "files/as-file.png"), key).contents
        == ORIGINAL.read_bytes()
    )

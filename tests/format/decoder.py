"""A reader of the format, from docs/format.md alone, on libsodium and Python's own hashes.

It takes an image as its writer left it, as an array of height x width x channels. It undoes no other
tool's changes, and makes only the checks that need a hash or a tag.
"""

import hashlib
import hmac
import io
import struct
import unicodedata
import zlib

import numpy as np
from nacl import bindings as sodium
from nacl.exceptions import CryptoError

COLOURS = {1: 1, 2: 1, 3: 3, 4: 3, 5: 3, 6: 3, 7: 4}
SAMPLES = dict(enumerate("u1 i1 u2 i2 u4 i4 u8 i8 f2 u2 f4 f8".split(), 1))  # numpy has no bf16.
FLOAT_BYTES = {9: 1, 10: 1, 11: 3, 12: 6}


class Refused(Exception):
    pass


def require(condition, outcome="damaged"):
    if not condition:
        raise Refused(outcome)


def sha256(data):
    return hashlib.sha256(data).digest()


def hkdf(secret, salt, info, size):
    key, block, out = hmac.digest(salt, secret, "sha256"), b"", b""
    while len(out) < size:
        block = hmac.digest(key, block + info + bytes([len(out) // 32 + 1]), "sha256")
        out += block
    return out[:size]


def unseal(key, nonce, sealed, associated=b""):
    try:
        return sodium.crypto_aead_chacha20poly1305_ietf_decrypt(sealed, associated, nonce, key)
    except CryptoError:
        return None


# The maps, on arrays of uint32. Every constant is a uint32 too, so that numpy never widens.
U = np.uint32


def mix(h):
    h = (h ^ h >> U(16)) * U(0x7FEB352D)
    h = (h ^ h >> U(15)) * U(0x846CA68B)
    return h ^ h >> U(16)


def sar(a, bits):
    return (a.view(np.int32) >> bits).view(U)


def hs(a, b):
    return (a.view(np.int32).astype(np.int64) * np.asarray(b, U).view(np.int32) >> 32).astype(U)


def hu(a, b):
    return (a.astype(np.uint64) * b >> np.uint64(32)).astype(U)


def rot16(a):
    return a << U(16) | a >> U(16)


def keystream(k, first_block, size):
    numbers = first_block + np.arange((size + 63) // 64, dtype=np.int64)
    s = [(numbers >> 32).astype(U)]
    for word in k:
        s.append(mix(s[-1] + (numbers.astype(U) ^ U(word))))
    x, y, z = (s[1] >> U(5)) + U(4 << 24), sar(s[2], 3), (s[3] >> U(4)) + U(8 << 24)
    words = []
    for _ in range(6):
        x, y, z = (
            x + sar(y - x, 3) + sar(y - x, 5),
            y + (hs(x, U(28 << 24) - z) << U(2)) - sar(y, 6),
            z + (hs(x, y) << U(2)) - hs(z, 178956971),
        )
        words += [x * y + rot16(z), y * z + rot16(x), z * x + rot16(y)]
    w, x = s[4:]
    for i in range(16):
        w = w + U(0x9E3779B9)
        x = hu(x, ~x) << U(2) ^ w >> U(24)
        words[i] ^= (x ^ x >> U(16)) * U(0x7FEB352D)
    return np.stack(words[:16], axis=1).view(np.uint8).ravel()[:size]


def order(a, b, count):
    i = np.arange(count, dtype=U)
    s0 = mix(i ^ U(a))
    u, v = sar(s0, 1), sar(mix(s0 + (i ^ U(b))), 2)
    for _ in range(17):
        u, v = U(1503238554) - (hs(u, u) << U(2)) + hs(v, 1288490189), u
    return np.argsort(rot16(u), kind="stable")


def open_slot(kind, body, key):
    """`key` is a key's line, or else a passphrase."""
    label, _, digits = key.rpartition("-")
    if label in ("chaoscrypt-key", "chaoscrypt-identity"):
        require(sha256(key[:-8].encode()).hex()[:8] == key[-8:], "bad key")
    if kind == 1 and label == "chaoscrypt-key":
        wrapping = hkdf(bytes.fromhex(digits[:64]), body[:16], b"chaoscrypt 1 raw slot", 32)
    elif kind == 2:
        passphrase = unicodedata.normalize("NFC", key).encode()
        salt = b"chaoscrypt 1 passphrase slot" + body[1:17]
        wrapping = sodium.crypto_pwhash_scryptsalsa208sha256_ll(
            passphrase, salt, 1 << body[0], 8, 1, 32, 1 << 30
        )
    elif kind == 3 and label in ("chaoscrypt-identity", "chaoscrypt-key"):
        secret = bytes.fromhex(digits[:64])
        if label == "chaoscrypt-key":
            secret = hkdf(secret, b"", b"chaoscrypt 1 raw key as x25519", 32)
        salt = body[:32] + sodium.crypto_scalarmult_base(secret)
        wrapping = hkdf(sodium.crypto_scalarmult(secret, body[:32]), salt, b"chaoscrypt 1 x25519 slot", 32)
    else:
        return None
    return unseal(wrapping, bytes(12), body[-48:])


def take(stream, layout):
    return struct.unpack(layout, stream.read(struct.calcsize(layout)))


def read_region(code, width, height):
    numbers, value, shift = [], 0, 0
    for byte in code:
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            numbers.append(value)
            value = shift = 0
    mask, y, rest = np.zeros((height, width), bool), 0, iter(numbers)
    for gap in rest:
        y, rows, x = y + gap, next(rest), 0
        for _ in range(next(rest)):
            x, length = x + next(rest), next(rest)
            mask[y : y + rows, x : x + length] = True
            x += length
        y += rows
    return mask, len(numbers) == 5


def packed(count, size):
    """Planes, each as the array of its pixels' numbers."""
    if count == 0:
        return []
    width = min(count, 16320 // size)
    body, tail = np.split(np.arange(count), [count - count % width])
    return [body.reshape(-1, width)] + ([tail[None]] if tail.size else [])


class Opened:
    """A verified header, and the cipher under its keys."""

    def __init__(self, header, tags, key, context):
        require(header[:8] == b"chaosenv", "not-encrypted")
        require(sha256(header[:-8])[:8] == header[-8:])
        body = header[:-40]
        stream = io.BytesIO(body[12:])
        version, self.scheme, self.sample, self.layout, self.alpha_omitted = take(stream, "5B")
        require(version == 1, "newer-format")
        self.width, self.height, _, _, nonce, slots = take(stream, "<3IQ16sB")
        self.file_key = None
        for _ in range(slots):
            kind, size = take(stream, "<BH")
            self.file_key = open_slot(kind, stream.read(size), key) or self.file_key
        require(self.file_key, "wrong-key")
        context = context.encode() if isinstance(context, str) else context
        material = hkdf(self.file_key, nonce, b"chaoscrypt 1 image" + sha256(body) + sha256(context), 84)
        require(hmac.digest(material[:32], body, "sha256") == header[-40:-8])
        self.aead_key, self.k = material[32:64], struct.unpack("<5I", material[64:])
        self.mask, self.is_rectangle = read_region(stream.read(), self.width, self.height)
        self.tags, self.plane, self.running = tags, 0, 0

    def open_band(self, band, data):
        nonce, tag = struct.pack("<3I", self.plane, band, 0), self.tags[16 * self.running :][:16]
        if self.scheme == 1:
            data = unseal(self.aead_key, nonce, data + tag)
            require(data is not None)
        else:
            require(unseal(self.aead_key, nonce, tag, data) is not None)
        self.running += 1
        return np.frombuffer(data, np.uint8) ^ keystream(self.k, 512 * (self.running - 1), len(data))

    def open_planes(self, planes, cipher):
        """`cipher` holds a row of bytes for each pixel, by number."""
        plain, size = np.empty_like(cipher), cipher.shape[1]
        for numbers in planes:
            height, width = numbers.shape
            rows = max(1, 16320 // (width * size))
            tops = range(0, height, rows)
            bands = [self.open_band(top // rows, cipher[numbers[top : top + rows]].tobytes()) for top in tops]
            words = take(
                io.BytesIO(
                    hkdf(self.file_key, struct.pack("<2I", width, height), b"chaoscrypt 1 permutation", 16)
                ),
                "<4I",
            )
            places = numbers[np.ix_(order(*words[:2], height), order(*words[2:], width))]
            plain[places] = np.concatenate(bands).reshape(height, width, size)
            self.plane += 1
        return plain

    def restore(self, picture, cipher, attachment):
        count, size = cipher.shape
        planes = packed(count, size)
        if self.is_rectangle:
            numbers = np.arange(count).reshape(self.mask.any(axis=1).sum(), -1)
            planes = np.split(numbers, range(32768 // size, numbers.shape[1], 32768 // size), axis=1)
        image = picture.copy()
        image.view(np.uint8)[self.mask, :size] = self.open_planes(planes, cipher)

        block = np.frombuffer(attachment, np.uint8)[:, None]
        stream = io.BytesIO(self.open_planes(packed(len(block), 1), block).tobytes() or bytes(2))
        attachments = {}
        for _ in range(take(stream, "<H")[0]):
            name = stream.read(take(stream, "B")[0]).decode()
            attachments[name] = stream.read(take(stream, "<I")[0])
        require(16 * self.running == len(self.tags))
        return image, attachments


def decrypt_detached(image, envelope, key, context=""):
    size, bands = struct.unpack_from("<I13xI", envelope, 8)
    opened = Opened(envelope[:size], envelope[size : size + 16 * bands], key, context)
    channels = COLOURS[opened.layout] if opened.alpha_omitted else image.shape[2]
    cipher = np.ascontiguousarray(image[opened.mask, :channels]).view(np.uint8)
    return opened.restore(image, cipher, envelope[size + 16 * bands :])


def carried(pixels, sample, colours):
    """The bytes that pixels carry, a row for each pixel."""
    samples = np.ascontiguousarray(pixels[..., :colours]).reshape(-1, colours)
    if sample not in FLOAT_BYTES:
        return samples.view(np.uint8)
    if sample == 10:
        samples = (samples.astype(U) << U(16)).view(np.float32)
    size = FLOAT_BYTES[sample]
    with np.errstate(invalid="ignore", over="ignore"):
        k = (samples.astype(np.float64) * 256.0**size).astype("<u8")
    return k[..., None].view(np.uint8)[..., :size].reshape(-1, colours * size)


def decrypt(image, sample, layout, key, context=""):
    colours = COLOURS[layout]
    stream = carried(image[::-1], sample, colours).tobytes()
    require(stream.startswith(b"chaosimg"), "not-encrypted")
    require(stream[8] == 1, "newer-format")
    width, height, rows, header_size, bands, spill_size, attachment_size = struct.unpack_from(
        "<5I2Q", stream, 16
    )
    require(image.shape[:2] == (height + rows, width))

    row_bytes = len(stream) // image.shape[0]
    length = 64 * (1 + -(-(header_size + 16 * bands) // 60))
    second = -(-length // row_bytes) * row_bytes + row_bytes // 2
    data = b""
    for at in range(64, length, 64):
        copies = [stream[start + at : start + at + 64] for start in (0, second)]
        whole = [
            c for c in copies if struct.pack("<I", zlib.crc32(struct.pack("<I", at // 64) + c[:60])) == c[60:]
        ]
        require(whole)
        data += whole[0][:60]
    opened = Opened(data[:header_size], data[header_size:][: 16 * bands], key, context)

    rest = stream[second + length :]
    cipher = carried(image[:height][opened.mask], sample, colours)
    if spill_size:
        cipher = np.hstack([cipher, np.frombuffer(rest[:spill_size], np.uint8).reshape(len(cipher), -1)])
    return opened.restore(image[:height], cipher, rest[spill_size:][:attachment_size])

"""Reads pixels from GIMP's own file format, which holds them as GIMP does. An export could convert them."""

import io

import numpy as np

TILE = 64
SAMPLES = {1: "u1", 2: "u2", 3: "u4", 5: "f2", 6: "f4", 7: "f8"}


class Xcf:
    def __init__(self, data):
        self.file = io.BytesIO(data)
        tag = self.file.read(14)[9:13]
        version = 0 if tag == b"file" else int(tag[1:])
        self.pointer_bytes = 8 if version >= 11 else 4
        self.skip(3)
        self.sample = np.dtype(SAMPLES[self.number() // 100 if version >= 7 else 1])
        self.skip_properties()
        self.layers = self.pointers()
        self.channels = self.pointers()

    def layer(self, index):
        self.file.seek(self.layers[index])
        self.skip(3)
        return self.drawable()

    def selection(self):
        self.file.seek(self.channels[-1])
        self.skip(2)
        return self.drawable()

    def number(self, size=4):
        return int.from_bytes(self.file.read(size), "big")

    def skip(self, numbers):
        self.file.read(4 * numbers)

    def pointers(self):
        return list(iter(lambda: self.number(self.pointer_bytes), 0))

    def skip_properties(self):
        while self.number() != 0:
            self.file.read(self.number())
        self.skip(1)

    def drawable(self):
        self.file.read(self.number())  # Its name.
        self.skip_properties()
        self.file.seek(self.number(self.pointer_bytes))
        width, height, pixel_bytes = self.number(), self.number(), self.number()
        self.file.seek(self.number(self.pointer_bytes))
        self.skip(2)
        pixels = np.empty((height, width, pixel_bytes), np.uint8)
        corners = [(y, x) for y in range(0, height, TILE) for x in range(0, width, TILE)]
        for (y, x), pointer in zip(corners, self.pointers(), strict=True):
            self.file.seek(pointer)
            for plane in np.moveaxis(pixels[y : y + TILE, x : x + TILE], 2, 0):
                plane[:] = np.frombuffer(self.runs(plane.size), np.uint8).reshape(plane.shape)
        pixels = pixels.view(self.sample.newbyteorder(">")).astype(self.sample)
        return pixels[..., 0] if pixels.shape[2] == 1 else pixels

    def runs(self, size):
        decoded = bytearray()
        while len(decoded) < size:
            code = self.number(1)
            count = self.number(2) if code in (127, 128) else min(code + 1, 256 - code)
            decoded += self.file.read(1) * count if code < 128 else self.file.read(count)
        return decoded

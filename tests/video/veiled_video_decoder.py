"""Opens a veiled video. Written from docs/format-veiled-video.md, and shares no code with the C++.

It takes the video's H.264 with start codes and access unit delimiters, or a sidecar.
"""

import hmac
import io
import json
import struct
from types import SimpleNamespace

from decoder import require, sha256, take
from veiled_decoder import open_bytes

UUID = bytes.fromhex("8d3c6b1e57a94f62b40de7912ac578f3")


def messages(unit):
    """The types and payloads of an SEI unit."""
    stream = io.BytesIO(unit[1:-1].replace(b"\0\0\3", b"\0\0"))

    def number():
        value = 0
        while (byte := stream.read(1)[0]) == 255:
            value += 255
        return value + byte

    while stream.tell() < len(stream.getbuffer()):
        yield number(), stream.read(number())


def frames_of(h264):
    """For each frame, its chunks and its slices."""
    frames = []
    for unit in (unit.rstrip(b"\0") for unit in h264.split(b"\0\0\1")[1:]):
        kind = unit[0] & 31
        if kind == 9:
            frames.append(([], []))
        elif kind == 6:
            frames[-1][0].extend(data[16:] for sort, data in messages(unit) if (sort, data[:16]) == (5, UUID))
        elif 1 <= kind <= 5:
            frames[-1][1].append(unit)
    return frames


def sidecar_of(h264):
    """The pieces that its frames carry."""
    data, expected = b"", 0
    for chunks, _ in frames_of(h264):
        require(chunks, "damaged" if data else "not-encrypted")
        for chunk in chunks:
            flags, number = struct.unpack_from("<BH", chunk)
            require(number == expected % 65536 and flags & 1 == (expected == 0))
            data += chunk[3:]
            expected = 0 if flags & 2 else expected + 1
    require(expected == 0)
    return data


def count(stream):
    value = shift = 0
    while (byte := stream.read(1)[0]) >= 128:
        value, shift = value | (byte - 128) << shift, shift + 7
    return value | byte << shift


def block(stream):
    return stream.read(count(stream))


def fields(stream):
    return {block(stream).decode(): block(stream) for _ in range(count(stream))}


def packet(stream):
    names = ("track", "flags", "pts", "dts", "duration", "position")
    head = dict(zip(names, take(stream, "<HB3qQ"), strict=True))
    return SimpleNamespace(**head, side_data=fields(stream), data=block(stream))


def open_piece(data, key, context):
    names = ("last", "frames", "index", "start", "end", "entry")
    piece = SimpleNamespace(**dict(zip(names, struct.unpack_from("<9xB2xIQ3q", data), strict=True)))
    stream = io.BytesIO(open_bytes(data[56:], key, data[:48] + context)[0])
    piece.recording, piece.shown, piece.origin, piece.file_size = take(stream, "<16s32sqQ")
    piece.container = fields(stream)
    piece.tracks = [fields(stream) for _ in range(count(stream))]
    piece.packets = [packet(stream) for _ in range(count(stream))]
    piece.file_bytes = [(take(stream, "<Q")[0], block(stream)) for _ in range(count(stream))]
    require(stream.read() == b"")
    return piece


def open_pieces(sidecar, key, context=b""):
    pieces = []
    while sidecar:
        require(sidecar[:8] == b"chaosvid" and sha256(sidecar[:52])[:4] == sidecar[52:56])
        require(sidecar[8] == 1, "newer-format")
        (size,) = struct.unpack_from("<I", sidecar, 48)
        pieces.append(open_piece(sidecar[:size], key, context))
        require(
            (pieces[-1].recording, pieces[-1].index)
            == (pieces[0].recording, pieces[0].index + len(pieces) - 1)
        )
        sidecar = sidecar[size:]
    return pieces


def extent(pieces):
    """Whether they are the whole recording, an excerpt that was sealed as one, or what a cut has left."""
    first, last = pieces[0], pieces[-1]
    if first.index == 0 and last.last and not any("trimmed" in piece.container for piece in pieces):
        return "whole"
    starts = first.index == 0 or "starts-file" in first.container
    return "excerpt" if starts and (last.last or "ends-file" in last.container) else "cut"


def geometry(track):
    """Its crop; its kind of projection; and its stereo layout and flags."""
    return {
        "crop": struct.unpack_from("<4I", track["crop"]),
        "spherical": struct.unpack_from("<I", track["spherical"])[0],
        "stereo": struct.unpack_from("<2I", track["stereo"]),
    }


def covers(piece):
    """For each frame: its time of day, its packet, its rectangles, and its boxes by their tracks' names."""
    document = json.loads(piece.container["covers"])
    require(document["version"] == 1, "newer-format")
    names = [(document["series"], track["track"], track["part"]) for track in document["tracks"]]
    return [
        SimpleNamespace(
            clock=int(piece.container["clock"]) + time,
            packet=number,
            rects=rects,
            boxes={names[box[4]]: box[:4] for box in boxes},
        )
        for number, time, _, _, _, rects, boxes in document["frames"]
    ]


def shows_as_painted(pieces, h264):
    frames = frames_of(h264)
    for piece in pieces:
        digest = bytes(32)
        for unit in (unit for _, slices in frames[: piece.frames] for unit in slices):
            digest = hmac.digest(digest, unit, "sha256")
        if digest != piece.shown:
            return False
        frames = frames[piece.frames :]
    return not frames


def source_file(pieces):
    parts = [part for piece in pieces for part in piece.file_bytes]
    parts += [(p.position, p.data) for piece in pieces for p in piece.packets if p.position != 2**64 - 1]
    file = bytearray()
    for position, data in sorted(parts):
        require(position <= len(file))
        file[position : position + len(data)] = data
    require(0 < len(file) == pieces[0].file_size)
    return bytes(file)

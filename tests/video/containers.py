"""Adds what FFmpeg 5.1 cannot write to the first video track of an MP4 or a Matroska file."""

import struct

import clips

SAMPLE_ENTRY = [b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd"]
VIDEO_ELEMENT = [b"\x18\x53\x80\x67", b"\x16\x54\xae\x6b", b"\xae", b"\xe0"]


def box(name, body):
    return struct.pack(">I4s", 8 + len(body), name) + body


def add_box(path, added):
    """The file's index must be at its end, so that no packet moves."""
    data = bytearray(path.read_bytes())
    starts = [data.rindex(b"moov") - 4]
    for name in SAMPLE_ENTRY[1:]:
        starts.append(data.index(name, starts[-1]) - 4)
    starts.append(starts[-1] + 16)
    for start in starts:
        (size,) = struct.unpack_from(">I", data, start)
        struct.pack_into(">I", data, start, size + len(added))
    data[starts[-1] + size : starts[-1] + size] = added
    path.write_bytes(data)
    return path


def element(name, body):
    return name + (1 << 56 | len(body)).to_bytes(8, "big") + body


def inserted(data, names, added):
    if not names:
        return data + added
    at = 0
    while True:
        size_at = at + 9 - data[at].bit_length()
        length = 9 - data[size_at].bit_length()
        start = size_at + length
        end = start + int.from_bytes(data[size_at:start], "big") % (1 << 7 * length)
        if data[at:size_at] == names[0]:
            return data[:at] + element(names[0], inserted(data[start:end], names[1:], added)) + data[end:]
        at = end


def add_element(path, added):
    """It is copied as a stream first, which has no index to mend."""
    stream = clips.ffmpeg("-i", path, "-map", 0, "-c", "copy", "-write_crc32", 0, "-f", "matroska", "-")
    path.write_bytes(inserted(stream, VIDEO_ELEMENT, added))
    return path


def cropped(path):
    """Of 96x64 pixels, 64x48 show, from 24,4."""
    if path.suffix != ".mkv":
        return add_box(path, box(b"clap", struct.pack(">8i", 64, 1, 48, 1, 16, 2, -4, 1)))
    sides = {b"\x54\xbb": 4, b"\x54\xaa": 12, b"\x54\xcc": 24, b"\x54\xdd": 8}
    return add_element(path, b"".join(element(name, bytes([count])) for name, count in sides.items()))


def turned(path):
    roll = element(b"\x76\x71", b"\0") + element(b"\x76\x75", struct.pack(">f", 90))
    return add_element(path, element(b"\x76\x70", roll))


def spherical(path):
    return add_element(path, element(b"\x76\x70", element(b"\x76\x71", b"\1")))


def stereo(path):
    return add_element(path, element(b"\x53\xb8", b"\1"))


def dolby_vision(path):
    """Profile 8, which other decoders show as they would without it."""
    return add_box(path, box(b"dvvC", bytes([1, 0, 8 << 1, 4 << 3 | 5, 4 << 4]) + bytes(19)))

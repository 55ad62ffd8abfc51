"""The decoders that were written from the specifications open what the program writes, and once wrote."""

import subprocess
import time
from pathlib import Path

import clips
import decoder
import keys
import numpy as np
import pytest
import veiled_video_decoder as second

GOLDEN = Path(__file__).parents[1] / "golden"
FILES = GOLDEN / "veiled-video-1"


def key_line(path):
    return path.read_text(encoding="utf-8").splitlines()[-1]


def opened(path, key, context=b""):
    sidecar = Path(f"{path}.veil")
    shown = clips.h264(path)
    pieces = second.open_pieces(
        sidecar.read_bytes() if sidecar.exists() else second.sidecar_of(shown), key, context
    )
    assert second.shows_as_painted(pieces, shown)
    return pieces


def packet_data(pieces, track):
    return b"".join(packet.data for piece in pieces for packet in piece.packets if packet.track == track)


def track_data(path, track):
    return clips.ffmpeg("-i", path, "-map", f"0:{track}", "-c", "copy", "-f", "data", "-")


def test_what_is_written_now(video):
    source = clips.pattern(video.folder / "in.mp4", "-g", 20, "-crf", 1, size="320x240")
    video("encrypt", source, "-o", "public.mp4", "--veil", "--region", "1,1,9,9", "--context", "gate 2")
    pieces = opened(video.folder / "public.mp4", key_line(video.key), b"gate 2")
    assert second.source_file(pieces) == source.read_bytes()
    assert [(piece.index, piece.last, piece.entry) for piece in pieces] == [
        (0, 0, 0),
        (1, 0, -(2**63)),
        (2, 1, 2_000_000),
    ]
    assert [piece.start for piece in pieces] + [3_000_000] == [0] + [piece.end for piece in pieces]
    assert {name: pieces[1].tracks[0][name] for name in ("kind", "codec", "width")} == {
        "kind": b"video",
        "codec": b"h264",
        "width": b"320",
    }


@pytest.mark.parametrize(
    ("name", "key", "context"),
    [("recipient.mp4", "identity.txt", "frame 42"), ("sidecar.mp4", "passphrase.txt", "")],
)
def test_a_golden_file(video, name, key, context):
    original = (FILES / "original.mp4").read_bytes()
    assert (
        second.source_file(opened(FILES / name, key_line(GOLDEN / "1" / key), context.encode())) == original
    )
    option = ["--key-file" if key == "identity.txt" else "--passphrase-file", GOLDEN / "1" / key]
    result = video(
        "decrypt", FILES / name, "-o", "out.mp4", *["--context", context] * bool(context), key=option
    )
    assert "30 frames, complete, in order and as they were sealed." in result.stdout
    assert (video.folder / "out.mp4").read_bytes() == original


def test_golden_packets(video):
    key = GOLDEN / "1/key.txt"
    pieces = opened(FILES / "live.mp4", key_line(key))
    video("decrypt", FILES / "live.mp4", "-o", "out.mkv", "--whole", key=["-k", key])
    for track in (0, 1):
        assert packet_data(pieces, track) == track_data(FILES / "original.mp4", track)
    assert clips.packets(video.folder / "out.mkv") == clips.packets(FILES / "original.mp4")
    assert np.array_equal(clips.read(video.folder / "out.mkv"), clips.read(FILES / "original.mp4"))


def test_a_golden_excerpt_holds_nothing_else(video):
    key = GOLDEN / "1/key.txt"
    video(
        "rekey",
        FILES / "recipient.mp4",
        "-o",
        "new.mp4",
        "--to",
        1,
        "--context",
        "frame 42",
        "--new-key-file",
        key,
        key=["-k", GOLDEN / "1/identity.txt"],
    )
    whole = opened(FILES / "recipient.mp4", key_line(GOLDEN / "1/identity.txt"), b"frame 42")
    marks = ["ends-file", "trimmed"]
    for path, index, fields in ((FILES / "excerpt.mp4", 1, []), (video.folder / "new.mp4", 0, marks)):
        (piece,) = opened(path, key_line(key), b"frame 42")
        assert (piece.index, piece.file_size, piece.file_bytes) == (index, 0, [])
        assert set(piece.container) == {"format", *fields}
        assert piece.recording != whole[0].recording
        assert packet_data([piece], 0) == packet_data([whole[index]], 0)
    # Release 1.1.0 did not record that it was meant as an excerpt.
    assert second.extent(opened(FILES / "excerpt.mp4", key_line(key), b"frame 42")) == "cut"
    verify = ["verify", FILES / "excerpt.mp4", "--context", "frame 42"]
    video(*verify, key=["-k", key], status=4)
    assert "from 1.000 s to 2.000 s" in video(*verify, "--excerpt", key=["-k", key]).stdout


@pytest.mark.parametrize(
    ("name", "extent", "status", "words"),
    [
        ("segment.mp4", "excerpt", 0, "from 1.000 s to 2.000 s"),
        ("range.mp4", "excerpt", 0, "without its tags"),
        ("range-cut.mp4.veil", "cut", 4, "missing: the end"),
        ("fields.mp4", "whole", 0, "complete"),
    ],
)
def test_a_golden_file_says_how_much_it_was_meant_to_hold(video, name, extent, status, words):
    key = GOLDEN / "1/key.txt"
    path = FILES / name
    sealed = path.read_bytes() if path.suffix == ".veil" else second.sidecar_of(clips.h264(path))
    assert second.extent(second.open_pieces(sealed, key_line(key))) == extent
    assert words in video("verify", path, key=["-k", key], status=status).stdout


def test_golden_side_data(video):
    key = GOLDEN / "1/key.txt"
    (piece,) = opened(FILES / "fields.mp4", key_line(key))
    assert second.geometry(piece.tracks[0]) == {"crop": (4, 12, 24, 8), "spherical": 0, "stereo": (1, 0)}
    assert clips.read(FILES / "fields.mp4").shape[1:3] == (48, 64)
    video("decrypt", FILES / "fields.mp4", "-o", "out.mkv", "--allow-loss", key=["-k", key])
    kinds = {
        (entry.get("projection"), entry.get("type")) for entry in clips.side_data(video.folder / "out.mkv")
    }
    assert kinds >= {("equirectangular", None), (None, "side by side")}


def test_golden_tracks_and_time_of_day(video):
    key = GOLDEN / "1/key.txt"
    pieces = opened(FILES / "tracks.mp4", key_line(key))
    frames = [frame for piece in pieces for frame in second.covers(piece)]
    assert [frame.clock for frame in frames] == [1798699610_000000 + 100_000 * n for n in range(30)]
    pictures = [packet for piece in pieces for packet in piece.packets if packet.track == 0]
    by_time = sorted(pictures, key=lambda packet: packet.pts)
    assert [frame.packet for frame in frames] == [int(packet.side_data["number"]) for packet in by_time]
    (series,) = {name[0] for frame in frames for name in frame.boxes}
    assert frames[12].rects == [[0, 40, 20, 8]]
    assert frames[12].boxes == {(series, 7, 1): [8, 4, 13, 13], (series, 8, 1): [44, 24, 13, 13]}

    span = ["--from", "2026-12-31T06:46:51.5Z", "--to", "+1"]
    keep = ["--keep-track", f"8-{series}", "--no-original"]
    video("revise", FILES / "tracks.mp4", *span, *keep, "--crf", 8, "-o", "out.mp4", key=["-k", key])
    shown, original = clips.read(video.folder / "out.mp4"), clips.read(FILES / "original.mp4")[15:25]
    assert clips.difference(shown[:, 26:36, 46:56], original[:, 26:36, 46:56]).max() < 8
    assert shown[:, 5:16, 12:21].max() < 20


def test_a_later_version_is_named(video):
    data = bytearray((FILES / "sidecar.mp4.veil").read_bytes())
    data[8] = 2
    data[52:56] = decoder.sha256(data[:52])[:4]
    (video.folder / "later.veil").write_bytes(data)
    assert "Update chaoscrypt" in video("verify", "later.veil", status=1).stderr


def writable_memory(pid):
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            start, end = (int(address, 16) for address in line.split()[0].split("-"))
            if line.split()[1].startswith("rw"):
                memory.seek(start)
                yield memory.read(end - start)


@pytest.mark.parametrize("form", [["-o", "out.mkv"], ["-o", "out.mp4", "--veil"]], ids=["lossless", "veiled"])
def test_a_recorder_holds_no_key_to_what_it_has_written(video, form, monkeypatch):
    recipient = keys.write_identity(video.folder / "archive.key")
    stream = clips.pattern(video.folder / "in.nut", "-bf", 0, seconds=5, sound=False).read_bytes()
    recorder = video.start("encrypt", "-", *form, key=["--recipient", recipient], stdin=subprocess.PIPE)
    recorder.stdin.write(stream)
    recorder.stdin.flush()
    deadline = time.monotonic() + 60
    while not (
        parts := [
            p for p in video.folder.glob("out*") if p.stat().st_size > (4000 if "--veil" in form else 600_000)
        ]
    ):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    time.sleep(1)
    written = video.folder / "written"
    written.write_bytes(parts[0].read_bytes())
    memory = list(writable_memory(recorder.pid))
    recorder.communicate()

    secrets = []
    open_slot = decoder.open_slot
    monkeypatch.setattr(decoder, "open_slot", lambda *slot: secrets.append(open_slot(*slot)) or secrets[-1])
    identity = key_line(video.folder / "archive.key")
    if "--veil" in form:
        opened(written, identity)
    else:
        for frame in clips.read(written)[:20:5]:
            decoder.decrypt(np.ascontiguousarray(frame[..., ::-1]), 1, 5, identity)
    assert len(set(secrets)) == len(secrets) >= 1
    assert any(bytes.fromhex(recipient[-72:-8]) in part for part in memory)
    assert not any(secret in part for secret in secrets for part in memory)

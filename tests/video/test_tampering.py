"""Cipher videos that were edited without loss, frame by frame."""

import clips
import numpy as np
import pytest

PLAIN = clips.noise(6)


@pytest.fixture(scope="module")
def sealed(shared_video):
    """Two recordings of the same frames under the same key."""
    clips.write(shared_video.folder / "in.mkv", PLAIN)
    for name in ("a.mkv", "b.mkv"):
        shared_video("encrypt", "in.mkv", "-o", name, "--region", "8,8,32,32", "--exact-regions")
    return [clips.read(shared_video.folder / name) for name in ("a.mkv", "b.mkv")]


def faults(video, frames):
    clips.write(video.folder / "edited.mkv", frames)
    result = video("decrypt", "edited.mkv", "-o", "out.mkv", status=4)
    assert video.files() == ["edited.mkv"]
    return result.stdout.splitlines()


def test_another_lossless_codec_does_no_harm(video, sealed):
    clips.write(video.folder / "copy.mov", sealed[0], "-c:v", "png")
    assert "6 frames, complete" in video("verify", "copy.mov").stdout


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([0, 1, 3, 2, 4, 5], ["frame 3: out of order, recorded as frame 2"]),
        ([0, 1, 2, 1, 2, 3, 4, 5], ["frames 3-4: repeated, recorded as frames 1-2"]),
        ([0, 1, 2, 3, 4, 5, 5], ["frame 6: repeated, recorded as frame 5"]),
        ([1, 4, 5], ["missing: recorded frame 0", "missing: recorded frames 2-3"]),
        ([0, 1, 2, 3, 4], ["missing: the end, from recorded frame 5"]),
        (
            [2, 0, 1, 2, 3, 4, 5],
            ["frames 1-2: out of order, recorded as frames 0-1", "frame 3: repeated, recorded as frame 2"],
        ),
        ([6, 1, 2, 3, 4, 5], ["frame 0: from another video", "missing: recorded frame 0"]),
        ([0, 1, 2, 3, 10, 11], ["frames 4-5: from another video", "missing: the end, from recorded frame 4"]),
    ],
)
def test_the_sequence(video, sealed, order, expected):
    assert faults(video, np.concatenate(sealed)[order]) == expected


def damaged(frames):
    frames = frames.copy()
    frames[0] = 128
    frames[2, 20, 20, 0] ^= 1
    frames[4, 60, 90, 2] ^= 1
    return frames


def test_changed_pixels(video, sealed):
    assert faults(video, damaged(sealed[0])) == [
        "frame 0: not encrypted",
        "frame 2: covered pixels were changed",
        "frame 4: visible pixels were changed",
        "missing: recorded frame 0",
    ]


def test_salvage_keeps_the_rest(video, sealed):
    clips.write(video.folder / "edited.mkv", damaged(sealed[0]))
    video("decrypt", "edited.mkv", "-o", "out.mkv", "--salvage", status=4)
    expected = PLAIN.copy()
    expected[0] = expected[2, 8:40, 8:40] = 0
    expected[4, 60, 90, 2] ^= 1
    assert np.array_equal(clips.read(video.folder / "out.mkv"), expected)


def test_damaged_bytes_cost_one_frame(video, shared_video, sealed):
    data = bytearray((shared_video.folder / "a.mkv").read_bytes())
    data[len(data) * 5 // 12] ^= 0xFF
    (video.folder / "hit.mkv").write_bytes(data)
    video("decrypt", "hit.mkv", "-o", "out.mkv", "--salvage", status=4)
    intact = (clips.read(video.folder / "out.mkv") == PLAIN).all(axis=(1, 2, 3))
    assert intact.tolist() == [True, True, False, True, True, True]


def test_a_second_video_track_is_a_change(video, shared_video, sealed):
    inputs = ["-i", shared_video.folder / "in.mkv", "-i", shared_video.folder / "a.mkv"]
    clips.ffmpeg(*inputs, "-map", 0, "-map", 1, "-c", "copy", video.folder / "two.mkv")
    assert video("verify", "two.mkv", status=4).stdout == "frames 0-5: what shows was changed\n"


def test_a_lossy_copy_is_damaged_and_not_a_wrong_key(video, sealed):
    clips.write(video.folder / "lossy.mp4", sealed[0], "-c:v", "mpeg4", "-q:v", "2")
    assert "lossy" in video("verify", "lossy.mp4", status=4).stderr

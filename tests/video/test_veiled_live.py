"""Veiled videos from pipes and into pipes."""

import os
import signal
import subprocess
import time

import clips
import numpy as np
import pytest

VEIL = ["--veil", "--region", "10,10,30,30"]


@pytest.fixture(scope="module")
def stream(shared_video):
    """As a camera sends it: twelve seconds, in GOPs of five."""
    return clips.pattern(shared_video.folder / "in.nut", "-g", 50, "-bf", 0, seconds=12)


def sealed_until(video, seconds, pattern="*.part-*"):
    deadline = time.monotonic() + 60
    while sum(path.read_bytes().count(b"chaosvid") for path in video.folder.glob(pattern)) < seconds:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    time.sleep(0.3)


def record(video, stream, *options):
    """The recorder, which has been sent 8.5 seconds and waits for more."""
    recorder = video.start("encrypt", "-", "-o", "public.mp4", *VEIL, *options, stdin=subprocess.PIPE)
    recorder.stdin.write(stream.read_bytes()[: int(clips.packets(stream, "pos")[0][85][1])])
    recorder.stdin.flush()
    return recorder


def test_from_a_pipe_through_a_pipe_to_a_pipe(video, stream):
    with stream.open("rb") as pipe:
        recorder = video.start("encrypt", "-", "-o", "-", *VEIL, "--keep-audio", stdin=pipe)
    reader = video.start("decrypt", "-", "-o", "-", stdin=recorder.stdout)
    restored, said = reader.communicate()
    assert (recorder.wait(), reader.returncode) == (0, 0)
    assert b"120 frames, complete" in said
    assert b"moof" in restored
    (video.folder / "back.mp4").write_bytes(restored)
    assert np.array_equal(clips.read(video.folder / "back.mp4"), clips.read(stream))
    assert clips.packets(video.folder / "back.mp4")[1] == clips.packets(stream)[1]


def test_fragments_keep_uneven_times(video):
    source = os.path.join(os.path.dirname(__file__), "inputs/vfr.mkv")
    video("encrypt", source, "-o", "public.mp4", *VEIL, "--fragmented")
    video("decrypt", "public.mp4", "-o", "back.mp4", "--fragmented")
    for name in ("public.mp4", "back.mp4"):
        assert clips.times(video.folder / name) == pytest.approx(clips.times(source), abs=0.001)


@pytest.mark.parametrize("faces", [False, True])
def test_a_kill_loses_less_than_two_seconds(video, stream, faces, request):
    if faces:
        request.getfixturevalue("model")
    recorder = record(video, stream, *["--faces"] * faces)
    sealed_until(video, 7)
    recorder.kill()
    recorder.communicate()
    (part,) = video.files()
    video("verify", part, status=4)
    assert "without its end" in video("decrypt", part, "-o", "back.mp4", "--excerpt").stdout
    restored = clips.read(video.folder / "back.mp4")
    assert len(restored) >= 70
    assert len(clips.read(video.folder / part)) == len(restored)
    assert np.array_equal(restored, clips.read(stream)[: len(restored)])


def test_a_signal_closes_the_segments_of_a_silent_source(video, stream):
    recorder = record(video, stream, "--segment", 5, "--sidecar")
    sealed_until(video, 8, "*.veil*")
    recorder.send_signal(signal.SIGINT)
    assert recorder.wait(60) == 0
    recorder.communicate()
    names = ["public-000001.mp4", "public-000002.mp4"]
    assert video.files() == [name + ending for name in names for ending in ("", ".veil")]
    assert "85 frames, complete" in video("decrypt", *names, "-o", "back.nut", "--whole").stdout
    assert clips.packets(video.folder / "back.nut")[0] == clips.packets(stream)[0][:85]


def test_a_pipe_that_ends_early_gives_no_half_of_a_file(video):
    video("encrypt", clips.pattern(video.folder / "in.mp4"), "-o", "public.ts", *VEIL, "--segment", 2)
    for options, status in (([], 4), (["--from", 0], 0)):
        with (video.folder / "public-000001.ts").open("rb") as pipe:
            video("decrypt", "-", "-o", "back.mp4", *options, stdin=pipe, status=status)
        assert (video.folder / "back.mp4").exists() == (status == 0)


def test_memory_does_not_follow_the_length(video):
    def peaks(seconds):
        source = video.folder / f"{seconds}.mov"
        clips.pattern(source, "-c:v", "rawvideo", "-pix_fmt", "uyvy422", size="256x192", seconds=seconds)
        for arguments in (
            ["encrypt", source, "-o", "public.mp4", *VEIL, "--sidecar"],
            ["decrypt", "public.mp4", "-o", "back.mov"],
        ):
            yield video.peak_memory(*arguments, "--force")

    # In KiB. Keeping the packets would take 35,000 more.
    for short, long in zip(list(peaks(6)), list(peaks(42)), strict=True):
        assert long < short + 10_000

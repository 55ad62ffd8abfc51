"""A camera's stream, from mediamtx on loopback."""

import signal
import time

import clips
import keys
import numpy as np
import pytest
from peers import MEDIAMTX, Camera, wait_for


@pytest.fixture(scope="module")
def source(video):
    """In GOPs of four seconds."""
    return clips.pattern(video.folder / "in.mp4", "-g", 40, "-bf", 0, size="320x240", seconds=120)


@pytest.fixture
def camera(source, tmp_path):
    """The stream's address, the time at which it began, and the server and the publisher."""
    if not MEDIAMTX.exists():
        pytest.skip("mediamtx is missing: run tests/video_peers/prepare")
    with Camera(tmp_path, source) as peers:
        peers.start()
        yield peers.address, time.monotonic(), [peers.server, peers.publisher]


def sealed(video, pattern):
    return sum(path.read_bytes().count(b"chaosvid") for path in video.folder.glob(pattern))


def place_in(source, restored):
    """The source's frames that it holds, exactly."""
    frames = clips.read(restored)
    plain = np.frombuffer(
        clips.ffmpeg("-i", source, "-t", 60, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"), np.uint8
    )
    plain = plain.reshape(-1, *frames.shape[1:])
    first = next(i for i, frame in enumerate(plain) if np.array_equal(frame, frames[0]))
    assert np.array_equal(frames, plain[first : first + len(frames)])
    return range(first, first + len(frames))


def test_it_is_recorded_killed_and_restored(video, source, camera):
    address, began, _ = camera
    recipient = ["--recipient", keys.write_identity(video.folder / "archive.key")]
    recorder = video.start(
        "encrypt",
        address,
        "-o",
        "killed.mp4",
        "--veil",
        "--region",
        "20,20,99,99",
        "--keep-audio",
        key=recipient,
    )
    wait_for(lambda: sealed(video, "killed*") >= 6)
    time.sleep(0.8)
    recorder.kill()
    sent = time.monotonic() - began
    recorder.communicate()
    (part,) = video.folder.glob("killed*")
    assert (
        "without its end"
        in video("decrypt", part, "-o", "back.mp4", "--excerpt", key=["-k", "archive.key"]).stdout
    )
    frames = place_in(source, video.folder / "back.mp4")
    print(f"{len(frames)} frames came back; the kill lost {sent - frames.stop / 10:.2f} s")
    assert len(frames) == len(clips.read(part)) >= 50
    heard, played = (
        b"".join(data.encode() for (data,) in clips.packets(path)[1])
        for path in (video.folder / "back.mp4", source)
    )
    assert len(heard) > 1000
    assert heard in played


def test_segments_end_properly_and_the_password_is_not_printed(video, source, camera):
    address, _, _ = camera
    (video.folder / "gate.url").write_text(address + "\n")
    recorder = video.start("encrypt", "--source-file", "gate.url", "-o", "gate.mp4", "--segment", 4)
    wait_for(lambda: sealed(video, "gate-000002*") >= 1)
    recorder.send_signal(signal.SIGTERM)
    assert b"hunter2" not in b"".join(recorder.communicate())
    assert recorder.returncode == 0
    video("decrypt", *sorted(video.folder.glob("gate-*")), "-o", "whole.mkv", "--whole")
    assert len(place_in(source, video.folder / "whole.mkv")) >= 50
    refusal = video(
        "encrypt", address.replace("hunter2", "hunter3"), "-o", "x.mp4", "--veil", status=1
    ).stderr
    assert "Unauthorized" in refusal
    assert "hunter" not in refusal


@pytest.mark.parametrize(
    ("peer", "sent"),
    [(0, signal.SIGKILL), (1, signal.SIGKILL), (0, signal.SIGSTOP)],
    ids=["server", "publisher", "silence"],
)
def test_a_lost_source_is_a_failure_and_its_recording_is_kept(video, source, camera, peer, sent):
    address, _, peers = camera
    name = f"lost-{peer}-{sent}.mp4"
    recorder = video.start("encrypt", address, "-o", name)
    wait_for(lambda: sealed(video, name + "*") >= 2)
    peers[peer].send_signal(sent)
    lost = time.monotonic()
    said = recorder.communicate(timeout=90)[1]
    print(f"it ended after {time.monotonic() - lost:.1f} s")
    assert recorder.returncode == 1
    assert b"cannot be read any further" in said
    assert (b"timed out" in said) == (sent == signal.SIGSTOP)
    video("decrypt", name, "-fo", "lost.mkv", "--whole")
    assert len(place_in(source, video.folder / "lost.mkv")) >= 20

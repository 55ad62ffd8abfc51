"""Keys, files, live sources and failures."""

import fcntl
import functools
import os
import resource
import select
import signal
import socket
import subprocess
import termios
import time
from pathlib import Path

import clips
import keys
import numpy as np
import pytest
from differences import changed_in_frames

PLAIN = clips.noise(4)


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.write(shared_video.folder / "in.mkv", PLAIN)


def test_a_recorder_with_recipients_cannot_decrypt(video, source):
    first = keys.write_identity(video.folder / "first.key")
    (video.folder / "second.pub").write_text(keys.write_identity(video.folder / "second.key"))
    video("encrypt", source, "-o", "sealed.mkv", key=["--recipient", first, "--recipient", "second.pub"])
    video("verify", "sealed.mkv", key=["--key-file", "first.key"])
    video("decrypt", "sealed.mkv", "-o", "out.mkv", key=["--key-file", "second.key"])
    assert np.array_equal(clips.read(video.folder / "out.mkv"), PLAIN)
    assert (video.folder / "out.mkv").stat().st_mode & 0o077 == 0
    video("verify", "sealed.mkv", key=["--key-file", "second.pub"], status=2)
    assert video("verify", "sealed.mkv", status=3).stdout == ""


def test_rekey_keeps_the_regions(video, source):
    video("encrypt", source, "-o", "old.mkv", "--region", "5,5,20,20", "--region", "50,30,9,9")
    video(
        "rekey", "old.mkv", "-o", "new.mkv", "--new-recipient", keys.write_identity(video.folder / "new.key")
    )
    old, new = (changed_in_frames(PLAIN, clips.read(video.folder / name)) for name in ("old.mkv", "new.mkv"))
    assert np.array_equal(new, old)
    video("verify", "new.mkv", status=3)
    video("decrypt", "new.mkv", "-o", "out.mkv", key=["--key-file", "new.key"])
    assert np.array_equal(clips.read(video.folder / "out.mkv"), PLAIN)


def test_a_passphrase_and_a_context(video, source):
    (video.folder / "words").write_text("correct horse battery staple\n")
    words = ["--passphrase-file", "words"]
    video(
        "encrypt",
        source,
        "-o",
        "sealed.mkv",
        "--context",
        "gate 2, Monday",
        "--passphrase-cost",
        11,
        key=words,
    )
    video("verify", "sealed.mkv", "--context", "gate 2, Monday", key=words)
    video("verify", "sealed.mkv", "--max-passphrase-cost", 10, key=words, status=1)
    assert (
        "context" in video("verify", "sealed.mkv", "--context", "gate 2, Sunday", key=words, status=4).stderr
    )


def test_a_file_is_replaced_only_with_force(video, source):
    (video.folder / "out.mkv").write_text("precious")
    assert "--force" in video("encrypt", source, "-o", "out.mkv", status=1).stderr
    video("decrypt", source, "-o", "out.mkv", "--force", status=5)
    assert (video.folder / "out.mkv").read_text() == "precious"
    video("encrypt", source, "-o", "out.mkv", "--force")
    assert "is an input" in video("decrypt", "out.mkv", "-o", "./out.mkv", "--force", status=2).stderr
    assert video.files() == ["out.mkv"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-o", "out.webm"], 2, "lossless"),
        (["-o", "nowhere/out.mkv"], 1, "cannot be written"),
        (["-o", "out.mkv", "--region", "96,0,5,5"], 2, "would hide nothing"),
        (["-o", "out.mkv", "--region", "1,2,3"], 2, "--region"),
        (["-o", "out.mkv", "--regions", "gone"], 1, "cannot be read"),
        (["-o", "out.mkv", "--hold", "3"], 2, "--faces"),
        (["-o", "out.mkv", "--passphrase-file", "x"], 2, "--passphrase-file"),
        (["-o", "out.mkv", "--keep-audio"], 2, "--veil"),
        (["-o", "out.avi", "--veil"], 2, ".mp4"),
        (["-o", "out.mp4", "--veil", "--encoder", "mpeg4"], 1, "no H.264 encoder called mpeg4"),
        (["-o", "out.mp4", "--veil", "--segment", "soon"], 2, "takes a time"),
        (["-o", "-", "--veil", "--sidecar"], 2, "a file's name"),
    ],
)
def test_bad_options(video, source, arguments, status, words):
    assert words in video("encrypt", source, *arguments, status=status).stderr
    assert video.files() == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# none\n", "no region"),
        ("2 0,0,1,1\n1 0,0,1,1,1", "line 2"),
        ("2 0,0,1,1\n1,1,0,0,9,9", "one kind"),
        ("0,1,5,5,9,9", "from 1"),
        ("3-1 0,0,1,1", "FIRST-LAST"),
        ("1 0,0,0,1", "line 1"),
    ],
)
def test_bad_region_files(video, source, text, words):
    (video.folder / "track").write_text(text)
    assert words in video("encrypt", source, "-o", "out.mkv", "--regions", "track", status=2).stderr
    assert video.files() == ["track"]


def test_bad_inputs(video, source):
    (video.folder / "text.mkv").write_text("no video")
    assert "as a video" in video("encrypt", "text.mkv", "-o", "out.mkv", status=1).stderr
    assert "No such file" in video("encrypt", "gone.mkv", "-o", "out.mkv", status=1).stderr
    assert "no terminal" in video("encrypt", source, "-o", "out.mkv", key=[], status=2).stderr
    whole = clips.write(video.folder / "cut.mkv", clips.noise(12)).read_bytes()
    (video.folder / "cut.mkv").write_bytes(whole[: len(whole) // 2])
    assert "cannot be read" in video("encrypt", "cut.mkv", "-o", "out.mkv", status=2).stderr
    assert "cut short" in video("encrypt", "cut.mkv", "-o", "out.mkv", "--allow-loss").stderr
    video("encrypt", "cut.mkv", "-o", "out.mp4")
    video("decrypt", "out.mp4", "-o", "back.mkv")
    assert (video.folder / "back.mkv").read_bytes() == whole[: len(whole) // 2]


def test_a_weak_passphrase_or_a_public_line_seals_nothing(video, source):
    arguments = ["encrypt", source, "-o", "out.mp4", "--passphrase-cost", 10, "--passphrase-file", "words"]
    (video.folder / "words").write_text(keys.write_identity(video.folder / "desk.key"))
    video(*arguments, "--allow-weak-passphrase", key=[], status=2)
    (video.folder / "words").write_text("1")
    assert "--allow-weak-passphrase" in video(*arguments, key=[], status=2).stderr
    assert video.files() == ["desk.key", "words"]
    video(*arguments, "--allow-weak-passphrase", key=[])


def test_other_users_cannot_read_an_address_among_the_arguments(video):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"rtsp://gate:hunter2@127.0.0.1:{server.getsockname()[1]}/a"
        recorder = video.start("encrypt", address, "-o", "gate.mp4")
        server.settimeout(60)
        with server.accept()[0]:
            arguments = Path(f"/proc/{recorder.pid}/cmdline").read_bytes()
    recorder.communicate(timeout=60)
    assert recorder.returncode == 1
    assert b"rtsp://xxx" in arguments
    assert b"hunter2" not in arguments


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))


@pytest.fixture(scope="module")
def stream(shared_video):
    """Four seconds, as a camera's pipe gives them."""
    frames = clips.noise(100)
    return frames, clips.write(shared_video.folder / "in.nut", frames, "-c:v", "rawvideo")


def salvaged(video):
    (part,) = video.files()
    assert "missing: the end" in video("decrypt", part, "-o", "out.mkv", "--salvage", status=4).stdout
    return clips.read(video.folder / "out.mkv")


def test_a_full_disk_leaves_nothing_of_a_file_and_keeps_a_live_recording(video, stream):
    frames, path = stream
    assert "too large" in video("encrypt", path, "-o", "sealed.mkv", status=1, preexec_fn=limit_files).stderr
    assert video.files() == []
    with path.open("rb") as pipe:
        result = video("encrypt", "-", "-o", "sealed.mkv", status=1, stdin=pipe, preexec_fn=limit_files)
    assert video.files()[0] in result.stderr
    assert np.array_equal(salvaged(video)[:10], frames[:10])


def record_half(video, path):
    """Returns the recorder, once frames have reached the disk, and the rest of the stream."""
    data = path.read_bytes()
    recorder = video.start("encrypt", "-", "-o", "sealed.mkv", stdin=subprocess.PIPE)
    recorder.stdin.write(data[: len(data) // 2])
    recorder.stdin.flush()
    deadline = time.monotonic() + 60
    while sum(file.stat().st_size for file in video.folder.iterdir()) < 400_000:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return recorder, data[len(data) // 2 :]


def test_a_signal_ends_a_live_recording_properly(video, stream):
    frames, path = stream
    recorder, rest = record_half(video, path)
    recorder.send_signal(signal.SIGTERM)
    recorder.communicate(rest)
    assert recorder.returncode == 0
    video("decrypt", "sealed.mkv", "-o", "out.mkv")
    restored = clips.read(video.folder / "out.mkv")
    assert 15 < len(restored) < 60
    assert np.array_equal(restored, frames[: len(restored)])


def test_a_killed_recorder_leaves_its_frames(video, stream):
    frames, path = stream
    recorder, _ = record_half(video, path)
    recorder.kill()
    recorder.communicate()
    assert np.array_equal(salvaged(video)[:15], frames[:15])


def test_memory_does_not_follow_the_length(video):
    def peaks(count):
        source = video.folder / f"{count}.avi"
        clips.ffmpeg("-f", "lavfi", "-i", "color=size=160x120", "-frames:v", count, source)
        for arguments in (
            ["encrypt", source, "-o", "sealed.mkv", "--region", "0,0,9,9"],
            ["decrypt", "sealed.mkv", "-o", "out.mkv"],
        ):
            yield video.peak_memory(*arguments, "--force")

    # In KiB. Keeping the frames would take 56,000 more.
    for short, long in zip(list(peaks(100)), list(peaks(1100)), strict=True):
        assert long < short + 10_000


def test_a_typed_passphrase_opens_with_its_file(video, source):
    terminal, its_end = os.openpty()
    attach = functools.partial(fcntl.ioctl, its_end, termios.TIOCSCTTY, 0)
    process = video.start(
        "encrypt", source, "-o", "sealed.mkv", "--passphrase-cost", 10, key=[], preexec_fn=attach
    )
    for question in (b"Passphrase: ", b"Once more: "):
        shown = b""
        while not shown.endswith(question):
            assert select.select([terminal], [], [], 60)[0]
            shown += os.read(terminal, 100)
        assert b"caf" not in shown
        os.write(terminal, "cafe\u0301 under the seventh bridge\n".encode())
    process.communicate(timeout=60)
    os.close(terminal)
    os.close(its_end)
    (video.folder / "words").write_bytes("caf\u00e9 under the seventh bridge\r\n".encode())
    video("verify", "sealed.mkv", key=["--passphrase-file", "words"])

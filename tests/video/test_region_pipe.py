"""--regions from a pipe, as a user's own detector feeds it."""

import os
import select
import subprocess
import threading

import clips
import pytest
from differences import changed_in_frames

FRAMES = clips.noise(6)
WHOLE = 96 * 64


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.write(shared_video.folder / "in.mkv", FRAMES)


def feed(video, source, text, status, live=False):
    """The pixels that are covered in each frame, if there is a result, and what was printed."""
    os.mkfifo(video.folder / "boxes")
    words = ["-" if live else source, "-o", "out.mkv", "--regions", "boxes", "--exact-regions"]
    with source.open("rb") as stream:
        process = video.start("encrypt", *words, stdin=stream)
    (video.folder / "boxes").write_bytes(text.encode())
    said = b"".join(process.communicate(timeout=60)).decode()
    assert process.returncode == status, said
    if video.files() == ["boxes"]:
        return None, said
    return changed_in_frames(FRAMES, clips.read(video.folder / "out.mkv")).sum(axis=(1, 2)).tolist(), said


@pytest.mark.parametrize(
    "text",
    [
        "0 done\n1 0,0,4,5\n1 done\n2 done\n3-4 8,8,2,5\n4 20,20,5,2\n5 done\n",
        "\ufeff1 0,0,4,5\r\n3-4 8,8,2,5\r\n4 20,20,5,2\r\ndone",
        "1,done\n2,7,1,1,3,4\n4,7,9,9,1,4\n5,7,9,9,3,4\n6,done\n",
    ],
    ids=["each frame", "at the end", "mot"],
)
def test_frames_without_boxes_are_said_to_be_done(video, source, text):
    assert feed(video, source, text, 0)[0] == [0, 20, 0, 10, 20, 0]


def test_the_last_frames_box_needs_no_done(video, source):
    assert feed(video, source, "0-2 0,0,4,5\n3-5 0,0,2,5\n", 0)[0] == [20, 20, 20, 10, 10, 10]


@pytest.mark.parametrize("live", [False, True], ids=["file", "live"])
@pytest.mark.parametrize(
    ("text", "status", "words", "known"),
    [
        ("", 1, "before it had given the boxes of frame 0", 0),
        ("0-5 0,0,4,5\n2 0,0,4,5\n", 1, "before it had given the boxes of frame 3", 3),
        ("0-5 0,0,4,5\n1 done\n2 0,0,4,5\n", 1, "before it had given the boxes of frame 2", 2),
        ("0-1 0,0,4,5\n1 done\n2-5 0,0,40,5", 2, "line 3: it has no line end", 2),
        ("0-1 0,0,4,5\n1 done\nTraceback\ndone\n", 2, "line 3", 2),
        ("0-5 0,0,4,5\n3 0,0,4,5\n2 9,9,9,9\ndone\n", 2, "line 3: its frame has passed", 0),
    ],
    ids=["empty", "early", "within a frame", "within a line", "other text", "out of order"],
)
def test_a_pipe_that_fails_leaves_no_frame_clear(video, source, live, text, status, words, known):
    covered, said = feed(video, source, text, status, live)
    assert words in said
    assert covered == ([20] * known + [WHOLE] * (6 - known) if live else None)


def test_a_frame_waits_for_its_boxes_and_no_longer(video):
    source = clips.write(video.folder / "in.mkv", clips.noise(40, 256, 256))
    words = [source, "-o", "-", "--regions", "-"]
    with video.start("encrypt", *words, stdin=subprocess.PIPE) as process:
        assert not select.select([process.stdout], [], [], 0.5)[0]
        process.stdin.write(b"0-39 0,0,9,9\n29 done\n")
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.poll() is None
        process.communicate(b"39 done\n", timeout=60)
    assert process.returncode == 0


def test_a_detector_that_shares_the_source_may_read_far_ahead(video):
    """As behind `tee`, it gets no more of the stream while we take none."""
    stream = clips.write(video.folder / "in.mkv", clips.noise(100, 128, 128)).read_bytes()
    os.mkfifo(video.folder / "boxes")

    def share(process):
        with (video.folder / "boxes").open("w") as boxes, process.stdin:
            process.stdin.write(stream)
            boxes.write("0-99 0,0,9,9\n")

    words = ["-", "-o", "out.mkv", "--regions", "boxes"]
    with video.start("encrypt", *words, stdin=subprocess.PIPE) as process:
        threading.Thread(target=share, args=[process], daemon=True).start()
        try:
            assert process.wait(60) == 0
        finally:
            process.kill()
        assert b"100 frames, 100 with something covered" in process.stdout.read()


def test_the_video_and_its_regions_cannot_share_standard_input(video):
    assert "standard input" in video("encrypt", "-", "-o", "x.mkv", "--regions", "-", status=2).stderr

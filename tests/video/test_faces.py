"""Finding and following faces, and reviewing the tracks."""

import json
from pathlib import Path

import clips
import numpy as np
import pytest
from differences import changed_in_frames
from PIL import Image
from video_program import SHARED

ASTRONAUT = Path(__file__).parents[2] / "test_data" / "astronaut.png"
MISSED = [0, 1, 5, 6, 7]


@pytest.fixture(scope="module")
def passer_by(shared_video):
    """A face moves through the picture. In the frames of MISSED no detector finds it."""
    photo = np.asarray(Image.open(ASTRONAUT).resize((256, 256)))
    frames = np.array([photo[:128, 5 * i : 5 * i + 160] for i in range(11)])
    frames[MISSED] = 90
    return frames, clips.write(shared_video.folder / "in.mkv", frames)


def cover(video, passer_by, *options, **settings):
    """Which frames hide the face's place, the covered pixels, and what was printed."""
    frames, path = passer_by
    result = video("encrypt", path, "-o", "sealed.mkv", "--force", *options, **settings)
    covered = changed_in_frames(frames, clips.read(video.folder / "sealed.mkv"))
    return [bool(covered[i, 40:80, 92 - 5 * i : 132 - 5 * i].all()) for i in range(11)], covered, result


def test_gaps_are_bridged_and_reported(video, passer_by, model):
    hidden, covered, result = cover(video, passer_by, "--faces", "--report", "report.json")
    assert all(hidden)
    assert covered.mean(axis=(1, 2)).max() < 0.8
    assert result.stdout.splitlines()[:2] == ["frames 0-1: no face found", "frames 5-7: no face found"]
    assert "5 in which no face was found" in result.stdout
    assert "Tracks: face 1." in result.stdout
    assert "a detector misses faces" in result.stderr
    gap = {"first": 5, "last": 7, "covered": True}
    assert json.loads((video.folder / "report.json").read_text()) == {
        "frames": 11,
        "tracks": [{"id": 1, "label": "face", "first": 2, "last": 10, "found": 6, "gaps": [gap]}],
    }


def test_the_reach_is_bounded(video, passer_by, model):
    _, covered, result = cover(video, passer_by, "--faces", "--hold", 1, "--reach-back", 1)
    assert np.flatnonzero(~covered.any(axis=(1, 2))).tolist() == [0, 6]
    assert "frames 5-7: a gap in track 1, not all covered" in result.stdout


def test_missed_frames_can_be_covered_whole(video, passer_by, model):
    _, covered, _ = cover(video, passer_by, "--faces", "--cover-missed")
    assert np.flatnonzero(covered.all(axis=(1, 2))).tolist() == MISSED


def test_every_nth_frame(video, passer_by, model):
    hidden, _, _ = cover(video, passer_by, "--faces", "--every", 2, "--report", "report.json")
    assert all(hidden[1:])
    assert json.loads((video.folder / "report.json").read_text())["tracks"][0]["found"] == 4
    short = ["--every", 4, "--hold", 1, "--reach-back", 1]
    assert "do not reach" in video("encrypt", passer_by[1], "-o", "x.mkv", "--faces", *short, status=2).stderr


def test_a_gap_can_fail_the_run(video, passer_by, model):
    arguments = ["encrypt", passer_by[1], "-o", "public.mp4", "--veil", "--faces", "--max-gap"]
    assert "a gap in track 1" in video(*arguments, 2, "--report", "report.json", status=1).stdout
    assert video.files() == ["report.json"]
    video(*arguments, 3)


def test_detect_writes_what_regions_reads(video, passer_by, model):
    video("detect", passer_by[1], "-o", "tracks.txt", key=[])
    assert "# Gap: 5-7\n" in (video.folder / "tracks.txt").read_text()
    video("encrypt", passer_by[1], "-o", "listed.mp4", "--veil", "--regions", "tracks.txt")
    video("encrypt", passer_by[1], "-o", "found.mp4", "--veil", "--faces")
    assert np.array_equal(clips.read(video.folder / "listed.mp4"), clips.read(video.folder / "found.mp4"))


def test_a_kept_face_stays_visible(video, passer_by, model):
    hidden, _, _ = cover(video, passer_by, "--faces", "--keep", "30,20,130,80")
    assert not any(hidden)


def test_a_small_face_is_followed_both_ways_between_the_searches_for_it(video, model):
    """It has 16 pixels, and swings by up to 10 in a frame. Only frames 8, 16 and 19 are searched for such."""
    portrait = np.asarray(Image.open(ASTRONAUT).crop((130, 20, 330, 260)).resize((32, 38), Image.LANCZOS))
    frames = np.full((20, 120, 200, 3), 110, np.uint8)
    places = {i: (8 + 8 * i, round(40 + 25 * np.sin(i / 3))) for i in range(2, 20)}
    for i, (x, y) in places.items():
        frames[i, y : y + 38, x : x + 32] = portrait
    clips.write(video.folder / "in.mkv", frames, rate="30")
    video("encrypt", "in.mkv", "-o", "out.mkv", "--faces", "--max-gap", 0, "--report", "report.json")
    (track,) = json.loads((video.folder / "report.json").read_text())["tracks"]
    assert (track["first"], track["found"]) == (2, 18)
    covered = changed_in_frames(frames, clips.read(video.folder / "out.mkv"))
    assert all(covered[i, y + 9 : y + 24, x + 9 : x + 22].all() for i, (x, y) in places.items())
    assert covered[2:].mean() < 0.08


def test_a_face_in_one_frame_is_covered_for_a_moment(video, passer_by, model):
    frames = np.full((21, 128, 160, 3), 90, np.uint8)
    frames[10] = passer_by[0][2]
    clips.write(video.folder / "in.mkv", frames)
    for options, expected in (([], range(8, 13)), (["--hold", 6], range(8, 17))):
        video("encrypt", "in.mkv", "-fo", "out.mkv", "--faces", *options)
        covered = changed_in_frames(frames, clips.read(video.folder / "out.mkv"))
        assert np.flatnonzero(covered.any(axis=(1, 2))).tolist() == list(expected)
        assert covered[10, 40:80, 82:122].all()


def test_without_the_model_nothing_is_written(video, passer_by):
    nowhere = {"CHAOSCRYPT_MODELS": str(video.folder)}
    result = video("encrypt", passer_by[1], "-o", "public.mp4", "--faces", env=nowhere, status=1)
    assert "chaoscrypt get-model" in result.stderr
    assert video.files() == []


def test_a_file_in_which_no_face_is_found_is_not_written(video, model):
    empty = clips.write(video.folder / "in.mkv", np.full((12, 64, 96, 3), 90, np.uint8))
    for options in ([], ["--segment", 0.1]):
        result = video("encrypt", empty, "-o", "public.mp4", "--faces", *options, status=1)
        assert "--if-none pass" in result.stderr
        assert video.files() == ["in.mkv"]
    video("encrypt", empty, "-o", "public.mp4", "--faces", "--if-none", "pass")
    with empty.open("rb") as pipe:
        assert (
            "0 with something covered"
            in video("encrypt", "-", "-o", "live.mp4", "--faces", stdin=pipe).stdout
        )


def test_every_labelled_face_of_a_classroom_is_hidden(video, model):
    source = SHARED / "corpus/video/classroom.mp4"
    if not source.exists():
        pytest.skip("no public test videos")
    video("encrypt", source, "-o", "public.mp4", "--veil", "--faces", "--veil-style", "solid")
    shown = clips.read(video.folder / "public.mp4")
    labels = json.loads(source.with_suffix(".json").read_text())
    lightest = [
        shown[i, y : y + h, x : x + w].max() for i, faces in enumerate(labels) for x, y, w, h in faces
    ]
    assert len(lightest) == 180
    assert max(lightest) < 24
    assert (shown.max(axis=3) < 8).mean() < 0.15

"""Ovals in a video, and what is kept visible. None of it needs a detector."""

import clips
import numpy as np
import pytest
from differences import changed_in_frames

FACE = "40,30,40,48 oval margin=25 track=1"
ROWS, COLUMNS = np.mgrid[:112, :160] + 0.5
OVAL = np.hypot((COLUMNS - 60) / 30, (ROWS - 54) / 36) <= 1


def show(video, frames, lines, *options, pixels="bgr0"):
    clips.write(video.folder / "in.mkv", frames, "-c:v", "ffv1", "-pix_fmt", pixels)
    (video.folder / "tracks").write_text(lines)
    result = video("encrypt", "in.mkv", "-fo", "public.mp4", "--regions", "tracks", "--crf", 1, *options)
    return clips.read(video.folder / "public.mp4"), result


def plain(count, colour=(40, 90, 40)):
    return np.full((count, 112, 160, 3), colour, np.uint8)


@pytest.mark.parametrize("pixels", ["bgr0", "yuv420p", "yuv444p10le"])
@pytest.mark.parametrize("style", ["frosted", "smooth"])
def test_nothing_that_shows_depends_on_a_pixel_in_an_oval(video, style, pixels):
    shown = []
    for seed in (0, 1):
        frames = clips.noise(2, 160, 112)
        frames[:, OVAL] = np.random.default_rng(seed).integers(0, 2, frames[:, OVAL].shape) * 255
        shown.append(show(video, frames, f"0-1 {FACE}", "--veil-style", style, pixels=pixels)[0])
    assert np.array_equal(*shown)


def test_a_face_is_an_oval_and_another_box_is_not(video):
    frames = plain(1)
    frames[:, OVAL] = frames[:, 4:20, 130:150] = 255
    lines = f"0 {FACE}\n0 130,4,20,16"
    shown = show(video, frames, lines, "--exact-regions")[0][0].astype(int)
    red, green, blue = shown[54, 60]
    assert 100 < blue < green < red < 200
    assert np.abs(shown[4:20, 130:150] - frames[0, 0, 0]).max() < 6
    assert np.abs(shown[12:16, 24:28] - frames[0, 0, 0]).max() < 6
    black = show(video, frames, lines, "--exact-regions", "--veil-style", "solid")[0][0].max(axis=2) < 16
    assert black[OVAL].all()
    assert not black[18, 30]


def test_a_tint_follows_the_face_without_a_jump(video):
    frames = plain(40)
    frames[:5, OVAL], frames[5:, OVAL] = (220, 170, 140), (100, 60, 40)
    middle = show(video, frames, f"0-39 {FACE}", "--veil-style", "tinted")[0][:, 54, 60].astype(int)
    assert np.abs(middle[0] - (220, 170, 140)).max() < 28
    assert np.abs(middle[-1] - (100, 60, 40)).max() < 28
    assert np.abs(np.diff(middle, axis=0)).max() < 18


def test_the_lossless_form_covers_an_ovals_bounds(video):
    frames = clips.noise(1, 160, 112)
    (video.folder / "tracks").write_text(f"0 {FACE}")
    clips.write(video.folder / "in.mkv", frames)
    for keep, right in (([], 90), (["--keep", "84,0,70,112"], 84), (["--keep", "70,0,80,112"], 70)):
        result = video("encrypt", "in.mkv", "-fo", "out.mkv", "--regions", "tracks", *keep)
        expected = np.zeros((1, 112, 160), bool)
        expected[0, 18:90, 30:right] = expected[0, 30:78, 40:80] = True
        assert np.array_equal(changed_in_frames(frames, clips.read(video.folder / "out.mkv")), expected)
        assert ("frame 0: something hidden overlaps what is kept" in result.stdout) == (right == 70)


@pytest.mark.parametrize("how", ["--keep", "line"])
def test_what_is_kept_wins_over_a_margin_and_not_over_a_face(video, how):
    frames = plain(2, (30, 30, 220))
    frames[:, OVAL & (COLUMNS < 80)] = (220, 30, 30)
    neighbour = "86,30,40,48 oval margin=25 track=2" + " keep" * (how == "line")
    options = ["--keep", "84,28,46,52"] * (how == "--keep")
    lines = f"0 {FACE}\n1 52,30,40,48 oval margin=25 track=1\n0-1 {neighbour}"
    shown, result = show(video, frames, lines, *options)
    assert np.abs(shown[0, 32:76, 88:126].astype(int) - (30, 30, 220)).max() < 16
    assert shown[0, 30:78, 40:80, 1].min() > 40
    assert shown[1, 50:58, 84:92, 1].min() > 40
    assert result.stdout.startswith("frame 1: something hidden overlaps what is kept, and hiding wins")


def test_with_only_keep_all_else_is_hidden(video):
    frames = clips.noise(1)
    clips.write(video.folder / "in.mkv", frames)
    video("encrypt", "in.mkv", "-o", "out.mkv", "--keep", "10,20,30,40")
    expected = np.ones((1, 64, 96), bool)
    expected[0, 20:60, 10:40] = False
    assert np.array_equal(changed_in_frames(frames, clips.read(video.folder / "out.mkv")), expected)
    assert "outside" in video("encrypt", "in.mkv", "-o", "x.mkv", "--keep", "96,0,9,9", status=2).stderr


@pytest.mark.parametrize("words", ["round", "margin=401", "margin=-1", "margin", "track=", "oval 25"])
def test_an_unknown_word_is_refused(video, words):
    clips.write(video.folder / "in.mkv", clips.noise(1))
    (video.folder / "tracks").write_text(f"0 1,1,9,9\n0 4,4,20,20 {words}")
    assert "line 2" in video("encrypt", "in.mkv", "-o", "x.mp4", "--regions", "tracks", status=2).stderr

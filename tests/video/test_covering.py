"""What gets covered, and that it all comes back."""

import subprocess
from pathlib import Path

import clips
import numpy as np
import pytest
from PIL import Image

ASTRONAUT = Path(__file__).parents[2] / "test_data" / "astronaut.png"


def seal_and_restore(video, plain, *options):
    """Returns the cipher frames and what encrypting printed, once the round trip has proved exact."""
    clips.write(video.folder / "in.mkv", plain)
    result = video("encrypt", "in.mkv", "-o", "sealed.mkv", *options)
    video("decrypt", "sealed.mkv", "-o", "out.mkv")
    assert np.array_equal(clips.read(video.folder / "out.mkv"), plain)
    return clips.read(video.folder / "sealed.mkv"), result


@pytest.mark.parametrize("size", [(96, 64), (97, 63), (451, 301), (1, 1), (3, 400)])
def test_whole_frames_of_any_size(video, size):
    plain = np.repeat(clips.noise(1, *size), 3, axis=0)
    cipher, _ = seal_and_restore(video, plain)
    assert cipher.shape[2] == size[0]
    assert clips.changed(cipher, plain).mean() > 0.99
    assert clips.changed(cipher[:1], cipher[1:2, : size[1]]).mean() > 0.99


def test_regions_move_and_change_in_number(video):
    (video.folder / "track").write_bytes(
        b"\xef\xbb\xbf# frames, then a region\r\n1 5,5,20,10\r\n2-3\t10x30+90+40 # clipped\n\n"
        b"3 0, 0, 8, 8\n3 4,4,8,8\n4 500,0,8,8\n9 0,0,1,1\n"
    )
    plain = clips.noise(6)
    cipher, result = seal_and_restore(video, plain, "--regions", "track")
    expected = np.zeros(plain.shape[:3], bool)
    expected[1, 5:15, 5:25] = expected[2:4, 40:, 90:] = expected[3, :8, :8] = expected[3, 4:12, 4:12] = True
    assert np.array_equal(clips.changed(cipher, plain), expected)
    assert "6 frames, 3 with something covered" in result.stdout
    assert "names frame 9" in result.stderr


def test_an_outline_too_long_for_the_footer_widens_the_cover(video):
    dots = [f"1 {x},{y},1,1" for y in range(10, 50, 2) for x in range(10, 80, 2)]
    (video.folder / "track").write_text("\n".join(["0 1,1,4,4", *dots, *["2 3,3,5,5"] * 10001]))
    plain = clips.noise(4)
    cipher, result = seal_and_restore(video, plain, "--regions", "track")
    assert "frames 1-2: too many regions" in result.stdout
    assert clips.changed(cipher, plain).sum(axis=(1, 2)).tolist() == [16, 69 * 39, 25, 0]
    assert clips.changed(cipher, plain)[1, 10:49, 10:79].all()


@pytest.fixture(scope="module")
def passer_by():
    """A face moves through the picture. In frames 3 to 5 it is upside down, which the detector misses."""
    photo = np.asarray(Image.open(ASTRONAUT).resize((256, 256)))
    frames = [photo[:128, 10 * i : 10 * i + 160] for i in range(7)]
    return np.array([frame[::-1] if 3 <= i <= 5 else frame for i, frame in enumerate(frames)])


def faces(video, plain, *options):
    probe = video.start("encrypt", "nothing", "-o", "x.mkv", "--faces")
    if b"no cascade detector" in probe.communicate()[1]:
        pytest.skip("this OpenCV has no cascade detector")
    cipher, result = seal_and_restore(video, plain, "--faces", *options)
    return clips.changed(cipher, plain), result


def test_faces_are_covered_and_misses_reported(video, passer_by):
    covered, result = faces(video, passer_by, "--hold", "1")
    for i in (0, 1, 2, 6):
        assert covered[i, 35:85, 90 - 10 * i : 135 - 10 * i].all()
        assert covered[i].mean() < 0.5
    assert covered[3].any()
    assert not covered[4:6].any()
    assert result.stdout.splitlines()[0] == "frames 3-5: no face found"
    assert "3 in which no face was found" in result.stdout
    assert "a detector misses faces" in result.stderr


def test_missed_frames_can_be_covered_whole(video, passer_by):
    covered, _ = faces(video, passer_by[2:4], "--cover-missed")
    assert covered.all(axis=(1, 2)).tolist() == [False, True]


def test_a_camera_file_comes_out_upright_at_its_rate(video):
    ramp = np.broadcast_to(np.arange(96, dtype=np.uint8)[:, None] * 2, (5, 64, 96, 3))
    clips.write(video.folder / "flat.mp4", ramp, "-c:v", "mpeg4", "-q:v", "1", rate="30000/1001")
    turned = video.folder / "a:b %d.mp4"
    flat = video.folder / "flat.mp4"
    try:
        clips.ffmpeg("-display_rotation", "90", "-i", flat, "-c", "copy", f"file:{turned}")
    except subprocess.CalledProcessError:  # FFmpeg before 6.
        clips.ffmpeg("-i", flat, "-c", "copy", "-metadata:s:v", "rotate=90", f"file:{turned}")
    video("encrypt", turned.name, "-o", "c:d.AVI", "--region", "0,0,30,30")
    video("decrypt", "c:d.AVI", "-o", "out.mkv")
    restored, shown = clips.read(video.folder / "out.mkv"), clips.read(turned)
    assert restored.shape == shown.shape == (5, 96, 64, 3)
    assert np.abs(restored.astype(int) - shown).max() <= 4
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=codec_name,r_frame_rate", "-of", "csv=p=0"]
    assert subprocess.check_output([*probe, video.folder / "out.mkv"], text=True).strip() == "ffv1,30000/1001"

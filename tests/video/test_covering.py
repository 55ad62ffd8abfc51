"""What gets covered, and that it all comes back."""

import subprocess

import clips
import numpy as np
import pytest
from differences import changed_in_frames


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
    assert changed_in_frames(plain, cipher).mean() > 0.99
    assert changed_in_frames(cipher[1:2, : size[1]], cipher[:1]).mean() > 0.99


def test_regions_move_and_change_in_number(video):
    (video.folder / "track").write_bytes(
        b"\xef\xbb\xbf# frames, then a region\r\n1 5,5,20,10\r\n2-3\t10x30+90+40 # clipped\n\n"
        b"3 0, 0, 8, 8\n3 4,4,8,8\n"
    )
    plain = clips.noise(6)
    cipher, result = seal_and_restore(video, plain, "--regions", "track", "--exact-regions")
    expected = np.zeros(plain.shape[:3], bool)
    expected[1, 5:15, 5:25] = expected[2:4, 40:, 90:] = expected[3, :8, :8] = expected[3, 4:12, 4:12] = True
    assert np.array_equal(changed_in_frames(plain, cipher), expected)
    assert "6 frames, 3 with something covered" in result.stdout


def test_an_outline_too_long_for_the_footer_widens_the_cover(video):
    dots = [f"1 {x},{y},1,1" for y in range(10, 50, 2) for x in range(10, 80, 2)]
    (video.folder / "track").write_text("\n".join(["0 1,1,4,4", *dots, *["2 3,3,5,5"] * 10001]))
    plain = clips.noise(4)
    cipher, result = seal_and_restore(video, plain, "--regions", "track", "--exact-regions")
    assert "frames 1-2: too many regions" in result.stdout
    covered = changed_in_frames(plain, cipher)
    assert covered.sum(axis=(1, 2)).tolist() == [16, 69 * 39, 25, 0]
    assert covered[1, 10:49, 10:79].all()


OWN = "0-1 10,20,30,8\n# a comment\n3 50,5,6,7  # another\n2 0,0,4,4\n"
MOT = "4,2,51,6,4.5,5.25,0.9,-1,-1,-1\n1,1,11,21,29,7,1\n3,7,-3,-3,7,7\n2,1,11,21,29,7,0\n"


@pytest.mark.parametrize(
    "contents",
    [
        OWN.encode(),
        OWN.replace("\n", "\r").encode(),
        OWN.replace("\n", "\r\n").encode("utf-16"),
        MOT.encode(),
        ("frame,id,bb_left,bb_top,bb_width,bb_height,conf\n" + MOT).encode(),
        MOT.replace(",", " ").encode(),
        (MOT.replace(",", ";").replace(".", ",") + ";;;\n").encode("utf-8-sig"),
    ],
    ids=["plain", "cr", "utf-16", "mot", "mot with a heading", "mot with spaces", "mot from a spreadsheet"],
)
def test_a_regions_file_in_any_order_and_spelling(video, contents):
    (video.folder / "track").write_bytes(contents)
    plain = clips.noise(5)
    video(
        "encrypt",
        clips.write(video.folder / "in.mkv", plain),
        "-o",
        "sealed.mkv",
        "--regions",
        "track",
        "--exact-regions",
    )
    expected = np.zeros(plain.shape[:3], bool)
    expected[:2, 20:28, 10:40] = expected[2, :4, :4] = expected[3, 5:12, 50:56] = True
    assert np.array_equal(changed_in_frames(plain, clips.read(video.folder / "sealed.mkv")), expected)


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

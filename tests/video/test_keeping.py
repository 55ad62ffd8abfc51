"""Every packet of a source comes back, with what says how to show it, or the program fails."""

import random
import re
from pathlib import Path

import clips
import containers
import pytest

PHONE = Path("/usr/share/forensics-samples/original-files/movie1/VID_20191220_170832.mp4")
SUBTITLES = "1\n00:00:00,500 --> 00:00:01,000\nHello\n\n2\n00:00:06,500 --> 00:00:07,000\nLate\n"
CODECS = {
    "mp4": (["libx264", "mpeg4", "libx265"], ["aac", "libmp3lame", "ac3"], "mov_text"),
    "mov": (["libx264", "mjpeg"], ["aac", "pcm_s16le"], "mov_text"),
    "mkv": (["libx264", "libvpx", "mpeg2video"], ["aac", "libopus", "flac"], "ass"),
    "ts": (["libx264", "mpeg2video", "libx265"], ["aac", "mp2", "ac3"], None),
    "mts": (["libx264"], ["ac3", "aac"], None),
    "mpg": (["mpeg2video"], ["mp2"], None),
    "avi": (["mpeg4", "mjpeg"], ["libmp3lame", "pcm_s16le"], None),
    "flv": (["libx264"], ["aac"], None),
}


def generated(folder, kind, dice):
    """Sound that starts late, early or past what FFmpeg probes, more tracks, B-frames, cuts and side data."""
    pictures, sounds, words = CODECS[kind]
    single = kind == "flv"
    inputs, options = [], ["-c:v", dice.choice(pictures), "-g", dice.choice([1, 12, 250])]
    if options[1] not in ("mjpeg", "libvpx"):
        options += ["-bf", dice.choice([0, 2]) if options[3] > 1 else 0]
    if options[1] == "libx265":
        options += ["-preset", "ultrafast", "-x265-params", "log-level=none"]

    def add(start, *source):
        options.extend(["-map", inputs.count("-i")])
        inputs.extend(["-itsoffset", start, *source])

    for start, seconds in [(dice.choice([0, 0, 1.5]), 8), (dice.choice([0, 7]), 1)][
        : 1 if single else dice.choice([1, 1, 2])
    ]:
        add(start, "-f", "lavfi", "-i", f"testsrc2=size=64x64:rate=5:duration={seconds}")
    for number in range(dice.choice([0, 1, 1] if single else [0, 1, 1, 2])):
        add(dice.choice([0, 0.3, 7, 11]), "-f", "lavfi", "-i", f"sine={300 + number}:d=2:r=48000")
        options += [f"-c:a:{number}", dice.choice(sounds)]
    if words and dice.random() < 0.5:
        (folder / "words.srt").write_text(SUBTITLES)
        add(0, "-i", folder / "words.srt")
        options += ["-c:s", words]
    if kind in ("mp4", "mov") and dice.random() < 0.3:
        options += ["-timecode", "01:02:03:04"]
    path = folder / f"in.{kind}"
    clips.ffmpeg(*inputs, *options, "-vsync", "passthrough", "-strict", -1, path)

    if kind in ("mp4", "mov") and dice.random() < 0.5:
        whole = path.rename(folder / f"whole.{kind}")
        clips.ffmpeg("-ss", 2.3, "-i", whole, "-map", 0, "-dn", "-c", "copy", path)
    if kind in ("mp4", "mov"):
        dice.choice([containers.dolby_vision, Path])(path)
    if kind == "mkv":
        dice.choice([containers.turned, containers.spherical, containers.stereo, Path])(path)
    return path


def contents(path):
    """The tracks' order is the container's to choose."""
    return sorted(clips.packets(path)), clips.side_data(path)


def restored(video, name, *options):
    """The result under this name, or under the one that the refusal recommends."""
    process = video.start("decrypt", "public.mp4", "-fo", name, *options)
    said = process.communicate()[1].decode()
    if process.returncode != 0:
        assert (process.returncode, name in video.files()) == (1, False), said
        advice = re.search(r"A name in (\.\w+) keeps it all", said)
        assert advice, said
        name += advice[1]
        video("decrypt", "public.mp4", "-fo", name, *options)
    return video.folder / name


@pytest.mark.parametrize("seed", range(24))
def test_any_video_comes_back(video, seed):
    dice = random.Random(seed)
    kind = list(CODECS)[seed % len(CODECS)]
    source = generated(video.folder, kind, dice)
    piped = kind not in ("mp4", "mov") and dice.random() < 0.4
    with source.open("rb") as pipe:
        video("encrypt", "-" if piped else source, "-o", "public.mp4", stdin=pipe)
    back = restored(video, f"back.{kind}")
    if kind in ("mp4", "mov"):
        assert back.read_bytes() == source.read_bytes()
    assert contents(back) == contents(source)


def test_sound_that_starts_long_after_the_pictures(video):
    pictures = clips.pattern(video.folder / "pictures.ts", seconds=12, sound=False)
    source = video.folder / "in.ts"
    clips.ffmpeg(
        "-i",
        pictures,
        "-itsoffset",
        9,
        "-f",
        "lavfi",
        "-i",
        "sine=d=2",
        "-c:v",
        "copy",
        "-c:a",
        "aac",
        source,
    )
    assert clips.streams(source)[1]["sample_rate"] == "0"
    for name in (source, "-"):
        with source.open("rb") as pipe:
            video("encrypt", name, "-fo", "public.mp4", stdin=pipe)
        for back in ("back.mkv", "back.ts"):
            video("decrypt", "public.mp4", "-fo", back)
            assert [len(track) for track in clips.packets(video.folder / back)] == [120, 88]
        assert clips.packets(video.folder / "back.ts") == clips.packets(source)
    with (video.folder / "public.mp4").open("rb") as pipe:
        assert "too late" in video("decrypt", "-", "-o", "piped.ts", stdin=pipe, status=1).stderr
    assert "piped.ts" not in video.files()


@pytest.mark.parametrize(
    ("name", "add", "kind"),
    [
        ("in.mkv", containers.turned, "Display Matrix"),
        ("in.mkv", containers.spherical, "Spherical Mapping"),
        ("in.mkv", containers.stereo, "Stereo 3D"),
        ("in.mov", containers.dolby_vision, "DOVI configuration record"),
    ],
)
def test_side_data_comes_back_in_the_file_and_in_a_range(video, name, add, kind):
    source = add(clips.pattern(video.folder / name, sound=False))
    assert [entry["side_data_type"] for entry in clips.side_data(source)] == [kind]
    video("encrypt", name, "-o", "public.mp4")
    assert restored(video, "back-" + name).read_bytes() == source.read_bytes()
    assert clips.side_data(restored(video, "part-" + name, "--from", 1)) == clips.side_data(source)


def test_a_crop_is_never_lost_unasked(video):
    containers.cropped(clips.pattern(video.folder / "in.mov", sound=False))
    video("encrypt", "in.mov", "-o", "public.mp4")
    assert "cannot hold the crop" in video("decrypt", "public.mp4", "-o", "back.ts", status=1).stderr
    assert "lacks the crop" in video("decrypt", "public.mp4", "-o", "back.ts", "--allow-loss").stderr


def test_a_picture_that_is_attached_comes_back(video):
    picture = Path(__file__).parents[2] / "test_data" / "camera.png"
    source = clips.pattern(video.folder / "in.mkv", "-attach", picture, "-metadata:s:t", "mimetype=image/png")
    video("encrypt", source, "-o", "public.mp4")
    assert restored(video, "back.mkv").read_bytes() == source.read_bytes()


def test_a_camcorders_subtitles_come_back(video):
    """They are PGS, and each of these segments ends a display set."""
    (video.folder / "date.sup").write_bytes(
        b"".join(b"PG" + 2 * (90000 * second).to_bytes(4, "big") + b"\x80\0\0" for second in range(3))
    )
    plain = clips.pattern(video.folder / "plain.mts", "-c:a", "ac3", "-ar", 48000)
    source = video.folder / "in.mts"
    clips.ffmpeg(
        "-i",
        plain,
        "-i",
        video.folder / "date.sup",
        "-map",
        0,
        "-map",
        1,
        "-c",
        "copy",
        "-mpegts_m2ts_mode",
        1,
        source,
    )
    assert clips.streams(source)[2]["codec_name"] == "hdmv_pgs_subtitle"
    video("encrypt", source, "-o", "public.mp4")
    video("decrypt", "public.mp4", "-o", "back.mts")
    assert clips.streams(video.folder / "back.mts")[2]["codec_name"] == "hdmv_pgs_subtitle"
    assert clips.packets(video.folder / "back.mts") == clips.packets(source)


def test_a_phone_video_comes_back_identical(video):
    if not PHONE.exists():
        pytest.skip("no phone video: install forensics-samples-files")
    video("encrypt", PHONE, "-o", "public.mp4", "--region", "800,300,300,300")
    assert restored(video, "back.mp4").read_bytes() == PHONE.read_bytes()

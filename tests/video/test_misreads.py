"""Videos that are easily misread show as FFmpeg shows them, and are covered there, in both forms."""

import os
from pathlib import Path

import clips
import numpy as np
import pytest
from differences import changed_in_frames
from PIL import Image

INPUTS = Path(__file__).parent / "inputs"
REGIONS = {
    "mirrored.mp4": (220, 50, 140, 150),
    "shrinks.webm": (60, 0, 250, 200),
    "reschange.h264": (8, 8, 24, 24),
    "pixfmt1080.avi": (900, 400, 200, 200),
    "bt709.mp4": (20, 20, 60, 60),
    "sar.mp4": (300, 200, 101, 99),
    "vfr.mkv": (0, 0, 50, 50),
    "trimmed.mp4": (270, 130, 50, 50),
    "dual.mp4": (40, 40, 30, 30),
}
SCALING_RIMS = {"shrinks.webm": 48, "reschange.h264": 6}


@pytest.fixture(params=["lossless", "veiled"])
def form(request):
    return (
        ["-o", "out.mkv", "--allow-loss"]
        if request.param == "lossless"
        else ["-o", "out.mp4", "--veil", "--veil-style", "solid"]
    )


def encrypt(video, source, form, region=(0, 0, 8, 8)):
    result = video("encrypt", source, *form, "--region", ",".join(map(str, region)), "--exact-regions")
    return video.folder / form[1], result


def check_cover(video, source, form, region):
    """Returns what was printed."""
    output, result = encrypt(video, source, form, region)
    plain, shown = clips.read(source), clips.read(output)
    assert len(shown) == len(plain)
    x, y, width, height = region
    inside = np.zeros(plain.shape[1:3], bool)
    inside[y : y + height, x : x + width] = True
    # Scaling carries a pixel into its neighbours, so the cover grows in frames of another size.
    rim = SCALING_RIMS.get(source.name, 0) + 6 * ("--veil" in form)
    near = np.zeros_like(inside)
    near[max(y - rim, 0) : y + height + rim, max(x - rim, 0) : x + width + rim] = True
    if "--veil" in form:
        assert shown.shape == plain.shape
        assert shown[:, inside].max() < 64  # H.264 rings at the edge of the black.
        assert shown[:, inside].mean() < 4
        assert clips.difference(shown[:, ~near], plain[:, ~near]).max() < 10
    else:
        # FFmpeg's scaler rounds differently for BGR.
        bgr = clips.ffmpeg("-i", source, "-vsync", 0, "-f", "rawvideo", "-pix_fmt", "bgr24", "-")
        plain = np.frombuffer(bgr, np.uint8).reshape(plain.shape)[..., ::-1]
        covered = changed_in_frames(plain, shown)
        assert covered[:, inside].mean() > 0.999
        assert not covered[:, ~near].any()
        assert not covered[0, ~inside].any()

    back = "back" + (source.suffix if "--veil" in form else ".mkv")
    video("decrypt", output, "-o", back)
    assert np.array_equal(clips.read(video.folder / back), plain)
    if "--veil" in form and source.suffix == ".mp4":
        assert (video.folder / back).read_bytes() == source.read_bytes()
    return result


@pytest.mark.parametrize("name", REGIONS)
def test_every_frame_is_shown_covered_and_restored(video, form, name):
    result = check_cover(video, INPUTS / name, form, REGIONS[name])
    assert "damaged" not in result.stderr
    assert ("changes at frame" in result.stderr) == (name in SCALING_RIMS)


@pytest.mark.parametrize(
    "orientation",
    ["rotate=90", "rotate=270", "flip=vertical", "rotate=90:flip=horizontal", "rotate=270:flip=horizontal"],
)
def test_an_orientation_within_the_stream(video, form, orientation):
    bsf = f"h264_metadata=display_orientation=insert:{orientation}"
    plain = clips.pattern(video.folder / "plain.h264", seconds=0.1, sound=False)
    turned = clips.pattern(video.folder / "turned.h264", "-bsf:v", bsf, seconds=0.1, sound=False)
    assert not np.array_equal(clips.read(turned), clips.read(plain))
    # FFmpeg's versions agree only where every frame states it.
    (each := video.folder / "each.h264").write_bytes(2 * turned.read_bytes())
    check_cover(video, each, form, (4, 8, 20, 30))

    (first := video.folder / "first.h264").write_bytes(turned.read_bytes() + plain.read_bytes())
    (video.folder / form[1]).unlink()
    shown, expected = clips.read(encrypt(video, first, form)[0]), clips.read(each)
    assert clips.difference(shown[:, 16 : expected.shape[1]], expected[:, 16:]).max() < 10


@pytest.mark.parametrize(
    "options",
    [
        ["-c:v", "mjpeg"],
        ["-c:v", "png"],
        ["-c:v", "ffv1", "-vf", "scale=out_range=pc", "-color_range", "pc"],
        ["-pix_fmt", "yuv444p10le", "-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709"],
    ],
    ids=["full range", "rgb", "tagged as full range", "deep bt709"],
)
def test_a_colour_holds(video, form, options):
    source = video.folder / "green.mkv"
    clips.write(source, np.full((2, 48, 64, 3), (20, 189, 40), np.uint8), *options)
    shown = clips.read(encrypt(video, source, form)[0])
    assert np.abs(shown[:, 30, 40].astype(int) - (20, 189, 40)).max() <= 4


def test_the_aspect_and_the_tags_hold(video, form):
    assert clips.streams(encrypt(video, INPUTS / "sar.mp4", form)[0])[0]["sample_aspect_ratio"] == "64:45"
    (stream,) = clips.streams(encrypt(video, INPUTS / "bt709.mp4", [*form, "--force"])[0])
    assert (stream["color_primaries"], stream["color_transfer"]) == ("bt709", "bt709")
    assert (stream["color_space"], stream["color_range"]) == (
        ("bt709", "tv") if "--veil" in form else ("gbr", "pc")
    )


def test_lossless_hdr_keeps_its_tags_and_names_the_lost_bits(video):
    _, result = encrypt(video, INPUTS / "hlg.mov", ["-o", "out.mkv", "--allow-loss"])
    assert "all but 8 of its 10 bits" in result.stderr
    video("decrypt", "out.mkv", "-o", "back.mkv")
    (stream,) = clips.streams(video.folder / "back.mkv")
    assert (stream["color_primaries"], stream["color_transfer"]) == ("bt2020", "arib-std-b67")
    assert clips.difference(clips.read(video.folder / "back.mkv"), clips.read(INPUTS / "hlg.mov")).max() < 1


def test_veiled_hdr_is_tone_mapped_and_comes_back_whole(video):
    output, _ = encrypt(video, INPUTS / "hlg.mov", ["-o", "out.mp4", "--veil"])
    (stream,) = clips.streams(output)
    assert [stream[f] for f in ("pix_fmt", "color_space", "color_primaries", "color_transfer")] == [
        "yuv420p"
    ] + 3 * ["bt709"]
    video("decrypt", output, "-o", "back.mov")
    assert (video.folder / "back.mov").read_bytes() == (INPUTS / "hlg.mov").read_bytes()


def test_hdr_white_shows_as_white_and_brighter_stays_brighter(video):
    """In PQ, 0.58 is the reference white of 203 cd/m2, and 0.35 a tenth of that."""
    levels = np.repeat(np.array([0.35, 0.58, 0.75]) * 255, 32).astype(np.uint8)
    tags = [
        "-vf",
        "scale,format=yuv420p10le,setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc",
    ]
    frames = np.broadcast_to(levels[:, None], (2, 49, 96, 3))
    source = clips.write(video.folder / "pq.mkv", frames, "-c:v", "ffv1", "-pix_fmt", "yuv420p10le", *tags)
    dim, white, bright = clips.read(encrypt(video, source, ["-o", "out.mp4", "--veil"])[0])[0, 30, 16::32, 1]
    assert 70 < dim < 110 and 200 < white < bright


@pytest.mark.parametrize("name", ["vfr.mkv", "trimmed.mp4"])
def test_timestamps_hold(video, form, name):
    output, _ = encrypt(video, INPUTS / name, form)
    video("decrypt", output, "-o", "back" + (Path(name).suffix if "--veil" in form else ".mkv"))
    for path in (output, *video.folder.glob("back.*")):
        assert clips.times(path) == pytest.approx(clips.times(INPUTS / name), abs=0.001)


@pytest.mark.parametrize(
    ("source", "output", "lost"),
    [
        (INPUTS / "dual.mp4", "out.mkv", ["track 1 (video, h264)", "track 2 (audio, aac)"]),
        (INPUTS / "hlg.mov", "out.mkv", ["all but 8 of its 10 bits"]),
        (INPUTS / "vfr.mkv", "out.avi", ["uneven timing"]),
        (INPUTS / "../../golden/veiled-video-1/recipient.mp4", "out.mkv", ["the sealed original"]),
    ],
)
def test_a_lossless_video_drops_nothing_unasked(video, source, output, lost):
    refusal = video("encrypt", source, "-o", output, status=2).stderr
    assert "--allow-loss" in refusal
    assert video.files() == []
    for said in (refusal, video("encrypt", source, "-o", output, "--allow-loss").stderr):
        assert all(part in said for part in lost)


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.ts"])
def test_these_names_are_veiled_without_asking(video, name):
    video("encrypt", INPUTS / "dual.mp4", "-o", name)
    video("decrypt", name, "-o", "back.mp4")
    assert (video.folder / "back.mp4").read_bytes() == (INPUTS / "dual.mp4").read_bytes()


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (b"# first\r0-1 0,0,9,9\r# second\r0-12 160,0,9,9\r", "the box in line 4"),
        (b"1,1,170,1,9,9\n2,1,170,1,9,9\n", "every listed box lies outside"),
        (b"0 0,0,9,9\n13 0,0,9,9\n", "name frame 13, and its last is 12"),
    ],
)
def test_regions_that_miss_the_video_are_refused(video, form, lines, words):
    (video.folder / "track").write_bytes(lines)
    assert words in video("encrypt", INPUTS / "dual.mp4", *form, "--regions", "track", status=2).stderr
    assert video.files() == ["track"]


def test_a_trackers_box_may_leave_the_frame(video, form):
    (video.folder / "track").write_text("1,1,150,1,9,9\n2,1,170,1,9,9\n")
    result = video("encrypt", INPUTS / "dual.mp4", *form, "--regions", "track")
    assert "13 frames, 1 with something covered" in result.stdout
    assert "1 line, from line 2 on, with a box outside" in result.stderr


def test_interlaced_frames_are_blended_or_keep_their_field_order(video):
    frames = np.full((12, 64, 96, 3), 60, np.uint8)
    frames[:, ::2] = 200
    coding = [
        "-pix_fmt",
        "yuv420p",
        "-crf",
        1,
        "-flags",
        "+ildct+ilme",
        "-vf",
        "setfield=tff",
        "-c:v",
        "libx264",
    ]
    source = clips.write(video.folder / "in.ts", frames, *coding)
    shown = clips.read(encrypt(video, source, ["-o", "out.mp4"])[0])
    assert np.abs(shown[:, 24:60].astype(int) - 130).max() < 6
    encrypt(video, source, ["-o", "out.mkv"])
    video("decrypt", "out.mkv", "-o", "back.mkv")
    assert clips.streams(video.folder / "back.mkv")[0]["field_order"] == "tt"


def test_raw_frames_need_a_sidecar(video):
    source = clips.pattern(
        video.folder / "in.nut", "-c:v", "rawvideo", size="320x240", seconds=1, sound=False
    )
    for name in (source, "-"):
        with source.open("rb") as pipe:
            refusal = video("encrypt", name, "-o", "out.mp4", stdin=pipe, status=2).stderr
        assert "115 kB for each frame" in refusal
        assert "--sidecar" in refusal
        assert "out.mp4" not in video.files()
    video("encrypt", source, "-o", "out.mp4", "--sidecar")
    assert max(int(size) for _, size in clips.packets(video.folder / "out.mp4", "size")[0]) < 0.75 * 320 * 240


def test_a_small_file_cannot_claim_huge_frames(video, form):
    Image.new("P", (8, 8)).save(gif := video.folder / "in.gif")
    data = gif.read_bytes()
    gif.write_bytes(data[:6] + 2 * (8000).to_bytes(2, "little") + data[10:])
    refusal = video("encrypt", gif, *form, status=1).stderr
    assert "8000x8000 pixels, and the limit is 37748736" in refusal
    assert "--max-pixels" in refusal


def test_a_name_is_no_pattern(video):
    for name, gray in (("f%d.png", 200), ("f1.png", 50), ("f2.png", 50)):
        Image.new("RGB", (32, 32), 3 * (gray,)).save(video.folder / name)
    video("encrypt", "f%d.png", "-o", "out.mkv")
    video("decrypt", "out.mkv", "-o", "back.mkv")
    assert np.array_equal(clips.read(video.folder / "back.mkv"), np.full((1, 32, 32, 3), 200))


def test_an_mp4_on_a_pipe_needs_its_index_first(video):
    for flags, status in (("0", 1), ("faststart", 0)):
        with clips.pattern(video.folder / "in.mp4", "-movflags", flags).open("rb") as pipe:
            result = video("encrypt", "-", "-o", "out.mp4", stdin=pipe, status=status)
        assert ("index at the end" in result.stderr) == bool(status)


def test_a_key_is_never_replaced(video, form):
    key = video.folder / form[1]
    key.write_bytes(video.key.read_bytes())
    result = video("encrypt", INPUTS / "dual.mp4", *form, "--force", key=["-k", key.name], status=2)
    assert "is an input" in result.stderr
    assert key.read_bytes() == video.key.read_bytes()


def test_no_text_lands_in_the_recording(video, form):
    video.start(
        "encrypt", INPUTS / "dual.mp4", *form, preexec_fn=lambda: (os.close(1), os.close(2))
    ).communicate()
    assert b"something covered" not in (video.folder / form[1]).read_bytes()
    video("verify", form[1])


def test_secrets_and_escapes_are_not_printed(video, form):
    result = video("encrypt", INPUTS / "dual.mp4", *form, "--passphrase=hunter2", key=[], status=2)
    assert "hunter2" not in result.stderr
    name = "\x1b[31m\n" + form[1]
    for arguments in (["encrypt", INPUTS / "dual.mp4", "-o", name, *form[2:]], ["verify", name]):
        assert video(*arguments).stdout.startswith("\\x1b[31m\\x0aout.")
    assert "\x1b" not in video("inspect", name, key=[]).stdout

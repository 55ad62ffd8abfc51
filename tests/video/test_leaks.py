"""Nothing is public that the source does not show, or that depends on what is hidden."""

import clips
import containers
import numpy as np
import pytest
from differences import changed_in_frames

SOLID = ["--veil-style", "solid"]


def test_no_pixel_of_a_cut_block_shows(video):
    """The source is a lossless copy of MJPEG, and was cropped, so nothing tells where its blocks lay."""
    shown = {}
    for seed in (0, 1):
        frames = np.full((2, 80, 112, 3), 128, np.uint8)
        frames[:, 31:49, 47:65] = np.random.default_rng(seed).integers(0, 256, (18, 18, 3))
        camera = clips.write(video.folder / "camera.avi", frames, "-c:v", "mjpeg", "-pix_fmt", "yuvj420p")
        plain = clips.read(camera)[:, 3:, 5:]
        clips.write(video.folder / "in.mkv", plain)
        for options in ((), ("--exact-regions",)):
            video("encrypt", "in.mkv", "-fo", "out.mkv", "--region", "42,28,18,18", *options)
            cipher = clips.read(video.folder / "out.mkv")
            shown.setdefault(options, []).append(
                np.where(changed_in_frames(plain, cipher)[..., None], 0, plain)
            )
    assert np.array_equal(*shown[()])
    assert np.count_nonzero(shown[()][0][0].max(axis=2) == 0) == 50 * 50
    assert not np.array_equal(*shown["--exact-regions",])


@pytest.mark.parametrize("name", ["in.mov", "in.mkv"])
def test_what_the_container_crops_off_is_not_shown(video, name):
    source = clips.pattern(video.folder / name, "-crf", 1, seconds=0.3, sound=False)
    expected = clips.read(source)[:, 4:52, 24:88]
    containers.cropped(source)
    video(
        "encrypt", name, "-o", "public.mp4", "--region", "48,32,16,16", "--exact-regions", "--crf", 1, *SOLID
    )
    shown = clips.read(video.folder / "public.mp4")
    assert shown.shape == expected.shape
    assert shown[:, 32:, 48:].max() < 8
    assert clips.difference(shown[:, :, :40], expected[:, :, :40]).max() < 2
    video("decrypt", "public.mp4", "-o", "back-" + name)
    assert (video.folder / f"back-{name}").read_bytes() == source.read_bytes()
    assert "crops off" in video("encrypt", name, "-o", "lossless.mkv", status=2).stderr


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("in.webm", ["-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-lossless", 1]),
        ("in.webm", ["-c:v", "libvpx", "-pix_fmt", "yuva420p", "-auto-alt-ref", 0, "-b:v", "1M"]),
        ("in.mov", ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuva444p10le"]),
        ("in.mov", ["-c:v", "png", "-pix_fmt", "rgba"]),
    ],
    ids=["vp9", "vp8", "prores", "png"],
)
def test_what_is_transparent_is_blank(video, name, options):
    cut_out = "format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='255*lt(X,48)'"
    plain = clips.pattern(video.folder / "plain.mp4", seconds=0.3, sound=False)
    clips.ffmpeg("-i", plain, "-vf", cut_out, *options, video.folder / name)
    video("encrypt", name, "-o", "public.mp4", "--region", "0,0,2,2", "--exact-regions", "--crf", 1)
    shown = clips.read(video.folder / "public.mp4")
    assert shown[:, :, 52:].max() < 8
    assert clips.difference(shown[:, 16:, :44], clips.read(plain)[:, 16:, :44]).max() < 10
    video("decrypt", "public.mp4", "-o", "back-" + name)
    assert (video.folder / f"back-{name}").read_bytes() == (video.folder / name).read_bytes()


def test_alpha_that_cannot_be_decoded_is_refused(video):
    """x265's note among the parameters becomes the message that announces straight alpha."""
    quiet = ["-c:v", "libx265", "-x265-params", "log-level=none"]
    source = clips.pattern(video.folder / "in.mov", *quiet, seconds=0.2, sound=False)
    source.write_bytes(source.read_bytes().replace(b"\x4e\x01\x05\xff\xff", b"\x4e\x01\xa5\x04\0"))
    assert "HEVC with alpha" in video("encrypt", source, "-o", "public.mp4", status=1).stderr
    assert video.files() == ["in.mov"]


@pytest.mark.parametrize("codec", ["aac", "pcm_s16le", "alac"])
def test_sound_that_an_edit_list_leaves_out_is_not_public(video, codec):
    """It is loud until 1.4 s and from 2.7 s on, and the edit list plays the second from 1.5 s."""
    quiet = "volume='if(between(t,1.4,2.7),0.01,1)':eval=frame"
    whole = clips.pattern(video.folder / "whole.mov", "-g", 100, "-af", quiet, "-c:a", codec, seconds=4)
    source = video.folder / "in.mov"
    clips.ffmpeg("-ss", 1.5, "-i", whole, "-c", "copy", source)
    data = bytearray(source.read_bytes())
    for at in (data.index(b"elst", data.rindex(b"moov")), data.rindex(b"elst")):
        data[at + 12 : at + 16] = (1000).to_bytes(4, "big")
    source.write_bytes(data)
    video("encrypt", source, "-o", "public.mp4", "--keep-audio")
    public = video.folder / "public.mp4"
    clips.ffmpeg("-ignore_editlist", 1, "-i", public, "-vn", video.folder / "all.wav")
    heard = clips.sound(video.folder / "all.wav")
    assert 0.0005 < np.abs(heard).max() < 0.005
    assert len(heard) / 16000 == pytest.approx(1, abs=0.2)
    assert len(clips.read(public)) == 10


def test_a_frame_that_an_edit_list_leaves_out_is_not_public(video):
    frames = np.zeros((10, 64, 96, 3), np.uint8)
    frames[:3] = 255
    whole = clips.write(video.folder / "whole.mov", frames, "-c:v", "mjpeg", rate="10")
    clips.ffmpeg("-ss", 0.25, "-i", whole, "-c", "copy", video.folder / "in.mov")
    assert clips.packets(video.folder / "in.mov", "flags")[0][0][1].startswith("KD")
    video("encrypt", "in.mov", "-o", "public.mp4", "--region", "0,0,2,2")
    clips.ffmpeg(
        "-ignore_editlist", 1, "-i", video.folder / "public.mp4", "-c", "copy", video.folder / "all.mkv"
    )
    shown = clips.read(video.folder / "all.mkv")
    assert (len(shown), shown.max()) == (7, 0)


@pytest.mark.parametrize("name", ["in.mp4", "in.mkv"])
def test_mot_frames_on_an_irregular_source(video, name):
    """FFmpeg repeats the frames around a pause when it writes pictures. Each frame has a gray of its own."""
    frames = np.broadcast_to(np.arange(60, 252, 16, dtype=np.uint8)[:, None, None, None], (12, 64, 96, 3))
    pause = ["-vf", "setpts='PTS+gt(N,3)*0.32/TB'", "-vsync", "passthrough", "-qp", 0]
    source = clips.write(video.folder / name, frames, *pause)
    pictures = clips.ffmpeg(
        "-i", source, "-vsync", "cfr", "-s", "2x2", "-pix_fmt", "gray", "-f", "rawvideo", "-"
    )
    stored = np.rint((np.frombuffer(pictures, np.uint8)[::4] - 60) / 16).astype(int)
    assert len(stored) == 20
    (video.folder / "boxes").write_text("".join(f"{n + 1},1,{4 * n + 2},9,1,9\n" for n in range(20)))
    arguments = ["encrypt", name, "-fo", "out.mkv", "--regions", "boxes", "--exact-regions"]
    assert "--frame-numbers timed" in video(*arguments, status=2).stderr
    assert "its last is 12" in video(*arguments, "--frame-numbers", "stored", status=2).stderr
    assert video.files() == ["boxes", name]
    video(*arguments, "--frame-numbers", "timed")
    covered = changed_in_frames(clips.read(source), clips.read(video.folder / "out.mkv"))[:, 12, 2:80:4]
    assert covered[stored, range(20)].all()
    assert covered[8].nonzero()[0].tolist() == [15, 16, 17]


def shrinking(video, frames):
    large = clips.write(video.folder / "a.h264", clips.noise(1, 384, 256), "-qp", 0, "-pix_fmt", "yuv420p")
    small = clips.write(
        video.folder / "b.h264", frames, "-qp", 0, "-pix_fmt", "yuv420p", "-sws_flags", "area"
    )
    large.write_bytes(large.read_bytes() + small.read_bytes())
    return large, "128,96,128,64"


def coarse_chroma(video, frames):
    options = ["-c:v", "ffv1", "-pix_fmt", "yuv411p", "-sws_flags", "area"]
    return clips.write(video.folder / "in.mkv", frames, *options), "32,24,32,16"


def interlaced(video, frames):
    options = ["-c:v", "ffv1", "-pix_fmt", "yuv420p", "-sws_flags", "area", "-vf", "setfield=tff"]
    return clips.write(video.folder / "in.mkv", frames, *options, "-field_order", "tt"), "32,24,32,16"


@pytest.mark.parametrize("make", [shrinking, coarse_chroma, interlaced])
def test_converting_a_frame_carries_nothing_out_of_a_region(video, make):
    shown = []
    for colour in ((255, 0, 0), (0, 255, 255)):
        frames = clips.noise(2)
        frames[:, 24:40, 32:64] = colour
        source, region = make(video, frames)
        video(
            "encrypt",
            source,
            "-fo",
            "out.mp4",
            "--region",
            region,
            "--exact-regions",
            "--crf",
            1,
            "--sidecar",
        )
        shown.append(clips.read(video.folder / "out.mp4"))
    assert shown[0][-1].std() > 20
    assert np.array_equal(*shown)


def test_an_address_is_printed_only_up_to_its_host(video):
    """Port 1 of loopback refuses the connection."""
    for address in ("rtsp://127.0.0.1:1/user=admin&password=hunter2", "rtsp://admin:hunter2@127.0.0.1:1/a"):
        (video.folder / "gate.url").write_text(f"# The gate\n{address}\n")
        for source in ([address], ["--source-file", "gate.url"]):
            result = video("encrypt", *source, "-o", "gate.mp4", status=1)
            assert result.stderr.startswith("chaoscrypt-video: rtsp://127.0.0.1:1: ")
            assert "hunter2" not in result.stdout + result.stderr
    assert video.files() == ["gate.url"]

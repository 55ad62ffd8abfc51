"""What a veiled video shows, and what it gives back."""

import json
import resource

import clips
import keys
import numpy as np
import pytest

VEIL = ["--veil", "--region", "10,10,30,30"]


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.pattern(
        shared_video.folder / "in.mp4", "-metadata", "location=+48.8577+002.2950/", seconds=5
    )


@pytest.fixture(scope="module")
def public(shared_video, source):
    shared_video("encrypt", source, "-o", "public.mp4", *VEIL)
    return shared_video.folder / "public.mp4"


def test_only_the_picture_is_public(public, source):
    assert [(s["codec_name"], s["pix_fmt"]) for s in clips.streams(public)] == [("h264", "yuv420p")]
    assert clips.times(public) == clips.times(source)
    keyed = [i for i, (_, flags) in enumerate(clips.packets(public, "flags")[0]) if "K" in flags]
    assert keyed == [0, 10, 20, 30, 40]
    data = public.read_bytes()
    assert "location" in clips.probe(source, "-show_format")["format"]["tags"]
    assert "location" not in clips.probe(public, "-show_format")["format"]["tags"]
    assert source.read_bytes()[2000:2016] not in data
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize(
    ("name", "options", "tail"),
    [
        ("first.mp4", ["-movflags", "faststart"], b"a maker's own data"),
        ("fragments.mp4", ["-movflags", "frag_keyframe+empty_moov"], b""),
        ("camera.mov", ["-c:v", "mjpeg", "-c:a", "pcm_s16be", "-timecode", "01:02:03:04"], b""),
        ("long-gop.mp4", ["-g", 1000, "-c:a", "libmp3lame"], b""),
    ],
)
def test_a_file_comes_back_byte_for_byte(video, name, options, tail):
    path = clips.pattern(video.folder / name, *options)
    path.write_bytes(path.read_bytes() + tail)
    video("encrypt", name, "-o", "public.mp4", *VEIL)
    assert "byte for byte" in video("decrypt", "public.mp4", "-o", "back-" + name).stdout
    assert (video.folder / f"back-{name}").read_bytes() == path.read_bytes()
    assert (video.folder / f"back-{name}").stat().st_mode & 0o077 == 0
    assert video.start("decrypt", "public.mp4", "-o", "-").communicate()[0] == path.read_bytes()


def test_every_track_of_another_container_comes_back(video):
    (video.folder / "words.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHello\n")
    (video.folder / "notes").write_text(
        ";FFMETADATA1\ntitle=Gate\n[CHAPTER]\nTIMEBASE=1/1\nSTART=1\nEND=2\ntitle=In here\n"
    )
    plain = clips.pattern(video.folder / "plain.mkv", "-c:a", "flac")
    inputs = [word for path in (plain, "words.srt", "notes") for word in ("-i", video.folder / path)]
    attach = ["-attach", video.folder / "notes", "-metadata:s:t", "mimetype=text/plain"]
    maps = ["-map", "0", "-map", "0:v", "-map", "1", "-map_metadata", 2, "-metadata:s:a", "language=deu"]
    source, back = video.folder / "in.mkv", video.folder / "back.mkv"
    clips.ffmpeg(*inputs, *maps, *attach, "-c", "copy", source)
    video("encrypt", source, "-o", "public.mp4", *VEIL)
    assert video("decrypt", "public.mp4", "-o", back).stderr == ""

    def facts(path):
        shown = clips.probe(path, "-show_streams", "-show_chapters", "-show_format", "-show_data_hash", "md5")
        tracks = [
            (s.get("codec_name"), s.get("extradata_hash"), s["tags"].get("language"))
            for s in shown["streams"]
        ]
        chapters = [(c["start_time"], c["end_time"], c["tags"]) for c in shown["chapters"]]
        return tracks, chapters, shown["format"]["tags"]["title"], clips.packets(path, "pts_time", "flags")

    assert [len(part) for part in facts(source)] == [5, 1, 4, 4]
    assert facts(back) == facts(source)
    assert "cannot hold" in video("decrypt", "public.mp4", "-o", "back.ts", status=1).stderr


def test_sound_that_starts_before_0_moves_no_frame(video):
    source = clips.pattern(video.folder / "in.webm", "-c:v", "libvpx", "-c:a", "libopus", seconds=1)
    video("encrypt", source, "-o", "public.mp4", *VEIL, "--keep-audio")
    video("decrypt", "public.mp4", "-o", "back.webm")
    assert clips.times(video.folder / "public.mp4") == clips.times(source)
    assert clips.packets(video.folder / "back.webm") == clips.packets(source)


def test_a_transport_stream_comes_back(video):
    source = clips.pattern(video.folder / "in.ts", "-output_ts_offset", 5000)
    video("encrypt", source, "-o", "public.mp4", *VEIL, "--keep-audio")
    assert clips.times(video.folder / "public.mp4")[0] < 0.2
    video("decrypt", "public.mp4", "-o", "back.ts")
    assert clips.packets(video.folder / "back.ts") == clips.packets(source)


def test_a_clock_that_starts_again_goes_on(video):
    source = clips.pattern(video.folder / "in.ts", seconds=2, sound=False)
    source.write_bytes(2 * source.read_bytes())
    video("encrypt", source, "-o", "public.mp4", *VEIL)
    video("decrypt", "public.mp4", "-o", "back.ts")
    for name in ("public.mp4", "back.ts"):
        assert np.diff(clips.times(video.folder / name)) == pytest.approx([0.1] * 39)
    assert clips.packets(video.folder / "back.ts") == clips.packets(source)


@pytest.mark.parametrize("codec", ["aac", "pcm_mulaw"])
def test_sound_is_public_when_asked(video, codec):
    source = clips.pattern(video.folder / "in.mov", "-c:a", codec)
    video("encrypt", source, "-o", "public.mp4", *VEIL, "--keep-audio")
    assert [s["codec_name"] for s in clips.streams(video.folder / "public.mp4")] == ["h264", "aac"]
    heard, played = (
        np.frombuffer(clips.ffmpeg("-i", path, "-ar", 16000, "-f", "f32le", "-"), np.float32)[1000:47000]
        for path in (video.folder / "public.mp4", source)
    )
    assert np.corrcoef(heard, played)[0, 1] > 0.99


@pytest.mark.parametrize("style", ["smooth", "solid", "noise"])
def test_what_shows_does_not_depend_on_what_is_hidden(video, style):
    shown = []
    for value in (0, 255):
        frames = clips.noise(3, 97, 65)
        frames[:, 11:40, 13:44] = value
        source = clips.write(video.folder / "in.mkv", frames)
        video("encrypt", source, "-fo", "out.mp4", "--veil", "--veil-style", style, "--region", "13,11,31,29")
        shown.append(clips.read(video.folder / "out.mp4"))
    assert shown[0].shape == (3, 64, 96, 3)
    assert np.array_equal(*shown)


def test_captions_are_not_public(video):
    stream = clips.pattern(video.folder / "in.h264", seconds=0.3, sound=False).read_bytes()
    caption = b"\xb5\x00\x31GA94\x03\x41\xff\xfc\xc8\xe9\xff"
    sei = b"\0\0\1\x06\x04" + bytes([len(caption)]) + caption + b"\x80"
    (video.folder / "in.h264").write_bytes(stream.replace(b"\0\0\1\x65", sei + b"\0\0\1\x65", 1))
    assert "Closed Captions" in json.dumps(clips.probe(video.folder / "in.h264", "-show_frames"))
    video("encrypt", "in.h264", "-o", "public.mp4", *VEIL)
    assert b"GA94" not in (video.folder / "public.mp4").read_bytes()


def test_keys_and_context(video, source, public):
    (video.folder / "words").write_text("correct horse battery staple\n")
    words = ["--passphrase-file", "words"]
    video("encrypt", source, "-o", "p.mp4", *VEIL, "--context", "gate 2", "--passphrase-cost", 10, key=words)
    video("verify", "p.mp4", "--context", "gate 2", key=["-k", video.key, *words])
    assert "context" in video("verify", "p.mp4", key=words, status=4).stderr
    assert video("decrypt", public, "-o", "out.mp4", key=words, status=3).stdout == ""
    video("decrypt", source, "-o", "out.mp4", status=5)
    assert video.files() == ["p.mp4", "words"]


def test_a_sidecar_decrypts_alone_and_outlives_its_video(video, source, public):
    video("encrypt", source, "-o", "p.mp4", *VEIL, "--sidecar")
    shown = video.folder / "p.mp4"
    assert np.array_equal(clips.read(shown), clips.read(public))
    assert shown.stat().st_size < public.stat().st_size - source.stat().st_size
    video("verify", "p.mp4")
    within = video.start("rekey", "p.mp4", "-o", "-", "--new-key-file", video.key).communicate()[0]
    (video.folder / "within.mp4").write_bytes(within)
    video("rekey", "p.mp4.veil", "-o", "alone.veil", "--new-key-file", video.key)
    clips.ffmpeg("-i", shown, video.folder / "site.mp4")
    assert "sealed part is gone" in video("decrypt", "site.mp4", "-o", "x.mp4", status=4).stderr
    (video.folder / "site.mp4").replace(shown)
    assert "frames 0-49: what shows was changed" in video("verify", "p.mp4", status=4).stdout
    assert "name the sidecar" in video("decrypt", "p.mp4", "-o", "back.mp4", status=4).stderr
    for name in ("p.mp4.veil", "within.mp4", "alone.veil"):
        video("decrypt", name, "-fo", "back.mp4")
        assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


def test_a_video_and_its_sidecar_are_one_output(video, source):
    video("encrypt", source, "-o", "p.mp4", *VEIL, "--sidecar")
    rekey = ["--new-key-file", video.key]
    video("rekey", "p.mp4", "-o", "new.mp4", *rekey)
    assert video.files() == ["new.mp4", "new.mp4.veil", "p.mp4", "p.mp4.veil"]
    shown = (video.folder / "p.mp4").read_bytes()
    for output in ("p.mp4", "new.mp4"):
        video("rekey", "p.mp4.veil", "-fo", output, *rekey, status=2)
    assert (video.folder / "p.mp4").read_bytes() == shown
    video("verify", "new.mp4")

    other = clips.pattern(video.folder / "other.mp4", "-vf", "negate", seconds=5)
    (video.folder / "p.mp4").unlink()
    assert "p.mp4.veil: already exists" in video("encrypt", other, "-o", "p.mp4", status=1).stderr
    video("encrypt", other, "-fo", "p.mp4")
    assert "p.mp4.veil" not in video.files()

    video("encrypt", other, "-fo", "p.mp4", "--sidecar")
    (video.folder / "new.mp4.veil").replace(video.folder / "p.mp4.veil")
    video("decrypt", "p.mp4", "-o", "back.mp4", status=4)
    video("rekey", "p.mp4", "-o", "back.mp4", *rekey, status=4)
    assert "back.mp4" not in video.files()


def test_a_damaged_sidecar_loses_one_piece(video, source):
    video("encrypt", source, "-o", "p.mp4", *VEIL, "--sidecar")
    data = bytearray((video.folder / "p.mp4.veil").read_bytes())
    data[data.index(b"chaosvid", 8) + 49] ^= 1
    (video.folder / "hit.veil").write_bytes(data)
    assert (
        "missing: recorded piece 1"
        in video("decrypt", "hit.veil", "-o", "out.mp4", "--salvage", status=4).stdout
    )
    assert np.array_equal(
        clips.read(video.folder / "out.mp4"), np.delete(clips.read(source), slice(10, 20), 0)
    )


def test_a_range_opens_only_its_gops(video, source, public):
    data = bytearray(public.read_bytes())
    data[data.index(b"chaosvid") + 400] ^= 1
    (video.folder / "hit.mp4").write_bytes(data)
    video("verify", "hit.mp4", status=4)
    result = video("decrypt", "hit.mp4", "-o", "part.mp4", "--from", "1.5", "--to", "0:03")
    assert "an excerpt, from 1.000 s to 3.000 s" in result.stdout
    part = video.folder / "part.mp4"
    assert np.array_equal(clips.read(part), clips.read(source)[10:30])
    assert clips.times(part)[0] == 0
    sound = [data for data, time in clips.packets(source, "pts_time")[1] if 1 <= float(time) < 3]
    assert [data for (data,) in clips.packets(part)[1]] == sound
    assert "0.000 s to 5.000 s" in video("decrypt", public, "-o", "x.mp4", "--from", 5, status=2).stderr


@pytest.mark.parametrize(
    ("options", "start", "first"),
    [(["-g", 30], "5.5", 30), (["-x264-params", "open-gop=1:bframes=3:b-adapt=0"], "1.95", 10)],
    ids=["long", "open"],
)
def test_a_range_starts_where_its_first_frame_decodes(video, options, start, first):
    source = clips.pattern(video.folder / "in.mp4", *options, seconds=7, sound=False)
    video("encrypt", source, "-o", "public.mp4", *VEIL)
    video("decrypt", "public.mp4", "-o", "part.mp4", "--from", start)
    assert np.array_equal(clips.read(video.folder / "part.mp4")[first - 70 :], clips.read(source)[first:])


def test_rekey_changes_the_key_and_nothing_that_shows(video, source):
    video("encrypt", source, "-o", "old.mp4", *VEIL, "--keep-audio")
    recipient = keys.write_identity(video.folder / "new.key")
    assert (
        "still open with the old key"
        in video("rekey", "old.mp4", "-o", "new.mp4", "--new-recipient", recipient).stderr
    )
    old, new = video.folder / "old.mp4", video.folder / "new.mp4"
    assert np.array_equal(clips.read(new), clips.read(old))
    assert clips.times(new) == clips.times(old)
    assert clips.packets(new, "pts_time")[1] == clips.packets(old, "pts_time")[1]
    video("verify", new, status=3)
    video("decrypt", new, "-o", "back.mp4", key=["-k", "new.key"])
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


def test_rekey_hands_over_a_range(video, source, public):
    recipient = keys.write_identity(video.folder / "theirs.key")
    video("rekey", public, "-o", "part.mp4", "--from", 2.2, "--to", 3.1, "--new-recipient", recipient)
    assert np.array_equal(clips.read(video.folder / "part.mp4"), clips.read(public)[20:40])
    assert (
        "from 2.000 s to 4.000 s"
        in video("decrypt", "part.mp4", "-o", "back.mp4", key=["-k", "theirs.key"]).stdout
    )
    assert np.array_equal(clips.read(video.folder / "back.mp4"), clips.read(source)[20:40])
    video("rekey", public, "-o", "start.mp4", "--to", 1, "--new-key-file", video.key)
    video("decrypt", "start.mp4", "-fo", "back.mp4")
    assert "location" not in clips.probe(video.folder / "back.mp4", "-show_format")["format"]["tags"]


def test_inspect_needs_no_key(video, source, public):
    facts = json.loads(video("inspect", public, "--json", key=[]).stdout)
    assert source.stat().st_size < facts.pop("sealed_bytes") < public.stat().st_size
    assert facts == {
        **{"file": str(public), "form": "veiled", "version": 1, "sidecar": False, "width": 96, "height": 64},
        **{
            "public_sound": False,
            "keys": ["key"],
            "frames": 50,
            "pieces": 5,
            "start": 0,
            "end": 5,
            "whole": True,
        },
    }
    video("encrypt", source, "-o", "lossless.mkv", "--allow-loss")
    assert "form:         lossless\n" in video("inspect", "lossless.mkv", key=[]).stdout
    assert "need a veiled" in video("decrypt", "lossless.mkv", "-o", "x.mkv", "--from", 1, status=2).stderr
    video("inspect", source, key=[], status=5)


def test_a_full_disk_leaves_nothing(video, source):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    assert (
        "too large" in video("encrypt", source, "-o", "p.mp4", *VEIL, status=1, preexec_fn=limit_files).stderr
    )
    assert video.files() == []

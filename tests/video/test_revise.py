"""revise shows the chosen tracks for exactly the asked seconds, and nothing else."""

import io
import json
import subprocess

import clips
import keys
import numpy as np
import pytest
import veiled_video_decoder as second
from PIL import Image
from test_specification import FILES, GOLDEN, key_line, opened

SIZE = "320x96"
BLACK = ["--veil-style", "solid", "--exact-regions", "--crf", 12]
SIGN = (280, 60, 30, 24)


def place(track, frame):
    """Track 1 stands still. Tracks 2 and 3 walk through each other at frame 30."""
    return ({1: 10, 2: 60 + 3 * frame, 3: 240 - 3 * frame}[track], 20, 20, 20)


def write_tracks(path, frames=50):
    lines = (f"{n + 1},{t},{','.join(map(str, place(t, n)))},1" for n in range(frames) for t in (1, 2, 3))
    path.write_text("\n".join(lines) + "\n")
    return path


def shows(frame, original, box):
    """Whether the box is the original's, or black. It must be one of them."""
    x, y, width, height = box
    part = np.s_[y + 3 : y + height - 3, x + 3 : x + width - 3]
    same = np.abs(frame[part].astype(int) - original[part]).mean() < 10
    assert same != (frame[part].mean() < 6)
    return same


def visible(path, source, first, track):
    """The source's frames in which a result that starts with `first` shows a track."""
    originals = clips.read(source)
    frames = enumerate(clips.read(path), first)
    return [n for n, frame in frames if shows(frame, originals[n], place(track, n))]


def listed(video, *arguments, **options):
    return [json.loads(line) for line in video("revise", *arguments, "--json", **options).stdout.splitlines()]


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.pattern(shared_video.folder / "in.mp4", "-g", 20, "-crf", 12, seconds=5, size=SIZE)


@pytest.fixture(scope="module")
def public(shared_video, source):
    tracks = write_tracks(shared_video.folder / "tracks.txt")
    sign = ",".join(map(str, SIGN))
    shared_video("encrypt", source, "-o", "public.mp4", "--regions", tracks, "--region", sign, *BLACK)
    return shared_video.folder / "public.mp4"


def test_one_track_shows_for_exactly_the_asked_frames(video, source, public):
    range_ = ["--from", 0.7, "--to", "+1.6"]
    video("revise", public, *range_, "--keep-track", 1, "--no-original", "--crf", 12, "-o", "one.mp4")
    one = video.folder / "one.mp4"
    assert video.files() == ["one.mp4"]
    assert clips.times(one) == pytest.approx([n / 10 for n in range(16)])
    assert [visible(one, source, 7, track) for track in (1, 2, 3)] == [list(range(7, 23)), [], []]
    originals = clips.read(source)[7:23]
    assert not any(shows(*pair, SIGN) for pair in zip(clips.read(one), originals, strict=True))
    assert clips.difference(clips.read(one)[:, 50:, :270], originals[:, 50:, :270]).max() < 3
    assert [stream["codec_type"] for stream in clips.streams(one)] == ["video"]
    assert b"chaosvid" not in one.read_bytes()
    video("verify", one, status=5)


def test_a_track_is_cut_where_it_meets_another(video, source, public):
    tracks = {track["track"]: (track["start"], track["frames"]) for track in listed(video, public)}
    parts = {"": (0, 27), ".2": (2.7, 8), ".3": (3.5, 15)}
    assert tracks == {"1": (0, 50)} | {f"{t}{part}": times for t in (2, 3) for part, times in parts.items()}

    plain = ["revise", public, "--no-original", "--crf", 12, "-fo", "out.mp4"]
    assert "track 2 is also followed as 2.2 and 2.3" in video(*plain, "--keep-track", 2).stdout
    frames, originals = clips.read(video.folder / "out.mp4"), clips.read(source)
    assert all(shows(frames[n], originals[n], place(2, n)) for n in range(26))
    assert not any(shows(frames[n], originals[n], place(2, n)) for n in range(27, 50))

    # Where the two lie on each other, hiding wins.
    assert "frames 27-33: " in video(*plain, "--keep-track", 2.2, "--keep-track", 2.3).stdout
    frames = clips.read(video.folder / "out.mp4")
    assert not any(shows(frames[n], originals[n], place(3, n)) for n in range(50))
    assert all(shows(frames[n], originals[n], place(2, n)) for n in range(35, 50))


def test_a_track_is_cut_at_a_new_shot_and_where_it_was_lost(video):
    shots = np.full((12, 64, 96, 3), 60, np.uint8)
    shots[4:] = 160
    clips.write(video.folder / "in.mkv", shots, rate="10")
    lines = (f"{n + 1},5,10,10,20,20,1\n" for n in range(12) if n != 8)
    (video.folder / "tracks.txt").write_text("".join(lines))
    video("encrypt", "in.mkv", "-o", "public.mp4", "--regions", "tracks.txt")
    assert [(t["track"], t["frames"]) for t in listed(video, "public.mp4")] == [
        ("5", 4),
        ("5.2", 4),
        ("5.3", 3),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--keep-track", 9], "has no track 9"),
        (["--keep-track", 2, "--from", 4], "only other parts of track 2"),
        (["--keep-track", "1-0x00"], "takes a name"),
        (["--from", 1.01, "--to", 1.05], "has no frame"),
        (["--from", 1.5, "--to", 2], "--whole-gops"),
        (["--no-original", "--sidecar"], "goes only with"),
    ],
)
def test_what_is_refused_writes_nothing(video, public, arguments, words):
    assert words in video("revise", public, "-o", "out.mp4", *arguments, status=2).stderr
    assert video.files() == []


def test_a_veiled_range_seals_only_what_its_frames_need(video, source, public):
    result = video(
        "revise", public, "--from", 2.3, "--to", 3.5, "--keep-track", 1, "--crf", 12, "-o", "out.mp4"
    )
    assert "opens with the same keys. It holds 0.300 s more at the start" in result.stdout
    out = video.folder / "out.mp4"
    assert visible(out, source, 23, 1) == list(range(23, 35))
    pieces = opened(out, key_line(video.key))
    assert second.extent(pieces) == "excerpt"
    assert all(len(piece.tracks) == 1 and piece.file_size == 0 for piece in pieces)
    video("decrypt", out, "-o", "back.mp4")
    back = clips.read(video.folder / "back.mp4")
    assert np.array_equal(back[:15], clips.read(source)[20:35])
    assert len(back) < 15 + 4  # B-frames need a later one.

    # Another revision starts with everyone painted, and shows no frame that this one did not.
    video("revise", out, "--no-original", "--crf", 12, "-o", "again.mp4")
    assert visible(video.folder / "again.mp4", source, 20, 1) == []
    assert clips.read(video.folder / "again.mp4")[:3].max() < 10


def test_a_whole_revision_loses_nothing_and_takes_new_keys(video, source, public):
    recipient = keys.write_identity(video.folder / "new.key")
    more = ["--region", "100,70,20,20", "--exact-regions", "--new-recipient", recipient, "--sidecar"]
    video("revise", public, "--keep-track", 1, "--crf", 12, *more, "-o", "out.mp4")
    video("verify", "out.mp4", status=3)
    new = {"key": ["-k", "new.key"]}
    video("decrypt", "out.mp4", "-o", "back.mp4", **new)
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()
    video("revise", "out.mp4", "--no-original", "--crf", 12, "-o", "again.mp4", **new)
    assert clips.read(video.folder / "again.mp4")[:, 73:87, 103:117].max() < 20


@pytest.mark.parametrize("original", [[], ["--no-original"]], ids=["veiled", "plain"])
def test_sound_that_is_asked_for_stays_within_the_range(video, public, original):
    video("revise", public, "--from", 2.5, "--to", 4.2, "--keep-audio", *original, "-o", "out.mp4")
    starts = [float(time) for _, time in clips.packets(video.folder / "out.mp4", "pts_time")[1]]
    length = 1024 / 16000
    assert 0 <= starts[0] < length
    assert 1.7 - length < starts[-1] + length <= 1.7


def test_the_tracks_survive_a_rekeyed_range(video, source, public):
    video("rekey", public, "--from", 2, "--to", 4, "--new-key-file", video.key, "-o", "case.mp4")
    assert listed(video, "case.mp4") == listed(video, public, "--from", 2, "--to", 4)
    video("revise", "case.mp4", "--keep-track", 1, "--no-original", "--crf", 12, "-o", "one.mp4")
    assert visible(video.folder / "one.mp4", source, 20, 1) == list(range(20, 40))


def test_the_sheet_holds_no_clear_face(video):
    frames = np.full((10, 96, 128, 3), 128, np.uint8)
    frames[:, 30:50, 40:60] = (0, 0, 255)
    clips.write(video.folder / "in.mkv", frames, rate="10")
    (video.folder / "tracks.txt").write_text("".join(f"{n + 1},1,40,30,20,20,1\n" for n in range(10)))
    video("encrypt", "in.mkv", "-o", "public.mp4", "--regions", "tracks.txt")

    def blue(file):
        pixels = np.asarray(Image.open(file).convert("RGB")).astype(int)
        return np.count_nonzero(pixels[..., 2] - pixels[..., 0] > 60)

    assert "track 1: " in video("revise", "public.mp4", "--sheet", "sheet.png").stdout
    assert blue(video.folder / "sheet.png") == 0
    clear = ["revise", "public.mp4", "--show-faces", "--sheet"]
    assert blue(io.BytesIO(video.start(*clear, "-").communicate()[0])) > 1000
    video(*clear, "clear.png", status=2)
    with (video.folder / "redirected").open("wb") as file:
        assert video.start(*clear, "-", stdout=file, stderr=subprocess.DEVNULL).wait() == 2


def test_a_file_of_release_1_1_has_no_tracks(video):
    old = ["revise", FILES / "live.mp4", "-o", "out.mp4"]
    key = ["-k", GOLDEN / "1/key.txt"]
    assert "--faces" in video(*old, key=key, status=2).stderr
    assert "Only what you name now" in video(*old, "--region", "0,0,16,16", *BLACK, key=key).stderr
    assert clips.read(video.folder / "out.mp4")[:, :14, :14].max() < 20
    video("decrypt", "out.mp4", "-o", "back.mkv", "--whole", key=key)
    assert clips.packets(video.folder / "back.mkv") == clips.packets(FILES / "original.mp4")


def test_whole_covered_frames_stay_covered(video, source):
    video("encrypt", source, "-o", "public.mp4", *BLACK)
    video("revise", "public.mp4", "--to", 1, "--no-original", "-o", "out.mp4")
    assert clips.read(video.folder / "out.mp4").max() < 10


@pytest.mark.parametrize("name", ["mirrored.mp4", "reschange.h264", "vfr.mkv", "trimmed.mp4", "dual.mp4"])
def test_a_range_is_painted_where_the_whole_was(video, name):
    source = GOLDEN.parent / "video/inputs" / name
    video("encrypt", source, "-o", "public.mp4", "--region", "8,8,24,24", *BLACK)
    times = clips.times(video.folder / "public.mp4")
    first = len(times) * 3 // 4
    start = json.loads(video("inspect", "public.mp4", "--json", key=[]).stdout)["start"]
    at = f"{start + times[first] - times[0] - 0.002:.3f}"
    video("revise", "public.mp4", "--from", at, "--no-original", "--crf", 12, "-o", "out.mp4")
    shown = clips.read(video.folder / "public.mp4")[first:]
    assert clips.difference(clips.read(video.folder / "out.mp4"), shown).max() < 6


def test_frames_that_lose_their_turn_in_a_range_are_covered_whole(video):
    """Only the first frames say that the video is upside down."""
    plain = clips.pattern(video.folder / "plain.h264", seconds=1, sound=False)
    turned = clips.ffmpeg(
        "-i",
        plain,
        "-c",
        "copy",
        "-bsf:v",
        "h264_metadata=display_orientation=insert:rotate=180",
        "-f",
        "h264",
        "-",
    )
    (video.folder / "in.h264").write_bytes(turned + plain.read_bytes())
    video("encrypt", "in.h264", "-o", "public.mp4", "--region", "8,8,24,24", *BLACK)
    result = video("revise", "public.mp4", "--from", 1, "--no-original", "-o", "out.mp4")
    assert "frames 0-9: their sealed tracks do not fit them here" in result.stdout
    assert clips.read(video.folder / "out.mp4").max() < 10

"""Veiled videos that other tools have copied, cut, joined or damaged."""

import clips
import numpy as np
import pytest

VEIL = ["--veil", "--region", "10,10,30,30", "--keep-audio"]


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.pattern(shared_video.folder / "in.mp4", seconds=5)


@pytest.fixture(scope="module")
def public(shared_video, source):
    shared_video("encrypt", source, "-o", "public.mp4", *VEIL)
    return shared_video.folder / "public.mp4"


@pytest.fixture(scope="module")
def pieces(shared_video, source):
    """Two recordings of the source under one key, then the source itself, each as files of one piece."""
    for name in "ab":
        shared_video("encrypt", source, "-o", f"{name}.mp4", *VEIL, "--segment", 1)
    return [*sorted(shared_video.folder.glob("[ab]-*.mp4")), source]


def joined(video, paths):
    (video.folder / "list").write_text("".join(f"file '{path}'\n" for path in paths))
    clips.ffmpeg(
        "-f", "concat", "-safe", 0, "-i", video.folder / "list", "-c", "copy", video.folder / "joined.mkv"
    )
    return "joined.mkv"


@pytest.mark.parametrize(
    "copies", [["a.mkv"], ["a.ts"], ["a.mov"], ["a.h264"], ["a.flv", "b.ts", "c.mkv", "d.mp4"]]
)
def test_it_outlives_a_copy_into_another_container(video, source, public, copies):
    for name in copies:
        clips.ffmpeg("-i", public, "-c", "copy", video.folder / name)
        public = video.folder / name
    assert "50 frames, complete, in order and as they were sealed." in video("verify", public).stdout
    video("rekey", public, "-o", "new.mp4", "--new-key-file", video.key)
    for path in (public, "new.mp4"):
        video("decrypt", path, "-fo", "back.mp4")
        assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


@pytest.mark.parametrize(
    ("cut", "first", "end", "lacks"),
    [
        (["-ss", 1, "-to", 3], 1, 3, "its start and its end"),
        (["-ss", 2], 2, 5, "its start"),
        (["-t", 2.5], 0, 2, "its end"),
    ],
)
def test_a_cut_is_an_excerpt_and_says_which(video, source, public, cut, first, end, lacks):
    clips.ffmpeg(*cut, "-i", public, "-c", "copy", video.folder / "cut.mp4")
    said = f"an excerpt, from {first}.000 s to {end}.000 s of the recording, without {lacks}:"
    for command in (["verify"], ["decrypt", "-o", "part.mp4"]):
        refusal = video(*command, "cut.mp4", status=4)
        assert "missing: " in refusal.stdout
        assert "--excerpt" in refusal.stderr
        assert video.files() == ["cut.mp4"]
        assert said in video(*command, "cut.mp4", "--excerpt").stdout
    assert np.array_equal(clips.read(video.folder / "part.mp4"), clips.read(source)[10 * first : 10 * end])


def test_segments_play_alone_and_join_into_the_source(video, source, public, pieces):
    assert [path.name for path in pieces[:5]] == [f"a-00000{number}.mp4" for number in range(1, 6)]
    assert np.array_equal(clips.read(pieces[2]), clips.read(public)[20:30])
    assert clips.times(pieces[2])[0] == 0
    assert "from 2.000 s to 3.000 s" in video("verify", pieces[2]).stdout
    video("verify", pieces[2], "--whole", status=4)
    for inputs in (pieces[:5], [joined(video, pieces[:5])]):
        video("decrypt", *inputs, "-fo", "back.mp4")
        assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()
    video("decrypt", public, "-o", "clear.mp4", "--segment", 2)
    parts = [clips.read(path) for path in sorted(video.folder.glob("clear-*.mp4"))]
    assert [len(part) for part in parts] == [20, 20, 10]
    assert np.array_equal(np.concatenate(parts), clips.read(source))
    (video.folder / "clear-000001.mp4").unlink()
    kept = (video.folder / "clear-000002.mp4").read_bytes()
    again = video("encrypt", source, "-o", "clear.mp4", *VEIL, "--segment", 1, "--force", status=1)
    assert "a segment is never replaced" in again.stderr
    assert (video.folder / "clear-000002.mp4").read_bytes() == kept


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([0, 2, 1, 3, 4], ["piece 2: out of order, recorded as piece 1"]),
        ([0, 1, 2, 1, 2, 3, 4], ["pieces 3-4: repeated, recorded as pieces 1-2"]),
        ([0, 3, 4], ["missing: recorded pieces 1-2"]),
        ([0, 1, 7, 3, 4], ["piece 2: from another video", "missing: recorded piece 2"]),
        ([0, 1, 2, 3, 4, 10], ["frames 50-99: not encrypted"]),
        ([10, 0, 1, 2, 3, 4], ["frames 0-49: not encrypted"]),
    ],
)
def test_the_sequence(video, pieces, order, expected):
    name = joined(video, [pieces[number] for number in order])
    assert video("decrypt", name, "-o", "out.mp4", status=4).stdout.splitlines() == expected
    video("rekey", name, "-o", "out.mp4", "--new-key-file", video.key, status=4)
    assert video.files() == [name, "list"]


def test_salvage_writes_the_pieces_in_the_order_of_the_file(video, source, pieces):
    video("decrypt", *[pieces[number] for number in (0, 3, 1)], "-o", "out.mp4", "--salvage", status=4)
    assert np.array_equal(clips.read(video.folder / "out.mp4"), clips.read(source)[np.r_[0:10, 30:40, 10:20]])


def hit(video, public, place):
    data = bytearray(public.read_bytes())
    data[place(data)] ^= 0x10
    (video.folder / "hit.mp4").write_bytes(data)
    return "hit.mp4"


@pytest.mark.parametrize(
    "offset", [-5, -2, 20, 200, 500], ids=["uuid", "number", "label", "header", "cipher"]
)
def test_a_damaged_piece_costs_only_itself(video, source, public, offset):
    name = hit(video, public, lambda data: data.rindex(b"chaosvid") + offset)
    assert "frames 4" in video("decrypt", name, "-o", "out.mp4", status=4).stdout
    assert video.files() == [name]
    video("decrypt", name, "-o", "out.mp4", "--salvage", status=4)
    assert np.array_equal(clips.read(video.folder / "out.mp4"), clips.read(source)[:40])


def test_a_change_to_what_shows_is_told_and_spoils_nothing(video, source, public):
    _, position, size = clips.packets(public, "pos", "size")[0][10]
    name = hit(video, public, lambda _: int(position) + int(size) - 20)
    assert video("verify", name, status=4).stdout == "frames 10-19: what shows was changed\n"
    assert "what shows was changed" in video("decrypt", name, "-o", "back.mp4").stdout
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


def test_a_file_that_is_cut_short_is_no_excerpt(video, public):
    start_of_piece = int(clips.packets(public, "pos")[0][30][1])
    for size in (start_of_piece, start_of_piece + 3000):
        (video.folder / "short.mp4").write_bytes(public.read_bytes()[:size])
        assert "missing: the end" in video("decrypt", "short.mp4", "-o", "out.mp4", status=4).stdout


def test_a_segment_that_is_cut_short_is_damaged(video, source):
    video("encrypt", source, "-o", "s.ts", *VEIL, "--segment", 3)
    segment = video.folder / "s-000001.ts"
    video("verify", segment)
    segment.write_bytes(segment.read_bytes()[: int(clips.packets(segment, "pos")[0][20][1])])
    assert "missing: the end" in video("verify", segment, status=4).stdout


@pytest.mark.parametrize(
    ("box", "offset"), [(b"stts", 14), (b"stts", 15), (b"stsz", 40), (b"stco", 14), (b"moov", 0)]
)
def test_salvage_finds_the_pieces_that_a_damaged_index_hides(video, source, public, box, offset):
    name = hit(video, public, lambda data: data.index(box) + offset)
    verifier = video.start("verify", name)
    verifier.communicate()
    if verifier.returncode == 0:
        video("decrypt", name, "-o", "back.mp4")
    else:
        assert verifier.returncode == 4
        video("decrypt", name, "-o", "back.mp4", "--salvage", status=4)
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_second_video_track_is_a_change_of_what_shows(video, source, public, order):
    maps = [word for number in order for word in ("-map", f"{number}:v")]
    clips.ffmpeg("-i", public, "-i", source, *maps, "-c", "copy", video.folder / "two.mp4")
    assert video("verify", "two.mp4", status=4).stdout == "frames 0-49: what shows was changed\n"
    video("decrypt", "two.mp4", "-o", "back.mp4")
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()

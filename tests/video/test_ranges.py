"""A range that is handed over holds nothing outside its times, and says what it holds."""

import re
from pathlib import Path

import clips
import numpy as np
import pytest
import veiled_video_decoder as second

ASTRONAUT = Path(__file__).parents[2] / "test_data" / "astronaut.png"


def hand_over(video, *options, **settings):
    return video("rekey", "public.mp4", "-fo", "case.mp4", "--new-key-file", video.key, *options, **settings)


def sealed_pieces(video):
    return second.open_pieces(second.sidecar_of(clips.h264(video.folder / "case.mp4")), video.key.read_text())


def test_sound_that_outlasts_the_pictures_stays_behind(video):
    sound = ["-f", "lavfi", "-i", "sine=duration=20:sample_rate=16000"]
    pictures = clips.pattern(video.folder / "pictures.mp4", seconds=4, sound=False)
    clips.ffmpeg("-i", pictures, *sound, "-c:v", "copy", video.folder / "in.mp4")
    video("encrypt", "in.mp4", "-o", "public.mp4", "--keep-audio")
    for start, times in ((3, ["--from", 3, "--to", 3.5]), (0, ["--to", 4])):
        said = f"an excerpt, from {start}.000 s to 4.000 s"
        assert said in hand_over(video, *times).stdout
        sealed = [p for piece in sealed_pieces(video) for p in piece.packets if p.track == 1]
        assert 16000 * start <= sealed[0].pts < 16000 * start + 1024
        assert 64000 - 1024 < sealed[-1].pts + sealed[-1].duration <= 64000
        assert 0 <= 4 - start - 0.064 * len(clips.packets(video.folder / "case.mp4")[1]) < 0.2
        assert said in video("verify", "case.mp4").stdout
        video("verify", "case.mp4", "--whole", status=4)


@pytest.mark.parametrize("name", ["in.mp4", "in.mkv"])
def test_a_cover_picture_and_tags_stay_behind(video, name):
    plain = clips.pattern(video.folder / "plain.mp4")
    cover = (
        ["-i", ASTRONAUT, "-map", 0, "-map", 1, "-disposition:v:1", "attached_pic"]
        if name == "in.mp4"
        else ["-attach", ASTRONAUT, "-metadata:s:t", "mimetype=image/png"]
    )
    tags = ["-metadata", "title=Secret", "-metadata:s", "handler_name=Secret"]
    clips.ffmpeg("-i", plain, *cover, *tags, "-c", "copy", video.folder / name)
    video("encrypt", name, "-o", "public.mp4", "--sidecar")
    hand_over(video, "--to", 1)
    sidecar = (video.folder / "case.mp4.veil").read_bytes()
    pieces = second.open_pieces(sidecar, video.key.read_text())
    assert {packet.track for piece in pieces for packet in piece.packets} == {0, 1}
    assert "Secret" not in repr(pieces)
    video("decrypt", "case.mp4", "-o", "back-" + name)
    assert [s["codec_name"] for s in clips.streams(video.folder / f"back-{name}")] == ["h264", "aac"]


def test_more_than_a_second_of_excess_must_be_asked_for(video):
    clips.pattern(video.folder / "in.mp4", "-g", 100, seconds=6)
    video("encrypt", "in.mp4", "-o", "public.mp4")
    refusal = hand_over(video, "--from", 2, "--to", 3, status=2).stderr
    assert "would start at 0.000 s" in refusal
    assert "--whole-gops" in refusal
    assert video.files() == ["in.mp4", "public.mp4"]
    hand_over(video, "--from", 2, "--to", 3, "--whole-gops")
    assert [piece.index for piece in sealed_pieces(video)] == [0, 1, 2]


@pytest.mark.parametrize("gop", ["keyint=25", "keyint=10:open-gop=1"])
def test_the_count_is_of_the_frames_that_decode(video, gop):
    coding = ["-x264-params", f"{gop}:bframes=3:b-adapt=0"]
    source = clips.pattern(video.folder / "in.mp4", *coding, seconds=6, sound=False)
    frames = [frame.tobytes() for frame in clips.read(source)]
    video("encrypt", source, "-o", "public.mp4")
    for start, end in ((0, 1), (1.2, 2), (2.6, 4.4), (5, 6)):
        said = video("decrypt", "public.mp4", "-fo", "part.mp4", "--from", start, "--to", end).stdout
        part = [frames.index(frame.tobytes()) for frame in clips.read(video.folder / "part.mp4")]
        assert int(re.search(r"(\d+) frames", said)[1]) == len(part)
        assert set(range(round(10 * start), round(10 * end))) <= set(part)


def test_a_range_from_the_first_piece_on_is_the_source(video):
    source = clips.pattern(video.folder / "in.mp4")
    video("encrypt", source, "-o", "public.mp4")
    video("decrypt", "public.mp4", "-o", "back.mp4", "--from", 0.1)
    assert (video.folder / "back.mp4").read_bytes() == source.read_bytes()


def test_segments_that_were_joined_and_rekeyed_are_one_recording(video):
    source = clips.pattern(video.folder / "in.mp4", sound=False)
    video("encrypt", source, "-o", "s.ts", "--segment", 1)
    segments = sorted(video.folder.glob("s-*.ts"))
    (video.folder / "joined.ts").write_bytes(b"".join(path.read_bytes() for path in segments))
    video("rekey", "joined.ts", "-o", "new.mp4", "--sidecar", "--new-key-file", video.key)
    sidecar = (video.folder / "new.mp4.veil").read_bytes()
    (video.folder / "cut.veil").write_bytes(sidecar[: sidecar.rindex(b"chaosvid")])
    assert "--excerpt" in video("verify", "cut.veil", status=4).stderr
    video("decrypt", "cut.veil", "-o", "part.mp4", "--excerpt")
    assert np.array_equal(clips.read(video.folder / "part.mp4"), clips.read(source)[:20])

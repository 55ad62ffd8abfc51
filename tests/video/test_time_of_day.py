"""Several recordings, folders and times of day; who signed a clip; and a panorama's tags."""

import hashlib
import json
import shutil
import subprocess

import clips
import keys
import numpy as np
import pytest
from test_revise import BLACK, SIZE, listed, visible, write_tracks
from test_specification import FILES, GOLDEN

DAY = "2026-12-31T06:46:"


@pytest.fixture(scope="module")
def source(shared_video):
    return clips.pattern(shared_video.folder / "in.mp4", "-crf", 12, size=SIZE)


@pytest.fixture(scope="module")
def gate(shared_video, source):
    """Two recordings of three segments each: from :40 to :43, and from :50 to :53."""
    folder = shared_video.folder / "gate"
    folder.mkdir()
    cover = ["--regions", write_tracks(shared_video.folder / "tracks.txt", 30), *BLACK, "--keep-audio"]
    for name, second in (("a", 40), ("b", 50)):
        start = ["--start-time", f"{DAY}{second}Z", "--segment", 1]
        shared_video("encrypt", source, "-o", folder / f"{name}.mp4", *cover, *start)
    return folder


def test_several_recordings_are_no_damage(video, gate):
    other = keys.write_raw(video.folder / "other.key")
    both = ["-k", other, "-k", video.key]
    lines = video("verify", gate, "--whole", key=both).stdout.splitlines()
    assert lines[0] == "2 recordings:"
    assert f"Recorded from {DAY}50.000Z to {DAY}53.000Z. Opens with {video.key} (" in lines[2]
    assert "does not show who made it" in lines[3]
    report = json.loads(video("verify", *sorted(gate.iterdir()), "--json", key=both).stdout)
    assert not report["authentic"]
    assert [(len(r["files"]), r["frames"], r["keys"][0]["file"]) for r in report["recordings"]] == [
        (3, 30, str(video.key))
    ] * 2
    facts = video("inspect", gate, "--json", key=[]).stdout.splitlines()
    assert [json.loads(line)["recording"] for line in facts] == [1, 1, 1, 2, 2, 2]


def test_a_file_that_does_not_open_spoils_no_other(video, source, gate):
    report = json.loads(video("verify", source, gate / "a-000002.mp4", "--json", status=5).stdout)
    assert [recording["status"] for recording in report["recordings"]] == [5, 0]


def test_another_recording_does_not_stand_in_for_a_segment(video, gate):
    files = [gate / f"{name}.mp4" for name in ("a-000001", "b-000002", "a-000003")]
    assert "missing: recorded piece 1" in video("verify", *files, status=4).stdout
    for span in (
        ["--from", f"{DAY}41.2Z", "--to", "+0.5"],
        ["--from", f"{DAY}41.5Z"],
        ["--to", f"{DAY}41.5Z"],
    ):
        video("decrypt", *files, *span, "-o", "out.mp4", status=4)
    assert video.files() == []


@pytest.mark.parametrize("time", [f"{DAY}51Z", "2026-12-31T12:16:51+05:30", "20261230T224651.000-08"])
def test_a_time_of_day_in_any_zone(video, source, gate, time):
    video("decrypt", gate, "--from", time, "--to", "+1", "-o", "out.mp4")
    assert np.array_equal(clips.read(video.folder / "out.mp4"), clips.read(source)[10:20])


@pytest.mark.parametrize(
    ("span", "words"),
    [
        (["--from", f"{DAY}51"], "with its zone"),
        (["--from", "2026-02-30T06:46:51Z"], "with its zone"),
        (["--from", f"{DAY}51Z", "--to", 10], "with its zone"),
        (["--from", f"{DAY}51Z", "--to", f"{DAY}50Z"], "must come after"),
        (["--from", f"{DAY}44Z", "--to", "+5"], "holds no footage"),
        (["--from", 1, "--to", 2], "these are 2 recordings"),
    ],
)
def test_a_time_that_names_no_footage_is_refused(video, gate, span, words):
    assert words in video("decrypt", gate, *span, "-o", "out.mp4", status=2).stderr
    assert video.files() == []


def test_a_file_without_a_clock_says_so(video):
    old = ["verify", FILES / "live.mp4", "--from", f"{DAY}51Z"]
    assert "holds no time of day" in video(*old, key=["-k", GOLDEN / "1/key.txt"], status=2).stderr


def test_a_span_across_an_outage_is_joined(video, source, gate):
    span = ["--from", f"{DAY}41Z", "--to", f"{DAY}52Z"]
    outage = f"no footage from {DAY}43.000Z to {DAY}50.000Z"
    expected = clips.read(source)[np.r_[10:30, 0:20]]
    assert outage in video("decrypt", gate, *span, "-o", "clip.mp4").stdout
    assert outage in video("rekey", gate, *span, "--new-key-file", video.key, "-o", "case.mp4").stdout
    assert "with 1 break" in video("decrypt", "case.mp4", "-o", "back.mp4").stdout
    for name in ("clip.mp4", "case.mp4", "back.mp4"):
        assert clips.times(video.folder / name) == pytest.approx([n / 10 for n in range(40)], abs=0.001)
        assert len(clips.sound(video.folder / name)) == pytest.approx(4 * 16000, abs=3000)
    for name in ("clip.mp4", "back.mp4"):
        assert np.array_equal(clips.read(video.folder / name), expected)

    # The joined clip keeps its times of day.
    video(
        "revise", "case.mp4", "--from", f"{DAY}45Z", "--to", f"{DAY}50.5Z", "--no-original", "-o", "late.mp4"
    )
    assert len(clips.times(video.folder / "late.mp4")) == 5


def test_a_segment_that_the_index_lists_must_be_there(video):
    archive = shutil.copytree(GOLDEN / "archive-1/archive", video.folder / "archive")
    key = ["-k", GOLDEN / "1/key.txt"]
    (archive / "20261231T113729.673Z.mp4").unlink()
    assert "it is gone" in video("decrypt", archive, "-o", "out.mp4", key=key, status=4).stderr
    assert video.files() == ["archive"]
    video("decrypt", archive, "-o", "out.mp4", "--salvage", key=key, status=4)
    video("decrypt", archive, "-o", "later.mp4", "--from", "2026-12-31T11:37:32Z", "--to", "+1", key=key)
    assert video.files() == ["archive", "later.mp4", "out.mp4"]


def test_tracks_of_two_recordings_have_two_names(video, source, gate):
    span = [gate, "--from", f"{DAY}42.5Z", "--to", f"{DAY}50.8Z"]
    first, second = (track for track in listed(video, *span) if track["track"].startswith("1-"))
    assert (first["from"], second["from"]) == (f"{DAY}42.500Z", f"{DAY}50.000Z")
    write = ["revise", *span, "--crf", 12, "-o", "out.mp4", "--keep-track"]
    assert "several recordings" in video(*write, 1, status=2).stderr
    video(*write, second["track"])
    video("verify", "out.mp4")
    frames = clips.read(video.folder / "out.mp4")
    assert frames[:5, 23:37, 13:27].max() < 20
    assert visible(clips.write(video.folder / "rest.mkv", frames[5:]), source, 0, 1) == list(range(8))


def test_recordings_of_two_sizes_are_not_joined(video, gate):
    video("encrypt", clips.pattern(video.folder / "small.mp4", seconds=1), "-o", "other.mp4")
    files = [gate / "a-000003.mp4", "other.mp4"]
    video("verify", *files)
    assert "Take each by itself" in video("decrypt", *files, "-o", "out.mp4", status=2).stderr


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="ssh-keygen is missing")
def test_a_derived_clip_is_signed_and_names_its_sources(video, source):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", video.folder / "desk"], check=True)
    sign = ["--sign", "desk"]
    video("encrypt", source, "-o", "public.mp4", "--region", "1,1,9,9", *sign)
    video("rekey", "public.mp4", "--to", 1, "--new-key-file", video.key, "-o", "case.mp4", *sign)
    video("revise", "public.mp4", "--to", 1, "--no-original", "-o", "plain.mp4", *sign)
    digest = hashlib.sha256((video.folder / "public.mp4").read_bytes()).hexdigest()
    for name in ("case.mp4", "plain.mp4"):
        assert digest in video("verify", name, "--signer", "desk.pub", key=[]).stdout
    assert json.loads(video("verify", "case.mp4", "--signer", "desk.pub", "--json").stdout)["authentic"]

    # Whoever can seal a video cannot sign it.
    video("encrypt", source, "-o", "forged.mp4", "--region", "1,1,9,9")
    (video.folder / "forged.mp4").rename(video.folder / "public.mp4")
    video("verify", "public.mp4")
    video("verify", "public.mp4", "--signer", "desk.pub", status=4)


def test_a_cameras_sound_goes_into_mp4_without_loss(video):
    source = clips.pattern(video.folder / "in.mkv", "-c:a", "pcm_alaw")
    video("encrypt", source, "-o", "public.mp4")
    assert "ALAC" in video("decrypt", "public.mp4", "-o", "out.mp4").stderr
    assert np.array_equal(clips.sound(video.folder / "out.mp4"), clips.sound(source))


@pytest.mark.parametrize("name", ["out.mp4", "out.mkv"])
def test_a_panoramas_tags_show_only_when_asked(video, name):
    def kinds(path):
        return {entry.get("projection", entry.get("type")) for entry in clips.side_data(video.folder / path)}

    video("decrypt", FILES / "fields.mp4", "-o", "in.mkv", "--allow-loss", key=["-k", GOLDEN / "1/key.txt"])
    encrypt = ["encrypt", "in.mkv", "--veil", "--region", "1,1,9,9", "-fo"]
    video(*encrypt, name)
    assert kinds(name) == set()
    video(*encrypt, name, "--keep-public", "panorama")
    video("rekey", name, "--new-key-file", video.key, "-o", "rekeyed.mp4")
    video("revise", name, "--no-original", "-o", "revised.mp4")
    for path in (name, "rekeyed.mp4", "revised.mp4"):
        assert kinds(path) == {"equirectangular", "side by side"}
    video(*encrypt, "out.ts", "--keep-public", "panorama", status=2)

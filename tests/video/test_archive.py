"""Archives and signatures: the golden archive and what is done to it, and recordings of a pipe."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import archives
import clips
import numpy as np
import pytest
from video_program import VIDEO

GOLDEN = Path(__file__).parents[1] / "golden"
KEY = ["--key-file", GOLDEN / "1/key.txt"]
SIGNER = ["--signer", "gate.pub"]

pytestmark = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="ssh-keygen is missing")


@pytest.fixture
def archive(video):
    """A copy of the golden one, beside its keys."""
    shutil.copytree(GOLDEN / "archive-1", video.folder, dirs_exist_ok=True)
    (video.folder / "gate.txt").rename(video.folder / "gate").chmod(0o600)
    return video.folder / "archive"


@pytest.fixture(scope="module")
def stream(shared_video):
    return clips.pattern(shared_video.folder / "in.nut", "-bf", 0, seconds=4, sound=False)


def record(video, stream, *options, status=0):
    with stream.open("rb") as pipe:
        return video(
            "record", "-", "-o", "archive", "--segment", 1, *options, stdin=pipe, key=KEY, status=status
        )


def origin(video, *options, path="archive", status=0):
    return json.loads(video("verify", path, *SIGNER, "--json", *options, key=[], status=status).stdout)[
        "origins"
    ][0]


def faults(video, *options, path="archive"):
    return [
        (fault["file"], fault["fault"]) for fault in origin(video, *options, path=path, status=4)["faults"]
    ]


def segments(archive):
    return sorted(archive.glob("*.mp4"))


def flip(path, position):
    data = bytearray(path.read_bytes())
    data[position] ^= 1
    path.write_bytes(data)


def sign(path, key, namespace):
    Path(f"{path}.sig").unlink(missing_ok=True)
    subprocess.run(["ssh-keygen", "-q", "-Y", "sign", "-f", key, "-n", namespace, path], check=True)


def test_the_golden_archive_verifies_and_opens(video, archive):
    found = origin(video)
    assert found.items() >= json.loads((video.folder / "expected.json").read_text()).items()
    assert found["signer"] in subprocess.check_output(
        ["ssh-keygen", "-lf", video.folder / "gate.pub"], text=True
    )
    assert archives.stock_tools_accept(archive, video.folder / "gate.pub")
    video("verify", "archive", key=KEY)
    for segment in segments(archive):
        video("verify", segment, *SIGNER, key=KEY)


def test_the_golden_clip_names_its_sources(video, archive):
    sources = origin(video, path="clip.mp4")["sources"]
    assert sources
    for source in sources:
        assert hashlib.sha256((archive / source["name"]).read_bytes()).hexdigest() == source["sha256"]
    assert archives.stock_tool_accepts(
        video.folder / "clip.mp4.sources", video.folder / "gate.pub", "chaoscrypt-sources"
    )
    flip(video.folder / "clip.mp4.sources", -30)
    assert faults(video, path="clip.mp4") == [("clip.mp4.sources", "changed")]


@pytest.mark.parametrize("which", [0, 1, -1])
@pytest.mark.parametrize("fault", ["changed", "missing", "unsigned", "other-signer"])
def test_any_segment_that_is_touched_fails(video, archive, which, fault):
    segment = segments(archive)[which]
    if fault == "changed":
        flip(segment, -50)
    if fault == "missing":
        segment.unlink()
    if fault in {"missing", "unsigned"}:
        Path(f"{segment}.sig").unlink()
    if fault == "other-signer":
        sign(segment, archives.make_signing_key(video.folder / "other"), "chaoscrypt")
    assert faults(video) == [(segment.name, fault)]
    assert not archives.stock_tools_accept(archive, video.folder / "gate.pub")
    if fault != "missing":
        assert faults(video, path=segment) == [(segment.name, fault)]


def test_segments_that_change_places_with_their_signatures_fail(video, archive):
    one, other = segments(archive)[:2]
    for ending in ("", ".sig"):
        for old, new in ((one, archive / "x"), (other, one), (archive / "x", other)):
            os.rename(f"{old}{ending}", f"{new}{ending}")
    assert faults(video) == [(one.name, "misplaced"), (other.name, "misplaced")]
    assert faults(video, path=one) == [(one.name, "misplaced")]
    assert not archives.stock_tools_accept(archive, video.folder / "gate.pub")


def test_a_foreign_segment_fails_even_from_the_same_signer(video, archive):
    name = "20200101T000000.000Z.mp4"
    for ending in ("", ".sig"):
        shutil.copy(video.folder / f"clip.mp4{ending}", archive / f"{name}{ending}")
    (archive / "notes.txt").write_text("This is no video.")
    assert faults(video) == faults(video, path=archive / name) == [(name, "foreign")]
    assert not archives.stock_tools_accept(archive, video.folder / "gate.pub")


@pytest.mark.parametrize("edit", ["end", "deletion", "signer"])
def test_an_index_that_is_made_to_fit_fails_and_is_never_signed(video, archive, stream, edit):
    entries = archives.entries_of(archive)
    if edit == "end":
        entries = entries[: max(i for i, entry in enumerate(entries) if entry.startswith("closed"))]
    else:
        entries.append(f"deleted {segments(archive)[0].name} 1")
        segments(archive)[0].unlink()
    (archive / "index.txt").write_text(archives.chained(entries))
    if edit == "signer":
        sign(archive / "index.txt", archives.make_signing_key(video.folder / "other"), "chaoscrypt-index")
    assert faults(video)[0] == ("index.txt", "other-signer" if edit == "signer" else "changed")
    assert not archives.stock_tools_accept(archive, video.folder / "gate.pub")
    record(video, stream, "--sign", "gate")
    assert faults(video)


def test_a_chain_shows_accidents_without_a_signer(video, archive):
    lines = (archive / "index.txt").read_text().splitlines(keepends=True)
    lost = next(i for i, line in enumerate(lines) if line.startswith("break"))
    (archive / "index.txt").write_text("".join(lines[:lost] + lines[lost + 1 :]))
    assert "index.txt: was changed" in video("verify", "archive", key=KEY, status=4).stdout


def test_a_time_after_the_index_is_not_vouched_for(video, archive):
    end = origin(video)["segments"][-1]["end"]
    origin(video, "--to", end)
    assert faults(video, "--to", archives.clock_text(archives.seconds_of(end) + 1)) == [
        ("index.txt", "ends-early")
    ]


def test_a_later_version_is_refused_and_left_alone(video, archive, stream):
    text = archives.chained(["chaoscrypt-index 2 new things"])
    (archive / "index.txt").write_text(text)
    for command in (
        video.start("inspect", "archive", key=[]),
        video.start("record", "-", "-o", "archive", key=KEY),
    ):
        assert b"from a later release" in command.communicate()[1]
        assert command.returncode != 0
    assert (archive / "index.txt").read_text() == text


def test_a_lost_index_is_rebuilt_for_searching_and_vouches_for_nothing(video, archive, stream):
    before = origin(video)["segments"]
    (archive / "index.txt").unlink()
    assert faults(video) == [("index.txt", "missing")]
    moment = archives.clock_text(archives.seconds_of(before[1]["start"]) + 0.3)
    listed = video("inspect", "archive", "--from", moment, "--to", "+0.2", key=[]).stdout
    assert [segment["file"] in listed for segment in before] == [segment is before[1] for segment in before]
    video("decrypt", "archive", "--from", moment, "--to", "+0.2", "-o", "found.mp4", key=KEY)

    assert "the index was lost" in record(video, stream, "--sign", "gate").stderr
    assert faults(video) == [("index.txt", "rebuilt")]
    for old, new in zip(before, origin(video, status=4)["segments"], strict=False):
        assert archives.seconds_of(new["end"]) == pytest.approx(archives.seconds_of(old["end"]), abs=0.15)


def test_what_a_kill_left_is_recovered_up_to_its_checkpoint(video, archive, stream):
    (part,) = archive.glob("*.part")
    written = part.read_bytes()
    part.write_bytes(written + b"half of a piece, or someone's addition")
    assert f"recovered {part.stem}" in record(video, stream, "--sign", "gate").stderr
    assert part.with_suffix("").read_bytes() == written
    assert {segment["file"]: segment["state"] for segment in origin(video)["segments"]}[
        part.stem
    ] == "recovered"
    assert archives.stock_tools_accept(archive, video.folder / "gate.pub")
    video("verify", "archive", key=KEY)


@pytest.mark.parametrize("fault", ["changed", "missing"])
def test_an_unfinished_segment_that_was_touched_is_not_signed(video, archive, stream, fault):
    (part,) = archive.glob("*.part")
    flip(part, 900) if fault == "changed" else part.unlink()
    assert faults(video) == [(part.name, fault)]
    record(video, stream, "--sign", "gate")
    assert faults(video) == [(part.stem, "lost")]
    assert part.exists() == (fault == "changed")


def test_a_kill_between_a_line_and_its_signature_loses_nothing(video, archive, stream):
    (part,) = archive.glob("*.part")
    line = f"closed {part.stem} 1 {part.stat().st_size} {'0' * 64}"
    (archive / "index.txt").write_text(archives.chained([*archives.entries_of(archive), line]) + "ope")
    part.rename(part.with_suffix(""))
    record(video, stream, "--sign", "gate")
    assert part.stem in [segment["file"] for segment in origin(video)["segments"]]


def test_retention_deletes_only_its_own_and_says_so(video, archive, stream):
    old = segments(archive)
    (archive / "notes.txt").write_text("Keep this.")
    record(video, stream, "--sign", "gate", "--max-size", "1kB")
    assert not any(path.exists() or Path(f"{path}.sig").exists() for path in old)
    assert (archive / "notes.txt").exists()
    assert origin(video)["deleted_until"]
    assert len(segments(archive)) == 2
    assert archives.stock_tools_accept(archive, video.folder / "gate.pub")


@pytest.mark.parametrize("retention", [[], ["--max-age", "30d"]])
def test_a_full_disk(video, retention):
    if (
        subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "x", video.folder], check=False).returncode
        != 0
    ):
        pytest.skip("no small disk can be mounted")
    archives.make_signing_key(video.folder / "gate")
    clips.write(video.folder / "in.nut", clips.noise(300), "-c:v", "ffv1", "-g", 1, rate="10")
    (video.folder / "disk").mkdir()
    script = 'mount -t tmpfs -o size=3m x disk && "$@" < <(cat in.nut); s=$?; cp -r disk/archive .; exit $s'
    command = [
        VIDEO,
        "record",
        "-",
        "-o",
        "disk/archive",
        "--segment",
        "2",
        "--sign",
        "gate",
        *KEY,
        *retention,
    ]
    run = subprocess.run(
        ["unshare", "-rm", "bash", "-c", script, "-", *command],
        cwd=video.folder,
        capture_output=True,
        check=False,
    )
    assert run.returncode == (0 if retention else 1), run.stderr
    assert (b"its disk is full" in run.stderr) != bool(retention)
    found = origin(video)
    assert found["outages"][-1]["cause"] == ("stopped" if retention else "full")
    assert bool(found["deleted_until"]) == bool(retention)
    video("verify", "archive", key=KEY)


def test_a_folder_has_one_recorder_and_one_signer(video, archive, stream):
    first = video.start("record", "-", "-o", "archive", "--sign", "gate", stdin=subprocess.PIPE)
    assert b"recovered" in first.stderr.readline()
    assert "another recorder" in record(video, stream, "--sign", "gate", status=1).stderr
    first.terminate()
    assert first.wait(60) == 0
    first.communicate()
    for options in ([], ["--sign", archives.make_signing_key(video.folder / "other")]):
        assert "is signed by the key SHA256:" in record(video, stream, *options, status=2).stderr
    origin(video)


def test_a_gap_in_the_pictures_is_an_outage(video):
    source = clips.pattern(
        video.folder / "in.nut",
        "-bf",
        0,
        "-vf",
        "setpts=PTS+gte(T\\,2)*2/TB",
        "-vsync",
        0,
        seconds=4,
        sound=False,
    )
    feed = [
        "ffmpeg",
        "-v",
        "error",
        "-re",
        "-i",
        source,
        "-c",
        "copy",
        "-flush_packets",
        "1",
        "-f",
        "nut",
        "-",
    ]
    with subprocess.Popen(feed, stdout=subprocess.PIPE) as camera:
        began = time.time()
        said = video("record", "-", "-o", "archive", stdin=camera.stdout).stderr
    assert "the camera sent no pictures" in said
    (gap,) = [
        entry.split() for entry in archives.entries_of(video.folder / "archive") if entry.startswith("gap")
    ]
    assert began < int(gap[1]) / 1e6 < time.time()
    assert (int(gap[2]) - int(gap[1])) / 1e6 == pytest.approx(2, abs=0.9)


@pytest.mark.parametrize(
    ("option", "file", "cause"),
    [
        ("--sign", "gate.pub", "is a public key"),
        ("--sign", "ecdsa", "is not an Ed25519 key"),
        ("--sign", "locked", "protected by a passphrase"),
        ("--sign", "cut", "damaged private key"),
        ("--sign", KEY[1], "a key for encrypting"),
        ("--signer", "gate", "is a private key"),
        ("--signer", "ecdsa.pub", "is not an Ed25519 key"),
        ("--signer", "both.pub", "several keys"),
    ],
)
def test_a_wrong_kind_of_key_is_named(video, archive, option, file, cause):
    archives.make_signing_key(video.folder / "ecdsa", "ecdsa")
    other = archives.make_signing_key(
        video.folder / "locked", passphrase="open sesame" if file == "locked" else ""
    )
    (video.folder / "both.pub").write_text(
        (video.folder / "gate.pub").read_text() + Path(f"{other}.pub").read_text()
    )
    lines = (video.folder / "gate").read_text().splitlines(keepends=True)
    (video.folder / "cut").write_text("".join(lines[:3] + lines[4:]))
    command = ["record", "-", "-o", "new"] if option == "--sign" else ["verify", "archive"]
    assert cause in video(*command, option, file, status=2).stderr
    assert not (video.folder / "new").exists()


def test_encrypt_signs_each_file_and_leaves_no_stale_signature(video, archive, stream):
    video("encrypt", stream, "-o", "a.mp4", "--sidecar", "--segment", 2, "--sign", "gate")
    written = [path for path in video.folder.glob("a-*") if path.suffix != ".sig"]
    assert len(written) == 4
    assert all(archives.stock_tool_accepts(path, video.folder / "gate.pub") for path in written)
    flip(video.folder / "a-000002.mp4.veil", 99)
    assert faults(video, path="a-000002.mp4") == [("a-000002.mp4.veil", "changed")]

    assert "a signature is a file" in video("encrypt", stream, "-o", "-", "--sign", "gate", status=2).stderr
    video("encrypt", stream, "-fo", "clip.mp4")
    assert [name for name in video.files() if name.startswith("clip")] == ["clip.mp4"]
    sign(video.folder / "clip.mp4", video.folder / "gate", "chaoscrypt")
    origin(video, path="clip.mp4")
    sign(video.folder / "clip.mp4", video.folder / "gate", "file")
    assert faults(video, path="clip.mp4") == [("clip.mp4", "changed")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--max-age", 30], "a number and a unit"),
        (["--max-size", "0GB"], "a number and a unit"),
        (["--segment", "2:00:00"], "at most an hour"),
        (["--view", "live.mp4"], "ends in .m3u8"),
        (["--view", "archive/live.m3u8"], "lies in the archive"),
    ],
)
def test_bad_options_are_refused(video, options, cause):
    assert cause in video("record", "-", "-o", "archive", *options, status=2).stderr


def test_a_moment_is_found_in_a_long_index(video):
    start = archives.write_long_index(video.folder / "archive", 20_000) + 12_345 * 300
    listed = video(
        "inspect", "archive", "--from", archives.clock_text(start + 295), "--to", "+10", key=[]
    ).stdout
    assert listed.count(".mp4") == 2
    assert f"{archives.clock_text(start)} to {archives.clock_text(start + 300)}" in listed


def test_a_recorder_that_falls_behind_covers_whole_frames_and_loses_none(video, model):
    """At a thousand frames a second, and hardly let run."""
    frames = np.broadcast_to(clips.noise(1, 32, 32), (1200, 32, 32, 3))
    source = clips.write(
        video.folder / "in.nut", frames, "-pix_fmt", "yuv420p", "-c:v", "libx264", "-bf", 0, rate="1000"
    )
    log = video.folder / "log"
    with source.open("rb") as pipe, log.open("w") as lines:
        options = ["--faces", "--reach-back", 2, "--hold", 2]
        recorder = video.start("record", "-", "-o", "archive", *options, stdin=pipe, stderr=lines)
    while "behind the camera" not in log.read_text():
        assert recorder.poll() is None
        time.sleep(0.01)
        if "recording" in log.read_text():
            recorder.send_signal(signal.SIGSTOP)
            time.sleep(0.5)
            recorder.send_signal(signal.SIGCONT)
    recorder.communicate()
    assert recorder.returncode == 0
    shown = clips.read(segments(video.folder / "archive")[0]).std(axis=(1, 2, 3))
    assert shown[0] > 30
    assert shown.min() < 3
    video("decrypt", "archive", "-o", "back.nut")
    assert np.array_equal(clips.read(video.folder / "back.nut"), clips.read(source))

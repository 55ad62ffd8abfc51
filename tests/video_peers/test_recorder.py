"""`record`, with a camera that is killed, frozen and restarted, and with viewers."""

import json
import os
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import archives
import clips
import examples
import keys
import numpy as np
import pytest
from peers import MEDIAMTX, PASSWORD, Camera, wait_for
from video_program import VIDEO, Program

pytestmark = pytest.mark.skipif(
    not MEDIAMTX.exists(), reason="mediamtx is missing: run tests/video_peers/prepare"
)
RATE = 10
CODECS = {
    "h264": [],
    "h265": ["-c:v", "libx265", "-x265-params", "log-level=none:bframes=0:open-gop=0:scenecut=0"],
}


class Site:
    """A folder with keys, and a camera with G.711 sound."""

    def __init__(self, folder, codec="h264"):
        folder.mkdir(exist_ok=True)
        self.folder, self.log = folder, folder / "log"
        self.video = Program(folder, folder / "archive.key")
        self.recipient = keys.write_identity(folder / "archive.key")
        archives.make_signing_key(folder / "gate")
        self.clip = clips.pattern(
            folder / "in.mkv", "-bf", 0, *CODECS[codec], "-c:a", "pcm_mulaw", "-ar", 8000, seconds=90
        )
        self.camera = Camera(folder / "camera", self.clip)
        (folder / "gate.url").write_text(self.camera.address + "\n")

    @contextmanager
    def recorder(self, *options):
        arguments = [
            "--source-file",
            "gate.url",
            "-o",
            "archive",
            "--sign",
            "gate",
            "--region",
            "0,0,20,20",
            *options,
        ]
        with self.log.open("a") as log:
            process = self.video.start(
                "record", *arguments, key=["--recipient", self.recipient], stdout=log, stderr=log
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def wait_for_footage(self, seconds):
        """Until the last segment reaches so far past now."""
        wanted = time.time() + seconds
        state = self.folder / "archive/recorder.state"
        wait_for(state.exists)
        checkpoint = re.compile(r"chaoscrypt-checkpoint(?: \S+){6} (\d+)")
        wait_for(lambda: any(int(end) / 1e6 > wanted for end in checkpoint.findall(state.read_text())))

    def origin(self):
        report = self.video("verify", "archive", "--signer", "gate.pub", "--json", key=[]).stdout
        return json.loads(report)["origins"][0]


def go_through_every_event(site):
    """Returns each event's cause, when it struck, and when all was back."""
    events = []
    camera = site.camera

    @contextmanager
    def event(cause):
        site.wait_for_footage(1)
        time.sleep(0.6)
        struck = time.time()
        yield
        events.append((cause, struck, time.time()))

    with camera:
        with site.recorder("--segment", 3, "--patience", 2) as recorder:
            wait_for(lambda: "refused" in site.log.read_text())
            camera.start()
            for peer in ("publisher", "server"):
                with event("lost"):
                    getattr(camera, peer).kill()
                    time.sleep(1)
                    camera.start()
            with event("silent"):
                camera.server.send_signal(signal.SIGSTOP)
                time.sleep(3)
                camera.server.send_signal(signal.SIGCONT)
            with event("killed"):
                recorder.kill()
                recorder.wait()
        with site.recorder() as recorder:
            site.wait_for_footage(2)
            site.origin()
            recorder.terminate()
            assert recorder.wait(60) == 0
    return events


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """Both codecs at once, since they mostly wait."""
    made = {codec: Site(tmp_path_factory.mktemp(codec), codec) for codec in CODECS}
    with ThreadPoolExecutor() as pool:
        for site, events in zip(made.values(), pool.map(go_through_every_event, made.values()), strict=True):
            site.events = events
    return made


@pytest.fixture(params=CODECS)
def site(sites, request):
    return sites[request.param]


def test_each_outage_is_listed_and_logged(site):
    outages = site.origin()["outages"]
    assert [outage["cause"] for outage in outages] == [*(cause for cause, _, _ in site.events), "stopped"]
    for outage, (cause, struck, back) in zip(outages, site.events, strict=False):
        before, after = (
            struck - archives.seconds_of(outage["start"]),
            archives.seconds_of(outage["end"]) - back,
        )
        print(f"{cause}: lost {before:.2f} s before the outage, and {after:.2f} s after it")
        # Wide enough for a machine that is busy with other tests.
        assert -1 < before < 5
        assert f"no footage from {outage['start']} to {outage['end']}" in site.log.read_text()


def test_every_segment_verifies_and_is_as_long_as_listed(site):
    segments = site.origin()["segments"]
    assert archives.stock_tools_accept(site.folder / "archive", site.folder / "gate.pub")
    site.video("verify", "archive", "--signer", "gate.pub")
    assert [segment["state"] for segment in segments].count("recovered") == 1
    for segment in segments:
        seconds = archives.seconds_of(segment["end"]) - archives.seconds_of(segment["start"])
        assert len(clips.read(site.folder / "archive" / segment["file"])) / RATE == pytest.approx(
            seconds, abs=0.7
        )


def test_a_time_of_day_gives_the_frames_of_that_time_with_sound(site):
    moment = archives.seconds_of(site.origin()["segments"][-1]["start"]) + 0.5
    site.video("decrypt", "archive", "--from", archives.clock_text(moment), "--to", "+0.3", "-o", "clip.mp4")
    frames, sent = clips.read(site.folder / "clip.mp4"), clips.read(site.clip)
    first = next(i for i, frame in enumerate(sent) if np.array_equal(frame, frames[0]))
    assert np.array_equal(frames, sent[first : first + len(frames)])
    print(f"the time of day is off by {moment - 0.5 - site.camera.began - first / RATE:.2f} s")
    assert site.camera.began + first / RATE == pytest.approx(moment - 0.5, abs=1.5)
    assert [stream["codec_type"] for stream in clips.streams(site.folder / "clip.mp4")] == ["video", "audio"]


def test_the_password_is_nowhere(site):
    for path in [site.log, *(site.folder / "archive").iterdir()]:
        assert PASSWORD.encode() not in path.read_bytes()


def test_viewers_get_what_shows_and_never_hold_up_the_recording(tmp_path):
    site = Site(tmp_path)
    with site.camera, Camera(tmp_path / "viewers") as server:
        site.camera.start()
        (tmp_path / "view.url").write_text(server.address)
        with site.recorder("--view-file", "view.url", "--view", "www/gate.m3u8", "--keep-audio") as recorder:
            wait_for(lambda: "no live view" in site.log.read_text())
            server.start()
            wait_for(lambda: "showing the live view at rtsp" in site.log.read_text())
            clips.ffmpeg(
                "-rtsp_transport", "tcp", "-i", server.address, "-t", 1, "-c", "copy", tmp_path / "seen.ts"
            )
            server.server.send_signal(signal.SIGSTOP)
            site.wait_for_footage(3)
            recorder.terminate()
            assert recorder.wait(60) == 0
    assert [outage["cause"] for outage in site.origin()["outages"]] == ["stopped"]
    assert PASSWORD not in site.log.read_text()
    (segment,) = (tmp_path / "archive").glob("*.mp4")
    shown = {frame.tobytes() for frame in clips.read(segment)}
    parts = [line for line in (tmp_path / "www/gate.m3u8").read_text().splitlines() if line[0] != "#"]
    for path in (tmp_path / "seen.ts", tmp_path / "www" / parts[-1]):
        assert clips.read(path)[0].tobytes() in shown
        assert len(clips.streams(path)) == 2
        assert b"chaosvid" not in path.read_bytes()


def test_the_commands_of_the_manual(tmp_path):
    """With a region in place of faces, which need a model."""
    site = Site(tmp_path)
    (tmp_path / "archive.key").unlink()
    (tmp_path / "gate.pub").unlink()
    page = examples.ROOT / "docs/recorder.md"
    script = "".join(block.code for block in examples.blocks([page]) if block.runner).replace(
        "--faces", "--region 0,0,9,9"
    )
    script = re.sub(r"chaoscrypt-video record.*", r"\g<0> & echo $! > pid; wait $!", script)
    environment = os.environ | {"PATH": f"{VIDEO.parent}:{os.environ['PATH']}"}
    with site.camera:
        site.camera.start()
        shell = subprocess.Popen(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
        )
        try:
            wait_for(lambda: list(tmp_path.glob("archive/gate/*.part")))
        finally:
            os.kill(int((tmp_path / "pid").read_text()), signal.SIGTERM)
        said = shell.communicate(timeout=90)[0]
    assert shell.returncode == 0
    for expected in (
        "complete, in order and unchanged",
        'Good "chaoscrypt-index"',
        ".mp4: OK",
        'Good "chaoscrypt"',
    ):
        assert expected in said

"""Browsers play a veiled video to its end."""

from pathlib import Path

import clips
import pytest

PHONE = Path("/usr/share/forensics-samples/original-files/movie1/VID_20191220_170832.mp4")
PLAY = """
const [name, done] = arguments;
const player = Object.assign(document.querySelector("video"), {muted: true, src: name});
player.onerror = () => done({error: player.error.message});
player.onended = () => done({
    width: player.videoWidth,
    time: player.currentTime,
    frames: player.getVideoPlaybackQuality().totalVideoFrames,
});
player.play().catch(error => done({error: String(error)}));
"""


@pytest.fixture(scope="module")
def videos(video):
    """By name, each one's width and length."""
    veil = ["--veil", "--region", "20,20,99,99", "--keep-audio"]
    source = clips.pattern(video.folder / "in.mp4", "-crf", 1, size="640x360")
    video("encrypt", source, "-o", "file.mp4", *veil)
    video("rekey", "file.mp4", "-o", "excerpt.mp4", "--from", 1, "--new-key-file", video.key)
    with clips.pattern(video.folder / "in.nut", "-g", 100, "-c:a", "pcm_s16le").open("rb") as pipe:
        video("encrypt", "-", "-o", "live.mp4", *veil, stdin=pipe)
    live = (video.folder / "live.mp4").read_bytes()
    (video.folder / "killed.mp4").write_bytes(live[: live.rindex(b"moof", 0, live.rindex(b"chaosvid")) - 4])
    found = {"file.mp4": (640, 3), "excerpt.mp4": (640, 2), "live.mp4": (96, 3), "killed.mp4": (96, 2)}
    if PHONE.exists():
        video("encrypt", PHONE, "-o", "phone.mp4", *veil)
        found["phone.mp4"] = (1920, 1.6)
    return found


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_it_plays_to_the_end(video, videos, name, tmp_path):
    browsers = pytest.importorskip("browsers", reason="Selenium is missing: run scripts/prepare-browsers")
    if not browsers.DRIVERS[name]:
        pytest.skip(f"{name} is missing: run scripts/prepare-browsers")
    page = video.folder / "page.html"
    page.write_text("<!doctype html><video></video>")
    with browsers.Trap() as trap, browsers.START[name](tmp_path, trap) as driver:
        driver.set_script_timeout(90)
        for file, (width, seconds) in videos.items():
            driver.get(page.as_uri())
            played = driver.execute_async_script(PLAY, file)
            print(name, file, played)
            assert "error" not in played
            assert (played["width"], played["time"]) == (width, pytest.approx(seconds, abs=0.35))
            assert played["frames"] > 0
        trap.shutdown()

"""Measures `record`. CHAOSCRYPT_BUILD names the build.

measure_recorder.py endurance [--minutes 30] [--reconnections 100]    memory and open files over a long run
measure_recorder.py load CLIP [OPTION]...                             a camera's share of a core
measure_recorder.py search [--segments 100000]                        the time to find a moment in an index
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "video"))

import archives
import clips
import keys
from peers import Camera
from video_program import Program


def record(video, camera, *options):
    (video.folder / "gate.url").write_text(camera.address)
    archives.make_signing_key(video.folder / "gate")
    arguments = ["--source-file", "gate.url", "-o", "archive", "--sign", "gate", *options]
    with (video.folder / "log").open("w") as log:
        return video.start("record", *arguments, stdout=log, stderr=log)


def finish(video, recorder):
    recorder.terminate()
    assert recorder.wait() == 0, (video.folder / "log").read_text()
    return json.loads(video("verify", "archive", "--signer", "gate.pub", "--json", key=[]).stdout)["origins"][
        0
    ]


def endurance(video, arguments, _):
    tiny = ["-g", 10, "-bf", 0, "-c:a", "pcm_mulaw", "-ar", 8000]
    clip = clips.pattern(video.folder / "in.mkv", *tiny, size="96x64", seconds=120)
    with Camera(video.folder / "camera", clip) as camera:
        views = ["--view", camera.address + "-live", "--view", "live/gate.m3u8"]
        recorder = record(video, camera.start(), "--faces", "--segment", 5, "--max-size", "5MB", *views)
        process = Path("/proc", str(recorder.pid))
        begun = time.monotonic()
        print("reconnections  minutes  resident kB  open files  threads")
        for turn in range(arguments.reconnections + 1):
            due = begun + 10 + turn * arguments.minutes * 60 / arguments.reconnections
            time.sleep(max(due - time.monotonic(), 0))
            assert recorder.poll() is None, f"{recorder.returncode}: {(video.folder / 'log').read_text()}"
            status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
            memory, threads = int(status["VmRSS"].split()[0]), int(status["Threads"])
            minutes, files = (time.monotonic() - begun) / 60, len(os.listdir(process / "fd"))
            print(f"{turn:13}{minutes:9.1f}{memory:13}{files:12}{threads:9}", flush=True)
            if turn == arguments.reconnections:
                break
            if turn % 3 == 2:
                camera.server.send_signal(signal.SIGSTOP)
                time.sleep(7)
            lost = camera.publisher if turn % 3 == 0 else camera.server
            lost.kill()
            lost.wait()
            time.sleep(1)
            camera.start()
        origin = finish(video, recorder)
    outages = (video.folder / "log").read_text().count("no footage from")
    print(f"{outages} outages were logged; {len(origin['segments'])} segments are kept, and verify")


def load(video, arguments, options):
    """`encrypt` does a recorder's work on a pipe, but never saves time by falling behind."""
    archives.make_signing_key(video.folder / "gate")
    seconds = float(clips.probe(arguments.clip, "-show_format")["format"]["duration"])
    stream = clips.ffmpeg("-i", arguments.clip, "-c", "copy", "-f", "nut", "-")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    used = sum(os.times()[2:4])
    recorder = video.start("encrypt", "-", "-o", "out.mp4", "--sign", "gate", *options, stdin=subprocess.PIPE)
    said = recorder.communicate(stream)
    assert recorder.returncode == 0, said
    print(f"{(sum(os.times()[2:4]) - used) / seconds:.2f} of a core")


def search(video, arguments, _):
    start = archives.write_long_index(video.folder / "archive", arguments.segments)
    moment = archives.clock_text(start + (arguments.segments - 10) * 300 + 7)
    for _ in range(3):
        begun, used = time.monotonic(), sum(os.times()[2:4])
        found = video("inspect", "archive", "--from", moment, "--to", "+10", key=[]).stdout
        print(
            f"{time.monotonic() - begun:.2f} s, {sum(os.times()[2:4]) - used:.2f} s of CPU: {found.strip()}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["endurance", "load", "search"])
    parser.add_argument("clip", nargs="?", type=Path)
    for name, default in (("minutes", 30), ("reconnections", 100), ("segments", 100_000)):
        parser.add_argument(f"--{name}", type=int, default=default)
    arguments, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        video = Program(Path(folder), keys.write_raw(Path(folder, "raw.key")))
        {"endurance": endurance, "load": load, "search": search}[arguments.what](video, arguments, options)


if __name__ == "__main__":
    main()

"""Measures how fast a video is veiled with a search for faces, against the same video with given regions.

    python3 tests/video/measure_pace.py BUILD CLIP.ts KEY [--loops N] [--devices NAME...] [--cameras N...]

The clip is MPEG-TS, so that copies of it can be joined without FFmpeg's program. Times include start-up.
A camera is a process that reads the clip from a pipe, as fast as it can, and so works as for a live source.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

CAMERA_RATE = 30


def run(commands: list[list[object]], feed: Path | None = None) -> tuple[int, float, float]:
    """All at once. Returns their frames, the seconds by the clock, and the CPU's."""
    before, start = os.times(), time.monotonic()
    processes = []
    for command in commands:
        with open(feed or os.devnull, "rb") as stream:
            pipes = {"stdin": stream, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            processes.append(subprocess.Popen(list(map(str, command)), text=True, **pipes))
    frames = 0
    for process in processes:
        said = process.communicate()[0]
        count = re.search(r": (\d+) frames, ", said)
        if process.returncode != 0 or count is None or "GPU failed" in said:
            raise SystemExit(said)
        frames += int(count[1])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return frames, time.monotonic() - start, cpu


def report(name: str, frames: int, wall: float, cpu: float) -> None:
    print(
        f"{name}: {frames} frames in {wall:.2f} s, {frames / wall:.0f} a second, "
        f"{1000 * cpu / frames:.1f} ms of CPU each",
        flush=True,
    )


def measure(given: argparse.Namespace, folder: Path) -> None:
    program = given.build / "bin/chaoscrypt-video"
    source, tracks = folder / "source.ts", folder / "tracks.txt"
    source.write_bytes(given.clip.read_bytes() * given.loops)

    def veil(path: Path | str, *options: object, name: int = 0) -> list[object]:
        return [program, "encrypt", path, "-fo", folder / f"{name}.mp4", "-k", given.key, *options]

    first = ["--faces", "--device", given.devices[0]]
    report("detect alone", *run([[program, "detect", source, "-o", tracks, *first]]))
    report("one rectangle", *run([veil(source, "--region", "800,300,300,300")]))
    report("the tracks as given regions", *run([veil(source, "--regions", tracks)]))
    for device in given.devices:
        report(f"--faces --device {device}", *run([veil(source, "--faces", "--device", device)]))
    for count in given.cameras:
        frames, wall, cpu = run([veil("-", *first, name=n) for n in range(count)], source)
        report(f"{count} cameras, enough for {frames / wall / CAMERA_RATE:.1f}", frames, wall, cpu)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("clip", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--loops", type=int, default=1)
    parser.add_argument("--devices", nargs="+", default=["cuda", "auto", "cpu"])
    parser.add_argument("--cameras", type=int, nargs="*", default=[])
    with tempfile.TemporaryDirectory() as scratch:
        measure(parser.parse_args(), Path(scratch))

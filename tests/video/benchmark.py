"""Measures the video figures of docs/performance.md.

    python3 tests/video/benchmark.py BUILD [--deface PROGRAM] [CLIP]...

Times are CPU times, user and system, of one run each.
Without clips it takes those of Debian's forensics-samples-files.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import clips
import keys

SAMPLES = Path("/usr/share/forensics-samples/original-files")
PHONE = SAMPLES / "movie1/VID_20191220_170832.mp4"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(*command: object) -> Cost:
    start = time.monotonic()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6)


def measure(program: Path, deface: Path | None, sources: list[Path], folder: Path) -> None:
    public, back = folder / "public.mp4", folder / "back.mp4"
    key = ["--key-file", keys.write_raw(folder / "key"), "--force"]
    region = ["--region", "800,300,300,300", "--exact-regions"]

    def veil(source: Path, *options: str) -> Cost:
        return cost(program, "encrypt", source, "-o", public, "--veil", *options, *key)

    def growth(source: Path) -> str:
        return f"{public.stat().st_size / source.stat().st_size:.2f} times the size"

    def restore(source: Path) -> Cost:
        spent = cost(program, "decrypt", public, "-o", back, *key)
        assert back.read_bytes() == source.read_bytes()
        return spent

    for source in sources:
        own = veil(source, "--faces", "--keep-audio")
        line = f"{source.name}: {growth(source)}, {own.cpu:.1f} s"
        line += f", decrypting {restore(source).cpu:.2f} s"
        if deface:
            peer = cost(deface, source, "-o", back)
            line += f"; deface {peer.cpu:.1f} s, a ratio of {own.cpu / peer.cpu:.2f}"
        print(line, flush=True)

    for loops in (3, 30):
        source = folder / "long.mp4"
        clips.ffmpeg("-stream_loop", loops - 1, "-i", PHONE, "-c", "copy", source)
        frames = len(clips.packets(source)[0])
        spent = veil(source, *region)
        print(
            f"1080p, {frames} frames, one region: {1000 * spent.cpu / frames:.1f} ms a frame, "
            f"{frames / spent.wall:.1f} frames a second by the clock, {spent.megabytes:.0f} MB; "
            f"{growth(source)}; decrypting {restore(source).megabytes:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--deface", type=Path)
    parser.add_argument("clips", type=Path, nargs="*", default=[SAMPLES / "movie2/movie-hello.mp4", PHONE])
    given = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(given.build / "bin/chaoscrypt-video", given.deface, given.clips, Path(scratch))

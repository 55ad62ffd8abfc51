"""Photographs a second for the whole job, from file to file and with start-up.

    python3 tests/bench/measure_job.py --copies 250 --deface deface PHOTO.jpg...

Every result is then decrypted on the CPU, and compared with its source.
"""

import argparse
import filecmp
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FACES = ["--faces", "--if-none", "pass"]
REGION = ["--region", "1000,1000,400,400"]
ROWS = {
    "cuda": [*FACES, "--device", "cuda"],
    "auto": FACES,
    "cpu": [*FACES, "--device", "cpu"],
    "region-auto": REGION,
    "region-cpu": [*REGION, "--device", "cpu"],
}


def timed(commands: list[list[str | Path]]) -> tuple[float, float]:
    """The elapsed and the CPU seconds of commands that run side by side."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    with tempfile.TemporaryFile() as said:
        running = [subprocess.Popen(command, stdout=said, stderr=said) for command in commands]
        statuses = [process.wait() for process in running]
        elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        said.seek(0)
        text = said.read().decode(errors="replace")
    if any(statuses) or "with the CPU" in text:
        sys.exit(text[-2000:])
    return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def copied(photos: list[Path], copies: int, folder: Path) -> list[Path]:
    folder.mkdir()
    paths = [Path(shutil.copy(photo, folder / f"{i}.jpg")) for i, photo in enumerate(photos * copies)]
    os.sync()
    return paths


def report(name: str, count: int, runs: list[tuple[float, float]]) -> None:
    rates = sorted(count / elapsed for elapsed, _ in runs)
    cpu = statistics.median(seconds for _, seconds in runs) / count
    print(
        f"{name:24} {count:5} photos {statistics.median(rates):7.1f} a second"
        f" ({rates[0]:.1f} to {rates[-1]:.1f}) {cpu * 1000:7.0f} ms of CPU each",
        flush=True,
    )


def measure(program: str, row: str, sources: list[Path], runs: int, work: Path) -> None:
    key, veiled, restored = work / "my.key", work / "veiled", work / "restored"
    times = []
    for _ in range(runs):
        shutil.rmtree(veiled, ignore_errors=True)
        times.append(timed([[program, "encrypt", *sources, "-o", veiled, "-k", key, "--veil", *ROWS[row]]]))
    timed([[program, "decrypt", veiled, "-o", restored, "-k", key]])
    for source in sources:
        if not filecmp.cmp(source, restored / source.name, shallow=False):
            sys.exit(f"{source.name} does not decrypt to its source.")
    shutil.rmtree(restored)
    report(row, len(sources), times)


def measure_deface(command: list[str], sources: list[Path]) -> None:
    """It takes one picture at a time, so it also runs once for each processor."""
    for processes, count in (1, len(sources) // 4), (len(os.sched_getaffinity(0)), len(sources)):
        shares = [sources[i:count:processes] for i in range(min(processes, count))]
        report(f"deface, {processes} at a time", count, [timed([[*command, *share] for share in shares])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", nargs="+", type=Path)
    parser.add_argument("--program", default="build/bin/chaoscrypt")
    parser.add_argument("--copies", type=int, default=250, help="of each photograph; the CPU gets an eighth")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS))
    parser.add_argument("--deface", metavar="COMMAND", help="it gets 32 photographs")
    parser.add_argument("--folder", help="on the disk that is to be measured")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.folder) as name:
        work = Path(name)
        timed([[arguments.program, "keygen", "-o", work / "my.key"]])
        sources = copied(arguments.photos, arguments.copies, work / "photos")
        few = sources[: len(arguments.photos) * max(1, arguments.copies // 8)]
        for row in arguments.rows:
            measure(arguments.program, row, few if row.endswith("cpu") else sources, arguments.runs, work)
        if arguments.deface:
            measure_deface(shlex.split(arguments.deface), sources[:32])


if __name__ == "__main__":
    main()

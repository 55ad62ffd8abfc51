"""Prints the figures of veiled pictures in docs/performance.md: measure_veiled.py PHOTO.jpg..."""

import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from program import run

ROUNDS = 5
FORMS = {"veiled": ("out.jpg", ["--veil"]), "exact": ("out.png", [])}


def timed(*words):
    """Elapsed and CPU seconds."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    run(*words)
    elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(photos):
    rows = {form: [] for form in FORMS}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("keygen", "-o", folder / "key")
        common = ["-k", folder / "key", "--force"]
        for photo in photos * ROUNDS:
            for form, (output, words) in FORMS.items():
                times = timed(
                    "encrypt", photo, "-o", folder / output, "-r", "1500,900,400,400", *common, *words
                )
                rows[form].append(((folder / output).stat().st_size / photo.stat().st_size, *times))
            assert run("decrypt", folder / "out.jpg", "-o", "-", *common).stdout == photo.read_bytes()
    for form, measured in rows.items():
        size, elapsed, cpu = map(statistics.median, zip(*measured, strict=True))
        print(f"{form}: {size:.2f} times the source, {elapsed:.2f} s, {cpu:.2f} s of CPU")


main([Path(word) for word in sys.argv[1:]])

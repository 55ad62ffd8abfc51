"""Plates hidden, area covered and CPU time, as the table in docs/performance.md gives them.

    python3 tests/detect/measure_plates.py [SET]...

One run of `chaoscrypt encrypt --plates` reads, finds, covers and writes each folder. The area is what it
encrypts, with the margins and the growth to a JPEG's blocks.
"""

import os
import resource
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import numpy as np
import scenes
from PIL import Image
from program import encrypt, regions, run
from traffic import close_up, in_full_hd, plates

SETS = {
    "tuned": lambda: plates(0),
    "held-out": lambda: plates(1),
    "close-ups": lambda: map(close_up, plates(1)),
    "1080p": lambda: map(in_full_hd, plates(1)),
}


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(name):
    labels = scenes.save(name, SETS[name]())
    start = cpu_seconds()
    encrypt(name, "--plates", "--if-none", "pass", "--jobs", 1, to=f"{name}-out")
    seconds = (cpu_seconds() - start) / len(labels)
    hidden, areas = 0, []
    for file, boxes in labels.items():
        result = Path(f"{name}-out/{file}.png")
        mask = scenes.mask_of(Image.open(f"{name}/{file}").size, regions(result) if result.exists() else [])
        hidden += scenes.hidden(mask, boxes)
        areas.append(mask.mean())
    count = sum(map(len, labels.values()))
    print(f"{name}: {hidden} of {count} hidden, {np.mean(areas):.1%} of the area, {seconds:.2f} s a picture")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["CHAOSCRYPT_MODELS"] = str(scenes.MODELS)
        run("keygen", "-o", "key")
        for chosen in sys.argv[1:] or SETS:
            measure(chosen)

"""Faces hidden, area covered and CPU time, beside deface's, as the table in docs/performance.md gives them.

    python3 -m venv /tmp/deface && /tmp/deface/bin/pip install deface
    python3 tests/detect/measure_faces.py [--deface /tmp/deface/bin/python] [SET]...

Each program runs once on each folder, with its defaults, and reads, finds, covers and writes. Only what is
painted opaque counts as covered. A set's name with ":even" or ":odd" takes every second picture.
"""

import argparse
import json
import math
import os
import re
import resource
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import scenes
from PIL import Image, ImageOps
from program import PROGRAM, regions, run
from scenes import crowd, enlarged, originals, real_crowds, scaled, tilted, without_people

SETS = {
    "corpus": originals,
    "half": lambda: (scaled(scene, 0.5) for scene in originals()),
    "tilted": lambda: (tilted(scene, degrees) for scene in originals() for degrees in (30, -30)),
    "turned": lambda: (tilted(scene, degrees) for scene in originals() for degrees in (90, 180, 270)),
    "wider-32": lambda: real_crowds(32, math.inf),
    "wider-10": lambda: real_crowds(10, 31),
    "no-people": without_people,
    "12mp": lambda: map(enlarged, originals()),
    "crowd-32": lambda: (crowd(seed, 32, 96, (1024, 576 + 32 * seed), 12) for seed in range(16)),
    "crowd-10": lambda: (crowd(seed, 10, 31, (1024, 576 + 32 * seed), 50) for seed in range(16)),
    "crowd-10-12mp": lambda: (crowd(seed, 10, 31, (4000, 3000), 200) for seed in range(2)),
}
# deface's own program, with a note of each rectangle around the ellipse that it blurs.
DEFACE = """
import json, sys
from deface import deface
found, detect, draw = {}, deface.image_detect, deface.draw_det
def detecting(**options):
    found[options["ipath"]] = []
    detect(**options)
def drawing(frame, score, index, left, top, right, bottom, **options):
    list(found.values())[-1].append([int(n) for n in (left, top, right - left + 1, bottom - top + 1)])
    draw(frame, score, index, left, top, right, bottom, **options)
deface.image_detect, deface.draw_det = detecting, drawing
deface.main()
print(json.dumps(found))
"""


def timed(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == 0 or "nothing was found" in done.stderr, done.stderr
    return done.stdout, done.stderr, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ours(labels):
    _, said, seconds = timed(PROGRAM, "encrypt", "in", "-o", "out", "--veil", "--faces", "-k", "key")
    veiled = {name: Path("out", name) for name in labels}
    rects = {name: regions(path) if path.exists() else [] for name, path in veiled.items()}
    return rects, sum(map(int, re.findall(r"\(face: (\d+)\)", said))), seconds


def theirs(labels, python):
    """On OpenCV, as pip installs it. On ONNX Runtime it takes more CPU time."""
    said, _, seconds = timed(python, "-c", DEFACE, "--backend", "opencv", *(f"in/{name}" for name in labels))
    rects = {Path(path).name: rects for path, rects in json.loads(said.splitlines()[-1]).items()}
    return rects, sum(map(len, rects.values())), seconds


def report(name, program, labels, rects, boxes, seconds):
    sizes = {file: ImageOps.exif_transpose(Image.open(f"in/{file}")).size for file in labels}
    masks = {file: scenes.mask_of(sizes[file], rects[file]) for file in labels}
    hidden = sum(scenes.hidden(masks[file], faces) for file, faces in labels.items())
    area = sum(mask.mean() for mask in masks.values()) / len(masks)
    faces = sum(map(len, labels.values()))
    print(
        f"| {name} | {program} | {hidden} of {faces} | {boxes} | {area:.1%} | {seconds:.1f} s |", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--deface", metavar="PYTHON", type=os.path.abspath, help="an interpreter that has deface"
    )
    parser.add_argument("sets", nargs="*", default=SETS, help=", ".join(SETS))
    arguments = parser.parse_args()
    os.environ["CHAOSCRYPT_MODELS"] = str(scenes.MODELS)
    print("| Pictures | Program | Hidden | Boxes | Area | CPU time |\n|---|---|---|---|---|---|")
    for name in arguments.sets:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            run("keygen", "-o", "key")
            whole, _, half = name.partition(":")
            labels = scenes.save("in", islice(SETS[whole](), int(half == "odd"), None, 2 if half else 1))
            report(name, "chaoscrypt", labels, *ours(labels))
            if arguments.deface:
                report(name, "deface", labels, *theirs(labels, arguments.deface))


if __name__ == "__main__":
    main()

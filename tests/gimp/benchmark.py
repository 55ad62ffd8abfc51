"""Times the plug-in's steps on a 24-megapixel photograph: benchmark.py BUILD-FOLDER 2|3 [GIMP-3-ROOT]"""

import re
import statistics
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from editor import Editor
from pictures import photograph

RUNS = 3
STEP = re.compile(r"chaoscrypt-DEBUG: [\d:.]+: ([^:]+): (\d+) ms, of which (\d+) ms")


def main(build, major, root=None):
    with ExitStack() as stack:
        gimp = Editor(stack, Path(build).resolve(), major, root and Path(root))
        image = gimp.open(np.tile(photograph(), (8, 12, 1))[:4000, :6000])
        (passphrase := gimp.path(".txt")).write_text("tangerine quartz violin 4711\n")
        times = defaultdict(list)

        def timed(action, source):
            start = len(gimp.log())
            result = gimp.run(action, source, passphrase)
            for step, wall, cpu in STEP.findall(gimp.log()[start:]):
                times[action, step].append((int(wall), int(cpu)))
            return result

        for _ in range(RUNS):
            cipher = timed("encrypt", image)
            gimp.call("gimp-image-delete", timed("decrypt", cipher))
            gimp.call("gimp-image-delete", cipher)

    print(f"{f'Median of {RUNS} runs, in ms':44}{'elapsed':>8}{'plug-in CPU':>13}")
    for (action, step), samples in times.items():
        wall, cpu = map(statistics.median, zip(*samples, strict=True))
        print(f"{action:10}{step:34}{wall:8}{cpu:13}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""How far a change inside a region reaches in a lossy file, as the table in docs/performance.md gives it.

Run it with photographs as arguments. Each is saved with two different numbers on it, and they are compared.
"""

import os
import random
import sys
import tempfile

import numpy as np
from pictures import pixels
from PIL import Image, ImageDraw
from program import encrypt, regions, run, tool

ENCODERS = {
    "a.jpg": "convert in.png -quality 85 -sampling-factor 4:2:0 a.jpg",
    "a.webp": "convert in.png -quality 80 a.webp",
    "a.heic": "heif-enc -q 50 -p preset=fast in.png -o a.heic",
    "a.avif": "avifenc -s 8 -y 420 --min 20 --max 28 in.png a.avif",
}
NEAR = 32


def visible_pair(photo, name, draw):
    x, y = draw.randrange(100, photo.width - 200), draw.randrange(100, photo.height - 120)
    shown = []
    for _ in range(2):
        marked = photo.copy()
        pen = ImageDraw.Draw(marked)
        pen.rectangle((x, y, x + 99, y + 11), "white")
        pen.text((x + 2, y), str(draw.randrange(10**15, 10**16)), "black")
        marked.paste(photo.crop((x + 100, y, x + 200, y + 12)), (x + 100, y))
        marked.save("in.png", compress_level=1)
        tool(*ENCODERS[name].split())
        encrypt(name, "-r", f"{x},{y},100,12", "--force")
        shown.append(pixels("cipher.png")[: photo.height].astype(int))
    [(left, top, width, height)] = regions()
    rows, columns = np.indices((photo.height, photo.width))
    across = np.maximum(left - columns, columns - (left + width - 1))
    distance = np.maximum(across, np.maximum(top - rows, rows - (top + height - 1)))
    return np.abs(shown[0] - shown[1]).max(axis=2)[distance > 0], distance[distance > 0]


def main():
    photos = [Image.open(path).convert("RGB") for path in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run("keygen", "-o", "key")
        for name in ENCODERS:
            draw = random.Random(1)
            pairs = [visible_pair(photo, name, draw) for photo in photos for _ in range(2)]
            change, distance = (np.concatenate(part) for part in zip(*pairs, strict=True))
            print(name, "farthest", distance[change > 0].max(initial=0), end="")
            for label, part in (("near", change[distance <= NEAR]), ("far", change[distance > NEAR])):
                print(
                    f"; {label}: {(part > 0).mean():.1%} differ, mean {part.mean():.2f}, most {part.max()}",
                    end="",
                )
            print()


if __name__ == "__main__":
    main()

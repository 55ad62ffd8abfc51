"""Round trips through the package, beside the same ones in C++ on the same memory.

    rate.py CPP_RATE_LIBRARY [numpy] [torch] [cupy]

numpy runs on the CPU, and the others on the GPU. The sides take turns, and each figure is its best.
"""

import ctypes
import importlib
import math
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import chaoscrypt
import numpy

TURNS = 15
KEY = chaoscrypt.Key.generate()
SEALER, KEYRING = chaoscrypt.Sealer(KEY), chaoscrypt.Keyring(KEY)
UHD = (2160, 3840, 3)


class Work(ctypes.Structure):
    _fields_ = [(name, ctypes.c_void_p) for name in ("source", "cipher", "restored")] + [
        (name, ctypes.c_int) for name in ("width", "height", "images", "on_device", "threads", "rounds")
    ]


class Frames:
    """One thread's memory. A shape of four axes is a detached batch, and one of three is an exact image."""

    def __init__(self, framework: str, shape: tuple[int, ...], threads: int, rounds: int) -> None:
        module = importlib.import_module(framework)
        where = {"device": "cuda"} if framework == "torch" else {}
        self.source = module.asarray(numpy.random.default_rng(1).integers(0, 256, shape, "uint8"), **where)
        self.batch, self.threads, self.rounds = len(shape) == 4, threads, rounds
        self.cipher = (
            module.zeros_like(self.source) if self.batch else chaoscrypt.encrypt(self.source, SEALER)
        )
        self.restored = module.zeros_like(self.source)
        address = {
            "numpy": lambda a: a.ctypes.data,
            "torch": lambda a: a.data_ptr(),
            "cupy": lambda a: a.data.ptr,
        }
        addresses = map(address[framework], (self.source, self.cipher, self.restored))
        images = shape[0] if self.batch else 0
        self.work = Work(*addresses, shape[-2], shape[-3], images, framework != "numpy", threads, rounds)

    def run(self, reuse: bool) -> None:
        cipher, restored = (self.cipher, self.restored) if reuse else (None, None)
        source, threads = self.source, self.threads
        if self.work.images == 1:
            source, cipher, restored = (None if one is None else one[0] for one in (source, cipher, restored))
        for _ in range(self.rounds):
            if self.work.images == 0:
                sealed = chaoscrypt.encrypt(source, SEALER, out=cipher, threads=threads)
                chaoscrypt.decrypt(sealed, KEYRING, out=restored, threads=threads)
            elif self.work.images == 1:
                sealed, envelope = chaoscrypt.encrypt_detached(source, SEALER, out=cipher, threads=threads)
                chaoscrypt.decrypt(sealed, KEYRING, envelope, out=restored, threads=threads)
            else:
                sealed, envelopes = chaoscrypt.encrypt_batch(source, SEALER, out=cipher, threads=threads)
                chaoscrypt.decrypt_batch(sealed, KEYRING, envelopes, out=restored, threads=threads)


def compare(name: str, library: Any, frames: list[Frames]) -> None:
    work = (Work * len(frames))(*(one.work for one in frames))
    with ThreadPoolExecutor(len(frames)) as pool:

        def in_python(reuse: bool) -> None:
            others = [pool.submit(one.run, reuse) for one in frames[1:]]
            frames[0].run(reuse)
            for other in others:
                other.result()

        sides: dict[str, Callable[[], object]] = {
            "C++": lambda: library.roundTrips(work, len(frames)),
            "out=": lambda: in_python(True),
            "new results": lambda: in_python(False),
        }
        best = dict.fromkeys(sides, (math.inf, math.inf))
        for _ in range(TURNS):
            for side, run in sides.items():
                frames[0].restored[...] = 0
                int(frames[0].restored.max())  # Waits for the GPU.
                wall, cpu = time.perf_counter(), time.process_time()
                run()
                wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
                best[side] = min(best[side][0], wall), min(best[side][1], cpu)
                if side != "new results" and not (frames[0].restored == frames[0].source).all():
                    sys.exit(f"{name}, {side}: the round trip changed the image.")
    size = math.prod(frames[0].source.shape) * len(frames) * frames[0].rounds
    for side, (wall, cpu) in best.items():
        print(
            f"{name:34} {side:12} {wall / frames[0].rounds * 1e3:9.3f} ms {size / wall / 1e9:8.2f} GB/s"
            f"   of C++: {best['C++'][0] / wall:.2f} by the clock, {best['C++'][1] / cpu:.2f} by CPU time",
            flush=True,
        )


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    for framework in sys.argv[2:] or ["numpy"]:
        if framework == "numpy":
            compare("numpy, 4K, default threads", library, [Frames(framework, UHD, 0, 4)])
            for callers in 1, 2:
                frames = [Frames(framework, UHD, 1, 2) for _ in range(callers)]
                compare(f"numpy, 4K, {callers} calling threads", library, frames)
            continue
        for name, shape, rounds in [
            ("4K exact", UHD, 50),
            ("4K detached", (1, *UHD), 50),
            ("8 x 4K", (8, *UHD), 10),
            ("256 x 224x224", (256, 224, 224, 3), 5),
        ]:
            compare(f"{framework}, {name}", library, [Frames(framework, shape, 0, rounds)])


if __name__ == "__main__":
    main()

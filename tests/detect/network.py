"""One pass of the face network on one thread, on our kernels and on ONNX Runtime.

Run as a program, it prints the least CPU time of each for a 1080p picture.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import numpy as np
from pictures import ASTRONAUT
from PIL import Image
from program import BUILD
from scenes import MODEL, MODELS

# The usual file holds ONNX Runtime to 640x640. This is its authors' export for any size.
ANY_SIZE = MODELS / "yunet_s_dynamic.onnx"
STRIDES = (8, 16, 32)


def photograph(width, height):
    return np.array(Image.open(ASTRONAUT).convert("RGB").resize((width, height), Image.BICUBIC))[..., ::-1]


def ours(model, bgr, least_score, passes=1):
    words = [BUILD / "bin/face_pass", model, bgr.shape[1], bgr.shape[0], least_score, passes]
    done = subprocess.run(list(map(str, words)), input=bgr.tobytes(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def theirs(model, bgr, passes=1):
    """The least CPU time, and each cell's centre, size and score."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    inputs = {"input": np.ascontiguousarray(bgr.transpose(2, 0, 1)[None], np.float32)}
    names = [f"{kind}_{stride}" for stride in STRIDES for kind in ("cls", "obj", "bbox")]
    times = []
    for _ in range(passes):
        start = time.process_time()
        outputs = iter(session.run(names, inputs))
        times.append(time.process_time() - start)
    cells = []
    for stride in STRIDES:
        face, thing, box = (next(outputs)[0] for _ in range(3))
        row, column = np.divmod(np.arange(len(box)), bgr.shape[1] // stride)
        centre = box[:, :2] + np.c_[column, row]
        cells.append(np.c_[centre * stride, np.exp(box[:, 2:]) * stride, np.sqrt(face * thing)])
    return min(times), np.concatenate(cells)


if __name__ == "__main__":
    picture = photograph(1920, 1088)
    baseline, _ = theirs(ANY_SIZE, picture, passes=15)
    print(f"ONNX Runtime: {baseline * 1e3:.1f} ms")
    for run in ours(MODEL, picture, 0.04, passes=15):
        print(f"{run['unit']}: {run['seconds'] * 1e3:.1f} ms, {baseline / run['seconds']:.2f} times as fast")

"""Small ONNX models in the layouts of YOLO's exports.

Each gives fixed boxes, whose scores are multiplied by how red its input is. So it finds them only in a red
picture that it is given with the right order of channels and the right range.
"""

import math

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

SIDE = 64
CELLS = [
    (x, y, stride) for stride in (8, 16, 32) for y in range(SIDE // stride) for x in range(SIDE // stride)
]
NAMES = "{0: 'plate', 1: \"driver's licence\"}"
# The centre and size in the input's pixels, the score and the class.
BOXES = [(20, 12, 16, 8, 0.9, 0), (44, 20, 8, 16, 0.6, 1), (6, 26, 4, 4, 0.1, 0)]


def save(path, rows, scores, metadata, *, red=0, white=1, half=False, shape=(1, 3, SIDE, SIDE), masks=0):
    """`scores` is the part of `rows` that holds scores. `white` is the input's full scale."""
    gated = np.zeros_like(rows)
    gated[scores] = rows[scores]
    weights = np.full((1, 3, 1, 1), -1 / white)
    weights[0, red] = 1 / white
    constants = {"weights": weights, "gated": gated[None], "fixed": (rows - gated)[None], "zero": 0}
    constants["protos"] = np.zeros((1, masks, 16, 16))
    kind = TensorProto.FLOAT16 if half else TensorProto.FLOAT
    nodes = [
        helper.make_node("Cast", ["images"], ["floats"], to=TensorProto.FLOAT),
        helper.make_node("Conv", ["floats", "weights"], ["redness"]),
        helper.make_node("ReduceMax", ["redness"], ["most"], keepdims=0),
        helper.make_node("Max", ["most", "zero"], ["gate"]),
        helper.make_node("Mul", ["gate", "gated"], ["scores"]),
        helper.make_node("Add", ["scores", "fixed"], ["sum"]),
        helper.make_node("Cast", ["sum"], ["output0"], to=kind),
        helper.make_node("Cast", ["protos"], ["output1"], to=kind),
    ]
    graph = helper.make_graph(
        nodes,
        "yolo",
        [helper.make_tensor_value_info("images", kind, shape)],
        [helper.make_tensor_value_info(f"output{i}", kind, None) for i in range(2 if masks else 1)],
        [numpy_helper.from_array(np.asarray(value, np.float32), name) for name, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    helper.set_model_props(model, metadata)
    onnx.save(model, path)


def grid(anchors, objectness, extra=0):
    """A row for each anchor of each cell, with BOXES in the first."""
    rows = np.zeros((anchors * len(CELLS), 6 + objectness + extra))
    rows[:, :4] = [
        ((x + 0.5) * stride, (y + 0.5) * stride, stride, stride) for x, y, stride in CELLS
    ] * anchors
    rows[:, 6 + objectness :] = 7  # No score.
    for row, (*box, score, kind) in zip(rows, BOXES, strict=False):
        row[:4] = box
        row[4] = objectness * math.sqrt(score)
        row[4 + objectness + kind] = math.sqrt(score) if objectness else score
    return rows


def v8(path, task="detect", extra=0, metadata=(), **options):
    save(path, grid(1, 0, extra).T, np.s_[4:6], {"names": NAMES, "task": task} | dict(metadata), **options)


def oriented(path):
    """Each box is stored on its side, with a quarter turn."""
    rows = grid(1, 0, 1)
    rows[:, 2:4], rows[:, 6] = rows[:, [3, 2]], math.pi / 2
    save(path, rows.T, np.s_[4:6], {"names": NAMES, "task": "obb"})


def v5(path):
    save(path, grid(3, 1), np.s_[:, 4], {"names": "['plate', \"driver's licence\"]"})


def end_to_end(path, unit=1, second=1):
    rows = np.zeros((300, 6))
    for row, (x, y, width, height, score, kind) in zip(rows, BOXES, strict=False):
        row[:] = x - width / 2, y - height / 2, x + width / 2, y + height / 2, score, kind * second
    rows[:, :4] /= unit
    save(path, rows, np.s_[:, 4], {"names": NAMES, "task": "detect"})


def yolox(path, metadata=(("names", NAMES),), decoded=False):
    rows = grid(1, 1)
    if not decoded:
        cells = np.array(CELLS)
        rows[:, :2] = rows[:, :2] / cells[:, 2:] - cells[:, :2]
        rows[:, 2:4] = np.log(rows[:, 2:4] / cells[:, 2:])
    save(path, rows, np.s_[:, 4], dict(metadata), red=2, white=255)

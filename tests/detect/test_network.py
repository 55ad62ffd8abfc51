"""Our kernels against ONNX Runtime, with the real weights."""

from importlib.util import find_spec

import needs
import network
import numpy as np
import pytest
from scenes import MODEL

pytestmark = [needs.faces, needs.model]


@pytest.mark.parametrize("model, size", [(MODEL, (640, 640)), (network.ANY_SIZE, (864, 416))])
def test_scores_and_boxes_agree_with_onnx_runtime(model, size):
    if not find_spec("onnxruntime"):
        pytest.skip("this Python has no ONNX Runtime")
    if not model.exists():
        pytest.skip(f"CHAOSCRYPT_MODELS has no {model.name}")
    picture = network.photograph(*size)
    _, cells = network.theirs(model, picture)
    # Near 0, the square root magnifies the error of ONNX Runtime's own sigmoid to over 1e-4.
    wanted = cells[cells[:, 4] >= 0.002]
    assert len(wanted) > 1000 and wanted[:, 4].max() > 0.8
    for run in network.ours(model, picture, 0):
        found = np.array(run["found"])
        assert len(found) == len(cells)
        for cell in wanted:
            errors = abs(found[abs(found[:, 0] - cell[0]) < 0.01] - cell)
            assert (errors < [0.01, 0.01, 0.05, 0.05, 1e-4]).all(axis=1).any(), (run["unit"], cell)

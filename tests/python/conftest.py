import os
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/docs"))


@pytest.fixture
def photo():
    return np.array(Image.open(ROOT / "test_data/astronaut.png").convert("RGB"))[:, :, ::-1].copy()


@pytest.fixture
def key():
    return cv2.chaoscrypt.Key.generate()


@pytest.fixture
def gpu():
    if cv2.chaoscrypt.haveGpu() and cv2.cuda.getCudaEnabledDeviceCount() > 0:
        return
    reason = "needs a GPU and an OpenCV with CUDA"
    if "CHAOSCRYPT_REQUIRE_GPU" in os.environ:
        pytest.fail(reason)
    pytest.skip(reason)

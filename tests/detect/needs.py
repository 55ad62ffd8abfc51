"""Marks for the tests that need an optional part of the build, or public files."""

import pytest
from program import BUILD
from scenes import CORPUS, MODEL, MODELS


def module(name):
    built = any(BUILD.glob(f"lib/chaoscrypt/chaoscrypt-{name}-*.so"))
    return pytest.mark.skipif(not built, reason=f"the build lacks the {name} module")


faces = pytest.mark.skipif(
    "CHAOSCRYPT_PROTOZERO_INCLUDE_DIR-NOTFOUND" in (BUILD / "CMakeCache.txt").read_text(),
    reason="the build lacks protozero, and so the face finder",
)
model = pytest.mark.skipif(not MODEL.exists(), reason="CHAOSCRYPT_MODELS has no face model")
corpus = pytest.mark.skipif(not (CORPUS / "faces").exists(), reason="CHAOSCRYPT_CORPUS has no faces")
plates = pytest.mark.skipif(not (CORPUS / "plates").exists(), reason="CHAOSCRYPT_CORPUS has no plates")
runtime = pytest.mark.skipif(
    "CHAOSCRYPT_ONNXRUNTIME_INCLUDE_DIR-NOTFOUND" in (BUILD / "CMakeCache.txt").read_text(),
    reason="this build has no ONNX Runtime",
)
NETWORKS = {"objects": MODELS / "yolox_nano.onnx", "lettering": MODELS / "PP-OCRv6_det_small.onnx"}
networks = pytest.mark.skipif(
    not all(path.exists() for path in NETWORKS.values()),
    reason="CHAOSCRYPT_MODELS lacks the models for plates",
)

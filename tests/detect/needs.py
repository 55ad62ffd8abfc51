"""Marks for the tests that need an optional part of the build, or public files."""

import pytest
from program import BUILD
from scenes import CORPUS, MODEL


def module(name):
    built = any(BUILD.glob(f"lib/chaoscrypt/chaoscrypt-{name}-*.so"))
    return pytest.mark.skipif(not built, reason=f"the build lacks the {name} module")


faces = pytest.mark.skipif(
    "CHAOSCRYPT_PROTOZERO_INCLUDE_DIR-NOTFOUND" in (BUILD / "CMakeCache.txt").read_text(),
    reason="the build lacks protozero, and so the face finder",
)
model = pytest.mark.skipif(not MODEL.exists(), reason="CHAOSCRYPT_MODELS has no face model")
corpus = pytest.mark.skipif(not (CORPUS / "faces").exists(), reason="CHAOSCRYPT_CORPUS has no faces")

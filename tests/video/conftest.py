import os
import sys
from pathlib import Path

import keys
import pytest
from video_program import SHARED, Program

sys.path.append(str(Path(__file__).parents[1] / "format"))


@pytest.fixture(scope="session")
def key_file(tmp_path_factory):
    return keys.write_raw(tmp_path_factory.mktemp("keys") / "raw.key")


@pytest.fixture
def video(tmp_path, key_file):
    return Program(tmp_path, key_file)


@pytest.fixture(scope="module")
def shared_video(tmp_path_factory, key_file):
    return Program(tmp_path_factory.mktemp("shared"), key_file)


@pytest.fixture(scope="session")
def model():
    folder = Path(os.environ.get("CHAOSCRYPT_MODELS", SHARED / "models"))
    if not any(folder.glob("*.onnx")):
        pytest.skip("no face model: set CHAOSCRYPT_MODELS")

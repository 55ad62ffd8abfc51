import sys
from pathlib import Path

import pytest

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("docs", "video", "web")]

import keys
from video_program import Program


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    folder = tmp_path_factory.mktemp("video")
    return Program(folder, keys.write_raw(folder / "raw.key"))

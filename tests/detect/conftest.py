import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "cli"))

from program import run  # noqa: E402
from scenes import MODELS  # noqa: E402


@pytest.fixture(autouse=True)
def _workplace(tmp_path, monkeypatch):
    """Each test starts in a folder that holds `key`, and can reach no proxy."""
    monkeypatch.setenv("CHAOSCRYPT_MODELS", str(MODELS))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    run("keygen", "-o", "key")

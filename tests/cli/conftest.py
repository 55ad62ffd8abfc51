import shutil

import pytest
from pictures import save
from program import encrypt, run


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    run("keygen", "-o", folder / "key")
    save(folder / "photo.png")
    return folder


@pytest.fixture(autouse=True)
def _workplace(originals, tmp_path, monkeypatch):
    """Each test starts in a folder that holds `key` and `photo.png`."""
    shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cipher():
    encrypt("photo.png")
    return "cipher.png"

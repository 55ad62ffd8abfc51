import os
import shutil
import subprocess
from collections import namedtuple
from contextlib import ExitStack
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from differences import changed
from editor import Editor
from pictures import noise
from PIL import Image
from session import PROJECT, ScriptError
from user import User

FACE_MODEL = "face_detection_yunet_2023mar.onnx"
Box = namedtuple("Box", "number state place label")


def pytest_configure(config):
    config.addinivalue_line("markers", "any_version: tests the job's decisions, so one GIMP is enough")


def pytest_addoption(parser):
    parser.addoption("--gimp", default="2", help="2, 3 or 3-newest: the plug-in in that folder of the build")
    parser.addoption("--gimp-root", type=Path, help="the chroot that holds this GIMP")
    parser.addoption("--gimp-archive", type=Path, help="unpack this, in place of the build's plug-in")


@pytest.fixture(scope="session")
def build():
    return Path(os.environ["CHAOSCRYPT_BUILD"])


@pytest.fixture(scope="session")
def gimp(pytestconfig, build):
    name, root = pytestconfig.getoption("gimp"), pytestconfig.getoption("gimp_root")
    if root and os.geteuid() != 0:
        pytest.skip("only root can enter the GIMP 3 root")
    for program in ["Xvfb", "openbox", "xdotool", *([] if root else ["gimp"])]:
        if not shutil.which(program):
            pytest.skip(f"{program} is missing; scripts/prepare-gimp installs it")
    with ExitStack() as stack:
        yield Editor(stack, build, name, root, pytestconfig.getoption("gimp_archive"))


@pytest.fixture
def messages(gimp):
    """Returns what GIMP and the plug-in have printed since the test began."""
    start = len(gimp.log())
    return lambda: gimp.log()[start:]


@pytest.fixture(autouse=True)
def no_crash(messages):
    yield
    print(messages())
    faults = [line for line in messages().splitlines() if "CRITICAL" in line or "fatal error" in line]
    assert not [line for line in faults if "chaoscrypt" in line]


@pytest.fixture(scope="session")
def cli(build):
    program = build / "bin/chaoscrypt"
    if not program.exists():
        pytest.skip("the command line is not built")
    return lambda *arguments: subprocess.run([program, *arguments], check=True)


@pytest.fixture(scope="session")
def key(gimp, cli):
    """A key file, which spares most tests the second that a passphrase takes."""
    cli("keygen", "-o", path := gimp.path(".key"))
    return path


@pytest.fixture
def set_options(gimp):
    """For this test alone."""
    yield gimp.set_options
    gimp.set_options()


@pytest.fixture
def covered_by_cli(gimp, cli, key):
    """Which of a picture's pixels the command line covers for a mask."""

    def covered(pixels, mask):
        marks = gimp.write(mask.astype(np.uint8) * 255)
        cli("encrypt", gimp.write(pixels), "-o", sealed := gimp.path(".png"), "-k", key, "--mask", marks)
        return changed(pixels, np.asarray(Image.open(sealed)))

    return covered


@pytest.fixture
def boxes_of(build, key):
    """The number, state, place and label of each box that a veiled picture has sealed."""

    def listed(path):
        lines = subprocess.check_output(
            [build / "bin/chaoscrypt", "revise", path, "-k", key, "--list"], text=True
        )
        rows = (line.split("\t") for line in lines.splitlines())
        return [
            Box(int(number), state, tuple(map(int, place.split(","))), label)
            for number, state, place, label in rows
        ]

    return listed


@pytest.fixture
def models():
    folder = Path(os.environ.get("CHAOSCRYPT_MODELS", PROJECT.parent / "shared/models"))
    if not (folder / FACE_MODEL).exists():
        pytest.skip("CHAOSCRYPT_MODELS has no face model")
    return folder


@pytest.fixture
def face_model(gimp, models):
    """Puts it where GIMP looks for it."""
    (folder := gimp.home / ".local/share/chaoscrypt/models").mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(models / FACE_MODEL, folder / FACE_MODEL)


@pytest.fixture
def model_address(gimp, models):
    """A server on loopback that has the face model, which GIMP does not have yet."""
    model = models / FACE_MODEL
    if not any(gimp.profile.glob("plug-ins/chaoscrypt/chaoscrypt-download-*.so")):
        pytest.skip("this build has no download of the face model")
    if any(gimp.profile.glob(f"plug-ins/chaoscrypt/{FACE_MODEL}")):
        pytest.skip("this plug-in has brought the face model")
    shutil.rmtree(gimp.home / ".local/share/chaoscrypt", ignore_errors=True)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=model.parent)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{model.name}"
        server.shutdown()


@pytest.fixture(scope="session")
def robust(gimp, key):
    try:
        gimp.run("encrypt-robust", gimp.open(noise(3, "uint8")), key)
    except ScriptError as error:
        if "libwebp" not in str(error):
            raise
        pytest.skip("this build has no robust form")


@pytest.fixture
def user(gimp, build):
    (shots := build / "gimp-screenshots").mkdir(exist_ok=True)
    gimp.forget_settings()
    user = User(gimp, shots)
    yield user
    for title in reversed(list(user.met)):
        if gimp.screen.find(title):
            user.photograph("left-open")
            user.expect(title)
            user.close("Escape")

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from editor import Editor
from pictures import noise
from session import ScriptError


def pytest_addoption(parser):
    parser.addoption("--gimp", type=int, default=2, help="GIMP's major version")
    parser.addoption("--gimp-root", type=Path, help="the chroot that holds this GIMP")


@pytest.fixture(scope="session")
def build():
    return Path(os.environ["CHAOSCRYPT_BUILD"])


@pytest.fixture(scope="session")
def gimp(pytestconfig, build):
    major, root = pytestconfig.getoption("gimp"), pytestconfig.getoption("gimp_root")
    if root and os.geteuid() != 0:
        pytest.skip("only root can enter the GIMP 3 root")
    for program in ["Xvfb", "openbox", "xdotool", *([] if root else ["gimp"])]:
        if not shutil.which(program):
            pytest.skip(f"{program} is missing; scripts/prepare-gimp installs it")
    with ExitStack() as stack:
        yield Editor(stack, build, major, root)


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


@pytest.fixture(scope="session")
def robust(gimp, key):
    try:
        gimp.run("encrypt-robust", gimp.open(noise(3, "uint8")), key)
    except ScriptError as error:
        if "libwebp" not in str(error):
            raise
        pytest.skip("this build has no robust form")

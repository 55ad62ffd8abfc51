"""FetchContent from a git URL, against each OpenCV version that the build under test does not use."""

import itertools
import os
import re
import shutil
from pathlib import Path

import pytest
from consumer import check_main_job, example, run, write_project
from examples import ROOT

OWN_VERSION = os.environ["CHAOSCRYPT_OPENCV_VERSION"].rpartition(".")[0]
OTHER_VERSIONS = [version for version in ("4.6", "4.10", "5.0") if version != OWN_VERSION]

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A project that fetches the working tree, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("fetch")
    git = [
        "git",
        f"--git-dir={folder}/chaoscrypt.git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@invalid",
    ]
    run(*git, "init", "--bare", "--initial-branch=main")
    run(*git, f"--work-tree={ROOT}", "add", "--all", "--", ".", ":!shared", cwd=ROOT)
    run(*git, f"--work-tree={ROOT}", "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot")
    lists = example("FetchContent_Declare").replace("https://example.org", folder.as_uri())
    return write_project(folder / "project", lists)


def configure(project, opencv_dir):
    """Every version shares one build folder, so that the engine is compiled once."""
    options = ["-DCMAKE_CXX_FLAGS=-O0", "-DCHAOSCRYPT_WITH_CUDA=OFF", "-DCHAOSCRYPT_BUILD_TESTS=ON"]
    # conda-forge's libraries need its newer libstdc++, which is found at run time.
    options.append("-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined")
    if shutil.which("ccache"):
        options.append(f"-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR={project};ccache")
    run(
        "cmake", "-S", project, "-B", project / "build", "-G", "Ninja", f"-DOpenCV_DIR={opencv_dir}", *options
    )


def build(project, *targets):
    run("cmake", "--build", project / "build", "--parallel", os.cpu_count(), "--target", *targets)


@pytest.mark.skipif(shutil.which("micromamba") is not None, reason="the test of every OpenCV covers it")
def test_fetch_content(project, tmp_path):
    configure(project, os.environ["OpenCV_DIR"])
    build(project, "seal")
    check_main_job(project / "build/seal", tmp_path / "job")


@pytest.mark.skipif(shutil.which("micromamba") is None, reason="other OpenCV versions need micromamba")
def test_every_opencv_passes_the_tests_and_opens_the_others_files(project, tmp_path):
    tests = project / "build/_deps/chaoscrypt-build/tests"
    exchanges = {OWN_VERSION: [Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin/opencv_exchange"]}
    for version in OTHER_VERSIONS:
        configure(project, run(ROOT / "scripts/fetch-opencv", version).strip())
        targets = run("ninja", "-C", project / "build", "-t", "targets", "all")
        build(project, "seal", "opencv_exchange", *re.findall(r"^(test_opencv\w*):", targets, re.MULTILINE))
        check_main_job(project / "build/seal", tmp_path / f"job-{version}")
        run("ctest", "--test-dir", tests, "-L", "^test_opencv", "--no-tests=error", "--output-on-failure")

        kept = tmp_path / f"kept-{version}"
        kept.mkdir()
        for path in (project / "build").rglob("libopencv_chaoscrypt.so.*"):
            shutil.copy(path, kept)
        program = shutil.copy(tests / "package/opencv_exchange", kept)
        exchanges[version] = ["env", f"LD_LIBRARY_PATH={kept}", program]

    for version, exchange in exchanges.items():
        (tmp_path / version).mkdir()
        assert run(*exchange, "write", tmp_path / version).startswith(f"{version}.")
    for writer, reader in itertools.permutations(exchanges, 2):
        run(*exchanges[reader], "read", tmp_path / writer)

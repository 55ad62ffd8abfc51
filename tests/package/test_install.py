"""cmake --install and cpack, on the build under test."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from consumer import PHOTO, check_main_job, example, pixels, run, write_project
from examples import ROOT

BUILD = Path(os.environ["CHAOSCRYPT_BUILD"])
VERSION = os.environ["CHAOSCRYPT_VERSION"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that was moved afterwards."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", "/first", env=os.environ | {"DESTDIR": str(folder)})
    assert [path.name for path in folder.iterdir()] == ["first"], "something is installed outside the prefix"
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def library(prefix):
    (path,) = prefix.glob("lib*/**/libopencv_chaoscrypt.so")
    return path


def binaries(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return [path for path in files if path.read_bytes().startswith(b"\x7fELF")]


def dynamic(path, tag):
    return re.findall(rf"^ +{tag} +(.*)$", run("objdump", "-p", path), re.MULTILINE)


def check_find_package(prefix, folder):
    project = write_project(folder / "project", example("find_package(chaoscrypt"))
    run("cmake", "-S", project, "-B", folder / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder / "build")
    assert str(prefix) in run("ldd", folder / "build/seal")
    check_main_job(folder / "build/seal", folder / "job")


def check_programs(prefix, folder):
    built = {path.name for path in (BUILD / "bin").iterdir() if re.fullmatch("chaoscrypt(-.*)?", path.name)}
    assert {path.name for path in binaries(prefix)} >= built
    for program in (prefix / "bin").iterdir():
        # One that needs a GPU may only say so. The dynamic linker's refusal has status 127.
        done = subprocess.run([program, "--help"], capture_output=True, text=True)
        assert done.returncode in (0, 1) and (done.stdout or "GPU" in done.stderr), done.stderr
        for line in run("ldd", program).splitlines():
            assert "chaoscrypt.so" not in line or str(prefix) in line
    if "chaoscrypt" in built:
        cli = prefix / "bin/chaoscrypt"
        run(cli, "keygen", "-o", folder / "key")
        run(cli, "encrypt", PHOTO, "-o", folder / "sealed.png", "--key-file", folder / "key")
        run(cli, "decrypt", folder / "sealed.png", "-o", folder / "back.png", "--key-file", folder / "key")
        assert np.array_equal(pixels(folder / "back.png"), pixels(PHOTO))


def test_find_package(prefix, tmp_path):
    check_find_package(prefix, tmp_path)


def test_find_package_refuses_another_opencv(prefix, tmp_path):
    lists = (
        "cmake_minimum_required(VERSION 3.22)\nproject(other NONE)\n"
        "set(OpenCV_FOUND ON)\nset(OpenCV_VERSION 3.4.0)\n"
        "set(OpenCV_VERSION_MAJOR 3)\nset(OpenCV_VERSION_MINOR 4)\nfind_package(chaoscrypt REQUIRED)\n"
    )
    project = write_project(tmp_path / "project", lists)
    (config,) = prefix.glob("lib*/**/cmake/chaoscrypt")
    command = ["cmake", "-S", project, "-B", tmp_path / "build", f"-Dchaoscrypt_DIR={config}"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0 and "the project has '3.4.0'" in " ".join(done.stderr.split())


def test_pkg_config(library, tmp_path):
    project = write_project(tmp_path / "project")
    environment = os.environ | {"PKG_CONFIG_PATH": str(library.parent / "pkgconfig")}
    assert run("pkg-config", "--modversion", "chaoscrypt", env=environment).strip() == VERSION
    run("sh", "-ec", example("pkg-config --cflags"), cwd=project, env=environment)
    folders = [flag[2:] for flag in run("pkg-config", "--libs-only-L", "chaoscrypt", env=environment).split()]
    check_main_job(project / "seal", tmp_path / "job", env={"LD_LIBRARY_PATH": ":".join(folders)})


def test_the_programs_run_where_they_were_moved(prefix, tmp_path):
    check_programs(prefix, tmp_path)


def test_nothing_points_back_at_the_checkout_or_the_first_prefix(prefix):
    texts = [path.read_text() for pattern in ("*.cmake", "*.pc") for path in prefix.rglob(pattern)]
    texts += [entry for path in binaries(prefix) for entry in dynamic(path, "R(?:UN)?PATH")]
    for text in texts:
        assert not any(str(place) in text for place in (ROOT, BUILD, "/first"))


def test_only_the_public_headers_are_installed(prefix):
    def headers(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    assert headers(prefix / "include") == headers(ROOT / "opencv-module/include")


def test_the_library_is_versioned_and_exports_only_the_public_api(library):
    assert library.resolve().name == f"libopencv_chaoscrypt.so.{VERSION}"
    assert dynamic(library, "SONAME") == [f"libopencv_chaoscrypt.so.{VERSION.split('.')[0]}"]
    public = " ".join(path.read_text() for path in (ROOT / "opencv-module/include").rglob("*.hpp"))
    symbols = run("nm", "-DC", "--defined-only", "--format=just-symbols", library).splitlines()
    assert any(symbol.startswith("cv::chaoscrypt::encrypt(") for symbol in symbols)
    for symbol in symbols:
        found = re.match(r"(?:(?:typeinfo|typeinfo name|vtable) for )?cv::chaoscrypt::([\w:~]+)", symbol)
        assert found, symbol
        assert all(re.search(rf"\b{word}\b", public) for word in re.findall(r"\w+", found[1])), symbol


@pytest.mark.skipif(shutil.which("dpkg-shlibdeps") is None, reason="this is not Debian")
@pytest.mark.skipif(not os.environ["OpenCV_DIR"].startswith("/usr/lib"), reason="this OpenCV is not Debian's")
def test_the_debian_package(prefix, tmp_path):
    # xz would take most of this test's time.
    run("cpack", "-B", tmp_path, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip", cwd=BUILD)
    (package,) = tmp_path.glob(f"chaoscrypt_{VERSION}_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"
    assert {path.name for path in binaries(usr)} == {path.name for path in binaries(prefix)}
    for top in (usr, prefix):
        assert (top / "share/chaoscrypt/chaoscrypt.html").exists() == (BUILD / "web/chaoscrypt.html").exists()

    for major in (2, 3):
        found = subprocess.run(
            ["pkg-config", "--variable=gimplibdir", f"gimp-{major}.0"], capture_output=True, text=True
        )
        if found.returncode == 0 and (BUILD / f"gimp-{major}/chaoscrypt").exists():
            plug_in = f"{tmp_path}/root{found.stdout.strip()}/plug-ins/chaoscrypt/chaoscrypt"
            assert os.access(plug_in, os.X_OK)

    depends = set(re.findall(r"(?:^|[,|] )([^ ,\n]+)", run("dpkg-deb", "--field", package, "Depends")))
    needed = {name for path in binaries(usr) for name in dynamic(path, "NEEDED") if "chaoscrypt" not in name}
    owners = {}
    for line in run("dpkg-query", "--search", *(f"*/{name}" for name in needed)).splitlines():
        owners.setdefault(line.rpartition("/")[2], set()).add(line.partition(":")[0])
    assert [name for name in needed if not owners[name] & depends] == []
    run("apt-get", "install", "--simulate", package)

    check_find_package(usr, tmp_path)
    check_programs(usr, tmp_path)

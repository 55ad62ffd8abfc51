"""A picture and its sidecar are written, replaced, checked and rekeyed as one."""

import os
import subprocess
from pathlib import Path

import pytest
from pictures import PHOTO, save
from program import PROGRAM, decrypt, encrypt, faults, files, run

PAIR = ["--sidecar", "-r", "40,32,64,48"]


def original(path="public.jpg", **options):
    return decrypt(path, to="-", **options).stdout


@pytest.fixture
def other():
    return save("other.png", PHOTO[::-1])


def test_a_picture_beside_another_sidecar_fails(other):
    encrypt("photo.png", *PAIR, to="public.jpg")
    encrypt(other, *PAIR, to="second.jpg")
    os.replace("second.jpg", "public.jpg")
    assert original(status=4, says="not the picture") == b""
    assert original("public.jpg.veil") == Path("photo.png").read_bytes()


def test_a_picture_without_a_sidecar_takes_the_old_one_away(other):
    encrypt("photo.png", *PAIR, to="public.jpg")
    os.rename("public.jpg", "posted.jpg")
    encrypt(other, "--force", to="public.jpg", status=1, says="public.jpg.veil: may be the only copy")
    os.rename("posted.jpg", "public.jpg")
    encrypt(other, "--force", to="public.jpg")
    assert not os.path.exists("public.jpg.veil") and original() == Path(other).read_bytes()


def test_runs_at_once_leave_a_pair(other):
    for _ in range(10):
        words = ["-o", "public.jpg", "-k", "key", "-f", *PAIR]
        runs = [subprocess.Popen([PROGRAM, "encrypt", name, *words]) for name in ("photo.png", other)]
        assert [one.wait() for one in runs] == [0, 0]
        assert original() in (Path("photo.png").read_bytes(), Path(other).read_bytes())


@pytest.mark.parametrize("moment", ["kill", "first-name", "second-name"])
def test_a_killed_run_leaves_no_picture_with_the_wrong_original(other, moment):
    encrypt("photo.png", *PAIR, to="public.jpg")
    before = Path("public.jpg").read_bytes()
    encrypt(other, *PAIR, "-f", to="public.jpg", env=faults(moment), status=-9)
    if os.path.exists("public.jpg"):
        assert Path("public.jpg").read_bytes() == before and original() == Path("photo.png").read_bytes()
    assert original("public.jpg.veil") in (Path("photo.png").read_bytes(), Path(other).read_bytes())


def test_a_killed_run_is_resumed():
    encrypt("photo.png", "--veil", *PAIR, to="out/", env=faults("second-name"), status=-9)
    assert files("out") == ["photo.png.veil"]
    encrypt("photo.png", "--veil", *PAIR, "--skip-existing", to="out/")
    assert original("out/photo.png") == Path("photo.png").read_bytes()


def test_resuming_from_a_pipe_keeps_the_sidecar_of_another_original(other):
    encrypt(other, *PAIR, to="public.jpg")
    os.remove("public.jpg")
    piped = Path("photo.png").read_bytes()
    encrypt("-", *PAIR, "--skip-existing", to="public.jpg", input=piped, status=1, says="is not done")
    assert original("public.jpg.veil") == Path(other).read_bytes()


def test_a_restored_picture_beside_its_sidecar_is_neither_done_nor_copied_onward():
    os.mkdir("in")
    save("in/a.jpg")
    encrypt("in", "--veil", *PAIR, to="out")
    decrypt("out/a.jpg.veil", "-f", to="clear.jpg")
    os.replace("clear.jpg", "out/a.jpg")
    encrypt("in", "--veil", *PAIR, "--skip-existing", to="out", status=1, says="is not done")
    run("rekey", "out", "-o", "new", "-k", "key", "--new-key-file", "key", status=4, says="not the picture")
    assert "a.jpg" not in files("new")


def test_decrypting_a_sidecar_never_replaces_its_picture():
    encrypt(save("a.jpg"), *PAIR, to="public.jpg")
    decrypt("public.jpg.veil", "-f", to="public.jpg", status=1)
    assert original() == Path("a.jpg").read_bytes()


def test_rekey_writes_both():
    run("keygen", "-o", "new.key")
    encrypt("photo.png", *PAIR, to="public.jpg")
    run("rekey", "public.jpg", "-o", "new.jpg", "-k", "key", "--new-key-file", "new.key")
    assert Path("new.jpg").read_bytes() == Path("public.jpg").read_bytes()
    assert run("decrypt", "new.jpg", "-o", "-", "-k", "new.key").stdout == Path("photo.png").read_bytes()


def test_an_exact_image_that_is_veiled_with_a_sidecar_opens():
    encrypt("photo.png", "-r", "8,8,16,16", to="exact.png")
    run("keygen", "-o", "outer.key")
    run("encrypt", "exact.png", "-o", "public.png", "-k", "outer.key", "--veil", *PAIR)
    assert run("decrypt", "public.png", "-o", "-", "-k", "outer.key").stdout == Path("exact.png").read_bytes()

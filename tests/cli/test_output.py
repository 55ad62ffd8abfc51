import os
import resource
import signal
import stat
from pathlib import Path

import numpy as np
import pytest
from pictures import ASTRONAUT, PHOTO, noise, pixels, save
from program import decrypt, encrypt, faults, files, run


@pytest.mark.parametrize(
    "name, reason",
    [
        ("a.jpg", "lossy"),
        ("a.WEBP", "lossy"),
        ("a.gif", "256 colours"),
        ("a.bmp", "too narrow"),
        ("a", "no format"),
    ],
)
def test_a_format_that_could_change_pixels_is_refused(cipher, name, reason):
    encrypt("photo.png", "--as-file", to=name, status=2, says=reason)
    decrypt(to=name, status=2, says=reason)
    assert name not in files()


@pytest.mark.parametrize("name", ["out.png", "out.tif"])
def test_noise_is_stored_and_a_visible_picture_compressed(name):
    flat = save("flat.png", np.zeros((1000, 1000), np.uint8))
    encrypt(flat, to=name)
    assert pixels(name)[500].tobytes() in Path(name).read_bytes()
    encrypt(flat, "--force", "-r", "0,0,100,100", to=name)
    assert os.path.getsize(name) < 40_000


def test_pipes():
    sealed = encrypt("-", to="-", input=Path(save("in.jpg")).read_bytes()).stdout
    Path("out.tif").write_bytes(decrypt("-", "--format", "tiff", to="-", input=sealed).stdout)
    assert sealed.startswith(b"\x89PNG") and np.array_equal(pixels("out.tif"), pixels("in.jpg"))
    run("keygen", "-o", "other")
    assert run("decrypt", "-", "-o", "-", "-k", "other", input=sealed, status=3).stdout == b""
    with open("/dev/full", "wb") as full:
        encrypt("photo.png", to="-", stdout=full, status=1, says="No space left")


def test_a_named_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe.png")
    reader = os.open("pipe.png", os.O_RDONLY | os.O_NONBLOCK)
    encrypt(save("tiny.png", PHOTO[:9, :9]), "--force", to="pipe.png")
    assert os.read(reader, 4) == b"\x89PNG" and stat.S_ISFIFO(os.stat("pipe.png").st_mode)
    os.close(reader)


@pytest.mark.parametrize("size", [0, 1, 4096, 3_000_001])
def test_a_packed_file_is_identical_and_about_its_size(size):
    contents = noise(size).tobytes()
    Path("any.bin").write_bytes(contents)
    assert encrypt("any.bin", "--as-file").said == ""
    assert (
        os.path.getsize("cipher.png") < size * 1.02 + 2000
        and b"any.bin" not in Path("cipher.png").read_bytes()
    )
    decrypt(to="back.bin")
    assert Path("back.bin").read_bytes() == contents
    decrypt(says="its sender called any.bin")


def test_growth_points_to_as_file():
    save("in.jpg", np.tile(pixels(ASTRONAUT), (2, 1, 1)))
    assert "is 1.6 MB, from" in encrypt("in.jpg", says="--as-file").said


@pytest.mark.parametrize("disk", ["local", "nfs"])
def test_only_force_replaces_a_file_and_never_an_input(disk):
    Path("cipher.png").write_text("precious")
    encrypt("photo.png", status=1, says="already exists", env=faults(disk))
    run("keygen", "-o", "cipher.png", status=1, says="already exists")
    assert Path("cipher.png").read_text() == "precious"
    encrypt("photo.png", "--force", env=faults(disk))
    decrypt(env=faults(disk))
    os.symlink("photo.png", "link.png")
    for name in ("photo.png", "link.png", "."):
        encrypt("photo.png", "--force", to=name, status=1, says="is an input of this run")
    decrypt("cipher.png", "--force", to="key", status=1, says="is an input of this run")
    assert np.array_equal(pixels("restored.png"), pixels("photo.png"))
    assert files() == ["cipher.png", "key", "link.png", "photo.png", "restored.png"]


@pytest.mark.parametrize(
    "fault, status, message",
    [
        ("full", 1, "No space left"),
        ("late", 1, "No space left"),
        ("flip", 1, "does not read back"),
        ("kill", -signal.SIGKILL, ""),
        ("nfs full", 1, "No space left"),
        ("nfs term", -signal.SIGTERM, ""),
    ],
)
def test_a_bad_disk_or_a_kill_leaves_everything_as_it_was(cipher, fault, status, message):
    before = {name: Path(name).read_bytes() for name in files()}
    expected = {"status": status, "says": message, "env": faults(fault)}
    encrypt("photo.png", "--force", **expected)
    encrypt("photo.png", to="new.tif", **expected)
    decrypt(**expected)
    run("keygen", "-o", "key", "--force", **expected)
    assert {name: Path(name).read_bytes() for name in files()} == before


def test_a_file_size_limit_is_an_error_and_not_a_crash():
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))  # noqa: E731
    encrypt("photo.png", status=1, says="File too large", preexec_fn=limit)
    assert files() == ["key", "photo.png"]


@pytest.mark.parametrize("disk", ["local", "nfs"])
def test_secrets_are_private(disk):
    options = {"umask": 0o022, "env": faults(disk)}
    run("keygen", "-o", "new.key", **options)
    encrypt("photo.png", **options)
    decrypt(to="clear/", **options)
    modes = {"new.key": 0o600, "cipher.png": 0o644, "clear": 0o700, "clear/cipher.png": 0o600}
    assert {name: stat.S_IMODE(os.stat(name).st_mode) for name in modes} == modes


def test_a_closed_standard_stream_is_never_reused_for_a_file():
    def closing(number):
        return {"preexec_fn": lambda: os.close(number)}

    Path("any.bin").write_bytes(b"contents")
    encrypt("any.bin", "--as-file")
    decrypt(to="back.txt", **closing(2))  # It has something to say about the name.
    assert Path("back.txt").read_bytes() == b"contents"
    run("keygen", "--x25519", "-o", "pair", status=1, says="standard output", **closing(1))
    assert Path("pair").read_text().count("\n") == 3
    encrypt("photo.png", to="-", status=1, says="standard output", **closing(1))
    encrypt("-", to="new.png", status=1, says="standard input", **closing(0))

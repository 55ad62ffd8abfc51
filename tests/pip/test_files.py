"""The calls on files, and the command line as the other side of every form."""

import json
import os
import subprocess
import sys
from pathlib import Path

import chaoscrypt
import numpy
import pytest
from chaoscrypt import Key, decrypt_file, encrypt_file, inspect_file
from conftest import ASTRONAUT, FACE, ROOT, same
from PIL import Image

pytestmark = pytest.mark.usefixtures("folder")
MODEL = ROOT.parent / "shared/models/face_detection_yunet_2023mar.onnx"
REGION = ("-r", "160,50,130,140")


def pixels(path):
    return numpy.array(Image.open(path))


def test_exact_both_ways(cli, key, photo):
    cli("encrypt", ASTRONAUT, "-o", "a.png", *REGION)
    assert same(chaoscrypt.decrypt(pixels("a.png"), key), photo)
    assert inspect_file("a.png") == chaoscrypt.inspect(pixels("a.png"))
    chaoscrypt.encrypt(Image.fromarray(photo), key, FACE).save("b.png")
    cli("decrypt", "b.png", "-o", "c.png")
    assert same(pixels("c.png"), photo)


def test_robust_both_ways(cli, key, photo):
    cli("encrypt", ASTRONAUT, "-o", "a.jpg", "--robust", *REGION)
    chaoscrypt.encrypt(Image.fromarray(photo), key, FACE, form="robust", quality=70).save("b.jpg", quality=75)
    cli("decrypt", "b.jpg", "-o", "c.png")
    for restored in chaoscrypt.decrypt(pixels("a.jpg"), key), pixels("c.png"):
        assert abs(restored.astype(int) - photo)[50:190, 160:290].mean() < 5


def test_packed_both_ways(cli, key):
    original = ASTRONAUT.read_bytes()
    cli("encrypt", ASTRONAUT, "-o", "a.png", "--as-file")
    assert chaoscrypt.decrypt_bytes(pixels("a.png"), key) == chaoscrypt.File(original, "astronaut.png")
    Image.fromarray(chaoscrypt.encrypt_bytes(original, key, name="x.bin")).save("b.png")
    cli("decrypt", "b.png", "-o", "out/")
    assert Path("out/b.bin").read_bytes() == original
    assert chaoscrypt.decrypt_bytes(chaoscrypt.encrypt_bytes(b"", key), key).contents == b""
    with pytest.raises(chaoscrypt.BadArgumentError, match="no packed file"):
        chaoscrypt.decrypt_bytes(chaoscrypt.encrypt(pixels(ASTRONAUT), key), key)


def test_veiled_both_ways(cli, key):
    original, other = ASTRONAUT.read_bytes(), Key.generate()
    cli("encrypt", ASTRONAUT, "-o", "a.jpg", "--veil", "--sidecar", *REGION)
    sidecar = Path("a.jpg.veil").read_bytes()
    opened = chaoscrypt.unveil(sidecar, key, picture=Path("a.jpg").read_bytes())
    assert opened == chaoscrypt.Unveiled(original, "astronaut.png", "same")
    assert chaoscrypt.inspect(sidecar) == inspect_file("a.jpg")
    encrypt_file(ASTRONAUT, "b.jpg", other, FACE, veil=True, veil_style="solid")
    Path("c.jpg").write_bytes(chaoscrypt.rekey(Path("b.jpg").read_bytes(), other, key))
    cli("decrypt", "c.jpg", "-o", "d.png")
    assert Path("d.png").read_bytes() == original


def test_orientation_snapping_and_metadata_are_the_command_lines(cli, key, photo):
    exif = Image.Exif()
    exif.update({274: 6, 271: "TestMake"})
    Image.fromarray(photo[:300]).save("turned.jpg", exif=exif)
    cli("encrypt", "turned.jpg", "-o", "a.png", *REGION)
    assert encrypt_file("turned.jpg", "b.png", key, FACE).output == "b.png"
    found = inspect_file("b.png")
    assert (
        found == inspect_file("a.png")
        and (found.width, found.height) == (300, 512)
        and found.region != [FACE]
    )
    cli("decrypt", "b.png", "-o", "c.png")
    decrypt_file("a.png", "d.png", key)
    assert Path("c.png").read_bytes() == Path("d.png").read_bytes()
    assert Image.open("d.png").getexif()[271] == "TestMake"


def test_faces(cli, key):
    if not MODEL.exists():
        pytest.skip("../shared has no face model")
    cli("encrypt", ASTRONAUT, "-o", "a.png", "--faces", "--model", MODEL)
    outcome = encrypt_file(ASTRONAUT, "b.png", key, faces=True, model=MODEL)
    assert inspect_file("b.png") == inspect_file("a.png") and "face" in outcome.messages[0]


def test_the_first_search_names_the_call_that_gets_the_model(key, folder, monkeypatch):
    if not MODEL.exists():
        pytest.skip("../shared has no face model")
    monkeypatch.setenv("CHAOSCRYPT_MODELS", str(folder / "models"))
    with pytest.raises(chaoscrypt.InputOutputError, match="`python -m chaoscrypt get-model`"):
        encrypt_file(ASTRONAUT, "a.png", key, faces=True)
    for wrong, cause in (ASTRONAUT, "astronaut.png: is not the face model"), (folder / "no", "downloaded"):
        with pytest.raises(chaoscrypt.InputOutputError, match=cause):
            chaoscrypt.get_model(wrong.as_uri())
    assert os.listdir() == []
    command = [sys.executable, "-m", "chaoscrypt", "get-model", "--from", MODEL.as_uri()]
    assert "non-commercial" in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert "already there" in chaoscrypt.get_model("file:///absent")[0]
    assert "face" in encrypt_file(ASTRONAUT, "a.png", key, faces=True).messages[0]


def test_a_package_without_the_detector_names_the_way_out(key, monkeypatch):
    monkeypatch.setattr(chaoscrypt._core, "version", "of another build")
    with pytest.raises(chaoscrypt.BadArgumentError, match="CHAOSCRYPT_PROGRAM"):
        encrypt_file(ASTRONAUT, "a.png", key, faces=True)


def test_every_kind_of_key_stays_out_of_the_words_and_the_environment(folder, photo, monkeypatch):
    program = folder / "logging"
    real = Path(chaoscrypt.__file__).with_name("bin") / "chaoscrypt"
    program.write_text(f'#!/bin/sh\n{{ echo "$@"; env; }} >> log\nexec "{real}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("CHAOSCRYPT_PROGRAM", str(program))
    raw, identity, words = Key.generate(), Key.generate_identity(), Key.from_passphrase("open sesame")
    encrypt_file(ASTRONAUT, "a.png", chaoscrypt.Sealer(words, 10))
    chaoscrypt.rekey_file("a.png", "b.png", words, raw)
    chaoscrypt.rekey_file("b.png", "c.png", [words, raw], [identity, Key.generate_identity().recipient()])
    decrypt_file("c.png", "d.png", identity)
    assert same(pixels("d.png"), photo)
    log = Path("log").read_text()
    assert log.count("/dev/fd/") == 8
    assert not any(secret in log for secret in ("sesame", raw.to_text()[-20:], identity.to_text()[-20:]))


def test_a_passphrase_that_a_file_would_change_is_refused():
    with pytest.raises(chaoscrypt.BadArgumentError, match="line end"):
        encrypt_file(ASTRONAUT, "a.png", Key.from_passphrase("open sesame\n"))


def test_each_status_has_its_class(key):
    encrypt_file(ASTRONAUT, "a.png", key)
    damaged = pixels("a.png")
    damaged[9, 9, 0] ^= 1
    Image.fromarray(damaged).save("damaged.png")
    for kind, call in [
        (chaoscrypt.InputOutputError, lambda: encrypt_file(ASTRONAUT, "a.png", key)),
        (chaoscrypt.InputOutputError, lambda: inspect_file("absent.png")),
        (chaoscrypt.BadArgumentError, lambda: encrypt_file(ASTRONAUT, "b.png", key, vail=True)),
        (chaoscrypt.BadArgumentError, lambda: encrypt_file(ASTRONAUT, "b.png", key, [])),
        (chaoscrypt.BadArgumentError, lambda: encrypt_file(".", "b", key)),
        (chaoscrypt.WrongKeyError, lambda: decrypt_file("a.png", "b.png", Key.generate())),
        (chaoscrypt.DamagedError, lambda: decrypt_file("damaged.png", "b.png", key)),
        (chaoscrypt.NotEncryptedError, lambda: decrypt_file(ASTRONAUT, "b.png", key)),
    ]:
        with pytest.raises(kind):
            call()
    assert sorted(os.listdir()) == ["a.png", "damaged.png"]
    assert decrypt_file("damaged.png", "b.png", key, salvage=True).status == 4
    assert pixels("b.png").any()


@pytest.mark.parametrize("name", ["-", "--force.png", "a\nb $(c).png", os.fsdecode(b"\xff.png")])
def test_a_name_is_only_a_name(key, photo, name):
    Path(name).write_bytes(ASTRONAUT.read_bytes())
    assert encrypt_file(name, "-a.png", key).file == name
    assert same(chaoscrypt.decrypt(pixels("./-a.png"), key), photo)


def test_the_parts_of_a_run_do_each_file_once(cli):
    Path("in").mkdir()
    for name in "abcd":
        Image.new("L", (9, 9)).save(f"in/{name}.png")
    Path("in/e.txt").write_text("no picture")

    def lines(*words):
        text = cli("encrypt", "in", "-o", "out", "--json", "--skip-existing", *words).stdout
        return sorted(
            (line["number"], line["outcome"], line["output"]) for line in map(json.loads, text.splitlines())
        )

    assert lines("--part=1/2") == [(1, "written", "out/a.png"), (2, "written", "out/b.png")]
    assert lines("--part=2/2") == [
        (3, "written", "out/c.png"),
        (4, "written", "out/d.png"),
        (5, "failed", None),
    ]
    assert lines("--part=1/5") == [(1, "skipped", "out/a.png")]
    for part in "0/2", "3/2", "1", "1/2x":
        assert cli("encrypt", "in", "-o", "out", f"--part={part}").returncode == 2
    assert cli("encrypt", "in/a.png", "-o", "-", "--json").returncode == 2

"""What a script gets back when something is wrong, and a run without a window."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from differences import changed
from pictures import assert_exact, noise
from PIL import Image
from session import PROJECT, ScriptError, written


def assert_refused(gimp, message, action, image, secret):
    before, images = gimp.xcf(image), gimp.images()
    for in_place in (False, True):
        with pytest.raises(ScriptError, match=message) as refusal:
            gimp.run(action, image, secret, in_place)
    assert gimp.xcf(image) == before
    assert gimp.images() == images
    return str(refusal.value)


def test_wrong_key(gimp, cli, key):
    cli("keygen", "-o", other := gimp.path(".key"))
    assert_refused(
        gimp, "Wrong key", "decrypt", gimp.run("encrypt", gimp.open(noise(3, np.uint8)), key), other
    )


def test_ordinary_image(gimp, key):
    assert_refused(gimp, "not an encrypted image", "decrypt", gimp.open(noise(3, np.uint8)), key)


def test_damaged_image(gimp, key):
    cipher = gimp.pixels(gimp.run("encrypt", gimp.open(noise(3, np.uint8)), key))
    cipher[5, 5] ^= 1
    assert_refused(gimp, "Damaged", "decrypt", gimp.open(cipher), key)


def test_unusable_passphrase_files(gimp, messages):
    image = gimp.open(noise(3, np.uint8))
    (empty := gimp.path(".txt")).write_text("\n")
    assert_refused(gimp, "passphrase is empty", "encrypt", image, empty)
    assert_refused(gimp, "passphrase-file is empty", "encrypt", image, "")
    refusal = assert_refused(gimp, "passphrase-file cannot be read", "encrypt", image, "my passphrase itself")
    assert "my passphrase itself" not in refusal + messages()


def test_a_weak_passphrase_needs_an_option(gimp, set_options):
    (weak := gimp.path(".txt")).write_text("hunter2\n")
    image = gimp.open(original := noise(3, np.uint8))
    assert_refused(gimp, "passphrase is weak.*allow-weak-passphrase", "encrypt", image, weak)
    with pytest.raises(ScriptError, match="passphrase is weak"):
        gimp.export_encrypted(image, weak, file := gimp.path(".png"))
    assert not file.exists()

    set_options(allow_weak_passphrase=True)
    cipher = gimp.run("encrypt", image, weak)
    set_options()
    assert_refused(gimp, "passphrase is weak", "encrypt", image, weak)
    assert_exact(gimp.pixels(gimp.run("decrypt", cipher, weak)), original)


def test_a_key_line_is_a_key_and_no_passphrase(gimp, cli, key):
    (bare := gimp.path(".key")).write_text(key.read_text().split()[-1])
    sealed = gimp.export(gimp.run("encrypt", gimp.open(original := noise(3, np.uint8)), bare), ".png")
    cli("decrypt", sealed, "-o", restored := gimp.path(".png"), "--key-file", key)
    assert_exact(np.asarray(Image.open(restored)), original)


def test_a_key_pair_is_made_and_never_replaced(gimp, cli):
    secret, line = gimp.make_key_pair()
    recipient = secret.with_suffix(".recipient")
    assert recipient.read_text() == line + "\n"
    assert secret.stat().st_mode & 0o777 == 0o600
    before = secret.read_bytes()
    with pytest.raises(ScriptError, match="already exists"):
        gimp.procedure("make-key", None, file=secret, pair=False)
    assert secret.read_bytes() == before

    # The file has one line, as a passphrase file has, and everyone may know that line.
    original = noise(3, np.uint8)
    sealed = gimp.export(gimp.run("encrypt", gimp.open(original), recipient), ".png")
    assert_refused(gimp, "Wrong kind of key", "decrypt", gimp.load(sealed), recipient)
    cli("decrypt", sealed, "-o", restored := gimp.path(".png"), "--key-file", secret)
    assert_exact(np.asarray(Image.open(restored)), original)


@pytest.mark.parametrize("kind", ["secret", "public"])
def test_what_was_encrypted_with_a_key_line_for_its_passphrase_opens(gimp, kind):
    """Releases 1.0.0 and 1.1.0 took a file of one key line for a passphrase. The latter wrote these."""
    line, sealed = (
        Path(shutil.copy(Path(__file__).parent / f"1.1.0/{kind}-line{suffix}", gimp.path(suffix)))
        for suffix in (".txt", ".png")
    )
    ramp = np.arange(24 * 16 * 3).reshape(16, 24, 3).astype(np.uint8)
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(sealed), line)), ramp)


def test_encrypted_twice(gimp, key, messages):
    original = noise(3, np.uint8)
    twice = gimp.run("encrypt", gimp.run("encrypt", gimp.open(original), key), key)
    once = gimp.run("decrypt", twice, key)
    assert "Decrypt the result again" in messages()
    assert_exact(gimp.pixels(gimp.run("decrypt", once, key)), original)


def test_a_further_layer_covers_the_inner_footer(gimp, key):
    once = gimp.run("encrypt", gimp.open(original := noise(3, np.uint8)), key)
    gimp.select_rectangle(once, 0, 0, 10, 10)
    covered = changed(gimp.pixels(once), gimp.pixels(gimp.run("encrypt", once, key)))
    assert covered[len(original) :].all()
    assert not covered[30 : len(original)].any()


def test_in_place_undoes_a_turn_and_a_change_of_mode(gimp, key):
    original = noise(1, np.uint8)
    cipher = gimp.run("encrypt", gimp.open(original), key)
    gimp.call("gimp-image-rotate", cipher, 0)
    gimp.call("gimp-image-convert-rgb", cipher)
    assert_exact(gimp.pixels(gimp.run("decrypt", cipher, key, in_place=True)), original)


def test_the_executable_stands_alone(gimp):
    executable = gimp.profile / "plug-ins/chaoscrypt/chaoscrypt"
    headers = subprocess.check_output(["objdump", "-p", executable], text=True)
    assert not re.search(r"NEEDED +lib(opencv|cuda|curl|chaoscrypt)", headers)
    for search_path in re.findall(r"R(?:UN)?PATH +(\S+)", headers):
        assert "" not in search_path.split(":")


def test_batch_without_a_screen(gimp, cli):
    original = noise(3, np.uint8)
    (passphrase := gimp.path(".txt")).write_text("tangerine quartz violin 4711\n")
    sealed = gimp.path(".png")
    # The script is the manual's, with these files in place of its own.
    scripts = re.findall(r"```scheme\n;.*\n([^`]*)```", (PROJECT / "docs/gimp.md").read_text())
    script = scripts[gimp.major - 2]
    files = {"photo.png": gimp.write(original), "passphrase.txt": passphrase, "sealed.png": sealed}
    for name, path in files.items():
        script = script.replace(written(name), written(gimp.inside(path)))
    ending = ["-b", "(gimp-quit 0)"] if gimp.major == 2 else ["--quit"]
    environment = {name: value for name, value in gimp.environment.items() if name != "DISPLAY"}
    subprocess.run(
        gimp.command("gimp-console", "-i", "-b", script, *ending), env=environment, check=True, timeout=300
    )

    # GIMP 2.10 exits with 0 after a failure too, so the file is the proof.
    cli("decrypt", sealed, "-o", restored := gimp.path(".png"), "--passphrase-file", passphrase)
    assert_exact(np.asarray(Image.open(restored)), original)

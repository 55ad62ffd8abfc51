import signal
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, pixels
from program import decrypt, encrypt, files, inspect, run
from terminal import Terminal

ASKING = ["encrypt", "photo.png", "-o", "cipher.png", "--passphrase-cost", "10"]
STRONG = "correct horse battery staple\n"


def with_passphrase(contents, **options):
    Path("words").write_bytes(contents)
    return run("decrypt", "cipher.png", "-o", "restored.png", "-f", "--passphrase-file", "words", **options)


def test_a_typed_passphrase_is_unechoed_and_equals_its_files():
    with Terminal(*ASKING, "--allow-weak-passphrase") as terminal:
        terminal.answer("Passphrase: ", "caf\u00e9 au lait\n")
        terminal.answer("Once more: ", "cafe\u0301 au lait\n")
        assert terminal.finish() == 0 and terminal.echoes() and b"lait" not in terminal.shown
    with Terminal("decrypt", "cipher.png", "-o", "restored.png") as terminal:
        terminal.answer("Passphrase: ", "caf\u00e9 au lait\n")
        assert terminal.finish() == 0
    assert np.array_equal(pixels("restored.png"), PHOTO)
    for text in ("caf\u00e9 au lait", "cafe\u0301 au lait\n", "\ufeffcaf\u00e9 au lait\r\n"):
        with_passphrase(text.encode())
    with_passphrase("caf\u00e9 au lait\r\n".encode("utf-16"))
    with_passphrase("caf\u00e9 au lait ".encode(), status=3, says="cipher.png: wrong passphrase")
    with_passphrase(b"\r\n", status=2, says="words: the passphrase is empty")


@pytest.mark.parametrize(
    "typed, status, message",
    [
        ([STRONG, "two\n"], 2, b"differ"),
        (["\n"], 2, b"empty"),
        (["\x04"], 2, b"no passphrase"),
        (["half\x03"], -signal.SIGINT, b""),
        ([STRONG, "\x1a\x03"], -signal.SIGINT, b""),
    ],
)
def test_a_prompt_that_ends_badly_restores_the_echo_and_writes_nothing(typed, status, message):
    with Terminal(*ASKING) as terminal:
        for question, text in zip(["Passphrase: ", "Once more: "], typed, strict=False):
            terminal.answer(question, text)
        assert terminal.finish() == status and terminal.echoes() and message in terminal.shown
    assert files() == ["key", "photo.png"]


@pytest.mark.parametrize(
    "words, status",
    [
        ("encrypt missing.png -o new.png", 1),
        ("encrypt photo.png -o cipher.png", 1),
        ("encrypt photo.png -o new.webp", 2),
        ("encrypt photo.png -o -", 2),
        ("decrypt cipher.png -o new.png", 3),
        ("decrypt photo.png -o new.png", 5),
    ],
)
def test_nothing_is_asked_in_vain(cipher, words, status):
    with Terminal(*words.split()) as terminal:
        assert terminal.finish() == status and b"Passphrase:" not in terminal.shown


def test_without_a_terminal_the_key_options_are_named():
    run(*ASKING, status=2, says="Give --key-file or --passphrase-file")


def test_the_default_cost_and_its_limit():
    run("encrypt", "photo.png", "-o", "cipher.png", "--passphrase-file", "-", input=STRONG.encode())
    assert inspect()["slots"] == [{"type": "passphrase", "cost": 18}]
    words = ["decrypt", "cipher.png", "-o", "out.png", "--passphrase-file", "-", "--max-passphrase-cost", 17]
    run(*words, input=b"secret", status=1, says="Raise it with --max-passphrase-cost")


def test_a_wrong_key_releases_nothing(cipher):
    run("keygen", "-o", "key", "--force")
    decrypt(status=3, says="cipher.png: wrong key")
    with_passphrase(b"secret", status=3, says="key file")
    assert "restored.png" not in files()


def test_no_secret_is_taken_from_the_command_line_or_repeated():
    line = Path("key").read_text().splitlines()[-1]
    for words in (["--passphrase", line], ["--passphrase=" + line], ["-k", line], ["--recipient", line]):
        assert line not in run(*ASKING[:4], *words, status=2, says="no secret goes on the command line").said


def test_recipients_encrypt_and_only_their_keys_decrypt():
    lines = {name: run("keygen", "--x25519", "-o", name).stdout for name in ("ana", "ben", "eve")}
    Path("ben.recipient").write_bytes(lines["ben"])
    ana = lines["ana"].decode().strip()
    run(*ASKING[:4], "--recipient", ana[:-1], status=2, says="checksum")
    run(*ASKING[:4], "--recipient", ana, "--recipient", "ben.recipient")
    assert inspect()["slots"] == [{"type": "x25519"}] * 2
    for key, status in {"ana": 0, "ben": 0, "eve": 3, "ben.recipient": 2}.items():
        run("decrypt", "cipher.png", "-o", key + ".png", "-k", key, status=status)
    assert np.array_equal(pixels("ana.png"), PHOTO) and np.array_equal(pixels("ben.png"), PHOTO)


def test_a_context_must_be_repeated():
    encrypt("photo.png", "--context", "case 12")
    decrypt(status=4, says="another context")
    decrypt("cipher.png", "--context", "case 12")


def test_scheme_chaos_warns_and_opens_only_on_request():
    encrypt("photo.png", "--scheme", "chaos", says="for study")
    assert inspect()["scheme"] == "chaos"
    decrypt(status=2, says="--allow-chaos")
    decrypt("cipher.png", "--allow-chaos")
    assert np.array_equal(pixels("restored.png"), PHOTO)


@pytest.mark.parametrize("which", ["recipient", "secret"])
def test_a_key_line_is_no_passphrase(which):
    line = run("keygen", "--x25519", "-o", "desk.key").stdout
    Path("words").write_bytes(line if which == "recipient" else Path("key").read_bytes().splitlines()[-1])
    run(*ASKING, "--passphrase-file", "words", "--allow-weak-passphrase", status=2, says="a key's line")
    assert "cipher.png" not in files()


def test_a_script_needs_an_option_for_a_weak_passphrase():
    Path("words").write_text("1\n")
    run(*ASKING, "--passphrase-file", "words", status=2, says="--allow-weak-passphrase")
    run(*ASKING, "--passphrase-file", "words", "--allow-weak-passphrase")
    with_passphrase(b"1")
    assert np.array_equal(pixels("restored.png"), PHOTO)


def test_a_prompt_asks_again_after_a_weak_passphrase():
    with Terminal(*ASKING) as terminal:
        terminal.answer("Passphrase: ", "1\n")
        terminal.answer("Passphrase: ", STRONG)
        terminal.answer("Once more: ", STRONG)
        assert terminal.finish() == 0 and b"too easy to guess" in terminal.shown
    with_passphrase(STRONG.encode())

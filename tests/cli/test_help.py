"""inspect, usage errors, and the texts that describe the options."""

import re
import shlex

import pytest
from program import PROGRAM, ROOT, encrypt, inspect, run, tool

SOURCE = ROOT / "apps/cli"


def help_of(*command):
    return run(*command, "--help").stdout.decode()


def commands():
    return re.findall(r"^  ([\w-]+) ", help_of().split("Commands:")[1].split("\n\n")[0], re.M)


def test_inspect():
    encrypt("photo.png", "-r", "10,20,30,40", "--exact-regions")
    assert run("inspect", "cipher.png").stdout.decode() == (
        "cipher.png\n"
        "  version     1\n"
        "  form        exact\n"
        "  scheme      sealed\n"
        "  picture     200x160 rgb u8\n"
        "  slot        key\n"
        "  region      10,20,30,40\n"
        "  covered     1200 pixels\n"
        "  attachments 0 bytes\n"
        "  layers      1\n"
    )
    expected = {
        "version": 1,
        "scheme": "sealed",
        "width": 200,
        "slots": [{"type": "key"}],
        "covered_pixels": 1200,
    }
    assert expected.items() <= inspect().items()
    done = run(
        "inspect", "--json", "photo.png", "cipher.png", status=5, says="photo.png: not an encrypted image"
    )
    assert done.stdout.count(b"\n") == 1


@pytest.mark.parametrize(
    "line, message",
    [
        ("", "give a command"),
        ("scramble", "scramble: not a command"),
        ("keygen my.key", "with -o"),
        ("encrypt photo.png", "give -o"),
        ("encrypt -o a.png", "name a file"),
        ("encrypt photo.png -o", "argument"),
        ("encrypt photo.png -o a.png -o b.png", "only once"),
        ("encrypt photo.png -o a.png --reg 1,2,3,4", "--reg: not an option of encrypt"),
        ("encrypt photo.png -o a.png --scheme aes", "the choices are sealed|chaos"),
        ("encrypt photo.png -o a.png --jobs 0", "from 1 to 1024"),
        ("encrypt photo.png -o a.png --format tiff", "disagree"),
        ("encrypt photo.png -o a.png -k key --passphrase-file key", "do not go together"),
        ("encrypt photo.png -o a.png -k photo.png", "photo.png: "),
        ("encrypt - -o a.png --passphrase-file -", "only once"),
    ],
)
def test_usage_errors(line, message):
    assert run(*shlex.split(line), status=2, says=message).stdout == b""


def test_version():
    assert re.fullmatch(rb"chaoscrypt \d+\.\d+\.\d+ \(format 1\)\n", run("--version").stdout)


def test_every_option_is_in_the_manual_and_every_example_uses_real_ones():
    manual = (SOURCE / "chaoscrypt.1").read_text().replace("\\-", "-")
    assert len(commands()) >= 4
    for command in commands():
        described, examples = help_of(command).split("Examples:")
        options = set(re.findall(r"^  (?:-\w, |    )(--[\w-]+)", described, re.M))
        assert f"chaoscrypt {command}" in manual and f"chaoscrypt {command}" in examples
        assert set(re.findall(r"--[\w-]+", examples)) <= options <= set(re.findall(r"--[\w-]+", manual))


def test_the_manual_formats_without_a_warning():
    assert tool("sh", "-c", 'groff -t -man -ww -z -Tutf8 "$0" 2>&1', SOURCE / "chaoscrypt.1") == b""


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("en", "encrypt"),
        ("ge", "get-model"),
        ("encrypt --re", "--recipient --region --regions"),
        ("decrypt --s", "--skip-existing --salvage --show-unverified"),
        ("encrypt --scheme ''", "sealed chaos"),
        ("decrypt --format = t", "tiff"),
        ("encrypt --force --as", "--as-file"),
        ("encrypt -o ''", ""),
        ("encrypt pho", ""),
    ],
)
def test_completion(typed, offered):
    script = f"""source "$0"; COMP_WORDS=("$1" {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _chaoscrypt "$1" "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
    assert tool("bash", "-c", script, SOURCE / "completion.bash", PROGRAM).decode().strip() == offered

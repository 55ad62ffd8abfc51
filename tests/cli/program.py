"""Runs the command line, and the other tools that its files pass through."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CHAOSCRYPT_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "bin/chaoscrypt"
SANITIZED = "CHAOSCRYPT_SANITIZE:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text()


def run(*words, status=0, says="", **options):
    """Runs it without a terminal, and checks its status, unless that is None, and a part of its messages."""
    if "stdin" not in options:
        options.setdefault("input", b"")
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(
        [PROGRAM, *map(str, words)], stderr=subprocess.PIPE, start_new_session=True, timeout=120, **options
    )
    done.said = done.stderr.decode()
    assert status in (None, done.returncode) and done.returncode != 99, done.said  # 99 is a sanitizer's.
    assert says in done.said
    return done


def encrypt(source, *words, to="cipher.png", **options):
    return run("encrypt", source, "-o", to, "-k", "key", *words, **options)


def decrypt(cipher="cipher.png", *words, to="restored.png", **options):
    return run("decrypt", cipher, "-o", to, "-k", "key", *words, **options)


def inspect(cipher="cipher.png"):
    return json.loads(run("inspect", "--json", cipher).stdout)


def regions(cipher="cipher.png"):
    return [(r["x"], r["y"], r["width"], r["height"]) for r in inspect(cipher)["regions"]]


def tool(name, *words, **options):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return subprocess.run([name, *map(str, words)], check=True, stdout=subprocess.PIPE, **options).stdout


def files(folder="."):
    """Hidden ones too."""
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if not path.is_dir())


def faults(words):
    """An environment in which the disk misbehaves as disk_faults.cpp says."""
    preload = str(BUILD / "lib/libcli_disk_faults.so")
    return os.environ | {
        "LD_PRELOAD": preload,
        "DISK_FAULTS": words,
        "ASAN_OPTIONS": "verify_asan_link_order=0",
    }

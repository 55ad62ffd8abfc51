"""Runs the command line. Keys reach it through files in memory, never through its words or environment."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _core, errors
from .keys import Key, OpeningKeys, Sealer, SealingKeys, keyring_of, sealing_parts
from .results import Outcome

ERRORS: dict[int, type[errors.Error]] = {
    2: errors.BadArgumentError,
    3: errors.WrongKeyError,
    4: errors.DamagedError,
    5: errors.NotEncryptedError,
}
# A build lacks the module that finds one of these where it lacked the library. The wheel has the first.
DETECTORS = {"faces": "OpenCV's dnn", "text": "Tesseract"}


def program(words: Iterable[str] = ()) -> str:
    """The package's own, unless CHAOSCRYPT_PROGRAM names another. It must be able to take these words."""
    if named := os.environ.get("CHAOSCRYPT_PROGRAM"):
        return named
    folder = os.path.join(os.path.dirname(_core.__file__), "bin")
    for word in words:
        name = word.partition("=")[0].removeprefix("--")
        if name in DETECTORS and word.startswith("--"):
            if not os.path.exists(f"{folder}/chaoscrypt-{name}-{_core.version}.so"):
                raise errors.BadArgumentError(
                    f"this package cannot find {name}: it was built without {DETECTORS[name]}. Give a box "
                    "file, install it from source where that library is, or set CHAOSCRYPT_PROGRAM to a "
                    "chaoscrypt program that has it."
                )
    return f"{folder}/chaoscrypt"


def messages_in(stderr: bytes) -> list[str]:
    return [line.removeprefix("chaoscrypt: ") for line in stderr.decode(errors="replace").splitlines()]


def error_for(status: int, messages: Iterable[str]) -> errors.Error:
    text = "\n".join(messages) or f"the command line ended with status {status}."
    # pip puts no `chaoscrypt` on the path.
    return ERRORS.get(status, errors.InputOutputError)(text.replace("`chaoscrypt ", "`python -m chaoscrypt "))


def words_of(options: Mapping[str, Any]) -> list[str]:
    """`max_side=800` is `--max-side=800`, True is a switch, and a list repeats its option."""
    words = []
    for name, given in options.items():
        option = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if isinstance(value, Key):
                raise TypeError(f"`{name}` takes no Key.")
            if value is True:
                words.append(option)
            elif value is not None and value is not False and (value != "" or name != "context"):
                words.append(f"{option}={os.fsdecode(value) if isinstance(value, os.PathLike) else value}")
    return words


@dataclass
class Call:
    """A command with its options, and its keys by the option that names their file."""

    words: list[str]
    keys: list[tuple[str, Key]] = field(default_factory=list)

    def with_key_paths(self) -> Call:
        """The same call for other machines, which read each secret from the file that it came from."""
        secret = [(option, key) for option, key in self.keys if key.kind != "recipient"]
        if not all(key._path and os.path.isfile(key._path) for _, key in secret):
            raise errors.BadArgumentError(
                "Ray would send this secret key across the network in clear. Read it from a file that every "
                "node sees under the same path, or turn Ray's TLS on with RAY_USE_TLS=1."
            )
        words = dict.fromkeys(f"--{option}={key._path}" for option, key in secret)
        return Call([*self.words, *words], [entry for entry in self.keys if entry not in secret])

    def seal_with(self, keys: SealingKeys, prefix: str = "") -> Call:
        listed, cost = sealing_parts(keys)
        options = {"passphrase": "passphrase-file", "raw": "key-file", "recipient": "recipient"}
        self.keys += [(prefix + options[key.kind], key) for key in listed]
        if isinstance(keys, Sealer) and listed[0].is_weak():
            self.words.append("--allow-weak-passphrase")
        if listed[0].kind == "passphrase" and cost != _core.default_passphrase_cost:
            self.words.append(f"--passphrase-cost={cost}")
        return self

    def open_with(self, keys: OpeningKeys) -> Call:
        keyring = keyring_of(keys)
        self.keys += [
            ("passphrase-file" if key.kind == "passphrase" else "key-file", key) for key in keyring.keys
        ]
        if keyring.max_passphrase_cost != _core.default_max_passphrase_cost:
            self.words.append(f"--max-passphrase-cost={keyring.max_passphrase_cost}")
        return self

    def run(
        self, more: Sequence[str], listed: bytes = b"", folder: str | None = None
    ) -> tuple[list[dict[str, Any]], errors.Error | None]:
        """The lines of --json, and the run's failure. `listed` is standard input."""
        words, descriptors = [program(self.words), *self.words, "--json"], []
        with contextlib.ExitStack() as stack:
            for option, key in self.keys:
                file = stack.enter_context(open(_core.memory_file(), "wb", buffering=0))
                file.write(key._file_contents())
                descriptors.append(file.fileno())
                words.append(f"--{option}=/dev/fd/{file.fileno()}")
            try:
                done = subprocess.run(
                    [*words, *more], input=listed, capture_output=True, cwd=folder, pass_fds=descriptors
                )
            except OSError as error:
                raise errors.InputOutputError(f"{error.filename or words[0]}: {error.strerror}.") from None
        lines = [json.loads(line) for line in done.stdout.split(b"\n")[:-1]]
        return lines, error_for(done.returncode, messages_in(done.stderr)) if done.returncode != 0 else None


def outcome_of(line: Mapping[str, Any], file: str) -> Outcome:
    """JSON cannot hold every name, so the caller gives it."""
    return Outcome(file, line["outcome"], line["status"], line["output"], line["messages"])

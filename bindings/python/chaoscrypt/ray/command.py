"""chaoscrypt-ray: the command line's encrypt, decrypt and rekey, for a tree, on Ray Data."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator

from .._program import ERRORS, Call
from ..errors import BadArgumentError, Error
from ..keys import Key
from .trees import run_tree

INTERRUPTED = 130
HELP = """Every node must see both folders under the same paths. Running it again resumes.
Any other option goes to the command line, in its long form: --faces, --regions boxes.json, --veil and so on.
`python -m chaoscrypt COMMAND --help` lists them."""
KEY_OPTIONS = {
    "key-file": "a key from `chaoscrypt keygen`",
    "passphrase-file": "a file that holds a passphrase",
    "recipient": "a line from `keygen --x25519`, or a file of such lines",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "chaoscrypt-ray",
        description=__doc__,
        epilog=HELP,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=["encrypt", "decrypt", "rekey"])
    parser.add_argument("source", help="the folder to read; it follows the command")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER", help="the folder to write")
    parser.add_argument(
        "--address", metavar="HOST:PORT", help="a Ray cluster; by default a local one is started"
    )
    parser.add_argument(
        "--manifest", metavar="FILE", help="each file's outcome; by default OUTPUT.manifest.jsonl"
    )
    for name, text in KEY_OPTIONS.items():
        letter = ["-k"] if name == "key-file" else []
        parser.add_argument(*letter, f"--{name}", action="append", default=[], metavar="FILE", help=text)
        parser.add_argument(
            f"--new-{name}", action="append", default=[], metavar="FILE", help="the same, for rekey"
        )
    return parser


def _keys(files: list[str], passphrases: list[str], recipients: list[str], option: str) -> list[Key]:
    keys = [key for path in files for key in Key.all_from_file(path)]
    keys += [Key.from_passphrase_file(path) for path in passphrases]
    for word in recipients:
        is_line = word.lower().startswith("chaoscrypt-recipient-") and not os.path.exists(word)
        keys += [key.recipient() for key in ([Key.from_text(word)] if is_line else Key.all_from_file(word))]
    if not keys:
        raise BadArgumentError(f"give a key, as with {option}.")
    return keys


def _with_equals(words: list[str]) -> Iterator[str]:
    """`--name value` as `--name=value`."""
    rest = list(words)
    while rest:
        word = rest.pop(0)
        if not word.startswith("--"):
            raise BadArgumentError(f"{word}: give one folder to read, and other options in their long form.")
        yield f"{word}={rest.pop(0)}" if "=" not in word and rest and not rest[0].startswith("--") else word


def _call(arguments: argparse.Namespace, others: list[str]) -> Call:
    call = Call([arguments.command, *_with_equals(others)])
    keys = _keys(arguments.key_file, arguments.passphrase_file, arguments.recipient, "--key-file")
    new = arguments.new_key_file, arguments.new_passphrase_file, arguments.new_recipient
    if arguments.command == "rekey":
        return call.open_with(keys).seal_with(_keys(*new, "--new-key-file"), "new-")
    if any(new):
        raise BadArgumentError("a new key goes only with rekey.")
    return call.seal_with(keys) if arguments.command == "encrypt" else call.open_with(keys)


def main() -> int:
    arguments, others = _parser().parse_known_args()
    try:
        call = _call(arguments, others)
        totals = run_tree(call, arguments.source, arguments.output, arguments.manifest, arguments.address)
    except (Error, ImportError, OSError) as error:
        print(f"chaoscrypt-ray: {error}", file=sys.stderr)
        return next((status for status, kind in ERRORS.items() if isinstance(error, kind)), 1)
    except KeyboardInterrupt:
        return INTERRUPTED
    passed_over = f", {totals.passed_over} passed over" if totals.passed_over else ""
    counts = f"{totals.written} written, {totals.skipped} skipped, {totals.failed} failed{passed_over}."
    print(f"chaoscrypt-ray: {counts}", file=sys.stderr)
    return totals.status

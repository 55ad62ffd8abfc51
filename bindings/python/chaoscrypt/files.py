"""Files, treated as the command line treats them: with their orientation, blocks, metadata and faces.

The keywords are the command line's options: `veil=True` is `--veil`, `max_side=1600` is `--max-side 1600`,
and a list repeats its option. An output that is a folder, or ends with a slash, gets the source's name.
"""

from __future__ import annotations

import os
from typing import Any

from ._keywords import converted, path
from ._options import Region
from ._task import Task, outcome_of
from .errors import BadArgumentError
from .keys import OpeningKeys, Path, SealingKeys
from .results import Inspection, Outcome


def _name(given: Path) -> bytes:
    try:
        return path(os.fsdecode(given))
    except ValueError:
        raise BadArgumentError(f"{given!r} is not the name of a file.") from None


def _run(command: str, source: Path, output: Path, options: dict[str, Any], **keys: Any) -> Outcome:
    name, read, written = os.fsdecode(source), _name(source), _name(output)
    if os.path.isdir(read):
        raise BadArgumentError(f"{name}: is a folder. Call this for each file, or use chaoscrypt.ray.")
    in_folder = written.endswith(b"/") or os.path.isdir(written)
    run = Task.of(command, options, b"" if in_folder else written, **keys).start([read])
    if in_folder:
        written = os.path.join(written, os.path.basename(read))
    return outcome_of(run, name, read, written, in_folder)


def encrypt_file(
    source: Path, output: Path, key: SealingKeys, region: Region | None = None, **options: Any
) -> Outcome:
    """`chaoscrypt encrypt`, with options such as `faces`, `regions`, `mask`, `veil`, `robust` and `as_file`.

    Rectangles are those of the picture as displayed, and grow to the blocks of a lossy file.
    """
    return _run("encrypt", source, output, {"region": region, **options}, sealing=key)


def decrypt_file(
    source: Path, output: Path, key: OpeningKeys, *, salvage: bool = False, **options: Any
) -> Outcome:
    """`chaoscrypt decrypt`, for any form. A file that `salvage` restores in part has status 4."""
    return _run("decrypt", source, output, {"salvage": salvage, **options}, opening=key)


def rekey_file(source: Path, output: Path, key: OpeningKeys, new_key: SealingKeys, **options: Any) -> Outcome:
    """`chaoscrypt rekey`, for any form. The source still opens with the old key."""
    return _run("rekey", source, output, options, opening=key, sealing=new_key)


def inspect_file(source: Path, **options: Any) -> Inspection:
    """`chaoscrypt inspect`, for any form."""
    from . import _files

    return _files.inspect(_name(source), converted("inspect", options))

"""Files, through the command line that comes with the package: its orientation, snapping, metadata and faces.

Any of a command's options is a keyword: `veil=True` is `--veil`, `max_side=1600` is `--max-side 1600`, and a
list repeats its option. An output that ends with a slash is a folder.
"""

from __future__ import annotations

import dataclasses
import os
from typing import Any

from ._options import Region, rects_of
from ._program import Call, error_for, outcome_of, words_of
from .errors import BadArgumentError
from .keys import OpeningKeys, Path, SealingKeys
from .results import Inspection, Outcome, Slot

DAMAGED = 4


def _name(path: Path) -> str:
    name = os.fsdecode(path)
    return f"./{name}" if name.startswith("-") else name


def _run(call: Call, source: Path, output: Path, salvage: bool = False) -> Outcome:
    if os.path.isdir(source):
        raise BadArgumentError(
            f"{_name(source)}: is a folder. Call this for each file, or use chaoscrypt.ray."
        )
    lines, failure = call.run([_name(source), f"--output={_name(output)}"])
    if failure and not lines:
        raise failure
    outcome = outcome_of(lines[0], os.fsdecode(source))
    if failure and not (salvage and outcome.status == DAMAGED and outcome.output):
        raise error_for(outcome.status, outcome.messages)
    return outcome


def region_words(region: Region | None) -> list[str]:
    if region is None:
        return []
    if not (rects := rects_of(region)):
        raise BadArgumentError("the region is empty, so nothing would be hidden.")
    return [f"--region={x},{y},{width},{height}" for x, y, width, height in rects]


def encrypt_file(
    source: Path, output: Path, key: SealingKeys, region: Region | None = None, **options: Any
) -> Outcome:
    """`chaoscrypt encrypt`, with options such as `faces`, `regions`, `mask`, `veil`, `robust` and `as_file`.

    Rectangles are those of the picture as displayed, and grow to the blocks of a lossy file.
    """
    return _run(Call(["encrypt", *region_words(region), *words_of(options)]).seal_with(key), source, output)


def decrypt_file(
    source: Path, output: Path, key: OpeningKeys, *, salvage: bool = False, **options: Any
) -> Outcome:
    """`chaoscrypt decrypt`, for any form. A file that `salvage` restores in part has status 4."""
    call = Call(["decrypt", *words_of({"salvage": salvage, **options})]).open_with(key)
    return _run(call, source, output, salvage)


def rekey_file(source: Path, output: Path, key: OpeningKeys, new_key: SealingKeys, **options: Any) -> Outcome:
    """`chaoscrypt rekey`, for any form. The source still opens with the old key."""
    return _run(Call(["rekey", *words_of(options)]).open_with(key).seal_with(new_key, "new-"), source, output)


def inspect_file(source: Path, **options: Any) -> Inspection:
    """`chaoscrypt inspect`, for any form."""
    lines, failure = Call(["inspect", *words_of(options)]).run([_name(source)])
    if failure:
        raise failure
    found = lines[0]
    found["slots"] = [Slot(**slot) for slot in found["slots"]]
    found["region"] = [(rect["x"], rect["y"], rect["width"], rect["height"]) for rect in found["regions"]]
    return Inspection(*(found[field.name] for field in dataclasses.fields(Inspection)))

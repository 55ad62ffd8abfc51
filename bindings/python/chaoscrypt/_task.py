"""A command with its options and keys, and what becomes of each file that it is run on."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import errors
from ._keywords import FILES_READ, ON_RUNTIME, SEARCH, converted, require_agreement
from ._options import rects_of
from ._wording import damage_text, notice_text
from .keys import Key, OpeningKeys, Sealer, SealingKeys, keyring_of, sealing_parts
from .model import offer_runtime
from .results import Outcome

if TYPE_CHECKING:
    from ._files import Run

DAMAGED = 4
STATUSES = {
    errors.BadArgumentError: 2,
    errors.ChaosRefusedError: 2,
    errors.WrongKeyError: 3,
    errors.DamagedError: DAMAGED,
    errors.NotEncryptedError: 5,
}


def status_of(error: BaseException) -> int:
    """The command line's exit status."""
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 1)


@dataclass(frozen=True)
class Task:
    options: dict[str, Any]
    opening: Iterable[Key]
    sealing: Iterable[Key]

    @classmethod
    def of(
        cls,
        command: str,
        given: Mapping[str, Any],
        output: bytes = b"",
        opening: OpeningKeys = (),
        sealing: SealingKeys = (),
    ) -> Task:
        """Checks the keywords. The name of the output can decide the form."""
        from . import _files

        if (region := given.get("region")) is not None:
            given = {**given, "region": rects_of(region)}
            if not given["region"]:
                raise errors.BadArgumentError("the region is empty, so nothing would be hidden.")
        if (keep := given.get("keep")) is not None:
            given = {**given, "keep": rects_of(keep)}
        options = converted(command, given)
        if command == "encrypt" and options.keys().isdisjoint({"robust", "as_file"}):
            options |= {"veil": True} if _files.is_veiled_by_name(output, options) else {}
        require_agreement(command, options)

        old: tuple[Key, ...] = ()
        new: tuple[Key, ...] = ()
        if command != "encrypt":
            keyring = keyring_of(opening)
            old = keyring.keys
            options.setdefault("max_passphrase_cost", keyring.max_passphrase_cost)
        if command != "decrypt":
            new, cost = sealing_parts(sealing)
            options.setdefault("passphrase_cost", cost)
            if isinstance(sealing, Sealer):  # It has refused a weak one, unless that is allowed.
                options["allow_weak_passphrase"] = True
        read = [options[name] for name in FILES_READ if name in options]
        options["files_read"] = read + [os.fsencode(key._path) for key in old + new if key._path]
        options["search_identity"] = ascii([options.get(name) for name in SEARCH]).encode()
        return cls(options, old, new)

    def start(self, sources: list[bytes]) -> Run:
        """Loads the finders, labels and mask. No output will replace one of the sources."""
        from . import _files

        if not self.options.keys().isdisjoint(ON_RUNTIME.split()):
            offer_runtime()
        old, new = ([key._exported() for key in keys] for keys in (self.opening, self.sealing))
        return _files.Run(self.options, old, new, sources)


def outcome_of(run: Run, name: str, source: bytes, output: bytes, in_folder: bool) -> Outcome:
    written, skipped, notices, damage = run.run(source, output, in_folder)
    result = os.fsdecode(written)
    if skipped:
        return Outcome(name, "skipped", 0, result or None, [])
    messages = [notice_text(notice, name, result) for notice in notices]
    names = [notice[0] for notice in notices]
    if damage is None:
        return Outcome(name, "written", 0, result, messages, names)
    return Outcome(name, "failed", DAMAGED, result, [*messages, damage_text(damage, name)], names)

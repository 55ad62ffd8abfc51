"""A tree of files, shared among Ray's workers. Each runs the command line on its share.

Every node must see both folders under the same paths. Only names and outcomes pass through Ray. An output is
named only once it is whole, and one that is done is skipped, so a share can be run again after any failure.
"""

from __future__ import annotations

import dataclasses
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .._options import Region
from .._program import Call, outcome_of, words_of
from ..errors import BadArgumentError, InputOutputError
from ..files import region_words
from ..keys import OpeningKeys, Path, SealingKeys
from ..results import Outcome
from .cluster import connect, is_exposed

FILES_PER_SHARE = 200
SHARES_PER_CPU = 4
# Workers run in the source folder.
PATH_OPTIONS = ("--mask=", "--model=", "--regions=")
OWN_OPTIONS = {"--output", "--files-from", "--force", "--skip-existing", "--jobs", "--part", "--json"}


@dataclasses.dataclass
class Totals:
    """Counts of files. Skipped ones were done before, or by a node that was lost."""

    written: int = 0
    skipped: int = 0
    failed: int = 0
    passed_over: int = 0
    """Anything hidden, a link to a folder, or not a file."""
    status: int = 0
    """As the command line's: what all failures share, or 1."""

    def add(self, outcome: Outcome) -> None:
        setattr(self, outcome.outcome, getattr(self, outcome.outcome) + 1)
        if outcome.status != 0:
            self.status = outcome.status if self.status in (0, outcome.status) else 1


def _walk(source: str, own: set[str], record: Callable[[Outcome], None], folder: str = "") -> Iterator[str]:
    """The files that the command line would take, relative to `source`. A sidecar follows its picture."""
    try:
        with os.scandir(os.path.join(source, folder)) as listing:
            entries = sorted(listing, key=lambda entry: (entry.name.removesuffix(".veil"), entry.name))
    except OSError as error:
        return record(
            Outcome(folder, "failed", 1, None, [f"{folder!r}: cannot be listed: {error.strerror}."])
        )
    for entry in entries:
        name = os.path.join(folder, entry.name)
        if entry.path in own:
            continue
        if not entry.name.startswith(".") and entry.is_dir(follow_symlinks=False):
            yield from _walk(source, own, record, name)
        elif not entry.name.startswith(".") and (entry.is_file() or not os.path.exists(entry.path)):
            yield name
        else:
            record(Outcome(name, "passed_over", 0, None, []))


def _joined(names: list[str]) -> bytes:
    return b"".join(os.fsencode(name) + b"\0" for name in names)


def _shares(names: list[str], least: int) -> Iterator[list[str]]:
    size, share = min(FILES_PER_SHARE, -(-len(names) // least)), list[str]()
    for name in names:
        if len(share) >= size and name != share[-1] + ".veil":
            yield share
            share = []
        share.append(name)
    yield share


@dataclasses.dataclass
class _Worker:
    call: Call
    source: str
    output: str
    all_names: bytes
    """For shares that are a --part of these."""

    def run_share(self, share: dict[str, Any]) -> dict[str, Any]:
        listed = self.all_names or share["names"]
        words = ["--files-from=-", f"--output={self.output}/", "--skip-existing", "--jobs=1"]
        lines, failure = self.call.run([*words, f"--part={share['part']}"], listed, self.source)
        part, parts = map(int, share["part"].split("/"))
        names = listed.split(b"\0")[:-1]
        found = {line["number"] - 1: line for line in lines}
        # A wrong option or key file ends every share in the same way.
        if failure and not lines and isinstance(failure, BadArgumentError):
            return {"outcomes": "[]", "refusal": str(failure)}
        outcomes = [
            outcome_of(found[i], os.fsdecode(names[i]))
            if i in found
            else Outcome(os.fsdecode(names[i]), "failed", 1, None, [f"was not reached: {failure}"])
            for i in range(len(names) * (part - 1) // parts, len(names) * part // parts)
        ]
        return {"outcomes": json.dumps([dataclasses.astuple(outcome) for outcome in outcomes]), "refusal": ""}


def _outcomes(call: Call, source: str, output: str, names: list[str]) -> Iterator[Outcome]:
    import ray

    least = min(len(names), SHARES_PER_CPU * max(1, int(ray.cluster_resources().get("CPU", 0))))
    # An entry of a box file must be paired among all pictures, since cameras repeat their names. So each
    # share reads all names and boxes, and their number does not grow with the archive.
    if any(word.startswith("--regions=") for word in call.words):
        worker = _Worker(call, source, output, _joined(names))
        shares: list[dict[str, Any]] = [{"part": f"{part + 1}/{least}"} for part in range(least)]
    else:
        worker = _Worker(call, source, output, b"")
        shares = [{"part": "1/1", "names": _joined(share)} for share in _shares(names, least)]
    dataset = ray.data.from_items(shares, override_num_blocks=len(shares))
    # A share of large pictures gives no sign of life for as long as it takes.
    dataset.context.execution_no_progress_timeout_s = -1
    for row in dataset.map(worker.run_share).iter_rows():
        if row["refusal"]:
            raise BadArgumentError(row["refusal"])
        yield from (Outcome(*fields) for fields in json.loads(row["outcomes"]))


def _require_replaceable(manifest: str) -> None:
    if os.path.isfile(manifest):
        with open(manifest, "rb") as earlier:
            if earlier.read(9) not in (b"", b'{"file": '):
                raise BadArgumentError(f"{manifest}: exists, and is no manifest. Name another file.")


def run_tree(call: Call, source: Path, output: Path, manifest: Path | None, address: str | None) -> Totals:
    source, output = os.path.realpath(source), os.path.realpath(output)
    manifest = os.path.realpath(manifest or output + ".manifest.jsonl")
    if not os.path.isdir(source):
        raise InputOutputError(f"{source}: is not a folder.")
    if os.path.commonpath([source, output]) == output:
        raise BadArgumentError(f"{output}: is or holds the source. Write elsewhere.")
    _require_replaceable(manifest)
    for index, word in enumerate(call.words):
        option, _, value = word.partition("=")
        if option in OWN_OPTIONS:
            raise BadArgumentError(
                f"{option} cannot be given for a tree, whose shares and resuming are Ray's."
            )
        if word.startswith(PATH_OPTIONS):
            call.words[index] = f"{option}={os.path.abspath(value)}"
    if is_exposed(address):
        call = call.with_key_paths()
    # The first half of one file is none, so the command line only checks the options and the keys.
    if failure := call.run(["--files-from=-", f"--output={output}/", "--part=1/2"], b"none\0")[1]:
        raise failure
    connect(address)
    from tqdm import tqdm

    totals = Totals()
    os.makedirs(os.path.dirname(manifest), exist_ok=True)
    with open(manifest, "w") as file, tqdm(unit="file", disable=None) as bar:

        def record(outcome: Outcome) -> None:
            totals.add(outcome)
            print(json.dumps(dataclasses.asdict(outcome)), file=file, flush=True)
            if outcome.outcome == "failed":
                bar.write("\n".join(outcome.messages), sys.stderr)

        names = list(_walk(source, {output, manifest}, record))
        if not names:
            raise InputOutputError(f"{source}: the folder holds no files.")
        bar.reset(len(names))
        for outcome in _outcomes(call, source, output, names):
            record(outcome)
            bar.update()
    return totals


def encrypt_tree(
    source: Path,
    output: Path,
    key: SealingKeys,
    region: Region | None = None,
    *,
    manifest: Path | None = None,
    address: str | None = None,
    **options: Any,
) -> Totals:
    """`encrypt_file` for every file below `source`. Of an X25519 pair, only the public half is sent.

    The manifest has a line of JSON with each file's Outcome, and is OUTPUT.manifest.jsonl by default. Without
    an `address` or a connected Ray, a local one is started. The workers of a cluster get the path of a secret
    key's file, and not the key, unless Ray's TLS is on.
    """
    call = Call(["encrypt", *region_words(region), *words_of(options)]).seal_with(key)
    return run_tree(call, source, output, manifest, address)


def decrypt_tree(
    source: Path,
    output: Path,
    key: OpeningKeys,
    *,
    manifest: Path | None = None,
    address: str | None = None,
    **options: Any,
) -> Totals:
    """`decrypt_file` for every file, as in `encrypt_tree`. """
    return run_tree(Call(["decrypt", *words_of(options)]).open_with(key), source, output, manifest, address)


def rekey_tree(
    source: Path,
    output: Path,
    key: OpeningKeys,
    new_key: SealingKeys,
    *,
    manifest: Path | None = None,
    address: str | None = None,
    **options: Any,
) -> Totals:
    """`rekey_file` for every file, as in `encrypt_tree`. """
    call = Call(["rekey", *words_of(options)]).open_with(key).seal_with(new_key, "new-")
    return run_tree(call, source, output, manifest, address)

"""A tree of files, shared among Ray's workers.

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

from .._keywords import FILES_READ
from .._options import Region
from .._task import Task, outcome_of, status_of
from ..errors import BadArgumentError, Error, InputOutputError
from ..keys import OpeningKeys, Path, SealingKeys
from ..results import Outcome
from .cluster import connect, is_exposed
from .sent_keys import SentKeys

FILES_PER_SHARE = 200
SHARES_PER_CPU = 4
# A tree always resumes, and its files cannot share a mask of their damage.
REFUSED_OPTIONS = ("force", "skip_existing", "damage_mask")


@dataclasses.dataclass
class Totals:
    """Counts of files. Skipped ones were done before, or by a node that was lost."""

    written: int = 0
    skipped: int = 0
    failed: int = 0
    passed_over: int = 0
    """Anything hidden, a link to a folder, a file of labels, or not a file."""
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


def _shares(names: list[str], size: int) -> Iterator[list[str]]:
    share = list[str]()
    for name in names:
        if len(share) >= size and name != share[-1] + ".veil":
            yield share
            share = []
        share.append(name)
    yield share


@dataclasses.dataclass
class _Worker:
    task: Task
    source: bytes
    output: bytes
    all_names: bytes
    """Where there are labels, each of which could belong to any of these."""

    def run_share(self, share: dict[str, Any]) -> dict[str, Any]:
        outcomes = self._outcomes(share["names"])
        return {"outcomes": json.dumps([dataclasses.astuple(outcome) for outcome in outcomes])}

    def _outcomes(self, names: bytes) -> Iterator[Outcome]:
        run = None
        for name in names.split(b"\0")[:-1]:
            text, source = os.fsdecode(name), os.path.join(self.source, name)
            try:
                if run is None:
                    known = (self.all_names or names).split(b"\0")[:-1]
                    run = self.task.start([os.path.join(self.source, each) for each in known])
                if run.is_labels(source):
                    yield Outcome(text, "passed_over", 0, None, [])
                else:
                    yield outcome_of(run, text, source, os.path.join(self.output, name), in_folder=True)
            except (Error, MemoryError, RuntimeError) as error:
                yield Outcome(text, "failed", status_of(error), None, [str(error)])


def _outcomes(task: Task, source: str, output: str, names: list[str]) -> Iterator[Outcome]:
    import ray

    size = -(-len(names) // (SHARES_PER_CPU * max(1, int(ray.cluster_resources().get("CPU", 0)))))
    # An entry of a box file must be paired among all pictures, since cameras repeat their names. So each
    # share reads all names and boxes, and their number does not grow with the archive.
    labelled = "regions" in task.options
    worker = _Worker(task, os.fsencode(source), os.fsencode(output), _joined(names) if labelled else b"")
    shares = [
        {"names": _joined(share)}
        for share in _shares(names, size if labelled else min(size, FILES_PER_SHARE))
    ]
    dataset = ray.data.from_items(shares, override_num_blocks=len(shares))
    # A share of large pictures gives no sign of life for as long as it takes.
    dataset.context.execution_no_progress_timeout_s = -1
    for row in dataset.map(worker.run_share).iter_rows():
        yield from (Outcome(*fields) for fields in json.loads(row["outcomes"]))


def _require_replaceable(manifest: str) -> None:
    if os.path.isfile(manifest):
        with open(manifest, "rb") as earlier:
            if earlier.read(9) not in (b"", b'{"file": '):
                raise BadArgumentError(f"{manifest}: exists, and is no manifest. Name another file.")


def _task(command: str, options: dict[str, Any], keys: dict[str, Any], address: str | None) -> Task:
    """What would fail on every node is refused here, before Ray starts."""
    for name in options.keys() & REFUSED_OPTIONS:
        raise BadArgumentError(f"`{name}` cannot be given for a tree.")
    # Workers have another working folder.
    paths = {
        name: os.path.abspath(options[name])
        for name in FILES_READ
        if isinstance(options.get(name), str | os.PathLike)
    }
    task = Task.of(command, options | paths | {"skip_existing": True}, **keys)
    task.start([])
    opening, sealing = SentKeys(task.opening), SentKeys(task.sealing)
    if is_exposed(address):
        opening.as_paths()
        sealing.as_paths()
    return Task(task.options, opening, sealing)


def run_tree(
    command: str,
    source: Path,
    output: Path,
    manifest: Path | None,
    address: str | None,
    options: dict[str, Any],
    **keys: Any,
) -> Totals:
    source, output = os.path.realpath(source), os.path.realpath(output)
    manifest = os.path.realpath(manifest or output + ".manifest.jsonl")
    if not os.path.isdir(source):
        raise InputOutputError(f"{source}: is not a folder.")
    if os.path.commonpath([source, output]) == output:
        raise BadArgumentError(f"{output}: is or holds the source. Write elsewhere.")
    _require_replaceable(manifest)
    task = _task(command, options, keys, address)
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
        for outcome in _outcomes(task, source, output, names):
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
    return run_tree("encrypt", source, output, manifest, address, {"region": region, **options}, sealing=key)


def decrypt_tree(
    source: Path,
    output: Path,
    key: OpeningKeys,
    *,
    manifest: Path | None = None,
    address: str | None = None,
    **options: Any,
) -> Totals:
    """`decrypt_file` for every file, as in `encrypt_tree`."""
    return run_tree("decrypt", source, output, manifest, address, options, opening=key)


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
    """`rekey_file` for every file, as in `encrypt_tree`."""
    return run_tree("rekey", source, output, manifest, address, options, opening=key, sealing=new_key)

"""Keys on their way to Ray's workers, which is never across a network in clear."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import BadArgumentError
from ..keys import Key
from .cluster import is_exposed


def _digest(key: Key) -> bytes:
    """None for a passphrase, which it would let anyone guess at."""
    return b"" if key.kind == "passphrase" else hashlib.sha256(key.to_text().encode()).digest()


@dataclass(frozen=True)
class _KeyFile:
    path: str
    digest: bytes

    @classmethod
    def of(cls, key: Key) -> _KeyFile:
        if not key._path or not os.path.isfile(key._path):
            raise BadArgumentError(
                "Ray would send this secret key across the network in clear. Read it from a file that every "
                "node sees under the same path, or turn Ray's TLS on with RAY_USE_TLS=1."
            )
        return cls(key._path, _digest(key))

    def read(self) -> Key:
        if not self.digest:
            return Key.from_passphrase_file(self.path)
        for key in Key.all_from_file(self.path):
            if _digest(key) == self.digest:
                return key
        raise BadArgumentError(f"{self.path}: holds another key on this node.")


class SentKeys:
    """Where Ray is exposed, its pickle has the path of each secret key's file in the key's place."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self._keys: list[Key | _KeyFile] = list(keys)
        self._maker = os.getpid()

    def as_paths(self) -> list[Key | _KeyFile]:
        return [
            _KeyFile.of(key) if isinstance(key, Key) and key.kind != "recipient" else key
            for key in self._keys
        ]

    def __getstate__(self) -> dict[str, Any]:
        exposed = self._maker == os.getpid() and is_exposed()
        return vars(self) | {"_keys": self.as_paths() if exposed else self._keys}

    def __iter__(self) -> Iterator[Key]:
        return (key if isinstance(key, Key) else key.read() for key in self._keys)

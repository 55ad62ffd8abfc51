# The extension for files, from bindings/python/src/files. It is private to the package.
from typing import Any, TypeAlias

from ._wording import Damage, Notice
from .results import Inspection

_Keys: TypeAlias = list[tuple[bool, bytes]]

class Model:
    name: str
    address: str
    size: int
    terms: str
    def find(self) -> bytes | None: ...
    def keep(self, contents: bytes, address: str, /) -> bytes: ...

class Run:
    def __init__(
        self, options: dict[str, Any], opening: _Keys, sealing: _Keys, sources: list[bytes], /
    ) -> None: ...
    def is_labels(self, source: bytes, /) -> bool: ...
    def run(
        self, source: bytes, output: bytes, in_folder: bool, /
    ) -> tuple[bytes, bool, list[Notice], Damage | None]: ...

def inspect(source: bytes, options: dict[str, Any], /) -> Inspection: ...
def is_veiled_by_name(output: bytes, options: dict[str, Any], /) -> bool: ...
def models_named(name: str, /) -> list[Model]: ...

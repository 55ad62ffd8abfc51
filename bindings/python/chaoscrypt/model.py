"""The finders' models. Python downloads them, as it knows the system's certificates and a wheel does not."""

from __future__ import annotations

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import BadArgumentError, InputOutputError

if TYPE_CHECKING:
    from ._files import Model

PATIENCE_SECONDS = 30


def get_model(address: str | None = None, *, name: str = "faces") -> list[str]:
    """Downloads the models that a finder needs, unless they are there. Gives their terms and their paths.

    `name` is faces, plates, people, any_text or all. `address` names a mirror for one model: face, objects or
    lettering. Each file's SHA-256 is checked, and it is kept where `chaoscrypt get-model` does.
    """
    from . import _files

    models = _files.models_named(name.replace("_", "-"))
    if address and len(models) > 1:
        raise BadArgumentError("an address gives one file, so name one model: face, objects or lettering.")
    return [line for model in models for line in _download(model, address or model.address)]


def _download(model: Model, address: str) -> list[str]:
    # These are slow to import.
    from http.client import HTTPException
    from urllib.request import urlopen

    if found := model.find():
        return [f"{os.fsdecode(found)}: the {model.name} model is already there."]
    try:
        with urlopen(address, timeout=PATIENCE_SECONDS) as reply:
            contents = reply.read(model.size + 1)
    except (OSError, ValueError, HTTPException) as error:
        raise InputOutputError(f"{address}: cannot be downloaded: {error}.") from None
    return [model.terms, f"{os.fsdecode(model.keep(contents, address))}: saved, and its SHA-256 is right."]


def offer_runtime() -> None:
    """Tells the finders of the library in pip's onnxruntime, without importing that."""
    package = find_spec("onnxruntime")
    if package and package.origin:
        for library in Path(package.origin).parent.glob("capi/libonnxruntime.so.*"):
            os.environ.setdefault("CHAOSCRYPT_ONNXRUNTIME", str(library))

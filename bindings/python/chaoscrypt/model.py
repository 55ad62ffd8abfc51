"""The face model. Python downloads it, since it knows the system's certificates and a wheel does not."""

from __future__ import annotations

import os

from .errors import InputOutputError

PATIENCE_SECONDS = 30


def get_model(address: str | None = None) -> list[str]:
    """Downloads the model that `faces=True` needs, unless it is there. Gives its terms and its path.

    `address` names a mirror. The file's SHA-256 is checked, and it is kept where `chaoscrypt get-model` does.
    """
    # These are slow to import.
    from http.client import HTTPException
    from urllib.request import urlopen

    from . import _files

    if found := _files.find_face_model():
        return [f"{os.fsdecode(found)}: the face model is already there."]
    address = address or _files.face_model_address
    try:
        with urlopen(address, timeout=PATIENCE_SECONDS) as reply:
            contents = reply.read(_files.face_model_bytes + 1)
    except (OSError, ValueError, HTTPException) as error:
        raise InputOutputError(f"{address}: cannot be downloaded: {error}.") from None
    kept = _files.keep_face_model(contents, address)
    return [_files.face_model_terms, f"{os.fsdecode(kept)}: saved, and its SHA-256 is right."]

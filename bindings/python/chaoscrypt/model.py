"""The face model. Python downloads it, since it knows the system's certificates and a wheel does not."""

from __future__ import annotations

import subprocess

from . import _core
from ._program import error_for, messages_in, program
from .errors import InputOutputError

PATIENCE_SECONDS = 30


def _offer(contents: bytes) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([program(), "get-model", "--from=-"], input=contents, capture_output=True)


def get_model(address: str = _core.face_model_address) -> list[str]:
    """Downloads the model that `faces=True` needs, unless it is there. Gives its terms and its path.

    The command line checks its SHA-256, and keeps it where `chaoscrypt get-model` does.
    """
    # These are slow to import, and nothing else needs them.
    from http.client import HTTPException
    from urllib.request import urlopen

    if (done := _offer(b"")).returncode != 0:
        try:
            with urlopen(address, timeout=PATIENCE_SECONDS) as reply:
                contents = reply.read(_core.face_model_bytes + 1)
        except (OSError, ValueError, HTTPException) as error:
            raise InputOutputError(f"{address}: cannot be downloaded: {error}.") from None
        done = _offer(contents)
    if done.returncode != 0:
        raise error_for(done.returncode, [messages_in(done.stderr)[-1].replace("standard input", address)])
    return messages_in(done.stderr)

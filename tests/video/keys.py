"""Key files as docs/format.md lays them out, so that these tests need no other program."""

import hashlib
import os

from nacl.public import PrivateKey


def line(kind, material):
    text = f"chaoscrypt-{kind}-{material.hex()}"
    return text + hashlib.sha256(text.encode()).hexdigest()[:8]


def write_raw(path):
    path.write_text(line("key", os.urandom(32)))
    return path


def write_identity(path):
    """Returns its recipient."""
    secret = PrivateKey.generate()
    path.write_text(line("identity", bytes(secret)))
    return line("recipient", bytes(secret.public_key))

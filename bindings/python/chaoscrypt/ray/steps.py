"""Functions for `Dataset.map_batches`, on a column of NumPy images in the exact form."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import numpy

from ..errors import BadArgumentError
from ..images import decrypt, encrypt
from ..keys import Key, Keyring, OpeningKeys, Sealer, SealingKeys, keyring_of, sealing_parts
from .cluster import is_exposed

Step = Callable[[dict[str, Any]], dict[str, Any]]


class _Private:
    """Holds keys, and refuses to take a secret one across a network in clear."""

    def __init__(self, keys: tuple[Key, ...]) -> None:
        self.keys = keys
        self.maker = os.getpid()

    def __getstate__(self) -> dict[str, Any]:
        if self.maker == os.getpid() and any(key.kind != "recipient" for key in self.keys) and is_exposed():
            raise BadArgumentError(
                "Ray would send this secret key across the network in clear. Turn its TLS on with "
                "RAY_USE_TLS=1, or encrypt for a recipient."
            )
        return self.__dict__


def _column(images: list[Any]) -> Any:
    """Ray takes images of different sizes as an array of objects."""
    if len({image.shape for image in images}) == 1:
        return numpy.stack(images)
    column = numpy.empty(len(images), object)
    for index, image in enumerate(images):
        column[index] = image
    return column


def encrypt_step(key: SealingKeys, column: str = "image", regions: str | None = None, **options: Any) -> Step:
    """Replaces each image with `chaoscrypt.encrypt`'s, which also takes the options.

    `regions` names a column of each image's rectangles. Of an X25519 pair, only the public half is sent.
    """
    keys, cost = sealing_parts(key)
    held, allows_weak = _Private(keys), isinstance(key, Sealer)

    def encrypt_images(batch: dict[str, Any]) -> dict[str, Any]:
        sealer = Sealer(held.keys, cost, allows_weak)
        each = batch[regions] if regions else [options.get("region")] * len(batch[column])
        pairs = zip(batch[column], each, strict=True)
        images = [encrypt(image, sealer, **options | {"region": region}) for image, region in pairs]
        return batch | {column: _column(images)}

    return encrypt_images


def decrypt_step(key: OpeningKeys, column: str = "image", **options: Any) -> Step:
    """Replaces each image with `chaoscrypt.decrypt`'s, which also takes the options."""
    given = keyring_of(key)
    held, max_cost = _Private(given.keys), given.max_passphrase_cost

    def decrypt_images(batch: dict[str, Any]) -> dict[str, Any]:
        keyring = Keyring(held.keys, max_cost)
        return batch | {column: _column([decrypt(image, keyring, **options) for image in batch[column]])}

    return decrypt_images

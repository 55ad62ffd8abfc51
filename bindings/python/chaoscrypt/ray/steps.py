"""Functions for `Dataset.map_batches`, on a column of NumPy images in the exact form."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy

from ..images import decrypt, encrypt
from ..keys import Keyring, OpeningKeys, Sealer, SealingKeys, keyring_of, sealing_parts
from .sent_keys import SentKeys

Step = Callable[[dict[str, Any]], dict[str, Any]]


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
    held, allows_weak = SentKeys(keys), isinstance(key, Sealer)

    def encrypt_images(batch: dict[str, Any]) -> dict[str, Any]:
        sealer = Sealer(held, cost, allows_weak)
        each = batch[regions] if regions else [options.get("region")] * len(batch[column])
        pairs = zip(batch[column], each, strict=True)
        images = [encrypt(image, sealer, **options | {"region": region}) for image, region in pairs]
        return batch | {column: _column(images)}

    return encrypt_images


def decrypt_step(key: OpeningKeys, column: str = "image", **options: Any) -> Step:
    """Replaces each image with `chaoscrypt.decrypt`'s, which also takes the options."""
    given = keyring_of(key)
    held, max_cost = SentKeys(given.keys), given.max_passphrase_cost

    def decrypt_images(batch: dict[str, Any]) -> dict[str, Any]:
        keyring = Keyring(held, max_cost)
        return batch | {column: _column([decrypt(image, keyring, **options) for image in batch[column]])}

    return decrypt_images

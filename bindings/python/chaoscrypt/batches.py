"""Many images in one call, in the detached form. Each has its own nonce and envelope.

A batch is an array of shape (images, height, width, channels), or a list of images of any sizes. On a GPU it
takes a few launches in all, on the framework's current stream.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _core
from ._core import Envelope
from ._frameworks import Place
from ._options import Region, decrypt_options, encrypt_options, envelope_of, region_of
from ._pixels import Order, Pixels, require_savable
from .errors import BadArgumentError, Error
from .keys import OpeningKeys, SealingKeys, keyring_of, sealer_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import DecryptOptions, EncryptOptions

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Job(Generic[Batch, Result]):
    """A batch that is queued on a stream. On the CPU it is done at once."""

    def __init__(
        self, images: Batch, done: Callable[[], bool], wait: Callable[[], Result], held: object
    ) -> None:
        self.images = images
        """The results. Later work on the same stream may use them at once."""
        self._done, self._wait, self._held = done, wait, held

    def done(self) -> bool:
        """Whether `wait` would return at once."""
        return self._done()

    def wait(self) -> Result:
        """Gives the envelopes; or the error of each image that did not open, by its index."""
        return self._wait()


class _Images:
    def __init__(self, images: Any, order: Order, channels_first: bool, out: Any) -> None:
        self.listed = isinstance(images, list | tuple)
        if self.listed:
            self.count = len(images)
            outs = self.each("out", out)
            self.parts = [
                Pixels(one, order, channels_first, to) for one, to in zip(images, outs, strict=True)
            ]
        else:
            self.parts = [Pixels(images, order, channels_first, out, stacked=True)]
            self.count = self.parts[0].shape[0]
        if len({part.place for part in self.parts}) > 1:
            raise BadArgumentError("the images of a batch must all be on one device and stream.")
        self.place: Place = self.parts[0].place if self.parts else None
        self.sources = [part.exported for part in self.parts]
        self.results = [part.allocate_alike() for part in self.parts]

    def each(self, name: str, values: Any) -> list[Any]:
        if values is None:
            return [None] * self.count
        if isinstance(values, str | bytes) or len(values) != self.count:
            raise BadArgumentError(
                f"`{name}` must be a list with an entry for each of the {self.count} images."
            )
        return list(values)

    def regions(
        self, regions: Any, masks: Any, exact_mask: bool, exact_regions: bool
    ) -> list[_core.Region | None]:
        if regions is None and masks is None:
            return []
        parts = self.parts if self.listed else self.parts * self.count
        each = zip(parts, self.each("regions", regions), self.each("masks", masks), strict=True)
        return [region_of(part.size, region, mask, exact_mask, exact_regions) for part, region, mask in each]

    def contexts(self, contexts: Sequence[str] | None) -> list[str]:
        return [] if contexts is None else self.each("contexts", contexts)

    def finished(self) -> Any:
        return [part.finished() for part in self.parts] if self.listed else self.parts[0].finished()


def encrypt_async(
    images: Batch,
    key: SealingKeys,
    regions: Sequence[Region | None] | None = None,
    *,
    masks: Any = None,
    exact_mask: bool = False,
    exact_regions: bool = False,
    contexts: Sequence[str] | None = None,
    out: Batch | None = None,
    **options: Unpack[EncryptOptions],
) -> Job[Batch, list[Envelope]]:
    """Queues `encrypt_batch`, and does not wait for the GPU."""
    order, channels_first, native = encrypt_options(**options)
    for image in images if isinstance(images, list | tuple) else ():
        require_savable(image)
    batch = _Images(images, order, channels_first, out)
    job = _core.start_encrypting(
        sealer_of(key)._native,
        batch.sources,
        batch.results,
        native,
        batch.regions(regions, masks, exact_mask, exact_regions),
        batch.contexts(contexts),
        batch.place,
    )
    return Job(batch.finished(), job.done, job.wait, batch)


def decrypt_async(
    ciphers: Batch,
    key: OpeningKeys,
    envelopes: Sequence[Envelope | bytes],
    *,
    contexts: Sequence[str] | None = None,
    out: Batch | None = None,
    **options: Unpack[DecryptOptions],
) -> Job[Batch, dict[int, Error]]:
    """Queues `decrypt_batch`. An image fails alone: it gets zeros, or in place it stays whole."""
    order, channels_first, native = decrypt_options(**options)
    keyring, batch = keyring_of(key), _Images(ciphers, order, channels_first, out)
    if len(keyring.keys) > 1:
        raise BadArgumentError("a batch opens with one key. To try several, call decrypt for each image.")
    job = _core.start_decrypting(
        keyring._native,
        batch.sources,
        [envelope_of(envelope) for envelope in batch.each("envelopes", envelopes)],
        batch.results,
        native,
        batch.contexts(contexts),
        batch.place,
    )
    return Job(batch.finished(), job.done, job.wait, batch)


def encrypt_batch(
    images: Batch,
    key: SealingKeys,
    regions: Sequence[Region | None] | None = None,
    *,
    masks: Any = None,
    exact_mask: bool = False,
    exact_regions: bool = False,
    contexts: Sequence[str] | None = None,
    out: Batch | None = None,
    **options: Unpack[EncryptOptions],
) -> tuple[Batch, list[Envelope]]:
    """Gives the cipher pixels and their envelopes. `out` may be `images`.

    `regions`, `masks` and `contexts` have an entry for each image. A region of None hides all of its image.
    """
    job = encrypt_async(
        images,
        key,
        regions,
        masks=masks,
        exact_mask=exact_mask,
        exact_regions=exact_regions,
        contexts=contexts,
        out=out,
        **options,
    )
    return job.images, job.wait()


def decrypt_batch(
    ciphers: Batch,
    key: OpeningKeys,
    envelopes: Sequence[Envelope | bytes],
    *,
    contexts: Sequence[str] | None = None,
    out: Batch | None = None,
    **options: Unpack[DecryptOptions],
) -> Batch:
    """Restores a batch, or raises the error of its first image that fails. `decrypt_async` gives all."""
    job = decrypt_async(ciphers, key, envelopes, contexts=contexts, out=out, **options)
    for error in job.wait().values():
        raise error
    return job.images

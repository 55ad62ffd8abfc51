"""The statistical measures of the image cipher literature. Passing them proves no security.

An image has unsigned samples of 8 or 16 bits, with channels last. Only a `mask`'s pixels that are not zero
count. `alpha` is the share of noise images that fall outside a measure's interval.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy

from . import _core
from ._options import choice
from ._pixels import Exported, Pixels, mask_pixels, on_host
from .errors import BadArgumentError

ALPHA = 0.05


@dataclass(frozen=True)
class Measure:
    """A value for each channel, and where uniform, independent noise lies."""

    values: list[float]
    ideal: float
    lower: float
    upper: float

    @property
    def passes(self) -> bool:
        """Whether every value lies in the interval."""
        return all(self.lower <= value <= self.upper for value in self.values)


class Difference(NamedTuple):
    """In percent: the share of samples that differ, and their mean absolute difference."""

    npcr: Measure
    uaci: Measure


def _subject(image: Any, mask: Any) -> tuple[Exported, Exported | None]:
    pixels = Pixels(on_host(image), "rgb", False)
    return pixels.exported, None if mask is None else mask_pixels(mask, *pixels.size)


def _required(measured: tuple[list[float], float, float, float] | None, needs: str) -> Measure:
    if measured is None:
        raise BadArgumentError(f"too few pixels count: this measure needs {needs}.")
    return Measure(*measured)


def histogram(image: Any, mask: Any = None) -> Any:
    """A NumPy array of counts, of shape (channels, levels)."""
    return numpy.array(_core.histograms(_subject(image, mask)))


def chi_square(image: Any, mask: Any = None, *, alpha: float = ALPHA) -> Measure:
    """Of the histogram, against a flat one."""
    return Measure(*_core.chi_square(_subject(image, mask), alpha))


def entropy(image: Any, mask: Any = None, *, alpha: float = ALPHA) -> Measure:
    """In bits a sample."""
    return Measure(*_core.entropy(_subject(image, mask), alpha))


def local_entropy(
    image: Any,
    mask: Any = None,
    *,
    blocks: int = 30,
    block_side: int = 44,
    seed: int = 0,
    alpha: float = ALPHA,
) -> Measure:
    """The mean entropy of disjoint blocks, which `seed` picks. A small image gives fewer."""
    return _required(
        _core.local_entropy(_subject(image, mask), alpha, blocks, block_side, seed), "a whole block"
    )


def correlation(
    image: Any,
    mask: Any = None,
    *,
    direction: Literal["horizontal", "vertical", "diagonal"] = "horizontal",
    alpha: float = ALPHA,
) -> Measure:
    """Pearson's, over all neighbours. It is NaN for a flat channel."""
    measured = _core.correlation(
        _subject(image, mask), choice(_core.Direction, "direction", direction), alpha
    )
    return _required(measured, "two pairs of neighbours")


def difference(first: Any, second: Any, mask: Any = None, *, alpha: float = ALPHA) -> Difference:
    """Between two images of one shape."""
    npcr, uaci = _core.difference(_subject(first, mask), _subject(second, mask), alpha)
    return Difference(Measure(*npcr), Measure(*uaci))


def key_sensitivity(
    cipher: Callable[[bytes], Any], key: bytes, bits: Iterable[int], *, alpha: float = ALPHA
) -> Difference:
    """Compares `cipher(key)` with the image under the key with one bit flipped, for each of `bits`.

    Bit 0 is the lowest of the first byte. A cipher that draws a nonce would always pass, and is refused.
    """
    npcr, uaci = _core.key_sensitivity(
        lambda changed: _subject(cipher(changed), None)[0], key, list(bits), alpha
    )
    return Difference(Measure(*npcr), Measure(*uaci))

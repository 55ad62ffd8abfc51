"""Tells from a cipher picture which pixels were covered."""

import numpy as np

MOST_BY_CHANCE = 3


def changed(plain, cipher):
    """Which of the plain picture's pixels the cipher does not show.

    One in 2^24 covered RGB pixels keeps its colour by chance, so a few lone ones count as covered.
    """
    differs = np.atleast_3d(plain != cipher[: len(plain)]).any(axis=2)
    around = np.pad(differs, 1).astype(np.uint8)
    lone = ~differs & (around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:] >= 3)
    return differs | lone if lone.sum() <= MOST_BY_CHANCE else differs


def changed_in_frames(plain, cipher):
    return np.array([changed(*pair) for pair in zip(plain, cipher, strict=True)])

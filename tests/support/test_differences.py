"""The allowance for chance takes in a few lone pixels, and nothing larger."""

import numpy as np
import pytest
from differences import changed


@pytest.mark.parametrize(
    ("kept", "is_chance"),
    [
        (np.s_[9, 9], True),
        (np.s_[4, 9], True),
        (np.s_[4:16, 9], False),
        (np.s_[8:10, 8:10], False),
        (np.s_[6:14:4, 6:14:4], False),
    ],
    ids=["inside", "at the edge", "a column", "a block", "scattered"],
)
def test_only_a_lone_pixel_is_put_down_to_chance(kept, is_chance):
    plain, cipher = np.zeros((20, 20, 3), np.uint8), np.zeros((24, 20, 3), np.uint8)
    cipher[4:16, 4:16] = 1
    region = cipher[:20].any(axis=2)
    cipher[kept] = 0
    assert np.array_equal(changed(plain, cipher), region) == is_chance

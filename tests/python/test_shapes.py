"""Regions as cv2's own functions give them."""

import cv2
import numpy as np
import pytest

cc = cv2.chaoscrypt
SQUARE = [(10, 10), (20, 10), (20, 30), (10, 30)]
TURNED = ((60, 50), (20, 10), 90)


def covered(photo, key, region):
    exactly = cc.EncryptParams()
    exactly.snap = False
    return cc.inspect(cc.encrypt(photo, key, region=region, params=exactly)).region.tolist()


@pytest.mark.parametrize(
    "region",
    [
        [(10.5, 10.2, 10, 20.1)],
        np.float32([[10.5, 10.2, 10, 20.1]]),
        SQUARE,
        [SQUARE],
        np.float32([SQUARE, SQUARE]),
        np.int32(SQUARE).reshape(4, 1, 2),
        (np.int32(SQUARE).reshape(4, 1, 2), np.int32(SQUARE[:3]).reshape(3, 1, 2)),
    ],
)
def test_fractions_and_polygons(photo, key, region):
    assert covered(photo, key, region) == [[10, 10, 11, 21]]


def test_rotated_rectangles(photo, key):
    ((x, y, width, height),) = covered(photo, key, TURNED)
    assert 54 <= x <= 55 and 39 <= y <= 40 and (x + width, y + height) == (66, 61)
    assert covered(photo, key, [SQUARE, TURNED]) == [[10, 10, 11, 21], [x, y, width, height]]


def test_the_face_finder_needs_no_dnn_module():
    assert not hasattr(cv2, "dnn") and cc.FaceFinder.isAvailable()
    assert cc.FaceParams().margin == 0.25
    with pytest.raises(cv2.error, match="is not a YuNet model"):
        cc.FaceFinder.create(__file__)

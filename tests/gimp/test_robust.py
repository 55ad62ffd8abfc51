"""The form that survives JPEG."""

import re

import numpy as np
import pytest
from pictures import noise, photograph, psnr
from PIL import Image
from session import ScriptError

pytestmark = pytest.mark.usefixtures("robust")


@pytest.mark.parametrize("in_place", [False, True])
def test_survives_two_jpeg_encoders(gimp, key, messages, in_place):
    original = photograph()
    image = gimp.open(original)
    gimp.select_rectangle(image, 160, 64, 128, 128)
    exported = gimp.export(gimp.run("encrypt-robust", image, key, in_place), ".jpg")
    promised = int(re.search(r"come back lossy, at a PSNR of (\d+) dB", messages())[1])
    assert re.search("hardly see a difference|a little softer", messages())
    Image.open(exported).save(resaved := gimp.path(".jpg"), quality=70)

    face = np.s_[48:208, 144:304]  # The selection has grown.
    assert psnr(np.asarray(Image.open(resaved))[face], original[face]) < 15
    restored = gimp.pixels(gimp.run("decrypt", gimp.load(resaved), key, in_place))
    assert "its covered pixels are lossy" in messages()
    assert restored.shape == original.shape
    assert promised >= 30
    assert psnr(restored[face], original[face]) == pytest.approx(promised, abs=0.5)


def test_floats_are_refused(gimp, key):
    with pytest.raises(ScriptError, match="Only 8-bit and 16-bit"):
        gimp.run("encrypt-robust", gimp.open(noise(3, np.float32)), key)

"""cv2.chaoscrypt on cv2.cuda.GpuMat. Each result is checked against the CPU's."""

import cv2
import numpy as np
import pytest

cc = cv2.chaoscrypt
pytestmark = pytest.mark.usefixtures("gpu")
FACE = [160, 50, 130, 140]
EXACT = cc.EncryptParams()
EXACT.snap = False


def region_of(kind):
    mask = np.zeros((512, 512), np.uint8)
    mask[50:190, 160:290] = 1
    if kind == "gpu mask":
        return cv2.cuda.GpuMat(mask)
    return {"whole": None, "rectangles": [FACE], "mask": mask}[kind]


def covered(kind):
    return [[0, 0, 512, 512] if kind == "whole" else FACE]


regions = pytest.mark.parametrize("kind", ["whole", "rectangles", "mask", "gpu mask"])


@regions
def test_the_self_contained_form(photo, key, kind):
    frame = cv2.cuda.GpuMat(photo)
    for sealed in (
        cc.encrypt(frame, key, region=region_of(kind), params=EXACT),
        cc.Encryptor.create(key).encrypt(frame, region=region_of(kind), params=EXACT),
    ):
        assert cc.isEncrypted(sealed) and cc.inspect(sealed).region.tolist() == covered(kind)
        assert np.array_equal(cc.decrypt(sealed.download(), key)[1], photo)
        assert np.array_equal(cc.decrypt(sealed, key)[1].download(), photo)
        assert np.array_equal(cc.Decryptor.create(key).decrypt(sealed)[1].download(), photo)


@regions
def test_the_detached_form(photo, key, kind):
    frame = cv2.cuda.GpuMat(photo)
    for envelope, cipher in (
        cc.encryptDetached(frame, key, region=region_of(kind), params=EXACT),
        cc.Encryptor.create(key).encryptDetached(frame, region=region_of(kind), params=EXACT),
    ):
        assert cc.inspectEnvelope(envelope).region.tolist() == covered(kind)
        assert np.array_equal(cc.decryptDetached(cipher.download(), envelope, key)[1], photo)
        assert np.array_equal(cc.decryptDetached(cipher, envelope, key)[1].download(), photo)
        assert np.array_equal(cc.Decryptor.create(key).decryptDetached(cipher, envelope)[1].download(), photo)


@regions
@pytest.mark.parametrize("raw", [False, True])
def test_in_place_on_a_stream(photo, key, kind, raw):
    owner = cv2.cuda.Stream()
    stream = owner.cudaPtr() if raw else owner
    frame = cv2.cuda.GpuMat(photo)
    job, cipher = cc.Encryptor.create(key).encryptAsync(
        frame, stream, dst=frame, region=region_of(kind), params=EXACT
    )
    envelope = job.wait()
    assert job.done() and cipher.cudaPtr() == frame.cudaPtr()
    assert np.array_equal(cc.decryptDetached(frame.download(), envelope, key)[1], photo)

    job, restored = cc.Decryptor.create(key).decryptAsync(frame, envelope, stream)
    assert job.wait().region.tolist() == covered(kind)
    assert np.array_equal(restored.download(), photo)


def test_damage_is_raised_by_wait_and_releases_nothing(photo, key):
    envelope, cipher = cc.encryptDetached(photo, key)
    cipher[100, 100, 1] ^= 1
    job, restored = cc.Decryptor.create(key).decryptAsync(
        cv2.cuda.GpuMat(cipher), envelope, cv2.cuda.Stream()
    )
    with pytest.raises(cv2.error) as raised:
        job.wait()
    assert raised.value.code == cc.ERROR_DAMAGED
    pixels = restored.download()
    assert ((pixels == photo) | (pixels == 0)).all() and not np.array_equal(pixels, photo)


def test_the_sort():
    keys = np.random.default_rng(1).permutation(1000).astype(np.int32).reshape(1, -1) - 500
    stream = cv2.cuda.Stream()
    alone = cc.bitonicSort(cv2.cuda.GpuMat(keys), stream)
    paired, values = cc.bitonicSortPairs(cv2.cuda.GpuMat(keys), cv2.cuda.GpuMat(keys * 3), stream.cudaPtr())
    stream.waitForCompletion()
    assert np.array_equal(alone.download(), np.sort(keys)) and np.array_equal(
        paired.download(), np.sort(keys)
    )
    assert np.array_equal(values.download(), np.sort(keys) * 3)

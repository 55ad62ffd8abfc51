import pickle
import sys
import threading
import tracemalloc

import chaoscrypt
import cv2
import ml_dtypes
import numpy
import pytest
from chaoscrypt import BadArgumentError, decrypt, encrypt
from conftest import ASTRONAUT, FACE, GROWN_FACE, noise, same
from PIL import Image

TYPES = [*"u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8".split(), ml_dtypes.bfloat16]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("channels", [(), (1,), (2,), (3,), (4,)])
def test_every_type_comes_back_in_both_forms(key, dtype, channels):
    image = noise((31, 45, *channels), dtype)
    cipher = encrypt(image, key)
    assert cipher.dtype == image.dtype and cipher.shape[1:] == image.shape[1:]
    assert not same(cipher[:31], image)
    assert same(decrypt(cipher, key), image)
    pixels, envelope = chaoscrypt.encrypt_detached(image, key)
    assert not same(pixels, image)
    for stored in envelope, bytes(envelope), pickle.loads(pickle.dumps(envelope)):
        assert same(decrypt(pixels, key, stored), image)


@pytest.mark.parametrize(
    "view",
    [
        lambda a: a[5:30, 7:33],
        lambda a: a[::2],
        lambda a: a[::-1],
        lambda a: a[:, ::-1],
        lambda a: a[..., ::-1],
        lambda a: a[..., 1],
        lambda a: a[:1, ::3],
        lambda a: a[:, 4:5],
        lambda a: a.transpose(1, 0, 2),
        numpy.asfortranarray,
        lambda a: numpy.broadcast_to(a[:1], a.shape),
        lambda a: a.astype(">u2"),
        lambda a: numpy.frombuffer(b"x" + a.tobytes(), "u2", offset=1).reshape(a.shape),
    ],
)
def test_any_strides_and_byte_order(key, view):
    image = view(noise((40, 50, 3), "u2"))
    cipher = encrypt(image, key)
    for stored in cipher, cipher.astype(">u2"), numpy.asfortranarray(cipher):
        assert numpy.array_equal(decrypt(stored, key), image)


def test_a_view_is_not_copied(key):
    image = noise((1000, 1200, 3))[100:900, 100:1100]
    out = encrypt(image, key)
    tracemalloc.start()
    assert encrypt(image, key, out=out) is out
    _, envelope = chaoscrypt.encrypt_detached(image, key, out=image)
    decrypt(image, key, envelope, out=image)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.size / 10
    assert same(image, noise((1000, 1200, 3))[100:900, 100:1100])


@pytest.mark.parametrize("call", [encrypt, chaoscrypt.encrypt_detached, chaoscrypt.analysis.entropy])
def test_the_gil_is_released(key, call):
    """The other thread can only run when this one lets go."""
    image, go, ran = noise((3000, 3000, 3)), threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    thread.start()
    interval, sealer = sys.getswitchinterval(), chaoscrypt.Sealer(key)
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(100):
            if not ran:
                call(image, *([] if call is chaoscrypt.analysis.entropy else [sealer]))
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_cv2_and_pillow_read_each_others_order(key, photo, folder):
    cv2.imwrite("a.png", encrypt(cv2.imread(str(ASTRONAUT)), key, region=[FACE], order="bgr"))
    assert same(numpy.array(decrypt(Image.open("a.png"), key)), photo)
    encrypt(Image.fromarray(photo), key).save("b.png")
    assert same(decrypt(cv2.imread("b.png"), key, order="bgr"), photo[..., ::-1])


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "CMYK", "I;16", "F"])
def test_pil_images(key, mode):
    image = Image.open(ASTRONAUT).convert("L" if mode == "I;16" else "RGB").convert(mode)
    image.info["exif"] = b"a thumbnail"
    cipher = encrypt(image, key, FACE)
    assert cipher.mode == mode and not cipher.info
    restored = decrypt(cipher, key)
    assert (restored.mode, restored.tobytes()) == (mode, image.tobytes())


@pytest.mark.parametrize("batch", [False, True])
def test_mode_i_survives_a_png_or_is_refused(key, folder, batch):
    """Pillow 9 opens a 16-bit PNG in that mode, and every Pillow cuts it to 16 bits in a PNG."""

    def round_trip(image):
        if batch:
            (cipher,), (envelope,) = chaoscrypt.encrypt_batch([image], key)
        else:
            cipher, envelope = encrypt(image, key), None
        cipher.save("a.png")
        return decrypt(Image.open("a.png"), key, envelope)

    deep = noise((30, 40), "u2")
    assert same(numpy.array(round_trip(Image.fromarray(deep.astype("i4")))), deep)
    for value in -1, 65536:
        with pytest.raises(BadArgumentError, match="beyond 16 bits"):
            round_trip(Image.new("I", (40, 30), value))


def test_a_cipher_image_in_mode_i_still_opens(key):
    wide = noise((30, 40), "i4")
    assert same(numpy.array(decrypt(Image.fromarray(encrypt(wide, key)), key)), wide)


def test_a_palette_becomes_its_colours(key):
    image = Image.open(ASTRONAUT).convert("P")
    assert decrypt(encrypt(image, key), key).tobytes() == image.convert("RGB").tobytes()


@pytest.mark.parametrize(
    "region",
    [
        FACE,
        [FACE],
        "160,50,130,140",
        ["130x140+160+50"],
        numpy.array([FACE]),
        numpy.array(FACE, "u1"),
        [(160.9, 50.2, 128.5, 139.1)],
    ],
)
def test_only_the_region_is_hidden(key, photo, region):
    assert chaoscrypt.inspect(encrypt(photo, key, region)).region == [GROWN_FACE]
    cipher = encrypt(photo, key, region, exact_regions=True)
    assert chaoscrypt.inspect(cipher).region == [FACE]
    changed = cipher[:512] != photo
    assert changed[50:190, 160:290].mean() > 0.99
    assert changed.sum() == changed[50:190, 160:290].sum()


def test_a_rectangle_covers_the_blocks_of_a_jpeg_however_it_was_turned(key):
    """In 100 pixels, the grid starts at 0 from one edge and at 4 from the other."""
    image, box, grown = noise((100, 100)), (34, 34, 4, 4), (19, 19, 34, 34)
    for exact, expected in (False, grown), (True, box):
        results = [
            encrypt(image, key, box, exact_regions=exact),
            chaoscrypt.encrypt_detached(image, key, box, exact_regions=exact)[1],
            chaoscrypt.encrypt_batch([image], key, [box], exact_regions=exact)[1][0],
        ]
        assert [chaoscrypt.inspect(result).region for result in results] == [[expected]] * 3


def test_a_mask_is_snapped_and_joins_the_rectangles(key, photo):
    mask = numpy.zeros(photo.shape[:2], bool)
    mask[300, 20] = True
    assert chaoscrypt.inspect(encrypt(photo, key, FACE, mask=mask)).region == [GROWN_FACE, (15, 287, 18, 18)]
    exact = encrypt(photo, key, mask=Image.fromarray(mask), exact_mask=True)
    assert chaoscrypt.inspect(exact).region == [(20, 300, 1, 1)]
    assert same(decrypt(exact, key), photo)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"region": []}, "empty|nothing"),
        ({"region": [FACE, (600, 0, 10, 10)]}, "600,0,10,10 lies outside"),
        ({"region": [0.3, 0.1, 0.25, 0.3]}, "shares"),
        ({"region": numpy.array([FACE, (0.3, 0.1, 0.25, 0.3)], "f4")}, "shares"),
        ({"region": (10, 10, 0, 5)}, "above 0"),
        ({"region": (10, 10, 5)}, "four numbers"),
        ({"region": (0, 0, float("nan"), 5)}, "four numbers"),
        ({"region": numpy.ones((512, 512), bool)}, "`mask`"),
        ({"mask": numpy.ones((5, 5))}, r"\(512, 512\)"),
        ({"mask": numpy.zeros((512, 512))}, "empty|nothing"),
        ({"order": "BGR"}, "order is"),
        ({"order": "cmyk"}, "3 channels"),
        ({"scheme": "none"}, "sealed, chaos"),
        ({"form": "veiled"}, "exact, robust"),
        ({"quality": 70}, "robust"),
        ({"out": numpy.empty((512, 512, 3), "u1")}, "`out` must hold"),
    ],
)
def test_a_wrong_argument_is_named(key, photo, options, words):
    with pytest.raises(BadArgumentError, match=words):
        encrypt(photo, key, **options)


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (noise((3, 20, 30)), "channels_first=True"),
        (noise((2, 20, 30, 3)), "encrypt_batch"),
        (noise((0, 30, 3)), "empty"),
        (noise((20, 30)) > 0, "bool"),
        (Image.new("HSV", (9, 9)), "convert"),
        (None, "cv2.imread"),
    ],
)
def test_a_wrong_image_is_named(key, image, words):
    with pytest.raises((BadArgumentError, TypeError), match=words):
        encrypt(image, key)


def test_out_cannot_spoil_anything(key):
    image = noise((20, 30, 3))
    cipher = encrypt(image, key)
    with pytest.raises(BadArgumentError, match="shares memory"):
        decrypt(cipher, key, out=cipher[:20])
    assert same(decrypt(cipher, key), image)
    for out in numpy.frombuffer(bytes(1800), "u1").reshape(20, 30, 3), numpy.empty_like(image)[..., ::-1]:
        with pytest.raises(BadArgumentError, match="writable"):
            decrypt(cipher, key, out=out)


def test_channels_first(key):
    image = noise((3, 20, 30))
    cipher = encrypt(image, key, (0, 0, 25, 5), channels_first=True)
    assert same(decrypt(cipher.transpose(1, 2, 0), key), image.transpose(1, 2, 0))
    assert same(decrypt(cipher, key, channels_first=True), image)


def test_options_and_the_report(key, photo):
    cipher = encrypt(photo, key, FACE, context="frame 7", attachments={"label": b"cat"}, footer_rows=40)
    assert cipher.shape[0] == 552
    with pytest.raises(chaoscrypt.DamagedError):
        decrypt(cipher, key)
    outer = encrypt(cipher, key, [], allow_empty=True, scheme="chaos")
    with pytest.raises(chaoscrypt.ChaosRefusedError, match="allow_chaos=True"):
        decrypt(outer, key)
    assert chaoscrypt.decrypt_with_report(outer, key, allow_chaos=True).layers_left == 1
    result = chaoscrypt.decrypt_with_report(cipher, key, context="frame 7")
    assert (result.attachments, result.region, result.damaged) == ({"label": b"cat"}, [GROWN_FACE], False)
    assert chaoscrypt.is_encrypted(cipher) and not chaoscrypt.is_encrypted(photo)


def test_salvage(key, photo):
    cipher = encrypt(photo, key)
    cipher[100, 100, 0] ^= 1
    with pytest.raises(chaoscrypt.DamagedError, match="salvage=True"):
        decrypt(cipher, key)
    result = chaoscrypt.decrypt_with_report(cipher, key, salvage=True)
    lost = numpy.zeros((512, 512), bool)
    for x, y, width, height in result.damage:
        lost[y : y + height, x : x + width] = True
    assert result.damaged and 0 < lost.mean() < 0.1
    assert same(result.image[~lost], photo[~lost]) and not result.image[lost].any()
    shown = chaoscrypt.decrypt_with_report(cipher, key, salvage=True, show_unverified=True).image
    assert (shown != photo).sum() == 1


@pytest.mark.parametrize("form", ["exact", "robust"])
def test_rekey(key, photo, form):
    new, cipher = chaoscrypt.Key.generate(), encrypt(photo, key, FACE, form=form)
    fresh = chaoscrypt.rekey(cipher, key, new)
    assert same(decrypt(fresh, new), decrypt(cipher, key))
    with pytest.raises(chaoscrypt.WrongKeyError):
        decrypt(fresh, key)
    with pytest.warns(UserWarning, match="old key: 1"):
        chaoscrypt.rekey(encrypt(cipher, new), new, new)


def test_analysis_agrees_with_numpy(key, photo):
    analysis = chaoscrypt.analysis
    red = photo[..., 0].astype(float)
    counts = numpy.bincount(photo[..., 0].ravel(), minlength=256)
    shares = counts[counts > 0] / red.size
    assert same(analysis.histogram(photo)[0], counts)
    assert analysis.entropy(photo).values[0] == pytest.approx(-(shares * numpy.log2(shares)).sum())
    assert analysis.chi_square(photo).values[0] == pytest.approx(((counts - 1024) ** 2 / 1024).sum())
    vertical = numpy.corrcoef(red[:-1].ravel(), red[1:].ravel())[0, 1]
    assert analysis.correlation(photo, direction="vertical").values[0] == pytest.approx(vertical)
    assert analysis.histogram(photo, red > 200)[0, :201].sum() == 0
    cipher = encrypt(photo, key)[:512]
    assert analysis.difference(photo, cipher).npcr.values[0] == pytest.approx(
        100 * (red != cipher[..., 0]).mean()
    )
    assert analysis.local_entropy(noise((400, 400)), alpha=0.001).passes
    assert not analysis.local_entropy(photo).passes
    with pytest.raises(BadArgumentError, match="a whole block"):
        analysis.local_entropy(photo[:3, :3])
    weak = analysis.key_sensitivity(lambda key: photo ^ key[0], b"ab", [0, 8])
    assert weak.npcr.values == [100, 0]

"""Export Encrypted and the veiled form, from scripts."""

import numpy as np
import pytest
import tifffile
from differences import changed
from pictures import assert_exact, noise, phone_jpeg, photograph, psnr
from PIL import Image
from session import ScriptError

FACE = (170, 60, 110, 125)


@pytest.fixture
def original_of(gimp, cli, key):
    """By the command line."""

    def decrypt(path, suffix, secret=key):
        cli("decrypt", path, "-o", restored := gimp.path(suffix), "--key-file", secret)
        return restored

    return decrypt


def array(path):
    return np.asarray(Image.open(path))


def test_an_unchanged_image_seals_its_file(gimp, key, original_of):
    source = phone_jpeg(gimp.path(".jpg"))
    image = gimp.load(source)
    gimp.select_rectangle(image, *FACE)
    before, images = gimp.xcf(image), gimp.images()
    veiled = gimp.export_encrypted(image, key, gimp.path(".jpg"), source_file=source)
    assert (gimp.xcf(image), gimp.images()) == (before, images)
    assert b"Telltale" not in veiled.read_bytes()
    assert original_of(veiled, ".jpg").read_bytes() == source.read_bytes()

    opened = gimp.unveil(veiled, key, saved := gimp.path(".jpg"))
    assert saved.read_bytes() == source.read_bytes()
    assert saved.stat().st_mode & 0o777 == 0o600
    assert_exact(gimp.pixels(opened), np.rot90(array(source), -1))


def test_a_key_file_without_its_comment_is_still_a_key(gimp, key, original_of):
    (bare := gimp.path(".key")).write_text(key.read_text().split()[-1])
    veiled = gimp.export_encrypted(gimp.open(photograph()), bare, gimp.path(".jpg"))
    assert_exact(array(original_of(veiled, ".png")), photograph())


def test_one_changed_pixel_seals_a_lossless_copy(gimp, key, original_of, messages):
    source = gimp.write(photograph())
    image = gimp.load(source)
    gimp.add_layer(image, 255 - photograph()[:1, :1])
    edited = photograph().copy()
    edited[0, 0] = 255 - edited[0, 0]
    veiled = gimp.export_encrypted(image, key, gimp.path(".jpg"), source_file=source)
    assert "lossless copy" in messages()
    assert_exact(array(original_of(veiled, ".png")), edited)
    assert array(veiled).std() < 2


def test_floats_show_as_in_gimp_and_come_back_exactly(gimp, key, original_of):
    image = gimp.open(photograph() // 2)
    gimp.call("gimp-image-convert-precision", image, 600)
    gimp.select_rectangle(image, 0, 0, 16, 16)
    veiled = gimp.export_encrypted(image, key, gimp.path(".png"))
    assert np.abs(array(veiled).astype(int) - photograph() // 2)[32:].max() <= 2
    assert_exact(tifffile.imread(original_of(veiled, ".tif")), gimp.pixels(image))


def test_all_pages_of_an_unchanged_tiff_are_sealed(gimp, key, original_of):
    pages = [Image.fromarray(noise(3, np.uint8, seed=seed)) for seed in (1, 2, 3)]
    pages[0].save(source := gimp.path(".tif"), save_all=True, append_images=pages[1:])
    veiled = gimp.export_encrypted(gimp.load(source), key, gimp.path(".png"), source_file=source)
    with pytest.raises(ScriptError, match="key is right.*Save the original"):
        gimp.unveil(veiled, key)
    gimp.unveil(veiled, key, saved := gimp.path(".tif"))
    assert saved.read_bytes() == source.read_bytes() == original_of(veiled, ".tif").read_bytes()


def test_no_hidden_pixel_shows(gimp, key, set_options):
    set_options(exact_regions=True)
    other = photograph().copy()
    other[64:192, 160:288] = 0
    for paint in ("smooth", "solid", "noise"):
        shown = []
        for pixels in (photograph(), other):
            gimp.select_rectangle(image := gimp.open(pixels), 160, 64, 128, 128)
            shown.append(array(gimp.export_encrypted(image, key, gimp.path(".png"), paint=paint)))
        assert_exact(*shown)
        assert np.array_equal(shown[0], other) == (paint == "solid")


def test_a_selection_grows_to_the_blocks_of_its_jpeg(gimp, cli, user, key):
    source = phone_jpeg(gimp.path(".jpg"))
    image = user.open(source)
    gimp.select_rectangle(image, *FACE)
    region = ",".join(map(str, FACE))
    cli(
        "encrypt",
        source,
        "-o",
        model := gimp.path(".png"),
        "--veil",
        "--veil-style",
        "solid",
        "-r",
        region,
        "-k",
        key,
    )
    ours = gimp.export_encrypted(image, key, gimp.path(".png"), paint="solid")
    # 500 is 4 more than a multiple of 16, and upsampling reaches one pixel further.
    blocks = np.zeros((508, 500), bool)
    blocks[47:193, 163:293] = True
    for painted in (ours, model):
        black = ~array(painted).any(axis=2)
        assert black[blocks].all()
        assert black[46:194, 162:294].sum() < blocks.sum() + 50
    assert_exact(changed(gimp.pixels(image), gimp.pixels(gimp.run("encrypt", image, key))), blocks)

    # Once it is cropped, a block can lie anywhere.
    gimp.call("gimp-image-crop", image, 490, 500, 5, 3)
    covered = changed(gimp.pixels(image), gimp.pixels(gimp.run("encrypt", image, key)))
    assert covered[blocks[3:503, 5:495]].all()


@pytest.mark.parametrize(("dtype", "suffix"), [(np.uint16, ".png"), (np.float32, ".tif")])
def test_the_exact_form(gimp, key, original_of, dtype, suffix):
    image = gimp.open(original := noise(4, dtype))
    gimp.select_rectangle(image, 40, 40, 30, 30)
    sealed = gimp.export_encrypted(image, key, gimp.path(suffix), form="exact")
    assert_exact(tifffile.imread(original_of(sealed, ".tif")), original)
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(sealed), key)), original)


@pytest.mark.usefixtures("robust")
def test_the_robust_form(gimp, key, original_of):
    gimp.select_rectangle(image := gimp.open(photograph()), *FACE)
    sealed = gimp.export_encrypted(image, key, gimp.path(".jpg"), form="robust")
    Image.open(sealed).save(resaved := gimp.path(".jpg"), quality=70)
    assert psnr(array(original_of(resaved, ".png")), photograph()) > 30


def test_nothing_is_replaced_unasked(gimp, key):
    source = gimp.write(noise(3, np.uint8))
    image, contents = gimp.load(source), source.read_bytes()
    (link := gimp.path(".png")).hardlink_to(source)
    (taken := gimp.path(".png")).write_text("mine")
    (sidecar := gimp.path(".png.veil")).write_text("mine")
    files = set(gimp.folder.iterdir())
    for message, file, arguments in [
        ("never replaced", source, {"replace": True}),
        ("never replaced", link, {"replace": True}),
        ("already exists", taken, {}),
        ("already exists", sidecar.with_suffix(""), {"sidecar": True}),
        ("only copy of another original", sidecar.with_suffix(""), {"replace": True}),
        ("Give the file a name", "-", {}),
        ("format is lossy", gimp.path(".jpg"), {"form": "exact"}),
        ("form must be one of", gimp.path(".png"), {"form": "blur"}),
        ("cannot be written", gimp.folder / "absent/a.png", {}),
    ]:
        with pytest.raises(ScriptError, match=message):
            gimp.export_encrypted(image, key, file, source_file=source, **arguments)
    assert set(gimp.folder.iterdir()) == files
    assert (source.read_bytes(), taken.read_text(), sidecar.read_text()) == (contents, "mine", "mine")

    gimp.export_encrypted(image, key, taken, source_file=source, replace=True)
    for message, file, replace in [
        ("never replaced", taken, True),
        ("never replaced", key, True),
        ("exists", sidecar, False),
    ]:
        with pytest.raises(ScriptError, match=message):
            gimp.unveil(taken, key, file, replace)
    assert_exact(gimp.pixels(gimp.unveil(taken, key)), noise(3, np.uint8))


def test_a_sidecar_outlives_a_site(gimp, key, messages):
    veiled = gimp.export_encrypted(gimp.open(photograph()), key, gimp.path(".jpg"), sidecar=True)
    sidecar = veiled.with_suffix(".jpg.veil")
    assert_exact(gimp.pixels(gimp.unveil(sidecar, key)), photograph())
    (bare := gimp.path(".jpg")).write_bytes(veiled.read_bytes())
    with pytest.raises(ScriptError, match="sidecar"):
        gimp.unveil(bare, key)

    Image.fromarray(array(veiled)).save(veiled, quality=60)
    with pytest.raises(ScriptError, match="not the picture.*open the sidecar itself"):
        gimp.unveil(veiled, key)
    assert_exact(gimp.pixels(gimp.unveil(sidecar, key)), photograph())
    assert "was changed since it was veiled" in messages()
    sidecar.unlink()
    with pytest.raises(ScriptError, match="not an encrypted image"):
        gimp.unveil(veiled, key)


def test_a_replaced_picture_takes_its_sidecar_along(gimp, key):
    veiled = gimp.export_encrypted(gimp.open(photograph()), key, gimp.path(".png"), sidecar=True)
    gimp.export_encrypted(gimp.open(other := noise(3, np.uint8)), key, veiled, replace=True)
    assert not veiled.with_suffix(".png.veil").exists()
    assert_exact(gimp.pixels(gimp.unveil(veiled, key)), other)


def test_a_selection_grows_unless_it_is_to_be_exact(gimp, key, set_options, messages):
    photo, drawing = photograph(), np.full((200, 200, 3), 255, np.uint8)
    drawing[60:62], drawing[90:92] = 0, 0

    def covered(image):
        gimp.select_rectangle(image, 50, 70, 40, 12)
        cipher = gimp.pixels(gimp.run("encrypt", image, key))
        rows, columns = changed(gimp.pixels(image), cipher).nonzero()
        return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1

    assert covered(gimp.open(photo)) == (34, 54, 72, 44)
    assert covered(gimp.open(drawing)) == (50, 70, 40, 12)
    set_options(exact_regions=True)
    assert covered(gimp.open(photo)) == (50, 70, 40, 12)
    assert "cuts that file's blocks" not in messages()
    assert covered(gimp.load(phone_jpeg(gimp.path(".jpg")))) == (50, 70, 40, 12)
    assert "cuts that file's blocks" in messages()


def test_a_motion_video_is_kept_in_the_exact_form(gimp, key, original_of, set_options, messages):
    Image.fromarray(photograph()).save(source := gimp.path(".jpg"))
    source.write_bytes(source.read_bytes() + b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 8)
    image = gimp.load(source)
    sealed = gimp.export_encrypted(image, key, gimp.path(".png"), form="exact", source_file=source)
    assert "also holds a video, so the whole file is sealed" in messages()
    assert original_of(sealed, ".jpg").read_bytes() == source.read_bytes()
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(sealed), key)), gimp.pixels(image))
    assert f"The whole file {source.name} is sealed here too" in messages()
    gimp.open_file(sealed, key, save_as=(saved := gimp.path(".jpg")))
    assert saved.read_bytes() == source.read_bytes()

    set_options(pixels_only=True)
    bare = gimp.export_encrypted(image, key, gimp.path(".png"), form="exact", source_file=source)
    assert "left out of the result: a video" in messages()
    with pytest.raises(ScriptError, match="format is lossy"):
        gimp.open_file(bare, key, save_as=gimp.path(".jpg"))


def test_an_edited_image_never_seals_its_file(gimp, key, messages):
    Image.fromarray(photograph()).save(source := gimp.path(".jpg"))
    source.write_bytes(source.read_bytes() + b"\0\0\0\x18ftypmp42" + bytes(64))
    gimp.call("gimp-image-crop", image := gimp.load(source), 100, 100, 0, 0)
    sealed = gimp.export_encrypted(image, key, gimp.path(".png"), form="exact", source_file=source)
    assert "left out of the result: a video" in messages()
    assert_exact(gimp.pixels(gimp.open_file(sealed, key)), gimp.pixels(image))
    assert "is sealed here too" not in messages()


def test_the_public_fields_and_the_quality(gimp, cli, key):
    exif = Image.Exif()
    exif[0x013B], exif[0x010E], exif[0x010F] = "An Artist", "A caption", "Telltale Optics"
    Image.fromarray(photograph()).save(source := gimp.path(".jpg"), exif=exif)
    gimp.select_rectangle(image := gimp.load(source), *FACE)
    ours = gimp.veil(image, key, gimp.path(".jpg"), keep_public="credit", quality=55, source_file=source)
    assert [Image.open(ours).getexif().get(tag) for tag in (0x013B, 0x010E, 0x010F)] == [
        "An Artist",
        None,
        None,
    ]
    cli("encrypt", source, "-o", model := gimp.path(".jpg"), "-k", key, "--veil-quality", "55")
    assert Image.open(ours).quantization == Image.open(model).quantization
    for message, wrong in [("gps", {"keep_public": "gps"}), ("quality must be", {"quality": 0})]:
        with pytest.raises(ScriptError, match=message):
            gimp.veil(image, key, gimp.path(".jpg"), **wrong)

"""Layers, locks and the other states in which GIMP changes what a plug-in writes."""

import numpy as np
import pytest
import tifffile
from differences import changed
from pictures import HEIGHT, WIDTH, assert_exact, noise
from PIL import Image
from session import ScriptError, Symbol


def test_new_image_is_flat_and_leaves_the_original(gimp, key):
    below, patch = noise(3, np.uint8), noise(3, np.uint8, 40, 30, seed=2)
    image = gimp.open(below)
    gimp.add_layer(image, patch, (10, 20))
    gimp.call("gimp-item-set-visible", gimp.add_layer(image, noise(3, np.uint8, seed=3)), False)
    before = gimp.xcf(image)
    visible = below.copy()
    visible[20:50, 10:50] = patch

    cipher = gimp.run("encrypt", image, key)
    assert gimp.xcf(image) == before
    assert len(gimp.layers(cipher)) == 1
    with tifffile.TiffFile(gimp.export(cipher, ".tif")) as exported:
        assert len([page for page in exported.pages if not page.is_reduced]) == 1
        assert changed(visible, exported.asarray()).all()
    assert_exact(gimp.pixels(gimp.run("decrypt", cipher, key)), visible)


def test_faintly_selected_pixels_are_covered(gimp, key):
    image = gimp.open(noise(3, np.uint16))
    faint = np.zeros((HEIGHT, WIDTH), np.uint16)
    faint[70, 70] = 40  # Zero in 8 bits.
    original = gimp.pixels(image)
    layer = gimp.add_layer(image, np.dstack([faint, faint]))
    gimp.call("gimp-image-select-item", image, Symbol("CHANNEL-OP-REPLACE"), layer)
    gimp.call("gimp-image-remove-layer", image, layer)

    covered = changed(original, gimp.pixels(gimp.run("encrypt", image, key)))
    assert covered[48:96, 48:96].all()
    assert covered.sum() == 48 * 48


def test_alpha_lock_and_inactive_channel_change_nothing(gimp, key):
    original = noise(4, np.uint8)
    image = gimp.open(original)
    gimp.call("gimp-layer-set-lock-alpha", gimp.layer(image), True)
    gimp.call(
        "gimp-image-set-component-active",
        image,
        Symbol("CHANNEL-GREEN" if gimp.major == 3 else "GREEN-CHANNEL"),
        False,
    )

    assert gimp.run("encrypt", image, key, in_place=True) == image
    cipher = gimp.pixels(image)
    assert (cipher[..., 3] == 255).all()
    assert changed(original[..., 1], cipher[..., 1]).mean() > 0.98
    assert gimp.run("decrypt", image, key, in_place=True) == image
    assert_exact(gimp.pixels(image), original)


def test_other_layers_are_warned_of_and_do_not_show_through(gimp, key, messages):
    original = noise(4, np.uint8)
    image = gimp.open(original)
    gimp.add_layer(image, original)
    gimp.run("encrypt", image, key, in_place=True)
    assert "Other layers are not encrypted" in messages()
    assert "may not decrypt" not in messages()
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.load(gimp.export(image, ".png")), key)), original)


def test_a_blended_layer_is_warned_of(gimp, key, messages):
    image = gimp.open(noise(3, np.uint8))
    gimp.call("gimp-layer-set-opacity", gimp.layer(image), 50)
    gimp.run("encrypt", image, key, in_place=True)
    assert "may not decrypt" in messages()


def test_a_layer_over_the_edge_returns_to_its_place(gimp, key):
    below, original = noise(3, np.uint8), noise(3, np.uint8, 90, 80, seed=2)
    image = gimp.open(below)
    layer = gimp.add_layer(image, original, (-25, 100))
    gimp.select_rectangle(image, 7, 112, 10, 10)

    gimp.run("encrypt", image, key, in_place=True)
    assert gimp.bounds(layer) == (0, 0, *gimp.size(image))
    covered = changed(original, gimp.pixels(image)[100:, :90, :3])
    # The selection, and all that lay beyond the canvas, which has now grown to show it.
    assert covered[:38, 16:58].all()
    assert covered[:, :25].all()
    assert covered[40:].all()
    assert not covered[:40, 58:].any()

    gimp.run("decrypt", image, key, in_place=True)
    assert gimp.size(image) == (WIDTH, HEIGHT)
    assert [gimp.bounds(each) for each in gimp.layers(image)] == [(-25, 100, 90, 80), (0, 0, WIDTH, HEIGHT)]
    assert_exact(gimp.pixels(image), original)
    assert_exact(gimp.pixels(image, 1), below)


def test_a_cipher_layer_under_another_is_found(gimp, key):
    original = noise(3, np.uint8)
    cipher = gimp.run("encrypt", gimp.open(original), key)
    gimp.add_layer(cipher, noise(3, np.uint8, 60, 60))
    assert_exact(gimp.pixels(gimp.run("decrypt", cipher, key)), original)
    with pytest.raises(ScriptError, match="not the encrypted one"):
        gimp.run("decrypt", cipher, key, in_place=True)


def lock_pixels(gimp, image):
    gimp.call("gimp-item-set-lock-content", gimp.layer(image), True)


def lock_position(gimp, image):
    gimp.call("gimp-item-set-lock-position", gimp.layer(image), True)


def lock_group(gimp, image):
    layer = gimp.layer(image)
    group = (
        gimp.call("gimp-layer-group-new", image)
        if gimp.major == 2
        else gimp.call("gimp-group-layer-new", image, "g")
    )
    gimp.call("gimp-image-insert-layer", image, group, 0, 0)
    gimp.call("gimp-image-reorder-item", image, layer, group, 0)
    gimp.call("gimp-item-set-lock-content", group, True)
    return layer


def choose_mask(gimp, image):
    mask = gimp.call("gimp-layer-create-mask", gimp.layer(image), 0)
    gimp.call("gimp-layer-add-mask", gimp.layer(image), mask)
    return mask


def add_mask(gimp, image):
    choose_mask(gimp, image)


def select_elsewhere(gimp, image):
    gimp.add_layer(image, noise(3, np.uint8, 20, 20))
    gimp.select_rectangle(image, 100, 100, 10, 10)


def make_linear_with_two_layers(gimp, image):
    gimp.add_layer(image, noise(3, np.uint8, 20, 20))
    gimp.call("gimp-image-convert-precision", image, Symbol("PRECISION-U16-LINEAR"))


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (lock_pixels, "pixels are locked"),
        (lock_position, "position and size are locked"),
        (lock_group, "pixels are locked"),
        (choose_mask, "needs one layer"),
        (add_mask, "has a mask"),
        (select_elsewhere, "does not touch this layer"),
        (make_linear_with_two_layers, "would change the other layers"),
    ],
)
def test_in_place_is_refused_and_nothing_changes(gimp, key, prepare, message):
    image = gimp.open(noise(3, np.uint8))
    drawable = prepare(gimp, image)
    before = gimp.xcf(image)
    with pytest.raises(ScriptError, match=message):
        gimp.run("encrypt", image, key, in_place=True, drawable=drawable)
    assert gimp.xcf(image) == before


def test_pages_that_are_left_out_are_named(gimp, key, messages):
    image = gimp.open(noise(3, np.uint8))
    for seed in (2, 3):
        gimp.add_layer(image, noise(3, np.uint8, seed=seed))
    gimp.run("encrypt", image, key)
    assert "has 3 layers or pages" in messages()


def test_a_plain_layer_stays_and_its_name_is_sealed(gimp, key):
    image = gimp.open(noise(4, np.uint8))
    gimp.call("gimp-item-set-name", layer := gimp.layer(image), "Telltale name")
    gimp.run("encrypt", image, key, in_place=True)
    assert gimp.layers(image) == [layer]
    assert b"Telltale" not in gimp.xcf(image)
    gimp.run("decrypt", image, key, in_place=True)
    assert gimp.call("gimp-item-get-name", layer) == "Telltale name"


def restored_without_a_trace(gimp, image, key):
    assert b"Telltale" in gimp.xcf(image)
    gimp.run("encrypt", image, key, in_place=True)
    assert b"Telltale" not in gimp.xcf(image)
    assert len(gimp.layers(image)) == 2
    return gimp.pixels(gimp.run("decrypt", image, key, in_place=True))


@pytest.mark.parametrize("resized", [False, True])
def test_no_word_of_a_text_layer_stays(gimp, key, resized):
    image = gimp.open(noise(3, np.uint8))
    gimp.call("gimp-fonts-refresh")
    font = "Sans" if gimp.major == 2 else gimp.call("gimp-context-get-font")
    unit = 0 if gimp.major == 2 else Symbol("UNIT-PIXEL")
    layer = gimp.call("gimp-text-layer-new", image, "Telltale words", font, 16, unit)
    gimp.call("gimp-image-insert-layer", image, layer, 0, 0)
    if resized:
        gimp.call("gimp-layer-resize-to-image-size", layer)
    original = gimp.pixels(image)
    assert_exact(restored_without_a_trace(gimp, image, key), original)


def test_a_link_layer_no_longer_names_its_file(gimp, key):
    if gimp.call("gimp-version") < "3.2":
        pytest.skip("link layers came with GIMP 3.2")
    image = gimp.open(noise(3, np.uint8))
    Image.fromarray(linked := noise(3, np.uint8, seed=2)).save(path := gimp.path("-Telltale.png"))
    gimp.call("gimp-image-insert-layer", image, gimp.call("gimp-link-layer-new", image, path), 0, 0)
    assert_exact(restored_without_a_trace(gimp, image, key)[..., :3], linked)


def test_a_vector_layer_becomes_plain_and_its_path_is_warned_of(gimp, key, messages):
    if gimp.call("gimp-version") < "3.2":
        pytest.skip("vector layers came with GIMP 3.2")
    image = gimp.open(noise(3, np.uint8))
    gimp.call("gimp-image-insert-path", image, path := gimp.call("gimp-path-new", image, "shape"), 0, 0)
    gimp.call("gimp-path-bezier-stroke-new-ellipse", path, 70, 70, 40, 30, 0)
    gimp.call("gimp-image-insert-layer", image, gimp.call("gimp-vector-layer-new", image, path), 0, 0)
    gimp.run("encrypt", image, key, in_place=True)
    assert not gimp.call("gimp-item-id-is-vector-layer", gimp.layer(image))
    assert "Paths are not encrypted" in messages()


def test_live_filters(gimp, key):
    if gimp.major == 2:
        pytest.skip("GIMP 2.10 has no live filters")
    original = noise(3, np.uint8)
    image = gimp.open(original)
    layer = gimp.layer(image)
    gimp.call(
        "gimp-drawable-append-new-filter", layer, "gegl:invert-gamma", "", Symbol("LAYER-MODE-REPLACE"), 1.0
    )
    with pytest.raises(ScriptError, match="live filters"):
        gimp.run("encrypt", image, key, in_place=True)
    assert_exact(gimp.pixels(gimp.run("decrypt", gimp.run("encrypt", image, key), key)), 255 - original)

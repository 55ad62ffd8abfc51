"""The Encrypt and Decrypt dialogs, driven by keys in GIMP's real window."""

import numpy as np
import pytest
from differences import changed
from pictures import assert_exact, noise, phone_jpeg, photograph, psnr, snapped
from PIL import Image
from screen import wait_for
from user import PASSPHRASE


def with_face_selected(gimp):
    image = gimp.open(photograph())
    gimp.select_feathered_ellipse(image, 170, 60, 110, 125)
    return image


def test_a_face_goes_to_a_colleague_and_back(gimp, user, covered_by_cli):
    image = user.show(with_face_selected(gimp))
    user.choose("Encrypt")
    user.screen.type(f"{PASSPHRASE}\t{PASSPHRASE[:-1]}")
    user.photograph("encrypt")
    user.provoke("Return")
    user.photograph("mismatch")
    user.screen.press("alt+a", "End")
    user.screen.type(PASSPHRASE[-1])
    cipher = user.finish()
    covered = changed(photograph(), gimp.pixels(cipher))
    assert covered[snapped(gimp.selected(image))].all()
    assert_exact(covered, covered_by_cli(photograph(), gimp.selected(image)))

    # Repeat has no passphrase to repeat with.
    user.screen.press("ctrl+f")
    user.expect("Encrypt")
    user.provoke("Return")
    user.close("Escape")

    received = user.show(gimp.load(gimp.export(cipher, ".png")))
    user.choose("Decrypt")
    user.screen.type("not the passphrase")
    user.provoke("Return")
    user.photograph("wrong-passphrase")
    user.screen.type(PASSPHRASE)
    restored = user.finish()
    assert_exact(gimp.pixels(restored), photograph())

    traces = [gimp.xcf(each) for each in (image, cipher, received, restored)]
    traces += [path.read_bytes() for path in [gimp.log_file, *gimp.home.rglob("*")] if path.is_file()]
    assert not [trace for trace in traces if b"tangerine" in trace or b"not the passphrase" in trace]


def test_in_place_is_one_undo_step(gimp, user, key):
    original = noise(4, np.uint16)
    image = gimp.open(original)
    # A layer from another file is a copy, whose resizing GIMP 3.0 leaves out of the undo history.
    gimp.add_layer(image, original, (9, -5))
    gimp.select_feathered_ellipse(image, 50, 45, 60, 50)
    before = [gimp.size(image), gimp.bounds(gimp.layer(image))]
    user.show(image)
    user.choose("Encrypt")
    user.screen.press("alt+i")
    user.enter_key_file(key)
    user.photograph("in-place")
    user.close("Return")
    cipher = gimp.pixels(image)
    assert cipher.shape[0] > original.shape[0] + 5

    user.face(image)
    user.screen.press("ctrl+z")
    wait_for(lambda: gimp.size(image) == before[0], "the undo")
    assert gimp.bounds(gimp.layer(image)) == before[1]
    assert_exact(gimp.pixels(image), original)
    user.screen.press("ctrl+y")
    wait_for(lambda: gimp.size(image) != before[0], "the redo")
    assert_exact(gimp.pixels(image), cipher)


def test_a_weak_passphrase_is_asked_for_again(gimp, user, set_options):
    set_options(allow_weak_passphrase=True)  # That is for scripts alone.
    user.show(gimp.open(noise(3, np.uint8)))
    images = gimp.images()
    user.choose("Encrypt")
    user.screen.type("hunter2\thunter2")
    user.provoke("Return")
    user.photograph("weak-passphrase")
    assert gimp.images() == images
    user.fill("alt+p", PASSPHRASE)
    user.fill("alt+a", PASSPHRASE)
    (secret := gimp.path(".txt")).write_text(PASSPHRASE)
    assert_exact(gimp.pixels(gimp.run("decrypt", user.finish(), secret)), noise(3, np.uint8))


def test_just_the_selection_is_covered_on_request(gimp, user, key):
    image = user.show(with_face_selected(gimp))
    user.choose("Encrypt")
    user.screen.press("alt+s")
    user.enter_key_file(key)
    assert_exact(changed(photograph(), gimp.pixels(user.finish())), gimp.selected(image))


def test_cancelling_the_work_changes_nothing(gimp, user):
    image = user.show(gimp.open(noise(3, np.uint8)))
    before, images = gimp.xcf(image), gimp.images()
    user.choose("Encrypt")
    user.screen.press("alt+i")
    user.enter_new_passphrase()
    # Both keys are queued at once, so the second arrives while the key is derived.
    user.screen.xdotool("key", "--delay", "0", "Return", "Escape")
    user.screen.wait_until_closed("Encrypt")
    assert (gimp.xcf(image), gimp.images()) == (before, images)


def test_an_ordinary_image_is_refused_before_any_question(gimp, user):
    user.show(gimp.open(photograph()))
    user.choose("Decrypt", "Cannot Decrypt")
    user.photograph("not-encrypted")
    assert not user.screen.find("Decrypt")
    user.close("Escape")


def test_damage_offers_salvage(gimp, user, key):
    cipher = gimp.pixels(gimp.run("encrypt", gimp.open(photograph()), key))
    cipher[200:203, 100:140] = 0
    user.show(gimp.open(cipher))
    images = gimp.images()
    user.choose("Decrypt")
    user.screen.type(gimp.inside(key))
    user.provoke("Return")
    user.photograph("salvage")
    assert gimp.images() == images

    salvaged = user.finish()
    user.photograph("salvaged")
    damage = gimp.selected(salvaged)
    assert 0 < damage.mean() < 0.1
    assert_exact(gimp.pixels(salvaged)[~damage], photograph()[~damage])
    assert not gimp.pixels(salvaged)[damage].any()


@pytest.mark.usefixtures("robust")
def test_the_tick_box_for_jpeg(gimp, user, key):
    image = user.show(with_face_selected(gimp))
    user.choose("Encrypt")
    user.provoke("alt+j")
    user.enter_key_file(key)
    user.photograph("robust")
    Image.fromarray(gimp.pixels(user.finish())).save(jpeg := gimp.path(".jpg"), quality=75)

    user.show(gimp.load(jpeg))
    user.choose("Decrypt")
    user.screen.type(gimp.inside(key))
    user.photograph("robust-decrypt")
    face = gimp.selected(image)
    assert psnr(gimp.pixels(user.finish())[face], photograph()[face]) > 30

    # Only the remembered key file lets it finish, and only the remembered form survives a JPEG.
    user.show(with_face_selected(gimp))
    user.choose("Encrypt")
    user.finish()
    user.show(with_face_selected(gimp))
    user.screen.press("ctrl+f")
    user.expect("Encrypt")
    Image.fromarray(gimp.pixels(user.finish())).save(jpeg, quality=75)
    assert psnr(gimp.pixels(gimp.run("decrypt", gimp.load(jpeg), key))[face], photograph()[face]) > 30


def test_in_place_on_a_jpeg_needs_consent(gimp, user, key):
    image = user.open(phone_jpeg(gimp.path(".jpg")))
    size = gimp.size(image)
    user.choose("Encrypt")
    user.enter_key_file(key)
    user.provoke("alt+i")
    user.provoke("Return")
    user.photograph("overwrite")
    assert gimp.size(image) == size
    user.screen.press("alt+o")
    user.close("alt+e")
    assert gimp.size(image) != size


def test_the_dialog_names_the_pages_that_are_left_out(gimp, user):
    image = user.show(gimp.open(noise(3, np.uint8)))
    user.choose("Encrypt")
    height = user.screen.height(user.dialog)
    user.close("Escape")
    for seed in (2, 3):
        gimp.add_layer(image, noise(3, np.uint8, seed=seed))
    user.face(image)
    user.choose("Encrypt")
    user.screen.type("hunter2")
    user.photograph("pages-and-weak-passphrase")
    assert user.screen.height(user.dialog) > height + 24
    user.close("Escape")

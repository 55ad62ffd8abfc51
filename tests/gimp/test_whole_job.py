"""From a phone's photo to a picture for two people and back, in GIMP's real window and with no terminal."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from pictures import assert_exact, group, phone_jpeg, photograph, psnr
from PIL import Image
from screen import wait_for
from user import PASSPHRASE


def test_a_phone_photo_goes_to_two_recipients_and_back(gimp, cli, user, model_address):
    source = phone_jpeg(gimp.home / "photo.jpg")
    theirs, line = gimp.make_key_pair()
    image = user.open(source)

    user.choose("Select Faces")
    user.screen.press("Return")
    user.expect('Get the Model "face"')
    user.photograph("model")
    user.fill("alt+f", model_address)
    user.close("Return")
    user.screen.wait_until_closed("Select Faces")
    wait_for(lambda: not gimp.call("gimp-selection-is-empty", image), "the faces")

    user.face(image)
    user.choose("Export Encrypted")
    user.screen.press("alt+r")
    user.screen.type(f"# The picture desk\r{line}")
    user.screen.press("alt+m")
    user.expect("Make a Key")
    user.photograph("make-key")
    user.close("Return")
    user.expect("Key Made")
    user.photograph("key-made")
    user.close("Escape")
    user.expect("Export Encrypted")
    user.fill("alt+v", "~/public.jpg")
    user.photograph("export")
    user.close("alt+e")
    user.expect("Exported")
    user.photograph("exported")
    user.close("Return")

    veiled, mine = gimp.home / "public.jpg", gimp.home / "my.key"
    shown, upright = np.asarray(Image.open(veiled)), photograph()[:508, :500]
    assert psnr(shown[85:170, 185:265], upright[85:170, 185:265]) < 18
    assert psnr(shown[300:], upright[300:]) > 28
    for secret in (mine, theirs):
        cli("decrypt", veiled, "-o", restored := gimp.path(".jpg"), "--key-file", secret)
        assert restored.read_bytes() == source.read_bytes()
    # To be tried in other programs.
    for path in (source, veiled, mine):
        shutil.copy(path, user.shots / f"gimp{gimp.name}-{path.name}")

    user.open(veiled)
    before = gimp.images()
    user.choose("Decrypt")
    user.screen.type(gimp.inside(mine))
    user.screen.press("alt+s")
    user.photograph("decrypt-veiled")
    user.screen.press("alt+d")
    user.expect("Save the Original")
    user.photograph("save-original")
    user.fill("alt+n", gimp.inside(saved := gimp.path(".jpg")))
    user.close("Return")
    user.screen.wait_until_closed("Decrypt")
    (opened,) = gimp.images() - before
    user.face(opened)
    user.photograph("original")
    assert_exact(gimp.selected(opened), gimp.selected(image))
    assert saved.read_bytes() == source.read_bytes()
    assert_exact(gimp.pixels(opened), np.rot90(np.asarray(Image.open(source)), -1))


@pytest.mark.usefixtures("face_model")
def test_one_person_stays_visible_with_the_credit_and_the_caption(gimp, cli, user, key, boxes_of):
    Image.fromarray(group()).save(source := gimp.home / "three.jpg", quality=92)
    public = {"By-line": "NASA", "Caption-Abstract": "Eileen Collins, three times"}
    tags = [f"-{name}={value}" for name, value in (public | {"City": "Houston", "Make": "Telltale"}).items()]
    subprocess.run(["exiftool", "-q", "-overwrite_original", *tags, source], check=True)
    image = user.open(source)
    pixels = gimp.pixels(image)

    user.choose("Select Faces")
    user.screen.press("alt+m", "Tab")
    user.screen.type("30")
    user.photograph("select")
    user.close("Return")
    user.face(image)
    assert gimp.selected(image)[100, [52, 156, 260]].all()
    user.deselect(pixels, 104, 4, 104, 250)
    assert not gimp.selected(image)[:, 106:206].any()

    user.choose("Export Encrypted")
    user.screen.press("alt+t", "Tab", "space")
    user.enter_key_file(key)
    user.fill("alt+v", "~/three-public.jpg")
    user.photograph("export-kept")
    user.close("Return")
    user.expect("Exported")
    user.close("Return")

    veiled = gimp.home / "three-public.jpg"
    shown = np.asarray(Image.open(veiled))
    assert psnr(shown[:, 112:200], pixels[:, 112:200]) > 30
    for left in (10, 218):
        assert psnr(shown[60:150, left : left + 80], pixels[60:150, left : left + 80]) < 20
    faces = sorted((box.place, box.state) for box in boxes_of(veiled) if box.label == "face")
    assert [state for _, state in faces] == ["hidden", "kept", "hidden"]
    (found,) = json.loads(subprocess.check_output(["exiftool", "-json", veiled]))
    assert public.items() <= found.items()
    assert not {"City", "Make"} & set(found)
    cli("decrypt", veiled, "-o", restored := gimp.path(".jpg"), "--key-file", key)
    assert restored.read_bytes() == source.read_bytes()

    # The dialog starts from how the decrypted picture was veiled.
    gimp.forget_settings()
    user.show(gimp.unveil(veiled, key))
    user.choose("Export Encrypted")
    user.enter_key_file(key)
    user.fill("alt+v", "~/three-again.jpg")
    user.photograph("export-again")
    user.close("Return")
    user.expect("Exported")
    user.close("Return")
    assert psnr(np.asarray(Image.open(again := gimp.home / "three-again.jpg")), shown) > 40
    assert b"three times" in again.read_bytes()


def test_a_file_is_replaced_only_on_request(gimp, user):
    source = gimp.write(photograph())
    contents = source.read_bytes()
    (taken := gimp.path(".png")).write_text("mine")
    gimp.select_rectangle(user.open(source), 160, 64, 128, 128)
    user.choose("Export Encrypted")
    user.have_written("alt+g")
    user.photograph("suggested")
    user.fill("alt+p", PASSPHRASE)
    user.fill("alt+a", PASSPHRASE)
    user.screen.press("alt+i", "alt+n", "End")
    user.fill("alt+v", gimp.inside(source))
    user.provoke("Return")
    user.photograph("source-refused")

    user.fill("alt+v", taken.name)
    for answer in ("Return", "alt+r"):
        assert taken.read_text() == "mine"
        user.expect("Export Encrypted")
        user.settle()
        user.screen.press("alt+e")
        user.expect("Replace the File")
        user.photograph("replace")
        user.close(answer)
    user.expect("Exported")
    user.close("Return")
    assert source.read_bytes() == contents
    assert taken.with_suffix(".png.veil").exists()

    user.open(taken)
    user.choose("Decrypt")
    user.screen.type(PASSPHRASE)
    assert_exact(gimp.pixels(user.finish()), photograph())


def test_a_single_key_from_the_menu(gimp, cli, user):
    user.show(gimp.open(photograph()))
    user.choose("Make a Key")
    user.screen.press("alt+s")
    user.fill("alt+v", "~/single.key")
    user.close("Return")
    user.expect("Key Made")
    user.close("Return")
    assert not (gimp.home / "single.recipient").exists()
    cli("encrypt", gimp.write(photograph()), "-o", gimp.path(".png"), "--key-file", gimp.home / "single.key")


def test_recipients_are_picked_from_files(gimp, cli, user):
    secret, _ = gimp.make_key_pair()
    user.show(gimp.open(photograph()))
    user.choose("Export Encrypted")
    user.screen.press("alt+x", "alt+r", "alt+d")
    user.expect("Choose Recipients")
    user.pick(secret.with_suffix(".recipient"))
    user.expect("Export Encrypted")
    user.fill("alt+v", gimp.inside(sealed := gimp.path(".png")))
    user.photograph("export-exact")
    user.close("Return")
    user.expect("Exported")
    user.close("Return")
    cli("decrypt", sealed, "-o", restored := gimp.path(".png"), "--key-file", secret)
    assert_exact(np.asarray(Image.open(restored)), photograph())

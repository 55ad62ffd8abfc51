"""Many photos at once: finding faces, keeping some, box files, and saving all."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, pixels, save
from PIL import Image
from program import encrypt, inspect, run, tool
from review import found_by_command_line, keep_one_in_each, likeness, restore_all, upright
from shoot import LEFT, RIGHT, face, write_boxes

SIZE = PHOTO.shape[1::-1]


def group(path, sides=(200, 150, 120)):
    """Three people, of whom the first is the nearest."""
    picture = Image.new("RGB", (500, 240), "gray")
    for place, side in enumerate(sides):
        picture.paste(Image.fromarray(PHOTO).resize((side, side * 4 // 5)), (sum(sides[:place]), 30))
    Path(path).parent.mkdir(exist_ok=True)
    picture.save(path, quality=92)
    return Path(path)


def exported(page):
    return json.loads(page.save("Export boxes").read_text())["pictures"]


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_one_person_is_kept_in_each_photo_and_all_are_saved(page, finder, recipient, phone):
    photos = [group("a/Zoë.jpg"), group("b/Zoë.jpg", (130, 210, 150)), group("ZOË.jpg", (140, 140, 200))]
    page.load(phone)
    page.script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 4})")
    page.choose_photos(*photos)
    assert page.marks() == ["3 hidden"] * 3
    assert page.script("return document.documentElement.scrollWidth <= innerWidth")
    chosen = keep_one_in_each(page, photos)
    assert page.marks() == ["2 hidden, 1 kept"] * 3
    page.hide(recipients=recipient)
    names = page.save_all()
    assert names == ["Zoë-hidden.jpg", "Zoë-hidden-2.jpg", "ZOË-hidden-3.jpg"]
    for photo, name, restored, (kept, hidden) in zip(
        photos, names, restore_all(names, "pair"), chosen, strict=True
    ):
        assert restored.read_bytes() == photo.read_bytes()
        both = upright(photo), upright(f"saved/{name}")
        assert likeness(*both, kept) > 0.95 and max(likeness(*both, box) for box in hidden) < 0.4


def test_the_faces_and_their_paint_are_the_command_line_s(page, finder, recipient):
    page.choose_photos(group("group.png"))
    assert exported(page) == found_by_command_line("group.png")
    for paint in ("frosted", "tinted"):
        # Chromium's driver clicks an option without the event that a person's choice gives.
        page.labelled("Cover with").send_keys("\ue015" if paint == "tinted" else "\ue011")
        encrypt("group.png", "--veil", "--faces", "--veil-style", paint, to=f"{paint}.png")
        assert np.array_equal(page.preview(), pixels(f"{paint}.png"))
        assert ("skin tone" in page.text()) == (paint == "tinted")
    page.hide(recipients=recipient)
    assert np.array_equal(pixels(page.save()), pixels("tinted.png"))


def test_a_photo_without_a_face_is_marked_and_shows_only_by_choice(page, finder, recipient):
    Path("notes.png").write_text("hello")
    page.choose_photos("photo.png", save("a.png", PHOTO[:40]), save("b.png", PHOTO[:40]), "notes.png")
    assert page.marks() == ["1 hidden", "Nothing found", "Nothing found", "Cannot be used"]
    page.press("3 to check")
    assert "No face was found" in page.text()
    page.press("Nothing in it needs hiding")
    assert page.marks()[1:3] == ["Left visible", "Nothing found"]
    page.hide(recipients=recipient)
    assert "3 of 4 photos" in page.text() and "Left out: notes.png" in page.text()
    assert {"all-hidden", "nothing-hidden"} <= set(page.notices())
    assert page.save_all() == ["photo-hidden.png", "a-hidden.png", "b-hidden.png"]
    assert np.array_equal(pixels("saved/a-hidden.png"), PHOTO[:40])
    assert inspect("saved/b-hidden.png")["covered_pixels"] == 200 * 40


def test_on_a_phone_a_drag_that_starts_beside_a_box_draws(page):
    page.load(phone=True)
    page.choose_photo("photo.png")
    page.draw((80, 60, 30, 30))
    first = page.boxes()
    # Just outside two corners and a side, where a browser would hand the touch to the box.
    for box in [(112, 58, 30, -30), (112, 92, 30, 30), (78, 75, -30, 30)]:
        page.draw(box, SIZE)
        assert page.boxes()[:1] == first and len(page.boxes()) == 2
        page.press("Remove box")
        page.tap(first[0], SIZE)
    assert page.kept() == [False]


def test_boxes_are_drawn_where_the_photo_is_zoomed_and_panned_to(page):
    def width():
        return page.one("#stage").rect["width"]

    page.choose_photo("photo.png")
    fitted = width()
    if page.driver.name == "firefox":  # Its driver moves only one finger.
        page.keys("+++")
    else:
        page.gesture({"touch1": [(0.4, 0.5), (0.1625, 0.5)], "touch2": [(0.6, 0.5), (0.8375, 0.5)]})
    assert width() == pytest.approx(1.5**3 * fitted, rel=0.05) and page.boxes() == []
    page.press("Pan")
    page.drag((0.6, 0.6), (0.4, 0.4))
    page.press("Oval")
    page.draw((130, 100, 20, 24), SIZE)
    assert page.boxes() == [(130, 100, 20, 24)] and "oval" in page.told()[0]
    assert (page.preview() != PHOTO).any(axis=2)[100:124, 130:150].mean() > 0.99
    page.press("Fit")
    assert width() == fitted


def test_a_box_file_is_reviewed_and_goes_back_to_the_command_line(page, recipient):
    Path("shoot").mkdir()
    shutil.copy("photo.png", "shoot")
    boxes = Path(write_boxes(face(LEFT), face(RIGHT), file="shoot/photo.png"))
    boxes.write_text(f"// Reviewed\n{boxes.read_text()}", encoding="utf-16")
    page.choose_photos("photo.png", boxes)
    assert page.boxes() == [LEFT, RIGHT]
    page.tap(LEFT, SIZE)
    (entry,) = exported(page)
    assert entry["file"] == "shoot/photo.png"
    assert entry["boxes"] == [face(LEFT, keep=True) | {"number": 1}, face(RIGHT) | {"number": 2}]
    encrypt("shoot/photo.png", "--veil", "--regions", "boxes.json")
    page.hide(recipients=recipient)
    assert np.array_equal(pixels(page.save()), pixels("cipher.png"))
    assert np.array_equal(page.preview(), pixels("cipher.png"))


def test_entries_are_paired_by_digest_and_name_and_refused_if_they_do_not_fit(page, recipient):
    for number, name in enumerate(["a/1.png", "b/1.png", "renamed.png", "edited.png"]):
        Path(name).parent.mkdir(exist_ok=True)
        save(name, np.roll(PHOTO, number, axis=0))

    def entry(name, count, of=None, **more):
        digest = {"sha256": tool("sha256sum", of).split()[0].decode()} if of else {}
        return {
            "file": name,
            "boxes": [face(LEFT), face(RIGHT), face((9, 9, 20, 20))][:count],
            **digest,
            **more,
        }

    entries = [
        entry("b/1.png", 2, "b/1.png"),
        entry("a/1.png", 1, "a/1.png"),
        entry("old.png", 3, "renamed.png"),
    ]
    entries += [entry("edited.png", 1, "key"), entry("small.png", 1, width=400, height=320)]
    entries += [entry("x/twice.png", 1), entry("y/twice.png", 2)]
    Path("boxes.json").write_text(json.dumps({"chaoscrypt_boxes": 2, "pictures": entries}))
    others = [save(name, PHOTO[::-1]) for name in ("small.png", "twice.png", "unlisted.png")]
    page.choose_photos("a/1.png", "b/1.png", "renamed.png", "edited.png", *others, search=False)
    page.pick("Load boxes", "boxes.json")
    page.rest()
    assert page.marks() == ["1 hidden", "2 hidden", "3 hidden", *["Boxes do not fit"] * 3, "No boxes"]
    page.hide(recipients=recipient)
    assert all(words in page.text() for words in ("is not the file", "400x320", "two entries"))
    assert page.save_all() == ["1-hidden.png", "1-hidden-2.png", "renamed-hidden.png", "unlisted-hidden.png"]
    page.press("4 to check")
    page.press("Go on without")
    assert page.marks()[3] == "No boxes"


def test_photos_are_not_taken_with_a_box_file_that_is_refused(page):
    Path("boxes.json").write_text('{"chaoscrypt_boxes": 2, "pictures": [')
    page.choose_photos("photo.png", "boxes.json")
    assert "boxes.json: is not valid JSON" in page.text().replace("Boxes.json", "boxes.json")
    assert page.marks() == []


def test_public_fields_and_quality_are_the_command_line_s(page, recipient):
    exif = Image.Exif()
    exif[0x13B], exif[0x10E], exif[0x10F] = "A. Photographer", "A portrait", "TestMake"
    page.choose_photo(save("photo.jpg", exif=exif))
    page.press("Add a box")
    every = ",".join(each.get_attribute("value") for each in page.all("[name=public]"))
    said = run("encrypt", "photo.jpg", "-o", "x.jpg", "-k", "key", "--keep-public", "x", status=None).said
    assert f"Those are: {every.replace(',', ', ')}." in said

    def compare(*options):
        page.hide(recipients=recipient)
        ours = Image.open(page.save())
        encrypt("photo.jpg", "--veil", "-r", "80,64,40,32", "--force", *options, to="theirs.jpg")
        theirs = Image.open("theirs.jpg")
        assert ours.quantization == theirs.quantization and ours.getexif() == theirs.getexif()
        return dict(ours.getexif())

    assert compare() == {}
    page.press("Credit")
    page.press("Caption")
    page.labelled("JPEG quality").send_keys("\ue014" * 12)
    assert compare("--veil-quality=92", "--keep-public=credit,caption") == {
        0x13B: exif[0x13B],
        0x10E: exif[0x10E],
    }

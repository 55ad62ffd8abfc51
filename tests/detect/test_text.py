"""--text on rendered screenshots and on scans."""

import json
import resource
from pathlib import Path

import needs
import pytest
import scenes
from documents import PATTERNS, Page, form, scan
from PIL import Image
from program import encrypt, regions, run

pytestmark = needs.module("text")
DOCUMENTS = {
    "screen": lambda: form(1, (800, 400), 11),
    "dark-screen": lambda: form(2, (800, 400), 14, "DejaVuSansMono.ttf", "#1e1e1e", "#cccccc"),
    "dark-panel": lambda: form(3, (800, 400), 14, panel=("#1a4fa0", "white")),
    "large-letters": lambda: form(4, (4000, 3000), 100, "DejaVuSans-Bold.ttf"),
    "scan": lambda: scan(5, 2),
    "grainy-scan": lambda: scan(6, -4, noise=20),
    "crooked-scan": lambda: scan(7, 8, noise=20),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_numbers_are_covered_and_the_rest_is_not(name):
    picture, secrets, rest = DOCUMENTS[name]()
    picture.save("in.png", compress_level=1)
    encrypt("in.png", *PATTERNS, "--exact-regions")
    mask = scenes.mask_of(picture.size, regions())
    assert min(scenes.share(mask, box) for box in secrets) == 1
    assert max(scenes.share(mask, box) for box in rest) == 0


def test_black_letters_on_a_transparent_ground_and_what_is_read_is_not_written():
    picture, secrets, _ = form(1, (800, 400), 14, ground="black", ink="white")
    Image.merge("LA", [Image.new("L", picture.size), picture.convert("L")]).save("in.png")
    done = run("detect", "in.png", "-o", "boxes.json", *PATTERNS)
    (entry,) = json.loads(Path("boxes.json").read_text())["pictures"]
    assert [set(box) for box in entry["boxes"]] == [{"number", "label", "x", "y", "width", "height"}] * 4
    assert done.said == "chaoscrypt: 4 boxes (text: 4).\n"


def check(page, *options, says=""):
    page.picture.save("in.png")
    encrypt("in.png", *options, "--exact-regions", says=says)
    mask = scenes.mask_of(page.picture.size, regions())
    assert [scenes.share(mask, box) for box in page.secrets] == [1] * len(page.secrets)
    assert [scenes.share(mask, box) for box in page.rest] == [0] * len(page.rest)


def test_text_of_any_colour():
    page = Page((420, 420))
    # The last two have their ground's brightness.
    colours = [("black", "white"), ("#c0c0c0", "white"), ("#ffc000", "white"), ("#80c0ff", "white")]
    colours += [("white", "#0a84ff"), ("white", "#34c759"), ("#ff4040", "#00c000"), ("#8080ff", "#8e8e8e")]
    for row, (ink, ground) in enumerate(colours):
        page.draw.rounded_rectangle((10, 8 + 50 * row, 330, 50 + 50 * row), 20, ground)
        page.write((30, 20 + 50 * row), "It is ", f"<49{row}7 8538 4964 8{row}85>", ink=ink)
    check(page, "--text", r"\d{13,19}")


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_turned_text_beside_upright_text(degrees):
    page, stamp = Page((560, 360)), Page((300, 40))
    page.write((20, 20), "<4111 1111 1111 1111>")
    page.write((20, 60), "Thank you for your order today")
    stamp.write((10, 10), "<6011 0009 9013 9424>")
    page.paste(stamp, (240 if degrees == 180 else 400, 120 if degrees == 180 else 40), degrees)
    check(page, "--text-kind", "cards", says="2 boxes (card number: 2)")


@pytest.mark.parametrize(
    "options", [["--text", r"\d{13,19}", "--text", r"\S+@\S+"], ["--text-kind", "cards,emails"]]
)
def test_dashes_and_wraps_but_no_amounts(options):
    page = Page((780, 260))
    page.write((14, 20), "Card ", "<5500-0000-0000-0004>", "Expiry 01/29", "75.50", "<first@example.org>")
    page.write((14, 60), "Card ", "<4111 1111 1111 1111>", "Expiry 08/27", "120.00", "<ann42@example.org>")
    page.write((14, 120), "Please refund the payment to my card ", "<4012>", gap=0)
    page.write((14, 144), "<8888 8888 1881>", " as soon as you can.", gap=0)
    page.write((600, 180), "20417755")
    page.write((600, 204), "20417756")
    page.rest = [box for box in page.rest if not 115 < box[1] < 170]  # A margin reaches these neighbours.
    check(page, *options)


def test_a_name_from_right_to_left():
    if not any(Path("/usr/share/tesseract-ocr").glob("*/tessdata/heb.traineddata")):
        pytest.skip("tesseract-ocr-heb is not installed")
    page = Page((700, 100), 30)
    page.write((20, 30), "מתל אביב", "<דוד לוי>", "שם המטופל", gap=18)
    check(page, "--text", "דוד לוי", "--language", "heb")


def test_a_crop_of_one_line():
    picture, secrets, _ = form(1, (800, 400), 14)
    x, y, width, height = map(int, secrets[0])
    picture.crop((x - 4, y - 4, x + width + 4, y + height + 4)).save("in.png")
    encrypt("in.png", *PATTERNS, says="1 box")


def test_refusals():
    Image.new("L", (300, 200), 255).save("blank.png")
    Image.new("L", (9, 40000), 255).save("long.png")
    encrypt("blank.png", "--text", r"\d+", status=1, says="blank.png: nothing was found")
    encrypt("blank.png", "--text", "(", status=2, says="a pattern is not a regular expression")
    encrypt(
        "blank.png",
        "--text-kind",
        "cards,pins",
        status=2,
        says="no kind of text 'pins'. The kinds are cards,",
    )
    encrypt("blank.png", "--text", "a", "--language", "eng+zzz", status=1, says="the language 'zzz'")
    encrypt("long.png", "--text", "a", status=1, says="the limit is 32000")
    for size in ((1, 1), (8, 8), (9, 3000), (3000, 9), (8, 31000)):
        Image.effect_noise(size, 60).save("small.png")
        assert run("detect", "small.png", "-o", "-", "--text", r"\d{16}").said.count("\n") == 1


@pytest.mark.parametrize("megabytes", [45, 55, 65, 75])
def test_too_little_memory_is_an_error_and_no_crash(megabytes):
    form(1, (800, 400), 11)[0].save("in.png")
    limit = [megabytes << 20] * 2
    done = encrypt(
        "in.png",
        "--text",
        r"\d{4}",
        status=None,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, limit),
    )
    assert done.returncode == 0 or (done.returncode == 1 and "memory" in done.said), done.said

"""--text on rendered screenshots and on scans."""

import json
import resource
from pathlib import Path

import needs
import pytest
import scenes
from documents import PATTERNS, form, scan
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
    encrypt("in.png", *PATTERNS)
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


def test_a_crop_of_one_line():
    picture, secrets, _ = form(1, (800, 400), 14)
    x, y, width, height = map(int, secrets[0])
    picture.crop((x - 4, y - 4, x + width + 4, y + height + 4)).save("in.png")
    encrypt("in.png", *PATTERNS, says="1 box")


def test_refusals():
    Image.new("L", (300, 200), 255).save("blank.png")
    Image.new("L", (9, 40000), 255).save("long.png")
    encrypt("blank.png", "--text", r"\d+", status=1, says="blank.png: nothing was found")
    encrypt("blank.png", "--text", "(", status=2, says="--text: not a regular expression")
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

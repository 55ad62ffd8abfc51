"""The page opens what the programs wrote, and refuses what they refuse."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from pictures import PHOTO, STILLS, noise, pixels, psnr, save
from PIL import Image
from program import ROOT, decrypt, encrypt, run

GOLDEN = ROOT / "tests/golden"
ORIGINAL = GOLDEN / "files/original.png"
PASSPHRASE = (GOLDEN / "1/passphrase.txt").read_text().strip("\n")
SAMPLES = [None, "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", None, "f4", "f8"]
# For each layout code, its channels in the order of a file.
CHANNELS = [None, [0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [2, 1, 0], [2, 1, 0, 3], [0, 1, 2, 3]]


class Vector:
    """A line of vectors.txt, and its pixels as a TIFF file."""

    def __init__(self, line):
        self.name, width, height, sample, layout, self.key, self.option, self.outcome = line.split()
        self.size, self.sample, self.layout = (int(height), int(width)), SAMPLES[int(sample)], layout
        self.channels = CHANNELS[int(layout)]
        # TIFF has no bfloat16, and a detached image has no envelope in it.
        self.fits_a_file = self.sample and not (GOLDEN / f"1/{self.name}.envelope").exists()

    def write(self):
        rows = np.fromfile(GOLDEN / f"1/{self.name}.pixels", self.sample).reshape(*self.size, -1)
        count = len(self.channels)
        tifffile.imwrite(
            f"{self.name}.tif",
            rows[..., self.channels if count > 1 else 0],
            photometric="separated" if self.layout == "7" else "rgb" if count > 2 else "minisblack",
            extrasamples=["unassalpha"] if self.layout in "246" else None,
        )
        return f"{self.name}.tif"

    def check(self, page):
        card = page.driver.find_element("xpath", f"//article[header/h3='{self.name}.tif']")
        if len(self.outcome) != 64:
            assert card.find_element("class name", "problem").get_attribute("data-code") == self.outcome
            assert "Restored" not in card.text
            return
        saved = page.save(f"Save {self.name}-restored.tif")
        if self.name == "attachments":  # Its digest covers the attachments too.
            run("decrypt", "attachments.tif", "-o", "restored.tif", "-k", GOLDEN / "1/key.txt")
            assert saved.read_bytes() == Path("restored.tif").read_bytes()
        else:
            rows = tifffile.imread(saved).reshape(-1, len(self.channels))[:, self.channels]
            assert hashlib.sha256(rows.tobytes()).hexdigest() == self.outcome, self.name


VECTORS = [each for each in map(Vector, (GOLDEN / "1/vectors.txt").open()) if each.fits_a_file]


@pytest.mark.parametrize(("key", "option"), sorted({(each.key, each.option) for each in VECTORS}))
def test_the_golden_vectors(page, key, option):
    vectors = [each for each in VECTORS if (each.key, each.option) == (key, option)]
    page.give(*(each.write() for each in vectors))
    if option == "context":
        page.give_context("frame 42")
    if key == "passphrase":
        page.type("Passphrase", PASSPHRASE)
    else:
        page.pick("Choose your key file", GOLDEN / f"1/{key}.txt")
    page.press("Open")
    if option == "allow-chaos":
        page.press("Open it anyway")
    for each in vectors:
        each.check(page)


def test_a_golden_png_is_described_before_its_passphrase_is_asked_for(page):
    page.give(GOLDEN / "files/region-passphrase.png")
    assert "bit for bit" in page.text() and "It opens with a passphrase" in page.text()
    assert np.array_equal(page.shown("As it was sent"), pixels(GOLDEN / "files/region-passphrase.png"))
    page.type("Passphrase", "not that")
    page.press("Open")
    assert page.refusals() == ["wrong-key"] and "Wrong passphrase." in page.text()
    page.type("Passphrase", PASSPHRASE)
    page.press("Open")
    assert np.array_equal(page.shown("Restored"), pixels(ORIGINAL))
    restored = page.save()
    assert restored.name == "region-passphrase-restored.png"
    assert np.array_equal(pixels(restored), pixels(ORIGINAL))
    assert "golden" in Image.open(restored).info["XML:com.adobe.xmp"]
    assert page.one("#passphrase").get_property("value") == ""


def test_several_golden_files_with_several_keys(page):
    files = [GOLDEN / "files/whole-x25519.tif", GOLDEN / "files/as-file.png"]
    page.give(*files)
    page.pick("Choose your key file", "key", GOLDEN / "1/identity.txt", GOLDEN / "1/key.txt")
    page.press("Open")
    assert np.array_equal(pixels(page.save("Save whole-x25519-restored.tif")), pixels(ORIGINAL))
    assert page.save_all("Save restored-files.zip") == ["as-file-restored.png", "whole-x25519-restored.tif"]
    assert Path("saved/as-file-restored.png").read_bytes() == ORIGINAL.read_bytes()


def test_the_golden_robust_jpeg_opens_as_on_the_command_line(page):
    cipher = GOLDEN / "robust-1/version1.jpg"
    page.give(cipher)
    assert "with some loss" in page.text()
    page.give_context("version 1")
    page.type("Passphrase", "robust vector")
    page.press("Open")
    run(
        "decrypt",
        cipher,
        "-o",
        "cli.png",
        "--context",
        "version 1",
        "--passphrase-file",
        "-",
        input=b"robust vector",
    )
    restored = pixels(page.save())
    assert np.array_equal(restored, pixels("cli.png"))
    assert psnr(restored, pixels(GOLDEN / "robust-1/card.png")[..., :3]) > 28


def test_a_png_of_16_bits(page):
    deep = noise(50, 70, dtype=np.uint16)
    encrypt(save("deep.png", deep), "-r", "10,10,30,20")
    page.open("cipher.png", "key")
    assert np.array_equal(pixels(page.save()), deep)


def test_layers_open_one_after_another(page):
    encrypt("photo.png", "-r", "10,10,50,50", to="inner.png")
    run(
        "encrypt",
        "inner.png",
        "-o",
        "outer.png",
        "-r",
        "90,20,40,40",
        "--passphrase-file",
        "-",
        "--passphrase-cost",
        "10",
        "--allow-weak-passphrase",
        input="cafe\u0301".encode(),
    )
    page.open("outer.png", passphrase="caf\u00e9")
    assert "1 more layer remains" in page.text()
    page.press("Open the next layer")
    page.open("key")
    assert np.array_equal(pixels(page.save()), PHOTO)


def explanation(cipher, status):
    """The command line's, without the file's name and its option."""
    said = decrypt(cipher, status=status).said.partition(f"{cipher}: ")[2].strip()
    return said.removesuffix(" Add --salvage to restore what is left.").removesuffix(
        " --max-side does that."
    )[1:]


@pytest.mark.parametrize("options", [[], ["--robust"]])
def test_a_resized_picture_gets_the_command_line_s_explanation(page, options):
    encrypt(ROOT / "test_data/astronaut.png", "-r", "100,50,200,200", *options)
    with Image.open("cipher.png") as image:
        image.resize((image.width * 3 // 4, image.height * 3 // 4)).save("small.png")
    page.give("small.png")
    assert page.refusals() == ["damaged"]
    assert "resized" in page.text() and explanation("small.png", 4) in page.text()


def paint_a_spot():
    spotted = pixels("cipher.png").copy()
    spotted[100, 100] ^= 1
    save("cipher.png", spotted)


def flip_a_bit():
    data = bytearray(Path("cipher.png").read_bytes())
    data[len(data) // 3 : len(data) // 3 + 2] = b"\0\0"
    Path("cipher.png").write_bytes(data)


@pytest.mark.parametrize("damage", [paint_a_spot, flip_a_bit])
def test_salvage_is_offered_and_gives_what_the_command_line_does(page, damage):
    encrypt(ROOT / "test_data/astronaut.png", "-r", "50,50,400,400")
    damage()
    page.open("cipher.png", "key")
    assert page.refusals() == ["damaged"] and page.all('[aria-label="Restored"]') == []
    page.press("Salvage")
    assert "did not verify" in page.text()
    decrypt("cipher.png", "--salvage", status=4)
    assert np.array_equal(pixels(page.save()), pixels("restored.png"))


@pytest.mark.parametrize(
    ("contents", "code"),
    [
        (b"", "not-a-picture"),
        (b"hello", "not-a-picture"),
        (ORIGINAL.read_bytes(), "not-encrypted"),
        ((STILLS / "pq.avif").read_bytes(), "not-encrypted"),
    ],
    ids=["empty", "text", "ordinary", "avif"],
)
def test_a_file_that_hides_nothing_asks_for_no_key(page, contents, code):
    Path("file.png").write_bytes(contents)
    page.give("file.png")
    assert page.refusals() == [code]
    assert not page.one("#unlock").is_displayed()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_file_as_windows_saves_it(page, cipher, encoding):
    Path("key.txt").write_text(Path("key").read_text(), encoding=encoding, newline="\r\n")
    page.open(cipher, "key.txt")
    assert np.array_equal(page.shown("Restored"), PHOTO)


def test_a_mistyped_key_and_a_recipient_are_named(page, cipher):
    page.give(cipher)
    Path("short").write_text(Path("key").read_text()[:-3])
    Path("line").write_bytes(run("keygen", "--x25519", "-o", "pair").stdout)
    for name, words in [("short", "mistyped or cut short"), ("line", "can only encrypt")]:
        page.pick("Choose your key file", name)
        page.press("Open")
        assert words in page.text()


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_files_are_dropped_and_pasted(page, cipher, event):
    page.script(
        """const [kind, files] = arguments, data = new DataTransfer();
        for (const [name, bytes] of Object.entries(files))
          data.items.add(new File([new Uint8Array(bytes)], name));
        const event = new Event(kind, {bubbles: true});
        document.body.dispatchEvent(Object.assign(event, {dataTransfer: data, clipboardData: data}));""",
        event,
        {name: list(Path(name).read_bytes()) for name in (cipher, "key")},
    )
    page.settle()
    page.press("Open")
    assert np.array_equal(page.shown("Restored"), PHOTO)

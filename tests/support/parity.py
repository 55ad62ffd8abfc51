"""Files and options that every front end must treat as the command line does.

A front end's test makes `case.source(folder)`, hides `case.boxes` in `case.form` with the format left to the
product, and compares `outcome(...)` of its result with `expected(...)`.
"""

import io
import json
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

ASTRONAUT = Path(__file__).resolve().parents[2] / "test_data/astronaut.png"
MAKE, ORIENTATION = 0x10F, 0x112
TITLE = "ParityTitle"
XMP = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title><rdf:Alt>
<rdf:li xml:lang="x-default">{TITLE}</rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF></x:xmpmeta>"""

Box = tuple[int, int, int, int]


def photo() -> Image.Image:
    return Image.open(ASTRONAUT).convert("RGB").crop((130, 40, 430, 270))


def jpeg_bytes(picture: Image.Image, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85, subsampling=2, **options)
    return file.getvalue()


def jpeg_with_metadata(path: Path) -> None:
    """It is turned, so that its blocks start at a far corner of what is displayed."""
    exif = Image.Exif()
    exif[MAKE], exif[ORIENTATION] = "ParityMake", 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = jpeg_bytes(photo(), exif=exif, icc_profile=profile)
    xmp = b"http://ns.adobe.com/xap/1.0/\0" + XMP.encode()
    after_jfif = 4 + int.from_bytes(data[4:6], "big")
    segment = b"\xff\xe1" + (len(xmp) + 2).to_bytes(2, "big") + xmp
    path.write_bytes(data[:after_jfif] + segment + data[after_jfif:])


def png_that_was_a_jpeg(path: Path) -> None:
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", XMP)
    Image.open(io.BytesIO(jpeg_bytes(photo()))).crop((3, 5, 300, 230)).save(path, pnginfo=text)


def screenshot(path: Path) -> None:
    picture = Image.new("RGB", (300, 230), "white")
    for line in range(12):
        ImageDraw.Draw(picture).text((8, 6 + 18 * line), f"Account {line}: 4111 2222 3333 444{line}", "black")
    picture.save(path)


def png_with_alpha(path: Path) -> None:
    picture = photo()
    picture.putalpha(Image.linear_gradient("L").resize(picture.size).point(lambda value: 128 + value // 2))
    picture.save(path)


@dataclass(frozen=True)
class Case:
    file: str
    make: Callable[[Path], None]
    form: str
    format: str
    """Of the result, as Pillow calls it."""
    grows: bool
    boxes: tuple[Box, ...] = ((45, 40, 70, 15), (150, 148, 45, 33))

    def __str__(self) -> str:
        return f"{self.form}-{self.file}"

    def source(self, folder: Path) -> Path:
        self.make(folder / self.file)
        return folder / self.file


CASES = [
    Case("metadata.jpg", jpeg_with_metadata, "exact", "PNG", grows=True),
    Case("metadata.jpg", jpeg_with_metadata, "veiled", "JPEG", grows=True),
    Case("metadata.jpg", jpeg_with_metadata, "robust", "JPEG", grows=True),
    Case("was-jpeg.png", png_that_was_a_jpeg, "exact", "PNG", grows=True),
    Case("was-jpeg.png", png_that_was_a_jpeg, "veiled", "PNG", grows=True),
    Case("was-jpeg.png", png_that_was_a_jpeg, "robust", "JPEG", grows=True),
    Case("screenshot.png", screenshot, "exact", "PNG", grows=False),
    Case("screenshot.png", screenshot, "veiled", "PNG", grows=False),
    Case("screenshot.png", screenshot, "robust", "JPEG", grows=True),  # To the form's own cells.
    Case("alpha.png", png_with_alpha, "exact", "PNG", grows=True),
    Case("alpha.png", png_with_alpha, "veiled", "PNG", grows=True),
]


@dataclass(frozen=True)
class Outcome:
    form: str
    format: str
    regions: list[Box]
    public_metadata: set[str]
    restored_metadata: set[str]
    notices: list[str]
    """By the names that --json gives them, sorted."""


def metadata_in(path: Path) -> set[str]:
    """Which of the sources' own blocks a file has in the clear."""
    with Image.open(path) as picture:
        xmp = picture.info.get("XML:com.adobe.xmp", "").encode() + path.read_bytes()
        found = {
            "exif": picture.getexif().get(MAKE) == "ParityMake",
            "profile": bool(picture.info.get("icc_profile")),
            "xmp": TITLE.encode() in xmp,
        }
    return {name for name, present in found.items() if present}


def answer(*command: object) -> dict:
    done = subprocess.run([*map(str, command), "--json"], stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def outcome(program: Path, result: Path, key: Path, notices: Iterable[str]) -> Outcome:
    """What the command line and Pillow find in a result, which the key file `key` opens."""
    found = answer(program, "inspect", result)
    restored = answer(program, "decrypt", result, "-o", f"{result}.restored/", "-k", key)["output"]
    with Image.open(result) as picture:
        return Outcome(
            found["form"],
            picture.format,
            [(each["x"], each["y"], each["width"], each["height"]) for each in found["regions"]],
            metadata_in(result),
            metadata_in(Path(restored)),
            sorted(notices),
        )


def expected(program: Path, case: Case, source: Path, key: Path) -> Outcome:
    """The command line's outcome, which is checked against what the case is known to give."""
    options = [f"--region={','.join(map(str, box))}" for box in case.boxes]
    options += {"exact": [], "veiled": ["--veil"], "robust": ["--robust"]}[case.form]
    written = answer(program, "encrypt", source, "-o", f"{source}.{case.form}/", "-k", key, *options)
    found = outcome(program, Path(written["output"]), key, written["notices"])
    assert (found.form, found.format) == (case.form, case.format)
    assert (found.regions != list(case.boxes)) == case.grows
    assert not found.public_metadata & {"exif", "xmp"} and found.restored_metadata == metadata_in(source)
    return found

"""XMP with structures, which GIMP keeps only in pieces. exiftool writes it and reads it back."""

import json
import subprocess

import pytest
from pictures import photograph
from PIL import Image
from session import ScriptError

STRUCTURES = {
    "history": [f"-XMP-xmpMM:History+={{Action=saved,SoftwareAgent=Editor{n}}}" for n in range(12)],
    "licensor": ["-XMP-plus:Licensor={LicensorName=Agency,LicensorURL=https://example.org}"],
    "location": ["-XMP-iptcExt:LocationShown={City=Oslo,LocationName=Harbour,LocationName-de=Hafen}"],
    "nested": [
        "-XMP-mwg-rs:RegionInfo={RegionList=[{Name=Ann,Area={X=0.5,Y=0.5}},{Name=Bo}]}",
        "-XMP-xmpMM:DerivedFrom={DocumentID=abc}",
        "-XMP-iptcCore:CreatorContactInfo={CiAdrCity=Rome}",
    ],
}
ALL = [tag for tags in STRUCTURES.values() for tag in tags]
# GIMP 2.10 drops these on opening.
UNKNOWN_TO_GIMP = ["-XMP-dc:Title=Title", "-XMP-dc:Title-de=Titel", "-XMP-drone-dji:AbsoluteAltitude=3"]


def xmp_in(path):
    (found,) = json.loads(subprocess.check_output(["exiftool", "-json", "-struct", "-G1", "-XMP:all", path]))
    return {name: value for name, value in found.items() if name not in ("SourceFile", "XMP-x:XMPToolkit")}


def tagged(gimp, tags):
    Image.fromarray(photograph()[:96, :96]).save(path := gimp.path(".jpg"))
    subprocess.run(
        ["exiftool", "-q", "-overwrite_original", "-XMP-dc:Description=Caption", *tags, path], check=True
    )
    assert len(xmp_in(path)) > 1
    return path


@pytest.fixture
def xmp_restored_from(gimp, cli, key):
    def restored(sealed):
        cli("decrypt", sealed, "-o", path := gimp.path(".png"), "--key-file", key)
        return xmp_in(path)

    return restored


@pytest.mark.parametrize(("form", "edited"), [("exact", False), ("exact", True), ("veiled", True)])
def test_the_files_own_xmp_comes_back(gimp, key, xmp_restored_from, form, edited):
    image = gimp.load(source := tagged(gimp, ALL + UNKNOWN_TO_GIMP))
    if edited:
        gimp.call("gimp-image-crop", image, 80, 80, 3, 3)
    sealed = gimp.export_encrypted(image, key, gimp.path(".png"), form=form, source_file=source)
    assert xmp_restored_from(sealed) == xmp_in(source)


@pytest.mark.parametrize("name", STRUCTURES)
def test_an_image_without_a_file_keeps_its_structures(gimp, key, xmp_restored_from, name):
    image = gimp.load(source := tagged(gimp, STRUCTURES[name]))
    expected = xmp_in(source)
    source.unlink()
    sealed = gimp.export_encrypted(image, key, gimp.path(".png"), form="exact")
    assert xmp_restored_from(sealed).items() >= expected.items()

    # And once more, from what Decrypt has given back to GIMP.
    again = gimp.run("encrypt", gimp.run("decrypt", gimp.load(sealed), key), key)
    assert xmp_restored_from(gimp.export(again, ".png")).items() >= expected.items()


def test_an_edit_in_gimp_wins_over_the_file(gimp, key, xmp_restored_from):
    """GIMP 3 lets no script edit metadata, so the image comes from a copy with another caption."""
    source = tagged(gimp, STRUCTURES["licensor"])
    image = gimp.load(edited := tagged(gimp, [*STRUCTURES["licensor"], "-XMP-dc:Description=Corrected"]))
    sealed = gimp.export_encrypted(image, key, gimp.path(".png"), form="exact", source_file=source)
    assert xmp_in(source) != xmp_in(edited)
    assert xmp_restored_from(sealed).items() >= xmp_in(edited).items()


def test_xmp_that_cannot_be_written_is_a_failure(gimp, key):
    if gimp.major == 3:
        pytest.skip("GIMP 3 lets no script edit metadata")
    image = gimp.load(tagged(gimp, STRUCTURES["licensor"]))
    # An array's fifth item, without the three before it.
    parts = f'(strbreakup (car (gimp-image-get-metadata {image})) "[1]/plus:LicensorURL")'
    gimp.evaluate(f'(gimp-image-set-metadata {image} (unbreakupstr {parts} "[5]/plus:LicensorURL"))')
    with pytest.raises(ScriptError, match="cannot be written, and would be lost"):
        gimp.export_encrypted(image, key, file := gimp.path(".png"), form="exact")
    assert not file.exists()

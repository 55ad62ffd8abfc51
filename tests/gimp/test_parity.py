"""The same files and options give the same regions, formats, metadata and notices as on the command line."""

import parity
import pytest
from session import Symbol

# Words that only this notice has, by the name that the command line's --json gives it.
WORDS = {
    "xmp-asks-for-turn": "XMP asks for a turn",
    "cut-blocks": "cuts that file's blocks",
    "faint-traces": "faint traces",
    "carries-original": "carries its sealed original",
    "original-in-sidecar": "can go through any site",
    "seals-copy": "lossless copy",
    "seals-source": "the whole file is sealed",
    "left-out": "left out of the result",
    "lossy": "back lossy",
    "no-place-for": "has no place for",
}


@pytest.mark.parametrize("case", parity.CASES, ids=str)
def test_gimp_does_as_the_command_line(gimp, build, user, key, messages, request, case):
    if case.form == "robust":
        request.getfixturevalue("robust")
    (folder := gimp.path("")).mkdir()
    source = case.source(folder)
    # Only a photo that is opened by hand is turned upright in every GIMP.
    image = user.open(source) if source.suffix == ".jpg" else gimp.load(source)
    for box in case.boxes:
        gimp.call("gimp-image-select-rectangle", image, Symbol("CHANNEL-OP-ADD"), *box)
    start = len(messages())
    gimp.export_encrypted(image, key, gimp.inside(folder / "out") + "/", form=case.form, source_file=source)
    (result,) = (folder / "out").iterdir()
    notices = [name for name, words in WORDS.items() if words in messages()[start:]]

    program = build / "bin/chaoscrypt"
    assert parity.outcome(program, result, key, notices) == parity.expected(program, case, source, key)

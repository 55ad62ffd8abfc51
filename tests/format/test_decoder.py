"""The decoder that was written from the specification opens what the C++ writes, and once wrote."""

import hashlib
import os
import pathlib
import subprocess

import decoder
import numpy as np
import pytest
from PIL import Image

REFUSALS = [
    "pixel-changed",
    "spill-changed",
    "cropped",
    "other-key",
    "ordinary",
    "context-missing",
    "tag-changed",
    "mac-of-another-key",
    "footer-version-255",
    "header-version-255",
]


@pytest.fixture(params=["new", "golden"])
def folder(request, tmp_path):
    if request.param == "golden":
        return pathlib.Path(__file__).parent.parent / "golden" / "1"
    subprocess.run(
        [os.path.join(os.environ["CHAOSCRYPT_BUILD"], "bin", "write-vectors"), tmp_path / "new"], check=True
    )
    return tmp_path / "new"


def outcome(folder, name, width, height, sample, layout, key, option):
    image = np.fromfile(folder / f"{name}.pixels", decoder.SAMPLES[int(sample)]).reshape(
        int(height), int(width), -1
    )
    key = (folder / f"{key}.txt").read_text(encoding="utf-8").splitlines()[-1]
    context = "frame 42" if option == "context" else ""
    envelope = folder / f"{name}.envelope"
    try:
        if envelope.exists():
            plain, attachments = decoder.decrypt_detached(image, envelope.read_bytes(), key, context)
        else:
            plain, attachments = decoder.decrypt(image, int(sample), int(layout), key, context)
    except decoder.Refused as refusal:
        return str(refusal)
    return hashlib.sha256(
        plain.tobytes() + b"".join(n.encode() + d for n, d in attachments.items())
    ).hexdigest()


def test_vectors(folder):
    vectors = [line.split() for line in (folder / "vectors.txt").read_text().splitlines()]
    vectors = [vector for vector in vectors if len(vector[-1]) == 64 or vector[0] in REFUSALS]
    assert len(vectors) > 55
    assert {v[0]: outcome(folder, *v[:-1]) for v in vectors} == {v[0]: v[-1] for v in vectors}


def test_the_attachment_source():
    golden = pathlib.Path(__file__).parent.parent / "golden"
    key = (golden / "1/key.txt").read_text().splitlines()[-1]
    _, attachments = decoder.decrypt(np.asarray(Image.open(golden / "files/source-1.png")), 1, 3, key)
    assert attachments["source"] == b"\x01\x0amotion.jpg" + (golden / "files/motion.jpg").read_bytes()

"""chaoscrypt verify, and the fingerprints by which it names keys."""

import hashlib
import hmac
import json
import re
from pathlib import Path

from pictures import PHOTO, save
from program import ROOT, encrypt, files, inspect, run


def verify(*words, **options):
    lines = run("verify", *words, "--json", **options).stdout.splitlines()
    return {Path(found["file"]).name: found for found in map(json.loads, lines)}


def test_an_archive_of_every_form_and_two_keys():
    run("keygen", "--x25519", "-o", "b.key")
    Path("archive/old").mkdir(parents=True)
    region = ["-r", "5,5,30,30"]
    encrypt("photo.png", *region, to="archive/veiled.jpg")
    encrypt("photo.png", *region, "--sidecar", to="archive/pair.jpg")
    encrypt("photo.png", *region, "--robust", to="archive/robust.jpg")
    encrypt("photo.png", "--as-file", to="archive/packed.png")
    run("encrypt", "photo.png", "-o", "archive/old/exact.png", "-k", "b.key")
    encrypt("archive/old/exact.png", *region, to="archive/layers.png")
    before = files()

    found = verify("archive", "-k", "key", "-k", "b.key", says="6 sound")
    assert {
        name: ([key["file"] for key in one["keys"]], one["form"], one["shown"]) for name, one in found.items()
    } == {
        "veiled.jpg": (["key"], "veiled", "unchanged"),
        "pair.jpg": (["key"], "veiled", "unchanged"),
        "robust.jpg": (["key"], "robust", None),
        "packed.png": (["key"], "exact", None),
        "exact.png": (["b.key"], "exact", None),
        "layers.png": (["key", "b.key"], "exact", None),
    }
    assert found["exact.png"]["keys"][0]["fingerprint"] == inspect("b.key")["fingerprint"]
    found = verify("archive", "-k", "key", status=3)
    assert [name for name, one in found.items() if not one["opens"]] == ["layers.png", "exact.png"]
    assert files() == before
    assert len(run("inspect", "--json", "archive").stdout.splitlines()) == 7


def test_change_and_damage_are_told_apart():
    encrypt("photo.png", "--veil", "--sidecar", "-r", "5,5,30,30", to="post.png")
    save("post.png", PHOTO[::-1])
    found = verify("post.png", "-k", "key", status=4)["post.png"]
    assert (found["verdict"], found["opens"], found["shown"]) == ("changed", True, "changed")
    assert b"What shows was changed" in run("verify", "post.png", "-k", "key", status=4).stdout

    encrypt("photo.png", "-r", "5,5,30,30", to="public.jpg")
    data = bytearray(Path("public.jpg").read_bytes())
    data[len(data) // 2] ^= 1
    Path("public.jpg").write_bytes(data)
    found = verify("public.jpg", "photo.png", "-k", "key", status=1)
    assert [(one["verdict"], one["status"], one["opens"]) for one in found.values()] == [
        ("damaged", 4, False),
        ("not encrypted", 5, False),
    ]


def test_a_pair_and_its_recipient_have_one_fingerprint_that_no_file_holds():
    done = run("keygen", "--x25519", "-o", "ana.key")
    Path("ana.recipient").write_bytes(done.stdout)
    fingerprint = re.search(r"[0-9a-f]{4}(-[0-9a-f]{4}){3}", done.said)[0]
    assert inspect("ana.key")["fingerprint"] == inspect("ana.recipient")["fingerprint"] == fingerprint
    assert inspect("key")["fingerprint"] != fingerprint
    run("encrypt", "photo.png", "-o", "public.jpg", "-k", "ana.key")
    data = Path("public.jpg").read_bytes()
    assert bytes.fromhex(fingerprint.replace("-", "")) not in data and fingerprint.encode() not in data


def test_the_golden_raw_key_among_recipients():
    golden = ROOT / "tests/golden/boxes-1"
    for key in ("desk.key", "archive.key"):
        assert verify(golden / "public.png", "-k", golden / key)["public.png"]["opens"]
    run("verify", golden / "public.png", "-k", "key", status=3)
    digits = hmac.digest(
        hashlib.sha256(bytes(range(32))).digest(), b"chaoscrypt 1 fingerprint", "sha256"
    ).hex()[:16]
    assert inspect(golden / "desk.key")["fingerprint"].replace("-", "") == digits

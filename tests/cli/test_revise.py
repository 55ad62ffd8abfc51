"""chaoscrypt revise."""

import json
from pathlib import Path

import numpy as np
import pytest
from pictures import pixels, save
from program import ROOT, decrypt, encrypt, files, inspect, run, tool
from shoot import LEFT, RIGHT, face, shows, write_boxes


@pytest.fixture
def public():
    encrypt("photo.png", "--veil", "--regions", write_boxes(face(LEFT), face(RIGHT)), to="public.png")


def revise(source, *words, to="new.png", **options):
    return run("revise", source, "-o", to, "-k", "key", *words, **options)


def listed(path, key="key"):
    return [
        line.split("\t") for line in run("revise", path, "-k", key, "--list").stdout.decode().splitlines()
    ]


def test_consent_is_given_and_withdrawn(public):
    assert listed("public.png") == [
        ["1", "hidden", "56,44,40,52", "face"],
        ["2", "hidden", "100,44,48,56", "face"],
    ]
    before = files()
    revise("public.png", "--keep-box", 1, "--region", "0,130,60,20")
    assert files() == sorted([*before, "new.png"])
    assert (
        shows("new.png", LEFT) == 1
        and shows("new.png", RIGHT) < 0.01
        and shows("new.png", (0, 130, 60, 20)) < 0.1
    )
    assert [line[:2] for line in listed("new.png")] == [["1", "kept"], ["2", "hidden"], ["3", "hidden"]]
    revise("new.png", "--hide-box", 1, "--keep-box", 3, to="third.png")
    assert np.array_equal(pixels("third.png"), pixels("public.png"))
    decrypt("third.png")
    assert Path("restored.png").read_bytes() == Path("photo.png").read_bytes()


def test_hiding_a_face_also_ends_the_rectangle_that_kept_it():
    encrypt("photo.png", "--veil", "--regions", write_boxes(face(LEFT)), "--keep", "40,30,70,80")
    revise("cipher.png", "--hide-box", 1)
    assert shows("cipher.png", LEFT) == 1 and shows("new.png", LEFT) < 0.01


def test_no_original_carries_nothing(public):
    revise("public.png", "--keep-box", 2, "--no-original", says="carries no original")
    assert shows("new.png", RIGHT) == 1 and shows("new.png", LEFT) < 0.01
    decrypt("new.png", status=5)


def test_all_who_could_open_it_still_can():
    recipient = run("keygen", "--x25519", "-o", "ana.key").stdout.decode().strip()
    encrypt("photo.png", "--veil", "-r", "5,5,30,30", "--recipient", recipient, "--context", "desk")
    revise("cipher.png", "-r", "100,100,30,30", "--context", "desk")
    for key in ("key", "ana.key"):
        run("verify", "new.png", "-k", key, "--context", "desk")
    revise("cipher.png", "--new-recipient", recipient, "--context", "desk", to="ana.png")
    run("verify", "ana.png", "-k", "key", "--context", "desk", status=3)


def test_the_way_it_was_veiled_stays():
    tool("exiftool", "-q", "-Artist=Desk", "-ImageDescription=Private", save("photo.jpg"))
    save("mask.png", np.pad(np.full((20, 20), 255, np.uint8), ((120, 20), (160, 20))))
    words = [
        "--keep-public",
        "credit",
        "--max-side",
        100,
        "--veil-style",
        "noise",
        "--veil-quality",
        40,
        "--sidecar",
    ]
    encrypt("photo.jpg", "-r", "5,5,30,30", "--mask", "mask.png", *words, to="public.jpg")
    revise("public.jpg", to="new.jpg")
    assert Path("new.jpg").read_bytes() == Path("public.jpg").read_bytes() and Path("new.jpg.veil").exists()
    assert tool("exiftool", "-s3", "-Artist", "-ImageDescription", "new.jpg") == b"Desk\n"


def test_start_over_takes_only_the_new_boxes(public):
    revise("public.png", "--start-over", "--regions", write_boxes(face(RIGHT)))
    assert [line[2] for line in listed("new.png")] == ["100,44,48,56"]
    revise("public.png", "--start-over", to="whole.png")
    assert inspect("whole.png")["covered_pixels"] == 200 * 160


def test_a_file_without_boxes_starts_from_its_outline():
    old = ROOT / "tests/golden/veiled-1"

    Path("key").write_text((ROOT / "tests/golden/1/key.txt").read_text())
    before = inspect(old / "key.jpg")
    revise(old / "key.jpg", to="same.jpg")
    assert inspect("same.jpg")["regions"] == before["regions"]
    first = before["regions"][0]
    revise(old / "key.jpg", "--keep", f"{first['x']},{first['y']},4,4", to="cut.jpg")
    assert inspect("cut.jpg")["covered_pixels"] == before["covered_pixels"] - 16
    assert listed(old / "key.jpg")[0][:2] == ["1", "hidden"]
    revise(old / "key.jpg", "--keep-box", 1, to="new.jpg")
    assert first not in inspect("new.jpg")["regions"]
    decrypt("new.jpg", to="back.jpg")
    assert Path("back.jpg").read_bytes() == (old / "original.jpg").read_bytes()


def test_the_golden_boxes_give_the_golden_picture():
    golden = ROOT / "tests/golden/boxes-1"
    run("revise", golden / "public.png", "-o", "new.png", "-k", golden / "desk.key")
    assert inspect("new.png")["regions"] == inspect(golden / "public.png")["regions"]
    assert [line[1] for line in listed(golden / "public.png", golden / "desk.key")] == [
        "kept",
        "hidden",
        "hidden",
    ]
    run(
        "encrypt",
        golden / "original.png",
        "-o",
        "again.png",
        "--veil",
        "--regions",
        golden / "boxes.json",
        "-r",
        "2,40,12,6",
        "--exact-regions",
        "-k",
        "key",
    )
    assert inspect("again.png")["regions"] == inspect("new.png")["regions"]


def test_refusals(public):
    revise("public.png", "--keep-box", 7, status=2, says="has no box 7")
    revise("public.png", "--keep-box", "one", status=2, says="--list")
    revise("public.png", "--force", to="public.png", status=None, says="public.png")
    encrypt("photo.png")
    revise("cipher.png", status=2, says="is not veiled")
    encrypt("photo.png", "--veil", "--sidecar", "-r", "5,5,30,30", to="post.png")
    save("post.png")
    revise("post.png", status=4)
    assert not Path("new.png").exists() and len(listed("public.png")) == 2


def test_veiling_again_points_to_revise(public):
    done = encrypt("public.png", "--veil", "-r", "5,5,30,30", "--json", says="chaoscrypt revise")
    assert "veiled-again" in json.loads(done.stdout)["notices"]

"""rekey, and the options that take several keys."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
import tifffile
from pictures import PHOTO, noise, pixels, save
from PIL import Image
from program import decrypt, encrypt, files, inspect, regions, run

BOX = "48,32,64,48"


@pytest.fixture(autouse=True)
def _new_key(_workplace):
    run("keygen", "-o", "new")


def rekey(source, to, *words, **options):
    return run("rekey", source, "-o", to, "-k", "key", "--new-key-file", "new", *words, **options)


def opened(cipher, key, *words, **options):
    return run("decrypt", cipher, "-o", "-", "-k", key, *words, **options).stdout


def team(count):
    """Key pairs 0, 1, ..., and a file of their recipients as Notepad saves one."""
    lines = [
        run("keygen", "--x25519", "-o", f"pair{i}").stdout.decode().strip() + "  # a colleague"
        for i in range(count)
    ]
    Path("team").write_bytes(("\ufeff# The desk\r\n\r\n" + "\r\n".join(lines)).encode("utf-16-le"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.png", ["-r", BOX]),
        ("a.tif", []),
        ("a.png", ["--as-file"]),
        ("a.png", ["--robust", "-r", BOX]),
        ("a.jpg", ["--veil", "-r", BOX, "--keep-public", "resolution"]),
        ("a.png", ["--veil", "-r", BOX, "--sidecar"]),
    ],
)
def test_every_form_opens_as_before_with_the_new_key_alone(name, words):
    save("photo.png", dpi=(300, 300))
    encrypt("photo.png", "--context", "c", *words, to=name)
    after = "b" + name[1:]
    rekey(name, after, "--context", "c", says="still opens with the old key")
    assert opened(after, "new", "--context", "c") == opened(name, "key", "--context", "c")
    opened(after, "key", "--context", "c", status=3)
    assert {**inspect(after), "file": name} == inspect(name)
    if "-r" in words:
        assert np.array_equal(pixels(after)[96:160], pixels(name)[96:160])
    if "--veil" not in words:  # A new file key, not the old one wrapped again.
        assert np.mean(pixels(after)[32:80, 48:112] != pixels(name)[32:80, 48:112]) > 0.9


@pytest.mark.parametrize("site", [None, 62])
def test_a_robust_jpeg_loses_nothing_more(site):
    encrypt(save("odd.png", PHOTO[:157, :197]), "--robust", "-r", BOX, to="a.jpg")
    if site:
        save("a.jpg", pixels("a.jpg"), quality=site)
    team(5)
    run("rekey", "a.jpg", "-o", "b.jpg", "-k", "key", "--new-recipient", "team")
    before, after = (pixels(io.BytesIO(opened(*pair))) for pair in [("a.jpg", "key"), ("b.jpg", "pair4")])
    assert np.array_equal(before, after)
    save("c.jpg", pixels("b.jpg"), quality=65)
    assert np.array_equal(pixels(io.BytesIO(opened("c.jpg", "pair0")))[32:80, 48:112], before[32:80, 48:112])


def test_each_layer_that_an_old_key_opens_gets_the_new_ones():
    run("keygen", "-o", "inner")
    run("encrypt", "photo.png", "-o", "1.png", "-k", "inner", "-r", "0,0,20,20")
    encrypt("1.png", "-r", BOX, to="2.png")
    encrypt("2.png", "-r", "100,100,50,500", "--exact-regions", to="3.png")
    team(40)
    run(
        "rekey",
        "3.png",
        "-o",
        "new.png",
        "-k",
        "key",
        "--new-recipient",
        "team",
        says="1 inner layer keeps its old key",
    )
    assert inspect("new.png")["layers"] == 3 and inspect("new.png")["height"] > inspect("3.png")["height"]
    box, footer = regions("new.png")
    assert box[:3] == (100, 100, 50) and (footer[0], footer[2]) == (0, 200)
    assert box[1] + box[3] == footer[1] and footer[1] + footer[3] == inspect("new.png")["height"]
    Path("p2.png").write_bytes(opened("new.png", "pair39"))
    opened("p2.png", "key", status=3)
    Path("p1.png").write_bytes(opened("p2.png", "pair0"))
    assert np.array_equal(pixels(io.BytesIO(opened("p1.png", "inner"))), PHOTO)
    assert "keeps" not in rekey("3.png", "all.png", "-k", "inner").said


def test_a_turned_inner_layer_is_refused_and_not_uncovered():
    encrypt("photo.png", "-r", BOX, to="1.png")
    encrypt(save("turned.png", pixels("1.png")[:, ::-1]), "-r", "0,100,40,40", to="2.png")
    rekey("2.png", "new.png", status=2, says="an inner layer was turned")
    assert not Path("new.png").exists()


def test_floats_and_a_key_that_is_wrong_or_a_file_that_is_damaged():
    tifffile.imwrite("floats.tif", noise(20, 30, dtype=np.float32))
    encrypt("floats.tif", to="a.tif")
    rekey("a.tif", "b.tif")
    assert opened("b.tif", "new") == opened("a.tif", "key")
    before = files()
    rekey("b.tif", "c.tif", status=3)
    rekey("photo.png", "c.png", status=5)
    rekey("-", "c.tif", input=Path("a.tif").read_bytes()[:-300], status=4)
    rekey("a.tif", "a.tif", "--force", status=1)
    assert files() == before


def test_a_folder_keeps_its_names_and_a_run_resumes():
    Path("in").mkdir()
    for name, words in [
        ("a.png", []),
        ("b.jpg", ["--veil"]),
        ("c.jpg", ["--veil", "--sidecar"]),
        ("d.jpg", ["--robust"]),
        ("e.png", ["--robust"]),
        ("f.jpg", ["--veil", "--sidecar"]),
    ]:
        encrypt("photo.png", "-r", BOX, *words, to=f"in/{name}")
    Path("in/f.jpg").unlink()
    assert rekey("in", "out", "--skip-existing").said.count("old key") == 1
    assert files("out") == files("in") and Image.open("out/e.png").format == "PNG"
    Path("out/c.jpg.veil").unlink()
    rekey("in", "out", "--skip-existing", says="1 written")
    run("decrypt", "out", "-o", "back", "-k", "new", says="6 written")


def test_decrypt_tries_each_key(cipher):
    Path("words").write_bytes(run("keygen", "--passphrase").stdout)
    assert len(Path("words").read_text().split()) == 7
    assert (
        run(
            "rekey",
            cipher,
            "-o",
            "b.png",
            "-k",
            "new",
            "-k",
            "key",
            "--new-passphrase-file",
            "words",
            "--passphrase-cost",
            10,
        ).said.count("\n")
        == 1
    )
    Path("both").mkdir()
    for name in (cipher, "b.png"):
        shutil.copy(name, "both")
    decrypt("both", "-k", "new", "--passphrase-file", "words", to="back", says="2 written")
    decrypt("b.png", "-k", "new", status=3, says="none of the 2 keys")
    Path("ring").write_text(Path("new").read_text() + Path("key").read_text())
    assert opened(cipher, "ring") == opened(cipher, "key")


def test_the_sender_is_told_of_being_left_out():
    team(2)
    run("encrypt", "photo.png", "-o", "b.png", "--recipient", "team", says="you are not among the recipients")
    assert run("encrypt", "photo.png", "-o", "c.png", "--recipient", "team", "-k", "pair0").said == ""
    Path("team").write_text(Path("team").read_text("utf-16")[:-20])
    run(
        "encrypt",
        "photo.png",
        "-o",
        "d.png",
        "--recipient",
        "team",
        status=2,
        says="entry 2: the key fails its checksum",
    )


def test_inspect_knows_a_packed_file_by_its_shape(cipher):
    assert not inspect(cipher)["likely_packed_file"]
    for size in (0, 4095, 4096, 70000):
        encrypt("-", "--as-file", "--force", input=bytes(size))
        assert inspect()["likely_packed_file"]
    assert b"a packed file" in run("inspect", "cipher.png").stdout
    encrypt(save("gray.png", PHOTO[..., 0], dpi=(72, 72)), "--force")
    assert not inspect()["likely_packed_file"]


def test_an_outer_layer_covers_the_inner_footer():
    encrypt("photo.png", "-r", BOX, to="inner.png")
    run("encrypt", "inner.png", "-o", "outer.png", "-k", "new", "-r", "0,0,8,8")
    save("cropped.png", pixels("outer.png")[: len(pixels("inner.png"))])
    decrypt("cropped.png", status=5)
    Path("back.png").write_bytes(opened("outer.png", "new"))
    assert np.array_equal(pixels(io.BytesIO(opened("back.png", "key"))), PHOTO)

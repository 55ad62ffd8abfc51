import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from pictures import PHOTO, pixels, save
from program import PROGRAM, ROOT, decrypt, encrypt, files, inspect, run, tool
from terminal import Terminal

NAMES = ["a.jpg", "a.png", "scan.TIF", "trip/é b.png"]
SEALED = ["a.jpg.png", "a.png", "scan.TIF", "trip/é b.png"]


@pytest.fixture(autouse=True)
def _archive(_workplace):
    os.makedirs("archive/trip")
    for number, name in enumerate(NAMES):
        save(f"archive/{name}", PHOTO[number:])


def test_a_folder_keeps_its_shape_and_a_failure_stops_nothing():
    Path("archive/bad\nname.jpg").write_bytes(Path("archive/a.jpg").read_bytes()[:999])
    Path("archive/notes.txt").write_text("x")
    Path("archive/.DS_Store").write_text("x")
    os.symlink("..", "archive/trip/loop")
    lines = encrypt("archive", "--jobs", 3, to="out", status=1).said.splitlines()
    assert "archive/.DS_Store and 1 more: passed over" in lines[0]
    assert sorted(line.split(": ")[1] for line in lines[1:-1]) == [
        "archive/bad\\x0aname.jpg",
        "archive/notes.txt",
    ]
    assert lines[-1] == "chaoscrypt: 4 written, 0 skipped, 2 failed."
    decrypt("out", to="back")
    assert files("out") == files("back") == SEALED
    for name, sealed in zip(NAMES, SEALED, strict=True):
        assert np.array_equal(pixels(f"back/{sealed}"), pixels(f"archive/{name}"))


def test_packed_files_come_back_under_their_names():
    Path("archive/README").write_text("x")
    encrypt("archive", "--as-file", to="out")
    decrypt("out", to="back")
    assert files("back") == files("archive")
    assert all(
        Path("back", name).read_bytes() == Path("archive", name).read_bytes() for name in files("back")
    )
    decrypt("out", "--skip-existing", to="back", says="0 written, 5 skipped")


def test_skip_existing_resumes():
    encrypt("archive", to="out")
    os.remove("out/a.png")
    kept = Path("out/scan.TIF").read_bytes()
    encrypt("archive", "--skip-existing", to="out", says="1 written, 3 skipped, 0 failed")
    encrypt("archive", to="out", status=1, says="0 written, 0 skipped, 4 failed")
    assert files("out") == SEALED and Path("out/scan.TIF").read_bytes() == kept


def test_a_file_that_only_shares_the_stem_is_no_finished_output():
    save("a.jpg")
    encrypt("a.jpg", to="out/")
    os.mkdir("back")
    shutil.copy("a.jpg", "back")
    decrypt("out", "--skip-existing", to="back", says="1 written, 0 skipped")
    assert files("back") == ["a.jpg", "a.jpg.png"]


@pytest.mark.parametrize("name", ["z.png", "z.tif", "z.tiff", "z.jpg", "z.JPEG"])
def test_an_image_name_is_not_made_a_folder(name):
    encrypt("archive", to=name, status=2, says="is not a folder")


def test_a_clear_input_never_counts_as_its_own_finished_output():
    encrypt("archive/a.png", "--skip-existing", to="archive", status=1, says="is an input of this run")


def test_an_output_folder_inside_the_input_is_not_read():
    for _ in range(2):
        encrypt("archive", "--force", to="archive/out", says="4 written")


@pytest.mark.parametrize("flag", ["--force", "--skip-existing"])
def test_two_inputs_never_share_an_output(flag):
    shutil.copy("photo.png", "a.png")
    encrypt("a.png", "archive/a.png", flag, "-j", 1, to="out", status=1, says="is also that of a.png")
    encrypt("a.png", "archive/a.png", flag, "-j", 1, to="out", status=1, says="archive/a.png: ")
    assert inspect("out/a.png")["height"] == len(PHOTO)


@pytest.mark.parametrize("flag", ["--force", "--skip-existing"])
def test_an_original_in_the_output_folder_is_neither_replaced_nor_taken_for_done(flag):
    original = Path(save("archive/trip/a.png", ~PHOTO)).read_bytes()
    said = encrypt("archive", flag, to="archive/trip", status=1, says="2 written, 0 skipped, 1 failed").said
    assert "archive/trip/a.png" in said and Path("archive/trip/a.png").read_bytes() == original


def test_decrypting_into_a_folder_replaces_no_cipher_image():
    encrypt("archive/a.png", to="out/")
    shutil.copy("photo.png", "a.png")
    encrypt("a.png", to="kept/")
    only_copy = Path("kept/a.png").read_bytes()
    decrypt("out", "--force", to="kept", status=1, says="kept/a.png: is a cipher image")
    assert Path("kept/a.png").read_bytes() == only_copy


@pytest.mark.parametrize("key", [["-k", "key"], ["--recipient", "ana"]])
@pytest.mark.parametrize("form", [[], ["--format", "tiff"], ["--robust"], ["--as-file"]])
def test_only_the_output_of_the_same_input_and_options_is_done(key, form):
    run("keygen", "--x25519", "-o", "ana")
    os.makedirs("work/archive")
    save("work/archive/a.png", ~PHOTO[1:])
    shutil.copystat("archive/a.png", "work/archive/a.png")
    words = ["encrypt", "--files-from", "-", "-o", "../out", "--skip-existing", key[0], "../" + key[1], *form]
    run(*words, input=b"../archive/a.png", cwd="work", says="1 written")
    run(*words, input=b"../archive/a.png", cwd="work", says="1 skipped")
    run(*words, input=b"archive/a.png", cwd="work", status=1, says="archive/a.png: is not done")
    other = ["--context", "x"] if "--as-file" in form else ["-r", "0,0,9,9"]
    run(*words, *other, input=b"../archive/a.png", cwd="work", status=1, says="is not done")
    [output] = Path("out/archive").iterdir()
    output.write_bytes(output.read_bytes()[:-99])
    run(*words, input=b"../archive/a.png", cwd="work", status=1, says="is not done")


def test_a_moved_input_is_done_if_its_output_decrypts_to_it():
    encrypt("archive", "-r", "9,9,20,20", to="out")
    os.rename("archive", "moved")
    save("moved/a.png", ~PHOTO[1:])
    encrypt("moved", "-r", "9,9,20,20", "--skip-existing", to="out", status=1, says="3 skipped, 1 failed")


def test_resuming_tells_packed_files_of_one_stem_apart():
    os.mkdir("scans")
    for name in ("scan", "scan.png"):
        Path("scans", name).write_text(name)
    encrypt("scans", "--as-file", to="out")
    decrypt("out/scan.png.png", to="back/")
    decrypt("out/scan.png", "out/scan.png", "--skip-existing", to="back", says="1 written")
    assert [Path("back", name).read_text() for name in files("back")] == ["scan", "scan.png"]


def test_two_runs_at_once_do_each_file_and_fail_on_none():
    for number in range(150):
        save(f"archive/{number}.png", PHOTO[number : number + 8])
    Path("ana.recipient").write_bytes(run("keygen", "--x25519", "-o", "key", "--force").stdout)
    for words in (
        ["encrypt", "archive", "-o", "out", "--recipient", "ana.recipient"],
        ["decrypt", "out", "-o", "back", "-k", "key"],
    ):
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(run, *words, "--skip-existing", says=" 0 failed") for _ in range(2)]
        assert sum(int(re.search(r"(\d+) written", done.result().said)[1]) for done in runs) == 154


def test_the_status_is_the_one_that_the_failures_share():
    encrypt("archive", to="out")
    decrypt("archive", to="back", status=5)
    run("keygen", "-o", "key", "--force")
    decrypt("out", to="back", status=3)
    decrypt("out", "photo.png", to="back", status=1)
    encrypt("archive", to="one.png", status=2, says="is not a folder")


@pytest.mark.parametrize(
    "separator, encoding", [("\n", "utf-8"), (" \r\n\r\n", "utf-8-sig"), ("\r\n", "utf-16"), ("\0", "utf-8")]
)
def test_a_list_as_any_program_writes_it(separator, encoding):
    Path("list").write_bytes("".join(f"./archive/{name}{separator}" for name in NAMES * 2).encode(encoding))
    run("encrypt", "--files-from", "list", "-o", "out", "-k", "key")
    assert files("out/archive") == SEALED


def test_a_listed_path_stays_inside_the_output_folder():
    run("encrypt", "--files-from", "-", "-o", "out", "-k", "../key", input=b"../photo.png\n", cwd="archive")
    assert files("archive/out") == ["photo.png"]


def test_one_prompt_and_one_derivation_with_a_bar_on_a_terminal():
    with Terminal("encrypt", "archive", "-o", "out", "--passphrase-cost", "10") as terminal:
        terminal.answer("Passphrase: ", "correct horse battery staple\n")
        terminal.answer("Once more: ", "correct horse battery staple\n")
        assert terminal.finish() == 0 and b"[###############...............] 2/4" in terminal.shown
    assert "#" not in encrypt("archive", to="keyed").said

    def share_a_slot(folder):
        """A slot is the only long run of random bytes that two footers can share."""
        first, second = (pixels(f"{folder}/{name}")[-1].tobytes() for name in SEALED[:2])
        runs = (first[at : at + 30] for at in range(64, len(first) - 30))
        return any(len(set(run)) > 24 and run in second for run in runs)

    assert share_a_slot("out") and not share_a_slot("keyed")


def test_the_documented_gnu_parallel_line():
    if not shutil.which("parallel"):
        pytest.skip("GNU parallel is not installed")
    line = re.search(r"^find archive .*\\\n.*$", (ROOT / "docs/cli.md").read_text(), re.M)[0]
    Path("hosts").write_text("2/:\n")  # Two jobs on this machine.
    Path("ana.recipient").write_bytes(run("keygen", "--x25519", "-o", "key", "--force").stdout)
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "HOME": os.getcwd()}
    tool("bash", "-c", line.replace("-N 500", "-N 2"), env=environment)
    assert files("sealed/archive") == SEALED
    decrypt("sealed", to="back", says="4 written")


@pytest.mark.parametrize("form", [[], ["--veil"], ["--veil", "--sidecar"]])
def test_a_result_under_another_passphrase_is_not_done(form):
    line = ["encrypt", "archive/a.png", "-o", "out/", "--passphrase-file", "words", "--passphrase-cost", 10]
    Path("words").write_text("correct horse battery staple")
    run(*line, *form)
    assert b'"skipped"' in run(*line, *form, "--skip-existing", "--json").stdout
    Path("words").write_text("another four long words altogether")
    run(*line, *form, "--skip-existing", status=1, says="is not done")


def test_the_mark_is_no_function_of_what_can_be_guessed():
    """A path, a time and a size are the same here, and in 1.1.0 a guess at them gave the same mark."""
    recipient = run("keygen", "--x25519", "-o", "secret").stdout.decode().strip()
    marks = set()
    for _ in range(2):
        os.utime("archive/a.png", (1e9, 1e9))
        run("encrypt", "archive/a.png", "-o", "out/", "--recipient", recipient, "--force")
        marks.add(re.search(rb"chaoscrypt source \w{8}", Path("out/a.png").read_bytes())[0])
    assert len(marks) == 2


def test_an_empty_list_is_a_failure():
    run("encrypt", "--files-from", "-", "-o", "out", "-k", "key", status=1, says="names no files")


def test_names_that_are_not_utf_8_stay_distinct():
    names = [os.fsdecode(name) for name in (b"\xfe.png", b"\xff.png")]
    for name in names:
        shutil.copy("photo.png", name)
    lines = run("encrypt", *names, "-o", "out", "-k", "key", "--json").stdout.splitlines()
    assert len({json.loads(line)["file"] for line in lines}) == 2 and files("out") == names

"""--regions with each format of labels, and the contact sheet. None of it needs a detector."""

import hashlib
import json
import os
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from pictures import pixels, save
from PIL import Image
from program import encrypt, files, regions, run

PLATE, CAR = (20, 40, 41, 17), (100, 80, 50, 40)  # In pictures of 200x160.
YOLO = "0 0.2025 0.303125 0.2 0.1\n1 0.625 0.625 0.25 0.25 0.93\n"
VOC = """<?xml version="1.0"?><annotation><filename>{}</filename>
<size><width>200</width><height>160</height></size>
<object><name>plate</name>
<bndbox><xmin>21.5</xmin><ymin>41</ymin><xmax>60.5</xmax><ymax>57</ymax></bndbox></object>
<object><name> car </name>
<bndbox><xmin>101</xmin><ymin>81</ymin><xmax>150</xmax><ymax>120</ymax></bndbox></object>
</annotation>"""


def write(path, content, encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(
        (content if isinstance(content, str) else json.dumps(content, indent=1)).encode(encoding)
    )
    return path


def box(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


def own(boxes, file="in/a.png", **more):
    return {"chaoscrypt_boxes": 1, "pictures": [{"file": file, "boxes": boxes, **more}]}


def coco(**changes):
    return {
        "images": [{"id": 7, "file_name": "a.png", "width": 200, "height": 160}],
        "categories": [{"id": 3, "name": "plate "}, {"id": 4, "name": "car"}],
        "annotations": [
            {"image_id": 7, "category_id": 3, "bbox": [20.5, 40.5, 40, 16]},
            {"image_id": "7", "category_id": 4, "bbox": CAR},
        ],
    } | changes


FORMATS = {
    "own": lambda *how: write(
        "b.json", own([box(20.5, 40.5, 40, 16, label="plate"), box(*CAR, label="car")]), *how
    ),
    "coco": lambda *how: write("b.json", coco(), *how),
    "yolo": lambda *how: (
        write("l/classes.txt", "plate\r\ncar\r\n", *how) and write("l/a.txt", YOLO, *how) and "l"
    ),
    "voc": lambda *how: write("l/a.xml", VOC.format("old.jpg"), *how) and "l",
    "voc-by-filename": lambda *how: write("l/0001.xml", VOC.format("a.png"), *how),
}


@pytest.fixture(autouse=True)
def _picture(_workplace):
    """A drawn one, in which boxes do not grow."""
    os.mkdir("in")
    save("in/a.png", np.full((160, 200, 3), 90, np.uint8) + np.arange(200, dtype=np.uint8)[:, None] // 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_boxes(name, encoding):
    labels = FORMATS[name](encoding)
    encrypt("in", "--regions", labels, to="all")
    assert regions("all/a.png") == [PLATE, CAR]
    encrypt("in/a.png", "--regions", labels, "--classes", "Plate")
    assert regions() == [PLATE]
    encrypt(
        "in", "--regions", labels, "--classes", "car,plates", to="typo", status=2, says="no class 'plates'"
    )


def test_classes_by_number_and_boxes_without_a_class():
    encrypt("in/a.png", "--regions", write("any.txt", YOLO.replace("\n", "\r")), "--classes", 1)
    assert regions() == [CAR]
    edited = own([box(*PLATE), box(*CAR, label="text")])
    encrypt("in/a.png", "--regions", write("b.json", edited), "--classes", "face", "--force")
    assert regions() == [PLATE]


def test_a_data_set_with_the_same_names_in_each_split():
    for split, line in zip(("train", "val"), YOLO.splitlines(), strict=True):
        shutil.copytree("in", f"set/images/{split}")
        write(f"set/labels/{split}/a.txt", line)
    write("set/README.txt", "Not labels.")
    encrypt("set/images", "--regions", "set", to="out")
    assert (regions("out/train/a.png"), regions("out/val/a.png")) == ([PLATE], [CAR])
    encrypt(
        "set/images", "--regions", "set/labels/val", to="doubt", status=2, says="could as well be that of"
    )


@pytest.mark.parametrize(
    "name, content, message",
    [
        (
            "b.json",
            own([box(*CAR), box(200, 0, 9, 9)]),
            "the box 200,0,9,9 in b.json lies outside the picture",
        ),
        ("b.json", own([box(*CAR)], width=400, height=320), "size as 400x320, and it is 200x160"),
        ("b.json", own([box(*CAR)], width=160, height=200), "without its EXIF turn"),
        ("b.json", own([box(*CAR)], "other/a.png"), "has no entry in b.json"),
        ("b.json", own([box(*CAR), box(1, 2, -3, 4)]), "box 2 in the list of in/a.png: a box's width"),
        ("b.json", own([box(1, 2, "3", 4)]), '"width" must be a number'),
        ("b.json", own([box(1, 2, 1e30, 4)]), "too large"),
        ("b.json", own([[1, 2, 3, 4]]), '"x" is missing'),
        ("b.json", own([]) | {"chaoscrypt_boxes": 3}, "later release"),
        ("b.json", '{"chaoscrypt_boxes": 1,\n"pictures": [}', "line 2"),
        ("b.json", '{"chaoscrypt_boxes": 1, "pictures": [], "pictures": []}', "stands twice"),
        ("b.json", "[" * 100000, "nested"),
        ("b.json", [{"image_id": 1}], "bare list"),
        ("b.json", coco(annotations=[{"image_id": 8, "bbox": CAR}]), "no image has the id 8"),
        ("b.json", coco(annotations=[{"image_id": 7, "bbox": [1, 2, 3]}]), "four numbers"),
        ("a.txt", "0 120 100 50 40", "line 1: YOLO's numbers are shares"),
        ("a.txt", YOLO + "0 0,5 0,5 0,1 0,1", "line 3: '0,5' is not a number"),
        ("a.txt", "0 0.1 0.1 0.5", "has 4 numbers"),
        ("a.xml", VOC[:-9], "not valid XML"),
        ("a.xml", VOC.replace("<ymax>57</ymax>", ""), "object 1: <ymax>"),
        ("a.xml", "<dataset/>", "not Pascal VOC"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_does_not_fit_is_reported_and_never_passed_through(name, content, message):
    done = encrypt(
        "in", "--regions", write(name, content), "--if-none", "pass", to="out", status=None, says=message
    )
    assert done.returncode in (1, 2) and files("out") == []


def test_one_file_fails_and_the_others_are_written():
    for name in "bcd":
        save(f"in/{name}.png")
    write("l/a.txt", YOLO + "0 0.99 0.5 0.2 0.2")
    write("l/b.txt", "")
    write("l/c.txt", "0 0.5")
    write("l/gone.txt", YOLO)
    said = encrypt("in", "--regions", "l", to="out", status=1, says="1 written, 0 skipped, 3 failed").said
    for words in (
        "has boxes for gone,",
        "reaches outside",
        "b.png: nothing was found",
        "l/c.txt: line 1",
        "d.png: has no",
    ):
        assert words in said
    encrypt("in/d.png", "--regions", "l", "--if-none", "whole", says="all of it is hidden")
    assert regions() == [(0, 0, 200, 160)]


@pytest.mark.parametrize("name", ["b.png", 'qu"ote\n\\.png', "é.png", os.fsdecode(b"\xff.png")], ids=repr)
def test_what_detect_writes_is_read_after_an_edit_and_a_move(name):
    os.rename("in/a.png", f"in/{name}")
    run("detect", "in", "-o", "boxes.json", "--regions", write("any.txt", YOLO))
    lines = Path("boxes.json").read_text().split("\n")
    assert lines[2] == '    {"number": 1, "label": "0", "x": 20, "y": 40, "width": 41, "height": 17},'
    write("boxes.json", "\r\n".join([*lines[:2], "// " + lines[2], *lines[3:]]))
    os.rename("in", "moved")
    encrypt(f"moved/{name}", "--regions", "boxes.json")
    assert regions() == [CAR]
    save(f"moved/{name}", 255 - pixels(f"moved/{name}"))
    encrypt(f"moved/{name}", "--regions", "boxes.json", "-f", status=2, says="is not the file that the entry")


def test_a_pipe_and_a_lossy_file():
    save("a.jpg")
    encrypt("-", "--regions", write("b.json", own([box(*PLATE)])), input=Path("a.jpg").read_bytes())
    assert regions() == [(15, 31, 50, 34)]


def test_an_edited_box_is_not_taken_for_done():
    for status, says, rect in ((0, "1 written", CAR), (0, "1 skipped", CAR), (1, "is not done", PLATE)):
        labels = write("b.json", own([box(*rect)]))
        encrypt("in", "--regions", labels, "--skip-existing", to="out", status=status, says=says)


def test_the_sheet_is_private_and_shows_each_box_on_its_picture():
    for number in range(21):
        save(f"in/{number:02}.png", np.full((160, 200, 3), (0, 0, 200), np.uint8))
        write(f"l/{number:02}.txt", YOLO if number == 20 else "")
    os.remove("in/a.png")
    run("detect", "in", "--regions", "l", "--sheet", "s.png", says="goes on to s-2.png", umask=0)
    assert [os.stat(name).st_mode & 0o777 for name in ("s.png", "s-2.png")] == [0o600] * 2
    blue = [(pixels(name) == (0, 0, 200)).all(axis=2) for name in ("s.png", "s-2.png")]
    assert blue[0].sum() == 20 * 200 * 160
    top, left = np.argwhere(blue[1])[0]
    marked = ~blue[1][top : top + 160, left : left + 200]
    for x, y, width, height in (PLATE, CAR):
        assert marked[y : y + height, x : x + width].all()
        marked[y - 2 : y + height + 2, x - 2 : x + width + 2] = False
    assert not marked.any()


def test_detect_replaces_nothing_and_leaves_out_what_it_cannot_read():
    labels = write("l/a.txt", YOLO) and "l"
    write("in/notes.png", "Not a picture.")
    run("detect", "in", "--regions", labels, "-o", "b.json", status=1, says="in/notes.png")
    assert [entry["file"] for entry in json.loads(Path("b.json").read_text())["pictures"]] == ["in/a.png"]
    run("detect", "in", "--regions", labels, "-o", "b.json", status=1, says="already exists")
    run("detect", "in", "--regions", "b.json", "-o", "b.json", "-f", status=1, says="is an input")
    run("detect", "in", "--regions", labels, "--sheet", "in/a.png", "-f", status=1, says="is an input")


@pytest.mark.parametrize(
    "line, message",
    [
        ("detect in -o b.json", "say what to look for"),
        ("detect in --faces", "give -o"),
        ("detect in --faces --sheet s.jpg", "a sheet is a PNG"),
        ("detect in --faces -o a.png", "End the name in .json"),
        ("detect in -o b.json --faces --threshold 40", "from 0.05 to 1"),
        ("encrypt in -o out -k key --margin 9", "only with --faces"),
        ("encrypt in -o out -k key --if-none pass", "only with --regions or a finder"),
        ("encrypt in -o out -k key --classes car", "only with --detector"),
        ("encrypt in -o out -k key --as-file --faces", "do not go together"),
        ("encrypt in -o out -k key --regions in", "holds no YOLO"),
    ],
)
def test_usage_errors(line, message):
    run(*shlex.split(line), status=2, says=message)


def test_entries_of_one_name_are_told_apart_by_their_digests():
    """As the web page writes them for photos from two cards."""
    entries = []
    for x, card in enumerate(("one", "two"), 1):
        Path(f"cards/{card}").mkdir(parents=True)
        Image.new("RGB", (64, 64), (x, 0, 0)).save(f"cards/{card}/a.png")
        digest = hashlib.sha256(Path(f"cards/{card}/a.png").read_bytes()).hexdigest()
        entries.append({"file": "a.png", "sha256": digest, "boxes": [box(10 * x, 5, 8, 8)]})
    write("b.json", {"chaoscrypt_boxes": 2, "pictures": entries[::-1]})
    found = json.loads(run("detect", "cards", "--regions", "b.json", "-o", "-").stdout)["pictures"]
    assert [(one["file"], one["boxes"][0]["x"]) for one in found] == [
        ("cards/one/a.png", 10),
        ("cards/two/a.png", 20),
    ]

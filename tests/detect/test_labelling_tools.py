"""Labels as CVAT, LabelImg, Roboflow, Ultralytics and Label Studio really save them."""

import os

import pytest
from pictures import save
from program import encrypt, regions
from test_box_files import CAR, PLATE, VOC, box, coco, own, write


@pytest.fixture(autouse=True)
def _picture(_workplace):
    os.mkdir("in")
    save("in/a.png")


def covered(labels, *words):
    encrypt("in", "--regions", labels, "--exact-regions", *words, to="out")
    return regions("out/a.png")


def voc(left, top, right, bottom, more=""):
    corners = f"<xmin>{left}</xmin><ymin>{top}</ymin><xmax>{right}</xmax><ymax>{bottom}</ymax>"
    plate = f"<object><name>plate</name><bndbox>{corners}</bndbox>{more}</object>"
    return f"<annotation><filename>a.png</filename>{plate}</annotation>"


@pytest.mark.parametrize(
    "name, content",
    [
        ("b.json", coco(annotations=[{"image_id": 7, "bbox": [0.3, 0.1, 0.25, 0.3]}])),
        ("b.json", own([box(0.3, 0.1, 0.25, 0.3)])),
        ("a.xml", voc(0.3, 0.1, 0.55, 0.4)),
    ],
)
def test_a_box_in_shares_is_refused(name, content):
    encrypt("in", "--regions", write(name, content), to="out", status=2, says="shares of the picture's sides")


TURN = "<attributes><attribute><name>rotation</name><value>35.0</value></attribute></attributes>"


@pytest.mark.parametrize(
    "name, content",
    [
        (
            "b.json",
            coco(annotations=[{"image_id": 7, "bbox": [40, 67, 120, 26], "attributes": {"rotation": 35}}]),
        ),
        ("a.xml", voc(41, 68, 160, 93, TURN)),
    ],
)
def test_a_turned_box_is_covered(name, content):
    # From its centre: 60 cos 35 + 13 sin 35 = 56.6 across, and 60 sin 35 + 13 cos 35 = 45.1 down.
    assert covered(write(name, content)) == [(43, 34, 114, 92)]


def test_labels_beside_the_pictures():
    write("in/a.xml", VOC.format("a.png"))
    assert covered("in") == [PLATE, CAR]


@pytest.mark.parametrize(
    "line",
    [
        "0 0.5 0.5 0.75 0.5 0.75 0.6 0.6 0.75 0.5 0.6",
        "0 0.625 0.5 0.75 0.625 0.625 0.75 0.5 0.625",
        "0 0.625 0.625 0.25 0.25 0.93 17",
    ],
    ids=["polygon", "oriented box", "score and track"],
)
def test_yolo_shapes_and_the_names_in_data_yaml(line):
    write("set/data.yaml", "train: images\nnames:\n  0: face\n  1: plate\n")
    write("set/labels/a.txt", line + "\n1 0.1 0.1 0.1 0.1\n")
    assert covered("set/labels", "--classes", "face") == [CAR]


def test_the_upload_path_of_label_studio():
    images = [{"id": 7, "file_name": "..\\..\\label-studio\\media\\upload\\4\\a.png"}]
    assert covered(write("result.json", coco(images=images))) == [PLATE, CAR]


def test_the_last_box_can_be_commented_out():
    lines = ['{"chaoscrypt_boxes": 1, "pictures": [{"file": "in/a.png", "boxes": [']
    lines += [
        '{"x": 100, "y": 80, "width": 50, "height": 40},',
        '// {"x": 1, "y": 2, "width": 9, "height": 9}',
    ]
    assert covered(write("b.json", "\n".join([*lines, "]}]}"]))) == [CAR]


def test_a_broken_data_yaml_is_named():
    write("set/data.yaml", "names:\n\t0: face\n")
    write("set/labels/a.txt", "0 0.5 0.5 0.1 0.1")
    encrypt(
        "in", "--regions", "set/labels", "--classes", "face", to="out", status=2, says="data.yaml: is not"
    )

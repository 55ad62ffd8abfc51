"""The benchmark's output. Nothing here depends on how fast anything is."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image

FACE_MODEL = Path(os.environ.get("CHAOSCRYPT_MODELS", "")) / "face_detection_yunet_2023mar.onnx"


def bench(*arguments):
    program = os.path.join(os.environ["CHAOSCRYPT_BUILD"], "bin", "chaoscrypt-bench")
    return subprocess.run([program, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("mode", "size", "names"),
    [
        ("cipher", "65x33", {"openmp-encrypt", "openmp-decrypt", "openssl-chacha20-poly1305", "memcpy"}),
        ("pipelines", "320x240", {"openmp-faces", "openmp-box"}),
        ("threads", "16x16", {"openmp-encrypt", "textbook-openmp"}),
        ("sizes", "16x16", {"openmp-encrypt", "textbook-openmp"}),
        ("sort", "32x32", {"std-sort"}),
    ],
)
def test_a_mode_gives_json_and_a_chart(mode, size, names, tmp_path):
    run = bench(mode, "--size", size, "--json", "--plot", tmp_path / "plot.png")
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert names <= {row["name"] for row in report["results"]}
    assert all(row["ms"] > 0 and row["gb_per_s"] > 0 for row in report["results"])
    if mode != "threads" and report["hardware"]["gpu"] == "none":
        assert any("no GPU" in remark for remark in report["remarks"])
    assert len(Image.open(tmp_path / "plot.png").getcolors(1 << 16)) > 10


@pytest.mark.skipif(not FACE_MODEL.is_file(), reason="CHAOSCRYPT_MODELS has no face model")
def test_faces_are_found_while_they_are_timed():
    picture = Path(__file__).parents[2] / "test_data/astronaut.png"
    run = bench("faces", "--picture", picture, "--size", "320x240", "--json")
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert {"cpu-pass", "cpu-search"} <= {row["name"] for row in report["results"]}
    assert not any("with 0 faces" in figure["name"] for figure in report["figures"])


@pytest.mark.parametrize(
    "arguments", [[], ["fast"], ["faces"], ["cipher", "--size", "0x4"], ["cipher", "--plot", "chart"]]
)
def test_bad_usage_is_refused(arguments):
    run = bench(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.startswith("chaoscrypt-bench: ")

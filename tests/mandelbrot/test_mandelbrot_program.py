import os
import pathlib
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image

PROGRAM = pathlib.Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin" / "chaoscrypt-mandelbrot"
HEADLESS = {**os.environ, "DISPLAY": "", "WAYLAND_DISPLAY": "", "CUDA_VISIBLE_DEVICES": ""}


def run(folder, line):
    return subprocess.run([PROGRAM, *line.split()], cwd=folder, env=HEADLESS, capture_output=True, text=True)


def test_the_black_area_is_the_sets(tmp_path):
    result = run(
        tmp_path, "--center -0.5,0 --zoom 1.6 --size 360x300 --iterations 2000 -o set.png --device cpu"
    )
    assert result.returncode == 0, result.stderr
    picture = np.array(Image.open(tmp_path / "set.png"))
    assert picture.shape == (300, 360, 3)
    assert (picture == picture[::-1]).all()
    area = (picture.sum(axis=2) == 0).sum() * (4 / 1.6 / 300) ** 2
    assert area == pytest.approx(1.507, abs=0.01)


def test_a_deep_view_has_detail(tmp_path):
    assert "perturbation" in run(tmp_path, "--center 0,1 --zoom 1e250 --size 64x48 -o deep.png").stdout
    assert len(Image.open(tmp_path / "deep.png").getcolors(4096)) > 100


def test_a_tour_goes_in_and_out_at_each_center(tmp_path):
    result = run(
        tmp_path, "--tour --center 0,1 --center 0,-1 --zoom 1e20 --zoom-step 1e10 --size 32x24 -o frames"
    )
    assert "8 frames" in result.stdout and "frames/s" in result.stdout
    frames = [Image.open(path).tobytes() for path in sorted((tmp_path / "frames").iterdir())]
    assert [frames.index(frame) for frame in frames] == [0, 1, 2, 1, 4, 5, 6, 5]


def test_an_interrupted_tour_leaves_a_whole_video(tmp_path):
    command = [PROGRAM, "--tour", "--size", "64x48", "-o", tmp_path / "tour.mp4"]
    with subprocess.Popen(command, env=HEADLESS, stderr=subprocess.PIPE, text=True) as process:
        first = process.stderr.readline()
        if "cannot write video" in first:
            pytest.skip("this OpenCV cannot write video")
        assert first.startswith("frame 1 of")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert b"moov" in (tmp_path / "tour.mp4").read_bytes()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("--center 0.5 -o a.png", 2, "not RE,IM"),
        ("--center 0,abc -o a.png", 2, "'abc' is not a decimal number"),
        ("--zoom 1e301 -o a.png", 2, "--zoom takes"),
        ("--frames 3 -o a.png", 2, "needs --tour"),
        ("--tour --zoom 0.5 -o frames", 2, "starts at zoom 1"),
        ("", 2, "no display"),
        ("-o missing/a.png", 1, "cannot be written"),
        ("--device cuda -o a.png", 1, "no GPU"),
    ],
)
def test_refusals(tmp_path, line, status, words):
    result = run(tmp_path, line)
    assert result.returncode == status
    assert words in result.stderr
    assert not list(tmp_path.iterdir())

"""chaoscrypt-boids, as its user runs it."""

import json
import math
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PROGRAM = Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin" / "chaoscrypt-boids"


def boids(words, *paths, threads=1):
    """Runs it with no display and no GPU."""
    hidden = {
        "DISPLAY": "",
        "WAYLAND_DISPLAY": "",
        "CUDA_VISIBLE_DEVICES": "",
        "OMP_NUM_THREADS": str(threads),
    }
    command = [PROGRAM, *words.split(), *paths]
    return subprocess.run(command, env=os.environ | hidden, capture_output=True, text=True, check=False)


def report(words, *paths, threads=1):
    result = boids("--json " + words, *paths, threads=threads)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_json_counts_what_the_density_predicts():
    grid = report("--agents 10000 --steps 1 --density 10")
    pairs = report("--agents 10000 --steps 1 --density 10 --method all-pairs")
    assert (grid["device"], grid["method"], grid["steps"], grid["frames"]) == ("cpu", "grid", 1, 0)
    assert grid["ms_per_step"] > 0
    assert grid["mean_candidates"] == pytest.approx(9 * 10, rel=0.06)
    assert grid["mean_neighbours"] == pytest.approx(math.pi * 10, rel=0.02)
    assert (pairs["mean_candidates"], pairs["mean_neighbours"]) == (9999, grid["mean_neighbours"])


def test_order_rises_unless_alignment_is_off():
    flock = report("--agents 1000 --steps 300")
    assert flock["initial_order"] < 0.1 < 0.9 < flock["order"]
    assert report("--agents 1000 --steps 300 --alignment 0")["order"] < 0.1


def test_an_empty_world_runs():
    assert report("--agents 0 --steps 2 --draw --size 1x1")["mean_neighbours"] == 0


def test_threads_change_no_pixel(tmp_path):
    for threads in (1, 3):
        words = "--agents 13000 --steps 5 --steps-per-frame 2 --crowd --size 320x180 -o"
        assert report(words, tmp_path / str(threads), threads=threads)["frames"] == 3
    one, three = ([np.array(Image.open(f)) for f in sorted((tmp_path / name).iterdir())] for name in "13")
    assert np.shape(one) == (3, 180, 320, 3)
    assert np.array_equal(one, three)
    assert not np.array_equal(one[0], one[2])


def test_it_writes_a_video(tmp_path):
    result = boids("--agents 500 --steps 10 --size 160x90 -o", tmp_path / "flock.avi")
    if "this OpenCV cannot write video" in result.stderr:
        pytest.skip("this OpenCV cannot write video")
    assert "10 frames" in result.stdout
    assert (tmp_path / "flock.avi").read_bytes().count(b"\xff\xd8\xff") == 10


def start_video(path, steps, **options):
    if "cannot write video" in boids("--agents 1 --steps 1 --size 16x16 -o", path).stderr:
        pytest.skip("this OpenCV cannot write video")
    path.unlink()
    words = f"--device cpu --no-window --agents 500 --steps {steps} --size 160x90 -o"
    return subprocess.Popen([PROGRAM, *words.split(), path], stderr=subprocess.PIPE, text=True, **options)


def test_an_interrupted_run_leaves_a_whole_video(tmp_path):
    video = tmp_path / "flock.mp4"
    with start_video(video, 10**9) as process:
        while not video.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert b"moov" in video.read_bytes()


@pytest.mark.parametrize("extension", ["mp4", "mov", "mkv", "avi", "webm"])
@pytest.mark.parametrize(("room", "status"), [(10**8, 0), (8000, 1)])
def test_a_video_that_does_not_fit_is_a_failure(tmp_path, extension, room, status):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start_video(tmp_path / f"flock.{extension}", 40, preexec_fn=limit) as process:
        assert ("not written in full" in process.stderr.read()) == (status == 1)
        assert process.wait() == status


def test_the_search_reports_a_crowd_that_it_measured(tmp_path):
    (row,) = report("--largest-crowd --method grid --chart", tmp_path / "chart.png")
    times = {trial["agents"]: trial["ms_per_step"] for trial in row["trials"]}
    assert row["agents"] == max((agents for agents, ms in times.items() if ms <= 40), default=0)
    assert max(times.values()) > 40
    assert Image.open(tmp_path / "chart.png").size == (960, 480)


@pytest.mark.skipif(
    os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") > 10**11, reason="it would fit here"
)
def test_a_crowd_beyond_memory_is_refused():
    result = boids("--agents 2000000000 --steps 0")
    assert result.returncode == 1
    assert "out of memory. 2000000000 agents need 112363 MB" in result.stderr


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--agents=-1", 2, "--agents takes a whole number"),
        ("--density nan", 2, "--density takes a number"),
        ("--goal 0.5,0.5", 2, "--goal takes X,Y,R"),
        ("--obstacle 0.5,0.5,0.1,", 2, "--obstacle takes X,Y,R"),
        ("--obstacle 0.5,nan,0.1", 2, "the y of obstacle 1 is out of range"),
        ("--largest-crowd --agents 5", 2, "--agents has no effect"),
        ("--largest-crowd --chart chart.txt", 2, "names no image format"),
        ("--chart chart.png", 2, "Add --largest-crowd"),
        ("--window", 2, "Give -o"),
        ("--device cuda", 1, "no GPU"),
    ],
)
def test_bad_input_is_explained(words, status, message):
    result = boids(words)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr

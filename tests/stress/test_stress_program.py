import csv
import json
import os
import pathlib
import signal
import subprocess

import pytest
from PIL import Image

PROGRAM = pathlib.Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin" / "chaoscrypt-stress"
NO_GPU = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
CPU = "--device cpu --memory 8M --max-temperature 150 "
WORKLOADS = ["mandelbrot", "cipher", "memory", "tensor"]


def run(line, folder=None):
    return subprocess.run([PROGRAM, *line.split()], cwd=folder, env=NO_GPU, capture_output=True, text=True)


def test_a_mixed_run_passes_with_log_chart_and_summary(tmp_path):
    result = run(CPU + "--seconds 0.3 --interval 0.1 --json --log run.csv --chart run.png", tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    summary = json.loads(result.stdout)
    assert (summary["verdict"], summary["status"], summary["ending"]) == ("passed", 0, "time")
    workloads = summary["devices"][0]["workloads"]
    assert {each["name"] for each in workloads if each["frames"] > 0 and each["wrong"] == 0} == set(WORKLOADS)
    rows = list(csv.DictReader((tmp_path / "run.csv").open()))
    assert len(rows) == result.stderr.count("frames/s") >= 2
    assert float(rows[-1]["seconds"]) >= 0.3
    assert {(row["device"], row["errors"], row["power_w"]) for row in rows} == {("cpu", "0", "")}
    assert Image.open(tmp_path / "run.png").width == 960


def test_a_short_run_checks_part_of_the_memory_and_says_how_much():
    result = run("--device cpu --max-temperature 150 --workload memory --memory 80% --seconds 0.01 --json")
    assert result.returncode == 0, result.stdout + result.stderr
    memory = json.loads(result.stdout)["devices"][0]["workloads"][0]
    assert 0 < memory["tested_bytes"] == memory["frames"] << 26 < memory["taken_bytes"]


@pytest.mark.parametrize("workload", WORKLOADS)
def test_an_injected_fault_stops_the_run(workload):
    result = run(CPU + f"--seconds 100000 --workload {workload} --inject-fault --stop-on-error --json")
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["verdict"], summary["ending"]) == (3, "failed", "error")
    assert summary["devices"][0]["workloads"][0]["wrong"] > 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_gives_a_summary(stop):
    command = [PROGRAM, *(CPU + "--seconds 100000 --workload tensor --interval 0.05").split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "frames/s" in line and " 0 frames/s" not in line)
        process.send_signal(stop)
        summary, _ = process.communicate()
    assert process.returncode == 0
    assert "Verdict: passed" in summary and "interrupted" in summary


def test_no_gpu_is_no_pass():
    result = run("--json")
    assert result.returncode == 4
    assert "no GPU" in json.loads(result.stdout)["obstacle"]


def test_too_little_memory_is_no_pass():
    result = run("--device cpu --workload memory --memory 999999G")
    assert result.returncode == 4
    assert "not tested: only" in result.stdout


@pytest.mark.parametrize(
    "line",
    [
        "--seconds 0",
        "--device gpu",
        "--device 0,",
        "--workload fast",
        "--memory 100%",
        "--memory 5",
        "--chart a.txt",
    ],
)
def test_bad_usage(line):
    result = run(line)
    assert (result.returncode, result.stdout) == (2, "")
    assert line.split()[1] in result.stderr


@pytest.mark.parametrize("option", ["--log", "--chart"])
def test_an_unwritable_file_is_refused_before_the_run(tmp_path, option):
    result = run(CPU + f"--seconds 100000 {option} missing/run.png", tmp_path)
    assert result.returncode == 1
    assert "cannot be written" in result.stderr

"""`chaoscrypt analyze`, against numpy."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

CLI = Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin" / "chaoscrypt"
PHOTO = Path(__file__).parents[2] / "test_data" / "chelsea.png"


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stderr
    return result.stdout if status == 0 else result.stderr


def analyze(*arguments):
    return json.loads(run("analyze", "--json", *arguments))


def noise(name, shape, dtype=np.uint8, seed=1):
    pixels = np.random.default_rng(seed).integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    Image.fromarray(pixels).save(name)
    return pixels.astype(np.int64)


def test_a_photograph_against_numpy():
    found = analyze(PHOTO)["images"][0]
    assert found["channels"] == ["red", "green", "blue"]
    for channel, plane in enumerate(np.moveaxis(np.asarray(Image.open(PHOTO)), 2, 0)):
        counts = np.bincount(plane.ravel(), minlength=256)
        shares = counts[counts > 0] / plane.size
        assert found["histograms"][channel] == counts.tolist()
        expected = {
            "chi_square": ((counts - plane.size / 256) ** 2).sum() * 256 / plane.size,
            "entropy": -(shares * np.log2(shares)).sum(),
            "correlation_horizontal": np.corrcoef(plane[:, :-1].ravel(), plane[:, 1:].ravel())[0, 1],
            "correlation_vertical": np.corrcoef(plane[:-1].ravel(), plane[1:].ravel())[0, 1],
            "correlation_diagonal": np.corrcoef(plane[:-1, :-1].ravel(), plane[1:, 1:].ravel())[0, 1],
        }
        for name, value in expected.items():
            assert found[name]["values"][channel] == pytest.approx(value, rel=1e-9)
            assert not found[name]["passed"][channel]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_another_tools_cipher_images(dtype):
    first, second = noise("a.png", (256, 256), dtype), noise("b.tif", (256, 256), dtype, seed=2)
    found = analyze("a.png", "b.tif", "--alpha", "0.0001")
    assert found["npcr"]["values"] == [pytest.approx(100 * (first != second).mean())]
    assert found["uaci"]["values"] == [pytest.approx(100 * abs(first - second).mean() / np.iinfo(dtype).max)]
    measures = [value for value in [*found.values(), *found["images"][0].values()] if isinstance(value, dict)]
    assert [measure["passed"] for measure in measures] == [[True]] * 8


def test_the_table_has_the_published_values_and_the_caveats():
    noise("a.png", (256, 256))
    text = run("analyze", "a.png", "a.png")
    for words in (
        "to 293.2478",
        "7.899358 to 7.905580",
        "0.0000*  99.5693 to",
        "33.2824 to 33.6447",
        "no security",
        "nonce",
    ):
        assert words in text


def test_of_our_own_images_only_the_covered_pixels_count():
    run("keygen", "-o", "key")
    run(
        "encrypt",
        PHOTO,
        "-o",
        "hidden.png",
        "--key-file",
        "key",
        "--region",
        "0,0,90,90",
        "--region",
        "200,100,80,50",
        "--exact-regions",
    )
    Image.open("hidden.png").convert("RGBA").transpose(Image.ROTATE_90).save("turned.png")
    found = analyze("hidden.png", PHOTO)
    assert found["images"][0]["pixels"] == 90 * 90 + 80 * 50
    assert min(found["images"][0]["entropy"]["values"]) > 7.97
    assert min(found["npcr"]["values"]) > 99
    assert analyze("hidden.png", "turned.png")["npcr"]["values"] == [0, 0, 0]
    whole = analyze("turned.png", "--whole")["images"][0]
    assert whole["channels"][-1] == "alpha"
    assert whole["pixels"] > 451 * 300


def test_what_cannot_be_measured_is_null():
    Image.new("L", (5, 1), 9).save("flat.png")
    found = analyze("flat.png", "--plot", "plot.png")["images"][0]
    assert found["local_entropy"] is None
    assert found["correlation_vertical"] is None
    assert found["correlation_horizontal"]["values"] == [None]
    assert "too few pixels" in run("analyze", "flat.png")


def test_the_plot_shows_a_line_for_a_ramp_and_a_cloud_for_noise():
    name = '<b>&"\udcff.png'
    Image.fromarray(np.tile(np.arange(256, dtype=np.uint8), (64, 1))).save(name)
    noise("noise.png", (64, 256))
    assert analyze(name, "noise.png", "--plot", "plot.png")["images"][0]["file"] == '<b>&"\ufffd.png'
    ink = np.asarray(Image.open("plot.png").convert("L")) < 200
    rows, columns = np.indices((256, 256))
    off_diagonal = abs(255 - rows - columns) > 4
    for left in (372, 680, 988):
        ramp, cloud = (ink[top : top + 256, left : left + 256] for top in (58, 416))
        assert ramp.sum() > 256
        assert not ramp[off_diagonal].any()
        assert cloud[off_diagonal].mean() > 0.15


def test_refusals():
    noise("a.png", (8, 8))
    Image.new("F", (8, 8)).save("float.tif")
    assert "8 or 16 bits" in run("analyze", "float.tif", status=2)
    assert "one size" in run("analyze", "a.png", PHOTO, "--plot", "plot.png", status=2)
    assert "alpha" in run("analyze", "a.png", "--alpha", "0.05x", status=2)
    assert "is an input" in run("analyze", "a.png", "--plot", "./a.png", "--force", status=2)
    assert "--force" in run("analyze", PHOTO, "--plot", "a.png", status=1)
    assert "PNG" in run("analyze", "a.png", "--plot", "plot.pdf", status=2)
    run("analyze", "gone.png", status=1)
    run("analyze", status=2)
    assert sorted(os.listdir()) == ["a.png", "float.tif"]

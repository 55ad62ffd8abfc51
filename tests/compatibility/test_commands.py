"""The command lines of the released manual still run, and give back what went in."""

import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "cli"), str(HERE.parent / "docs")]

import examples  # noqa: E402
from pictures import ASTRONAUT, pixels  # noqa: E402
from program import BUILD, ROOT, inspect, run, tool  # noqa: E402

MODELS = Path(os.environ.get("CHAOSCRYPT_MODELS", ROOT.parent / "shared/models"))
PATH = f"{BUILD / 'bin'}:{os.environ['PATH']}"


def commands(page):
    blocks = [block.code for block in examples.blocks([HERE / "1.1.0" / page]) if block.language == "sh"]
    if "--faces" in "".join(blocks) and not any(MODELS.glob("face_*.onnx")):
        pytest.skip("CHAOSCRYPT_MODELS has no face model")
    return blocks


def type_in(script):
    """Runs it on a terminal, where each question for a passphrase gets the same answer."""
    master, slave = os.openpty()
    shell = subprocess.Popen(
        ["setsid", "--wait", "--ctty", "bash", "-ec", script],
        stdin=slave,
        stdout=slave,
        stderr=slave,
        env=os.environ | {"PATH": PATH, "CHAOSCRYPT_MODELS": str(MODELS)},
    )
    shown = b""
    while select.select([master], [], [], 0.05)[0] or shell.poll() is None:
        if select.select([master], [], [], 0)[0]:
            shown += os.read(master, 4096)
            if shown.lower().endswith((b"passphrase: ", b"once more: ")):
                os.write(master, b"correct horse battery staple\n")
    os.close(master)
    os.close(slave)
    assert shell.returncode == 0, shown.decode()


def same(first, second):
    return Path(first).read_bytes() == Path(second).read_bytes()


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("keygen", "-o", "my.key")
    shutil.copy(ASTRONAUT, "photo.png")
    Image.open(ASTRONAUT).convert("RGB").save("photo.jpg")


@pytest.mark.parametrize("page", ["readme.md", "veiled.md"])
def test_a_veiled_picture(page):
    type_in(*commands(page))
    assert same("photo.jpg", "original.jpg") and inspect("public.jpg")["form"] == "veiled"


def test_analysis():
    type_in(*commands("analysis.md"))
    assert pixels("figure.png").std() > 10


def test_the_robust_form():
    type_in(commands("robust.md")[0].replace("\n", "\ncp sealed.jpg downloaded.jpg\n", 1))
    assert np.abs(pixels("opened.png")[..., :3] - pixels("photo.png")[..., :3].astype(int)).mean() < 6


def test_the_command_line():
    receiving, rekeying, robust, folders = commands("cli.md")
    Image.open("photo.jpg").resize((1200, 900)).save("id.jpg")
    type_in(receiving)
    assert np.array_equal(pixels("restored.png"), pixels("id.jpg"))
    type_in("""cp ana.key old.key; cp ana.key me.key; cp ana.recipient team.txt; cp my.key new.key
               mkdir archive scans; cp id.png archive; cp photo.png scans""")
    type_in(rekeying)
    run("decrypt", "archive-new/id.png", "-o", "again.png", "-k", "new.key")
    assert np.array_equal(pixels("again.png"), pixels("id.jpg"))
    type_in(robust)
    assert inspect("post.jpg")["form"] == "robust"
    type_in(folders.replace("\n", "\nmv outbox inbox; rm scans/*\n", 1))
    assert np.array_equal(pixels("scans/photo.png"), pixels("photo.png"))


def test_finding():
    finding, reviewing = commands("detect.md")
    type_in("mkdir photos scans; cp photo.jpg photos")
    card = Image.new("L", (400, 80), 255)
    ImageDraw.Draw(card).text((20, 20), "4111 1111 1111 1111", font=ImageFont.truetype("DejaVuSans.ttf", 28))
    card.save("scans/card.png")
    type_in(finding)
    assert inspect("out/photo.jpg")["regions"] and inspect("out/card.png")["regions"]
    shutil.rmtree("out")
    type_in(reviewing)
    assert inspect("out/photo.jpg.png")["regions"]


def test_video():
    if not (BUILD / "bin/chaoscrypt-video").exists():
        pytest.skip("chaoscrypt-video is not built")
    whole, tracks, ranges = commands("video.md")
    still = ["-loop", 1, "-r", 1, "-i", "photo.png", "-t", 110, "-vf", "crop=192:192:130:30,format=yuv420p"]
    tool("ffmpeg", "-v", "error", *still, "-g", 5, "street.mp4")
    type_in(whole)
    assert same("street.mp4", "restored.mp4")
    os.remove("public.mp4")
    type_in(tracks)
    type_in("chaoscrypt keygen --x25519 -o investigator.key > investigator.pub\n" + ranges)
    type_in("chaoscrypt-video decrypt case.mp4 -o seen.mp4 --key-file investigator.key")
    count = ["-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0"]
    assert int(tool("ffprobe", *count, "seen.mp4")) == 15

"""Videos as arrays of RGB frames, written and read by the ffmpeg program."""

import re
import subprocess

import numpy as np


def ffmpeg(*arguments, data=None):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=data or b"", capture_output=True, check=True).stdout


def write(path, frames, *options, rate="25"):
    height, width = frames[0].shape[:2]
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", rate, "-i", "-"]
    ffmpeg(*raw, *(options or ["-c:v", "ffv1"]), f"file:{path}", data=np.asarray(frames).tobytes())
    return path


def read(path):
    data = ffmpeg(
        "-i", f"file:{path}", "-vsync", "0", "-f", "image2pipe", "-c:v", "ppm", "-pix_fmt", "rgb24", "-"
    )
    header = re.match(rb"P6\n(\d+) (\d+)\n255\n", data)
    width, height = int(header[1]), int(header[2])
    records = np.frombuffer(data, np.uint8).reshape(-1, header.end() + 3 * width * height)
    return records[:, header.end() :].reshape(-1, height, width, 3).copy()


def noise(count, width=96, height=64):
    return np.random.default_rng(1).integers(0, 256, (count, height, width, 3), np.uint8)


def changed(cipher, plain):
    """For each frame, the pixels of the picture that the cipher does not show."""
    return (cipher[:, : plain.shape[1]] != plain).any(axis=3)

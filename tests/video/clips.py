"""Videos as arrays of RGB frames, written and read by the ffmpeg program."""

import json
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


def pattern(path, *options, seconds=3, size="96x64", sound=True):
    """Ten frames a second, with B-frames, in GOPs of one second."""
    inputs = ["-f", "lavfi", "-i", f"testsrc2=size={size}:rate=10:duration={seconds}"]
    inputs += ["-f", "lavfi", "-i", f"sine=duration={seconds}:sample_rate=16000"] * sound
    ffmpeg(*inputs, "-c:v", "libx264", "-g", 10, "-sc_threshold", 0, "-c:a", "aac", *options, path)
    return path


def probe(path, *options):
    return json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", *options, path]))


def streams(path):
    return probe(path, "-show_streams")["streams"]


def h264(path):
    """With start codes and access unit delimiters."""
    return ffmpeg("-i", path, "-c", "copy", "-bsf:v", "h264_metadata=aud=insert", "-f", "h264", "-")


def side_data(path):
    """Of the first track."""
    return streams(path)[0].get("side_data_list", [])


def sound(path):
    return np.frombuffer(ffmpeg("-i", path, "-ac", 1, "-ar", 16000, "-f", "f32le", "-"), np.float32)


def times(path):
    """Of each frame, in seconds."""
    shown = probe(path, "-select_streams", "v:0", "-show_entries", "frame=best_effort_timestamp_time")
    return [float(frame["best_effort_timestamp_time"]) for frame in shown["frames"]]


def packets(path, *fields):
    """For each track, its packets' digests and those other fields."""
    entries = ",".join(["packet=stream_index,data_hash", *fields])
    tracks = {}
    for packet in probe(path, "-show_data_hash", "md5", "-show_entries", entries)["packets"]:
        tracks.setdefault(packet["stream_index"], []).append([packet.get(f) for f in ("data_hash", *fields)])
    return [tracks[number] for number in sorted(tracks)]


def difference(a, b):
    """The mean of each frame."""
    return np.abs(a.astype(np.int16) - b).reshape(len(a), -1).mean(axis=1)

"""A camera on loopback: FFmpeg sends a clip to mediamtx at its own pace."""

import os
import socket
import subprocess
import time
from pathlib import Path

CACHE = os.environ.get("CHAOSCRYPT_CACHE") or Path(
    os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "chaoscrypt"
)
MEDIAMTX = Path(CACHE, "web/mediamtx/bin/mediamtx")
PASSWORD = "hunter2"
SETTINGS = """
rtspAddress: 127.0.0.1:{port}
rtspTransports: [tcp]
rtmp: false
hls: false
webrtc: false
srt: false
authInternalUsers: [{{user: gate, pass: {password}, permissions: [{{action: publish}}, {{action: read}}]}}]
paths: {{all_others: null}}
"""


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


class Camera:
    """Without a clip it is only the server."""

    def __init__(self, folder, clip=None):
        folder.mkdir(exist_ok=True)
        self.folder, self.clip, self.log = folder, clip, folder / "log"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "settings.yml").write_text(SETTINGS.format(port=self.port, password=PASSWORD))
        self.address = f"rtsp://gate:{PASSWORD}@127.0.0.1:{self.port}/gate"
        self.server = self.publisher = None

    def start(self):
        """Whatever does not run. `began` is then the time of day at which the clip began."""
        if self.server is None or self.server.poll() is not None:
            self.stop()
            with self.log.open("w") as lines:
                self.server = subprocess.Popen([MEDIAMTX, "settings.yml"], cwd=self.folder, stdout=lines)
            wait_for(lambda: "listener opened" in self.log.read_text())
            listening = [line for line in self.log.read_text().splitlines() if "listener opened" in line]
            assert [line.split(" on ")[1].split()[0] for line in listening] == [f"127.0.0.1:{self.port}"]
        if self.clip and (self.publisher is None or self.publisher.poll() is not None):
            before = self.log.read_text().count("is publishing")
            publish = [
                "-re",
                "-i",
                self.clip,
                "-c",
                "copy",
                "-f",
                "rtsp",
                "-rtsp_transport",
                "tcp",
                self.address,
            ]
            self.publisher = subprocess.Popen(["ffmpeg", "-v", "quiet", "-nostdin", *publish])
            wait_for(lambda: self.log.read_text().count("is publishing") > before)
            self.began = time.time()
        return self

    def stop(self):
        for process in filter(None, (self.server, self.publisher)):
            process.kill()
            process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

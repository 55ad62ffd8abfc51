"""Runs chaoscrypt-video."""

import os
import subprocess
from pathlib import Path

VIDEO = Path(os.environ["CHAOSCRYPT_BUILD"]) / "bin" / "chaoscrypt-video"
SHARED = Path(__file__).parents[3] / "shared"


class Program:
    """chaoscrypt-video in a folder, with a key at hand."""

    def __init__(self, folder, key):
        self.folder = folder
        self.key = key

    def start(self, *arguments, key=None, **options):
        command = [VIDEO, *map(str, arguments), *(["--key-file", self.key] if key is None else key)]
        environment = {"CHAOSCRYPT_MODELS": str(SHARED / "models"), **os.environ, **options.pop("env", {})}
        pipes = {
            "env": environment,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(command, cwd=self.folder, start_new_session=True, **{**pipes, **options})

    def __call__(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        out, err = (text.decode() for text in process.communicate(timeout=120))
        assert process.returncode == status, out + err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def peak_memory(self, *arguments):
        """In KiB."""
        with self.start(*arguments) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

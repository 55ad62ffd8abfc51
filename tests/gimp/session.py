"""One running GIMP with the plug-in installed. Script-Fu calls reach it through files."""

import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from screen import PATIENCE_SECONDS, Screen, wait_for

PROJECT = Path(__file__).resolve().parents[2]
GIMPRC = """(check-updates no) (color-profile-policy keep) (num-processors 1) (save-session-info no)
(layer-previews no) (thumbnail-size none) (use-help no) (marching-ants-speed 10000)
"""


class ScriptError(Exception):
    pass


class Symbol(str):
    pass


def written(value):
    if isinstance(value, Symbol):
        return value
    if isinstance(value, (str, Path)):
        return json.dumps(str(value), ensure_ascii=False)
    if isinstance(value, list):
        return f"(vector {' '.join(map(written, value))})"
    return str(int(value) if isinstance(value, bool) else value)


def parsed(text):
    """Lists and vectors become lists."""
    stack = [[]]
    for token in re.findall(r'"(?:\\.|[^"\\])*"|#?\(|\)|[^\s()]+', text, re.DOTALL):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        elif re.fullmatch(r"-?\d+", token):
            stack[-1].append(int(token))
        else:
            stack[-1].append({"#t": True, "#f": False}.get(token, token.strip('"')))
    return stack[0][0]


class Session:
    """`root` is the chroot that holds this GIMP, if any. Everything ends with `stack`."""

    def __init__(self, stack, build, name, root, archive=None):
        self.name = name
        self.major = int(name[0])
        self.root = root
        parent = root / "tmp" if root else None
        self.folder = Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="chaoscrypt-gimp-", dir=parent))
        )
        self.home = self.folder / "home"
        self.profile = self.home / "profile"
        self.log_file = self.folder / "gimp.log"
        self.requests = self.folder / "requests"
        for folder in (self.profile, self.requests):
            folder.mkdir(parents=True)
        self.numbers = itertools.count(1)
        self.stuck = False
        self.screen = Screen(stack, self.home)
        closed = stack.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        self.environment = {
            **self.screen.environment,
            "HOME": self.inside(self.home),
            f"GIMP{self.major}_DIRECTORY": self.inside(self.profile),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "G_MESSAGES_DEBUG": "chaoscrypt",
            # Nothing listens there, so not even a test gone wrong can reach a model's usual address.
            "https_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}",
        }
        if archive:
            shutil.unpack_archive(archive, self.profile / "plug-ins")
        else:
            self.install(build)
        self.start(stack)

    def inside(self, path):
        """The path as GIMP sees it."""
        return "/" + str(path.relative_to(self.root)) if self.root else str(path)

    def install(self, build):
        if not self.root:
            installer = [PROJECT / "scripts/install-gimp-plugin", "--from", build]
            subprocess.run(installer, env=self.environment, check=True, capture_output=True)
            return
        executable = self.profile / "plug-ins/chaoscrypt/chaoscrypt"
        executable.parent.mkdir(parents=True)
        shutil.copy(build / f"gimp-{self.name}/chaoscrypt", executable)
        modules = [
            shutil.copy(module, executable.parent)
            for pattern in ("chaoscrypt-download-*.so", "libonnxruntime.so.1")
            for module in (build / "lib/chaoscrypt").glob(pattern)
        ]
        for module in modules:
            os.chmod(module, 0o644)
        # The engine was built against this machine's libraries, of which the root lacks a few.
        lent = self.folder / "lib"
        lent.mkdir()
        needed = [executable, *modules]
        for binary in needed:
            headers = subprocess.check_output(["objdump", "-p", binary], text=True)
            for name in re.findall(r"NEEDED +(\S+)", headers):
                if not any(self.root.glob(f"usr/lib/*/{name}")) and not (lent / name).exists():
                    found = [*Path("/usr/lib").glob(f"*/{name}"), Path("/usr/lib") / name]
                    needed.append(shutil.copy(found[0], lent))
        self.environment["LD_LIBRARY_PATH"] = self.inside(lent)

    def command(self, program, *arguments):
        """The command line of "gimp" or "gimp-console", with no data and no fonts loaded."""
        # Only this process and its children see the root's /proc.
        prefix = ["unshare", f"--root={self.root}", "--mount-proc"] if self.root else []
        if self.major == 2:
            return [*prefix, f"{program}-2.10", "-n", "-d", "-f", *arguments]
        return [
            *prefix,
            f"{program}-3",
            "-n",
            "-d",
            "-f",
            "--batch-interpreter=plug-in-script-fu-eval",
            *arguments,
        ]

    def start(self, stack):
        settings = GIMPRC
        if self.major == 3:
            banner = subprocess.check_output(
                self.command("gimp-console", "--version"), env=self.environment, text=True
            )
            settings += "(metadata-rotation-policy rotate)"
            settings += f'(show-welcome-dialog no) (config-version "{banner.split()[-1]}")'
        (self.profile / "gimprc").write_text(settings)
        # Its mnemonic is not unique in the File menu.
        (self.profile / "menurc").write_text('(gtk_accel_path "<Actions>/file/file-open-location" "F7")')
        (self.profile / "shortcutsrc").write_text('(file-version 1) (action "file-open-location" "F7")')
        # GIMP 2.10's answer to whether it should turn a photo upright.
        (self.profile / "parasiterc").write_text(
            '(parasite "gimp-metadata-exif-rotate(image/jpeg)" 1 4 "yes\\0")'
        )
        server = Path(shutil.copy(Path(__file__).with_name("server.scm"), self.folder))
        batch = f"(load {written(self.inside(server))}) (serve {written(self.inside(self.requests))} 1)"
        log = stack.enter_context(self.log_file.open("ab"))
        command = self.command("gimp", "--no-splash", "--console-messages", "-b", batch)
        self.process = stack.enter_context(
            subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, start_new_session=True)
        )
        stack.callback(os.killpg, self.process.pid, signal.SIGKILL)
        # On its first start, GIMP runs every plug-in that it has.
        self.evaluate("0", 5 * PATIENCE_SECONDS)

    def log(self):
        return self.log_file.read_text(errors="replace")

    def evaluate(self, expression, patience=PATIENCE_SECONDS):
        assert not self.stuck, "GIMP has not answered an earlier call"
        self.stuck = True
        stem = self.requests / str(next(self.numbers))
        stem.write_text(expression)
        stem.rename(stem.with_suffix(".scm"))
        wait_for(
            lambda: stem.with_suffix(".done").exists() or self.process.poll() is not None,
            expression,
            0.01,
            patience,
        )
        assert self.process.poll() is None, f"GIMP has ended:\n{self.log()}"
        self.stuck = False
        outcome, *values = parsed(stem.with_suffix(".out").read_text(errors="replace"))
        if outcome != "ok":
            raise ScriptError(" ".join(map(str, values)))
        return values[0]

    def call(self, procedure, *arguments, **named):
        """Calls a procedure. A single result comes without its list."""
        for name, value in named.items():
            arguments += (Symbol("#:" + name.replace("_", "-")), value)
        words = [written(self.inside(each) if isinstance(each, Path) else each) for each in arguments]
        results = self.evaluate(f"({procedure} {' '.join(words)})")
        return results[0] if isinstance(results, list) and len(results) == 1 else results

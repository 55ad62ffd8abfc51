"""A virtual screen with a window manager, and a keyboard for it."""

import os
import subprocess
import time

from PIL import ImageGrab

# Generous, since it only bounds a failure.
PATIENCE_SECONDS = 90


def wait_for(condition, what, pause=0.05, patience=PATIENCE_SECONDS):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return result


class Screen:
    def __init__(self, stack, home):
        """The processes end with `stack`."""
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x860x24"]
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        stack.callback(server.terminate)
        self.display = ":" + server.stdout.readline().decode().strip()
        self.environment = {
            "DISPLAY": self.display,
            "HOME": str(home),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
        }
        manager = stack.enter_context(
            subprocess.Popen(
                ["openbox"], env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        )
        stack.callback(manager.terminate)
        # Out of the way, so that no tooltip opens.
        self.xdotool("mousemove", "1279", "0")

    def xdotool(self, *arguments):
        done = subprocess.run(
            ["xdotool", *arguments], env=self.environment, capture_output=True, text=True, check=False
        )
        return done.stdout

    def find(self, title):
        """The window whose whole title matches the pattern, or None."""
        return next(iter(self.xdotool("search", "--onlyvisible", "--name", f"^{title}$").split()), None)

    def focus(self, title):
        window = wait_for(lambda: self.find(title), f"a window named {title}")

        def focused():
            self.xdotool("windowactivate", window)
            return self.xdotool("getwindowfocus").strip() == window

        wait_for(focused, f"the focus on {title}")
        return window

    def wait_until_closed(self, title):
        wait_for(lambda: not self.find(title), f"{title} to close")

    def press(self, *keys):
        self.xdotool("key", "--delay", "60", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def box(self, window):
        fields = dict(
            line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split()
        )
        return tuple(int(fields[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def height(self, window):
        return self.box(window)[3]

    def shot(self):
        return ImageGrab.grab(xdisplay=self.display)

import fcntl
import os
import select
import subprocess
import termios

from program import PROGRAM


class Terminal:
    """The program on a pseudo-terminal of its own."""

    def __init__(self, *words):
        self.master, self.slave = os.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            [PROGRAM, *words],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def answer(self, question, text):
        while not self.shown.endswith(question.encode()):
            assert select.select([self.master], [], [], 60)[0], self.shown
            self.shown += os.read(self.master, 4096)
        assert not self.echoes()
        os.write(self.master, text.encode())
        self.shown += b"|"

    def echoes(self):
        return bool(termios.tcgetattr(self.slave)[3] & termios.ECHO)

    def finish(self):
        status = self.process.wait(60)
        while select.select([self.master], [], [], 0)[0]:
            self.shown += os.read(self.master, 4096)
        return status

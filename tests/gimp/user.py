"""Someone at GIMP's real window, with a keyboard. Screenshots go to the build folder."""

import numpy as np
from screen import wait_for

PASSPHRASE = "tangerine quartz violin 4711"
MAIN_WINDOW = ".*GIMP"
MENU_KEYS = {
    "Encrypt": "e",
    "Decrypt": "d",
    "Export Encrypted": "x",
    "Select Faces": "f",
    "Make a Key": "k",
    "Open Encrypted File": "o",
}


class User:
    def __init__(self, gimp, shots):
        self.gimp = gimp
        self.screen = gimp.screen
        self.shots = shots
        self.title = self.dialog = None
        self.met = []

    def show(self, image):
        self.gimp.call("gimp-display-new", image)
        self.face(image)
        return image

    def open(self, path):
        """Through File > Open Location, which unlike a script gives the image its file and Overwrite."""
        before = self.gimp.images()
        self.screen.focus(f"({MAIN_WINDOW}|GNU Image Manipulation Program)")
        self.screen.press("F7")
        self.expect("Open Location")
        # So spelt, it matches no recent file, whose list would pop up and take the keys.
        self.screen.type("/." + self.gimp.inside(path))
        self.close("alt+o")
        (image,) = self.gimp.images() - before
        self.face(image)
        return image

    def fill(self, key, text):
        """Replaces what the field with that mnemonic holds."""
        self.screen.press(key, "ctrl+a")
        self.screen.type(text)

    def face(self, image):
        """The title holds the image's number."""
        self.screen.focus(rf".*-{image}\.[0-9]+ {MAIN_WINDOW}")

    def expect(self, title):
        self.title = title
        self.met.append(title)
        self.dialog = self.screen.focus(title)

    def choose(self, item, title=None):
        """Opens Filters > Encryption > `item`."""
        self.screen.press("alt+r", "y", MENU_KEYS[item])
        self.expect(title or item)

    def enter_new_passphrase(self):
        self.screen.press("alt+p")
        self.screen.type(f"{PASSPHRASE}\t{PASSPHRASE}")

    def enter_key_file(self, path):
        self.screen.press("alt+k")
        self.screen.type(self.gimp.inside(path))

    def pick(self, path):
        """In the chooser of a file to open."""
        self.screen.press("ctrl+l")
        self.screen.type(self.gimp.inside(path))
        self.settle()
        self.close("Return")

    def deselect(self, pixels, x, y, width, height):
        """Ctrl-drags the Rectangle Select tool over the image that has these pixels."""
        self.screen.press("1", "r")
        shot = np.asarray(self.settle().convert("RGB"))
        place = shot.tobytes().find(pixels[-20, 20:120].tobytes())
        assert place >= 0, "the image is not on the screen"
        row, column = divmod(place // 3, shot.shape[1])
        left, top = column - 20 + x, row - (len(pixels) - 20) + y
        for step in (
            f"mousemove {left - 1} {top} keydown ctrl mousemove {left} {top}",
            f"mousedown 1 mousemove {left + 20} {top + 20}",
            f"keyup ctrl mousemove {left + width} {top + height}",
            "mouseup 1",
            "key Return mousemove 1279 0",
        ):
            self.screen.xdotool(*step.split())
            self.settle()

    def provoke(self, *keys):
        """Presses keys and waits for a message, by which the dialog grows."""
        self.settle()
        before = self.screen.height(self.dialog)
        self.screen.press(*keys)
        wait_for(lambda: self.screen.height(self.dialog) > before, f"a message in {self.title}")

    def have_written(self, key):
        """Presses a button that fills fields, and waits for their text. GTK may act on later keys first."""
        before = np.asarray(self.settle().convert("L"), int)
        self.screen.press(key)
        # More than a cursor and the mnemonics' underlines, and sharper than a pressed button.
        wait_for(
            lambda: (abs(np.asarray(self.screen.shot().convert("L")) - before) > 80).sum() > 800, "the text"
        )

    def close(self, key):
        self.screen.press(key)
        self.screen.wait_until_closed(self.title)

    def finish(self):
        """Confirms the dialog, and returns the new image once GIMP shows it."""
        before = self.gimp.images()
        self.close("Return")
        (image,) = self.gimp.images() - before
        self.face(image)
        return image

    def settle(self):
        """Returns a picture of the screen once that has stopped changing, or has an animation."""
        shots = [self.screen.shot()]
        wait_for(
            lambda: shots.append(self.screen.shot()) or shots[-1] in shots[:-1] or len(shots) > 6,
            "a still screen",
            0.2,
        )
        return shots[-1]

    def photograph(self, name):
        self.settle().save(self.shots / f"gimp{self.gimp.name}-{name}.png", compress_level=1)

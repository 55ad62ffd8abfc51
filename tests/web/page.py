"""Uses the web page as a person does: by its labels."""

import base64
import io
import re
import time
from pathlib import Path

import numpy as np
from PIL import Image
from program import BUILD

PAGE = BUILD / "web/chaoscrypt.html"


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Page:
    def __init__(self, driver, downloads, trap):
        self.driver, self.downloads, self.trap = driver, downloads, trap
        self.script = driver.execute_script

    def load(self):
        self.driver.get(PAGE.as_uri())
        self.script("""window.faults = [];
            for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
              addEventListener(kind, (e) => faults.push(`${kind} ${e.message ?? e.reason}`));""")

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def labelled(self, text):
        """The one control on the screen whose label starts so."""
        (found,) = self.script(
            """return [...document.querySelectorAll("button, label, summary")]
                 .filter((each) => each.checkVisibility() && each.textContent.trim().startsWith(arguments[0]))
                 .filter((each) => each.role !== "tab" && !each.control?.matches("[name=lock]"))
                 .map((each) => each.control ?? each)""",
            text,
        )
        return found

    def settle(self):
        wait_for(lambda: not self.script("return document.getElementById('work').open"))

    def view(self, name):
        self.one(f"#{name}-tab").click()

    def press(self, text):
        self.labelled(text).click()
        self.settle()

    def type(self, label, text):
        field = self.labelled(label)
        field.clear()
        field.send_keys(text)

    def pick(self, label, *paths):
        self.labelled(label).send_keys("\n".join(str(Path(path).resolve()) for path in paths))
        self.settle()

    def give(self, *paths):
        self.pick("Choose the files", *paths)

    def open(self, *paths, passphrase=None, context=None):
        self.give(*paths)
        if context:
            self.give_context(context)
        if passphrase:
            self.type("Passphrase", passphrase)
        if not self.refusals():
            self.one("#unlock-button").click()
            self.settle()

    def give_context(self, text):
        self.press("The sender gave me a context")
        self.type("Context", text)

    def text(self):
        return self.one("section:not([hidden])").text

    def refusals(self):
        return [note.get_attribute("data-code") for note in self.all("section:not([hidden]) .problem")]

    def notices(self):
        return [note.get_attribute("data-notice") for note in self.all("section:not([hidden]) [data-notice]")]

    def save(self, label="Save"):
        """Presses the button, and moves what the browser downloads to the working folder."""
        time.sleep(0.11)  # Chromium silently drops a page's eleventh download within a second.
        self.labelled(label).click()

        def finished():
            files = list(self.downloads.iterdir())
            partial = files and (files[0].suffix in {".part", ".crdownload"} or files[0].name.startswith("."))
            return len(files) == 1 and not partial and files[0].stat().st_size > 0 and files[0]

        path = wait_for(finished)
        return path.rename(path.name)

    def shown(self, caption):
        """The RGB pixels of the picture with this caption."""
        url = self.script("return arguments[0].toDataURL()", self.one(f'canvas[aria-label="{caption}"]'))
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))

    def boxes(self):
        """As a screen reader tells them."""
        words = [box.get_attribute("aria-label").replace(",", "").split() for box in self.all(".box")]
        return [(int(each[7]), int(each[8]), int(each[2]), int(each[4])) for each in words]

    def shaded(self):
        wait_for(lambda: self.one("#stage").get_attribute("aria-busy") == "false")
        outline = self.one("#covered path").get_attribute("d")
        return [tuple(map(int, each)) for each in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", outline)]

    def draw(self, box):
        """In the photo's pixels, which must be shown enlarged."""
        x, y, width, height = box
        across, down = map(int, self.one("#covered").get_dom_attribute("viewBox").split()[2:])
        self.drag((x / across, y / down), ((x + width) / across, (y + height) / down))

    def drag(self, start, end, pointer="mouse"):
        """Between two places on the photo, as shares of its width and height."""
        area = self.script(
            "arguments[0].scrollIntoView({block: 'center'}); return arguments[0].getBoundingClientRect()",
            self.one(".boxes"),
        )

        def move(x, y):
            place = {"x": round(area["x"] + x * area["width"]), "y": round(area["y"] + y * area["height"])}
            return {"type": "pointerMove", "duration": 30, **place}

        steps = [
            move(*start),
            {"type": "pointerDown", "button": 0},
            move(*end),
            {"type": "pointerUp", "button": 0},
        ]
        device = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": steps}
        self.driver.execute("actions", {"actions": [device]})

    def keys(self, *keys, holding=None):
        """Types on whatever has the focus."""
        steps = [{"type": way, "value": key} for key in "".join(keys) for way in ("keyDown", "keyUp")]
        if holding:
            steps = [{"type": "keyDown", "value": holding}, *steps, {"type": "keyUp", "value": holding}]
        self.driver.execute("actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})
        self.settle()

    def choose_photo(self, path):
        self.view("hide")
        self.pick("Choose a photo", path)

    def hide(self, passphrase=None, recipients=None):
        if passphrase:
            self.type("Passphrase", passphrase)
            self.type("The same again", passphrase)
        if recipients:
            self.one("[name=lock][value=recipients]").click()
            self.type("Their lines", recipients)
        self.press("Hide")

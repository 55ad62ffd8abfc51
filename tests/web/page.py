"""Uses the web page as a person does: by its labels."""

import base64
import io
import re
import time
import zipfile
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

    def load(self, phone=False):
        """A phone's screen is 390 pixels wide, which no desktop window can be."""
        is_chromium = self.driver.name != "firefox"
        self.pointer = "touch" if phone else "mouse"
        if is_chromium:
            screen = {
                "width": 390 * phone,
                "height": 844 * phone,
                "deviceScaleFactor": 2 * phone,
                "mobile": phone,
            }
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        if phone and not is_chromium:
            frame = (
                f'<body style="margin: 0"><iframe src="{PAGE.as_uri()}" width=390 height=844 frameborder=0>'
            )
            Path("phone.html").write_text(f"<!doctype html>{frame}</iframe>")
            self.driver.get(Path("phone.html").resolve().as_uri())
            self.driver.switch_to.frame(0)
        else:
            self.driver.get(PAGE.as_uri())
        assert not phone or self.script("return innerWidth") == 390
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

    def drop(self, *paths):
        """WebDriver cannot drag from a desktop, so a field of the test's own takes the files first."""
        field = self.script("""const field = document.createElement("input");
            return document.body.appendChild(Object.assign(field, {type: "file", multiple: true}))""")
        field.send_keys("\n".join(str(Path(path).resolve()) for path in paths))
        self.script(
            """const [field] = arguments, dataTransfer = new DataTransfer();
            for (const file of field.files) dataTransfer.items.add(file);
            field.remove();
            dispatchEvent(Object.assign(new Event("drop"), {dataTransfer}));""",
            field,
        )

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

    def save_all(self, label="Save"):
        """Unpacks the archive into `saved`, and gives its names in their order."""
        with zipfile.ZipFile(self.save(label)) as archive:
            archive.extractall("saved")
            return archive.namelist()

    def shown(self, caption):
        """The RGB pixels of the picture with this caption."""
        url = self.script("return arguments[0].toDataURL()", self.one(f'canvas[aria-label="{caption}"]'))
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))

    def told(self):
        """What a screen reader tells of each box."""
        return self.script("return [...document.querySelectorAll('.chip')].map((each) => each.ariaLabel)")

    def boxes(self):
        numbers = [re.findall(r"-?\d+", words)[-4:] for words in self.told()]
        return [(int(x), int(y), int(width), int(height)) for width, height, x, y in numbers]

    def kept(self):
        return [words.startswith("Kept") for words in self.told()]

    def marks(self):
        return self.script("return [...document.querySelectorAll('.mark')].map((each) => each.textContent)")

    def rest(self):
        """Until every photo is searched, and the one that shows is painted."""
        wait_for(lambda: not self.script("return document.querySelector('[aria-busy=true], dialog[open]')"))

    def preview(self):
        self.rest()
        return self.shown("The photo")

    def draw(self, box, size=None):
        """In the photo's pixels, which must be shown enlarged."""
        x, y, width, height = box
        across, down = size or self.preview().shape[1::-1]
        self.drag((x / across, y / down), ((x + width) / across, (y + height) / down))

    def tap(self, box, size):
        x, y, width, height = box
        self.drag(((x + width / 2) / size[0], (y + height / 2) / size[1]))

    def drag(self, *places, pointer=None):
        """Through places on the photo, as shares of its width and height."""
        self.gesture({pointer or self.pointer: places})

    def gesture(self, paths):
        """Of several pointers at once. Each one's name starts with its kind."""
        area = self.script(
            """document.getElementById("frame").scrollIntoView({block: "center"});
            return document.getElementById("stage").getBoundingClientRect()"""
        )

        def move(x, y):
            place = {"x": round(area["x"] + x * area["width"]), "y": round(area["y"] + y * area["height"])}
            return {"type": "pointerMove", "duration": 30, **place}

        def device(name, first, *others):
            down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
            steps = [move(*first), down, *(move(*place) for place in others), up]
            return {"type": "pointer", "id": name, "parameters": {"pointerType": name[:5]}, "actions": steps}

        self.driver.execute("actions", {"actions": [device(name, *path) for name, path in paths.items()]})
        self.rest()

    def keys(self, *keys, holding=None):
        """Types on whatever has the focus."""
        steps = [{"type": way, "value": key} for key in "".join(keys) for way in ("keyDown", "keyUp")]
        if holding:
            steps = [{"type": "keyDown", "value": holding}, *steps, {"type": "keyUp", "value": holding}]
        self.driver.execute("actions", {"actions": [{"type": "key", "id": "keyboard", "actions": steps}]})
        self.settle()

    def choose_photos(self, *paths, search=True):
        self.view("hide")
        for switch in self.all("#finds-faces"):
            if switch.is_selected() != search:
                switch.click()
        self.pick("Choose photos", *paths)
        self.rest()

    def choose_photo(self, path):
        """In place of any other, to draw rectangles on."""
        self.script("document.getElementById('remove-photos').click()")
        self.choose_photos(path, search=False)
        self.script("document.querySelector('[name=tool][value=box]').click()")

    def hide(self, passphrase=None, recipients=None):
        if passphrase:
            self.type("Passphrase", passphrase)
            self.type("The same again", passphrase)
        if recipients:
            self.one("[name=lock][value=recipients]").click()
            self.type("Their lines", recipients)
        self.rest()
        self.press("Hide")

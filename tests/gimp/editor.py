"""What the tests do in GIMP, in the same words for both versions."""

import itertools

import numpy as np
import tifffile
from PIL import Image
from session import Session, Symbol
from xcf import Xcf

NONINTERACTIVE = Symbol("RUN-NONINTERACTIVE")
REPLACE, ADD, SUBTRACT = (Symbol(f"CHANNEL-OP-{name}") for name in ("REPLACE", "ADD", "SUBTRACT"))


class Editor(Session):
    names = itertools.count(1)

    def path(self, suffix):
        """A new name that GIMP can reach."""
        return self.folder / f"file{next(self.names)}{suffix}"

    def file_arguments(self, path):
        return (path, path) if self.major == 2 else (path,)

    def renamed(self, owner, name, subject):
        """Asks through a procedure whose name gained "get" in GIMP 3."""
        return self.call(f"gimp-{owner}-{'' if self.major == 2 else 'get-'}{name}", subject)

    def ids(self, result):
        """GIMP 2.10 returns a count before each list."""
        return result[1] if self.major == 2 else result

    def images(self):
        return set(self.ids(self.call("gimp-image-list" if self.major == 2 else "gimp-get-images")))

    def layers(self, image):
        return self.ids(self.call("gimp-image-get-layers", image))

    def layer(self, image):
        return self.layers(image)[0]

    def size(self, image):
        return self.renamed("image", "width", image), self.renamed("image", "height", image)

    def bounds(self, layer):
        size = [self.renamed("drawable", name, layer) for name in ("width", "height")]
        return (*self.renamed("drawable", "offsets", layer), *size)

    def load(self, path):
        return self.call("gimp-file-load", NONINTERACTIVE, *self.file_arguments(path))

    def write(self, pixels):
        """Stores an array as a file: a PNG for 8 bits, and otherwise a TIFF."""
        if pixels.dtype == np.uint8:
            Image.fromarray(pixels).save(path := self.path(".png"), compress_level=1)
            return path
        channels = 1 if pixels.ndim == 2 else pixels.shape[2]
        extras = ["unassalpha"] if channels % 2 == 0 else []
        kind = "rgb" if channels > 2 else "minisblack"
        tifffile.imwrite(
            path := self.path(".tif"), pixels, photometric=kind, extrasamples=extras, metadata=None
        )
        return path

    def open(self, pixels):
        return self.load(self.write(pixels))

    def add_layer(self, image, pixels, offsets=(0, 0)):
        layer = self.call("gimp-file-load-layer", NONINTERACTIVE, image, self.write(pixels))
        self.call("gimp-image-insert-layer", image, layer, 0, 0)
        self.call("gimp-layer-set-offsets", layer, *offsets)
        return layer

    def export(self, image, suffix):
        """As File > Export does when the user changes no setting, except as the dialog advises for TIFF."""
        path = self.path(suffix)
        layer = self.layer(image)
        if self.major == 3:
            self.call("gimp-file-save", NONINTERACTIVE, image, path)
        elif suffix == ".tif" and self.call("gimp-drawable-has-alpha", layer):
            self.call("file-tiff-save2", NONINTERACTIVE, image, layer, path.as_uri(), "", 0, True)
        else:
            # Only this mode merges the layers and takes the dialog's defaults. For JPEG it would ask.
            mode = NONINTERACTIVE if suffix == ".jpg" else Symbol("RUN-WITH-LAST-VALS")
            self.call("gimp-file-save", mode, image, layer, path, path)
        return path

    def xcf(self, image):
        path = self.path(".xcf")
        # GIMP counts every layer that was ever made for the image, even a composite that was never added.
        self.call("gimp-image-set-tattoo-state", image, 1000)
        drawable = (self.layer(image),) if self.major == 2 else ()
        self.call("gimp-xcf-save", 0, image, *drawable, *self.file_arguments(path))
        return path.read_bytes()

    def pixels(self, image, index=0):
        """The values of one layer, counted from the top."""
        return Xcf(self.xcf(image)).layer(index)

    def selected(self, image):
        """Which pixels are selected at all."""
        return Xcf(self.xcf(image)).selection() > 0

    def select_rectangle(self, image, *box, how=REPLACE):
        self.call("gimp-image-select-rectangle", image, how, *box)

    def select_ellipse(self, image, *box, how=REPLACE):
        self.call("gimp-image-select-ellipse", image, how, *box)

    def select_feathered_ellipse(self, image, *box):
        self.select_ellipse(image, *box)
        self.call("gimp-selection-feather", image, 9)

    def procedure(self, name, image, drawable=None, **arguments):
        """The arguments are all that the procedure takes, in their order."""
        name = f"plug-in-chaoscrypt-{name}"
        target = {}
        if image is not None:
            drawable = self.layer(image) if drawable is None else drawable
            target = {"image": image, "drawables": drawable if self.major == 2 else [drawable]}
        if self.major == 2:
            return self.call(name, NONINTERACTIVE, *target.values(), *arguments.values())
        return self.call(name, run_mode=NONINTERACTIVE, **target, **arguments)

    def run(self, action, image, secret, in_place=False, drawable=None):
        return self.procedure(action, image, drawable, passphrase_file=secret, in_place=in_place)

    def export_encrypted(self, image, secret, file, **given):
        defaults = {"form": "", "paint": "", "sidecar": False, "replace": False, "source_file": ""}
        self.procedure("export", image, passphrase_file=secret, file=file, **defaults | given)
        return file

    def veil(self, image, secret, file, **given):
        defaults = {
            "paint": "",
            "keep_public": "",
            "quality": -1,
            "sidecar": False,
            "replace": False,
            "source_file": "",
        }
        self.procedure("veil", image, passphrase_file=secret, file=file, **defaults | given)
        return file

    def select_found(self, image, find="", **given):
        defaults = {"threshold": -1, "margin": -1} | dict.fromkeys(
            ["text_kinds", "pattern", "language", "detector", "classes"], ""
        )
        return self.procedure("select", image, find=find, **defaults | given)

    def unveil(self, file, secret, save_as="", replace=False):
        return self.procedure(
            "unveil", None, passphrase_file=secret, file=file, save_as=save_as, replace=replace
        )

    def open_file(self, file, secret, **given):
        defaults = {"save_as": "", "replace": False, "context": "", "salvage": False}
        return self.procedure("open", None, passphrase_file=secret, file=file, **defaults | given)

    def set_options(self, **given):
        defaults = {"allow_weak_passphrase": False, "exact_regions": False, "pixels_only": False}
        self.procedure("set-options", None, **defaults | given)

    def make_key_pair(self):
        """Returns the secret key's file, and the recipient's line."""
        return (path := self.path(".key")), self.procedure("make-key", None, file=path, pair=True)

    def forget_settings(self):
        names = self.evaluate("(gimp-get-parasite-list)")[-1]
        for name in names:
            if name.startswith("chaoscrypt-"):
                self.call("gimp-detach-parasite", name)

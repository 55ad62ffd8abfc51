"""`python -m chaoscrypt` is the command line."""

import argparse
import os
import sys

from . import _core
from .errors import Error
from .model import get_model, offer_runtime

try:
    if sys.argv[1:2] == ["get-model"]:
        parser = argparse.ArgumentParser("python -m chaoscrypt get-model", description=get_model.__doc__)
        parser.add_argument("names", nargs="*", default=["faces"], metavar="NAME")
        parser.add_argument("--from", dest="address", metavar="URL")
        given = parser.parse_args(sys.argv[2:])
        if given.address != "-":
            for name in given.names:
                print(*get_model(given.address, name=name), sep="\n", file=sys.stderr)
            sys.exit()
    package = os.path.dirname(_core.__file__)
    path = os.path.join(package, "bin/chaoscrypt")
    # The self-contained wheel has a font of its own, for contact sheets and charts.
    if os.path.exists(fonts := os.path.join(package, "fonts/fonts.conf")):
        os.environ.setdefault("FONTCONFIG_FILE", fonts)
    offer_runtime()
    os.execvp(path, [path, *sys.argv[1:]])
except (Error, OSError) as error:
    sys.exit(f"chaoscrypt: {error}")

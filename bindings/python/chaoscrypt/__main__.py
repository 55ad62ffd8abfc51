"""`python -m chaoscrypt` is the command line."""

import os
import sys

from ._program import program
from .errors import Error

try:
    path = program(sys.argv[1:])
    os.execvp(path, [path, *sys.argv[1:]])
except (Error, OSError) as error:
    sys.exit(f"chaoscrypt: {error}")

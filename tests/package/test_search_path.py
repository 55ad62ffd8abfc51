import os
import re
import subprocess
from pathlib import Path


def test_no_program_looks_for_libraries_in_the_working_folder():
    programs = list(Path(os.environ["CHAOSCRYPT_BUILD"], "bin").glob("chaoscrypt*"))
    headers = subprocess.check_output(["objdump", "-p", *programs], text=True)
    entries = ":".join(re.findall(r"R(?:UN)?PATH +(\S+)", headers)).split(":")
    assert all(entry.startswith(("/", "$ORIGIN")) for entry in entries), entries

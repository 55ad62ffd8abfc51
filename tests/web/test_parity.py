"""Given the same file and boxes, the page does what the command line does."""

from pathlib import Path

import parity
import pytest
from program import PROGRAM


# The page does not make the robust form.
@pytest.mark.parametrize("case", [case for case in parity.CASES if case.form != "robust"], ids=str)
def test_regions_format_metadata_and_notices(page, recipient, case):
    source, key = case.source(Path()), Path("pair")
    page.choose_photo(source)
    for box in case.boxes:
        page.draw(box)
    assert page.boxes() == list(case.boxes)
    page.press(f"{case.form.title()} {case.format}")
    page.hide(recipients=recipient)
    found = parity.outcome(PROGRAM, page.save(), key, page.notices())
    assert found == parity.expected(PROGRAM, case, source, key)

"""The first example of docs/pipelines.md needs the model and a GPU. scripts/gpu-test runs it as a sample."""

import re

from program import ROOT


def test_each_line_of_the_example_is_the_samples():
    example = re.search(r"```cpp\n(.*?)```", (ROOT / "docs/pipelines.md").read_text(), re.S)[1]
    sample = {line.strip() for line in (ROOT / "samples/pipeline/main.cpp").read_text().splitlines()}
    assert set(example.splitlines()) - sample == set()

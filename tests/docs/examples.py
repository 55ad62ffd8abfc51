"""Finds the fenced code blocks of README.md and docs/.

A block that another test runs is marked by the line above it: <!-- run by tests/gimp/test_manual.py -->
"""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(
    r"^(?: *<!-- run by (?P<runner>\S+) -->\n+)?"
    r"(?P<indent> *)```(?P<language>\S*).*\n(?P<code>(?s:.*?))^(?P=indent)```$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    code: str
    runner: str | None

    @property
    def needs_gpu(self):
        return re.search(r"cuda|Async\(|viaGpu", self.code) is not None


def parse(page, text):
    for found in FENCE.finditer(text):
        line = text.count("\n", 0, found.start("code")) + 1
        yield Block(page, line, found["language"], textwrap.dedent(found["code"]), found["runner"])


def blocks(paths=()):
    for path in paths or [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        yield from parse(str(path.relative_to(ROOT)), path.read_text(encoding="utf-8"))


def by_page(language, paths=()):
    pages = {}
    for block in blocks(paths):
        if block.language == language and block.runner is None:
            pages.setdefault(block.page, []).append(block)
    return pages

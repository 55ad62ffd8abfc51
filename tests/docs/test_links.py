"""Every link within the manual leads to a file, and to a heading of it if it names one."""

import re

import examples

PAGES = sorted([*examples.ROOT.glob("*.md"), *examples.ROOT.glob("docs/**/*.md")])


def prose(page):
    return examples.FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def test_a_missing_file_and_a_missing_heading_are_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# In `cv::x`\n[a](#in-cvx) [b](a.md#other) [c](b.md) [d](https://example.org)\n")
    assert list(broken_links(page)) == ["a.md#other", "b.md"]


def test_no_link_is_broken():
    assert [f"{page.name}: {link}" for page in PAGES for link in broken_links(page)] == []

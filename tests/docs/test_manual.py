import os
import subprocess

import examples

# cpp is run by test_gpu_docs, and python by tests/python.
RUN_HERE = {"cpp", "python"}
NOT_CODE = {"", "text", "console", "sh", "bash", "json", "csv", "mermaid"}


def test_blocks_are_found_with_their_lines_and_runners():
    text = "# T\n```cpp\na;\n```\n- item\n  <!-- run by tests/x.py -->\n  ```scheme\n  (b)\n  ```\n"
    assert list(examples.parse("p", text)) == [
        examples.Block("p", 3, "cpp", "a;\n", None),
        examples.Block("p", 8, "scheme", "(b)\n", "tests/x.py"),
    ]


def test_some_test_runs_every_code_example():
    for block in examples.blocks():
        place = f"{block.page}:{block.line}"
        if block.runner is None:
            assert block.language in RUN_HERE | NOT_CODE, f"{place}: no test runs {block.language}"
        else:
            runner = (examples.ROOT / block.runner).read_text()
            assert os.path.basename(block.page) in runner, f"{place}: {block.runner} does not read this page"


def test_doxygen_finds_every_public_header_documented(tmp_path):
    settings = (examples.ROOT / "docs/Doxyfile").read_text() + f'OUTPUT_DIRECTORY = "{tmp_path}"\n'
    subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=examples.ROOT, check=True)
    files = (tmp_path / "html/files.html").read_text()
    for header in (examples.ROOT / "opencv-module/include").rglob("*.hpp"):
        assert header.name in files
    assert "encryptDetached" in (tmp_path / "html/group__chaoscrypt.html").read_text()

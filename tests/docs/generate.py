"""Writes the manual's C++ examples as GoogleTest cases: generate.py OUTPUT PAGE...

A block with main() is a program. The others are statements: each sees the variables of those above it on
its page, and those of the Example fixture.
"""

import re
import sys
from pathlib import Path

import examples

INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def guarded(text):
    """The CUDA toolkit's own headers and calls exist only where nvcc does."""
    if re.search(r"<cuda_runtime|\bcuda[A-Z]\w*\(", text) is None:
        return text
    return f"#if CHAOSCRYPT_HAVE_CUDA\n{text}\n#endif"


def located(block):
    return guarded(f'#line {block.line} "{examples.ROOT / block.page}"\n{INCLUDE.sub("", block.code)}')


def case(name, blocks, body):
    fixture = "GpuExample" if any(block.needs_gpu for block in blocks) else "Example"
    return f"TEST_F({fixture}, {name}) {{\n{body}\n}}"


def program(name, block):
    # Only a global main() may leave out its return.
    code = re.sub(r"\}(\s*(#endif)?)$", r"return 0; }\1", located(block))
    return f"namespace {name} {{\n{code}\n}}\n" + case(name, [block], f"EXPECT_EQ({name}::main(), 0);")


def statements(name, blocks):
    # A lambda lets an example return early.
    nested = "".join(f"{{\n{located(block)}\n" for block in blocks) + "}" * len(blocks)
    return case(name, blocks, f"[&] {nested}();")


def source(paths):
    pages = examples.by_page("cpp", paths)
    includes = {line for page in pages.values() for block in page for line in INCLUDE.findall(block.code)}
    yield '#include "docs/example.hpp"'
    yield from map(guarded, sorted(includes))
    for page, blocks in pages.items():
        name = re.sub(r"\W", "_", page)
        fragments = [block for block in blocks if "int main(" not in block.code]
        yield from (program(f"{name}_{block.line}", block) for block in blocks if block not in fragments)
        on_cpu = [block for block in fragments if not block.needs_gpu]
        if on_cpu:
            yield statements(name, on_cpu)
        if on_cpu != fragments:
            yield statements(name, fragments)


if __name__ == "__main__":
    output, *others = (Path(word).resolve() for word in sys.argv[1:])
    output.write_text("\n".join(source(others)) + "\n", encoding="utf-8")

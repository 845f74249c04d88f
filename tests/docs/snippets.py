"""Compiles every cpp block of the given Markdown pages, all in one file.

Usage: snippets.py PAGE ... -- COMPILER [OPTION ...]

A block is the body of a function that can use the names in prelude.cuh. One that defines a function or a template at
the left margin stands in a namespace instead. A block is left out if the compiler lacks a header that it includes.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^ *```cpp\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include (<.*?>).*$", re.MULTILINE)
DEFINITION = re.compile(r"^(template\b|__global__|int main\(|namespace \w+ \{)", re.MULTILINE)
OPTIONAL_HEADERS = {"<ramjet/distributed/mpi.h>": "<mpi.h>", "<ramjet/distributed/nccl.h>": "<nccl.h>"}


def blocks(page: Path) -> Iterator[tuple[int, str]]:
    """Yields the first line's number and the code of each block."""
    text = page.read_text()
    for match in BLOCK.finditer(text):
        yield text.count("\n", 0, match.start(1)) + 1, match[1]


def translate(name: str, place: str, code: str) -> str:
    headers = INCLUDE.findall(code)
    needed = [f"__has_include({OPTIONAL_HEADERS[header]})" for header in headers if header in OPTIONAL_HEADERS]
    opening = f"namespace {name} {{" if DEFINITION.search(code) else f"void {name}() {{"
    return "\n".join(
        [
            f"#if {' && '.join(needed) or 1}",
            f"#line {place}",
            *(f"#include {header}" for header in headers),
            f"namespace manual {{ {opening}",
            f"#line {place}",
            INCLUDE.sub("", code),
            "}}",
            "#endif\n",
        ]
    )


def main(arguments: list[str]) -> int:
    if "--" not in arguments:
        sys.exit(__doc__)
    split = arguments.index("--")
    found = [(f'{line} "{page}"', code) for page in arguments[:split] for line, code in blocks(Path(page))]
    if not found:
        sys.exit("The pages have no cpp block.")
    print(f"{len(found)} blocks", flush=True)

    prelude = Path(__file__).resolve().with_name("prelude.cuh")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "snippets.cu")
        parts = (translate(f"block_{i}", place, code) for i, (place, code) in enumerate(found))
        source.write_text(f'#include "{prelude}"\n' + "".join(parts))
        return subprocess.call([*arguments[split + 1 :], str(source), "-o", str(source.with_suffix(".out"))])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

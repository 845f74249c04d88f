"""Compiles every cpp block of the given Markdown pages, all in one file.

Usage: snippets.py PAGE ... -- COMPILER [OPTION ...]

A block is the body of a function that can use the names in prelude.cuh. One that defines a function or a template at
the left margin stands in a namespace instead. One that includes a header for MPI or NCCL is left out if that library
is missing.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PRELUDE = Path(__file__).resolve().with_name("prelude.cuh")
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


def compiles(pages: list[str], compiler: list[str], *, quiet: bool = False) -> bool:
    found = [(f'{line} "{page}"', code) for page in pages for line, code in blocks(Path(page))]
    parts = (translate(f"block_{i}", place, code) for i, (place, code) in enumerate(found))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "snippets.cu")
        source.write_text(f'#include "{PRELUDE}"\n' + "".join(parts))
        command = [*compiler, str(source), "-o", str(source.with_suffix(".out"))]
        return subprocess.run(command, capture_output=quiet, check=False).returncode == 0


def main(arguments: list[str]) -> None:
    if "--" not in arguments:
        sys.exit(__doc__)
    split = arguments.index("--")
    pages = [page for page in arguments[:split] if any(blocks(Path(page)))]
    compiler = arguments[split + 1 :]
    if not pages:
        sys.exit("The pages have no cpp block.")
    if not compiles(pages, compiler):
        # nvcc does not always trace an error in a template back to the line that used it.
        wrong = [page for page in pages if not compiles([page], compiler, quiet=True)]
        sys.exit(f"These pages do not compile: {', '.join(wrong or pages)}")


if __name__ == "__main__":
    main(sys.argv[1:])

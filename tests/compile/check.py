"""Compiles one case of a source file with -DCASE=n, and checks the outcome that the file states for it.

check.py SOURCE CASE COMPILER [OPTION ...]

// CASE 1 compiles           the compiler succeeds and prints nothing
// CASE 2 fails: REGEX       the compiler gives an error, and its output matches this Python regex
// CASE 3 fails once: REGEX  the same, and there is no second error
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def main(source: str, case: str, *compiler: str) -> None:
    stated = re.search(rf"// CASE {case} (?:compiles\b|fails( once)?: *(\S.*))", Path(source).read_text())
    if not stated:
        sys.exit(f"{source}: expected '// CASE {case} compiles' or '// CASE {case} fails: REGEX'")
    once, pattern = stated.groups()
    if pattern:  # a mere warning must not pass for the error: users do not all build with -Werror
        compiler = tuple(word.replace(",-Werror", "") for word in compiler if not word.startswith("-Werror"))

    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(
            [*compiler, f"-DCASE={case}", source, "-o", f"{folder}/case.o"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env={**os.environ, "LC_ALL": "C"},  # plain quotes in the messages
            check=False,
        )
    print(result.stdout)

    if not pattern:
        if result.returncode != 0 or result.stdout.strip():
            sys.exit("This case should compile without a warning.")
    elif result.returncode == 0:
        sys.exit("This case should not compile.")
    elif not re.search(pattern.strip(), result.stdout):
        sys.exit(f"This case fails, but the output does not match: {pattern}")
    elif once and result.stdout.count(": error: ") != 1:
        sys.exit("This case should give exactly one error.")


if __name__ == "__main__":
    main(*sys.argv[1:])

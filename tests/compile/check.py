"""Compiles one case of a source file with -DCASE=n, and checks the outcome that the file states for it.

check.py SOURCE CASE COMPILER [OPTION ...]

// CASE 1 compiles           the compiler succeeds and prints nothing
// CASE 2 fails: REGEX       the compiler gives an error, and its output matches this Python regex
// CASE 3 fails once: REGEX  the same, and there is no second error
// CASE 4 explains: REGEX    the first error is Ramjet's and matches, and the whole output fits a screen
// CASE 5 fails in ptxas: REGEX
                             the same as `fails`, when machine code is made as well
// CASE 6 explains each line of FILE
                             the same of each statement in FILE, with the comment after it as its regex, and one error
// OPTIONS 7: WORD ...       more options for that case's compiler, each in place of any that sets the same
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).absolute().parents[2]
SCREEN_LINES = 40
SCREEN_CHARACTERS = 4000
ERROR = re.compile(r"^\S+: error\b", re.MULTILINE)


def complaint(output: str, pattern: str) -> str | None:
    """What is wrong with this as the explanation of a mistake."""
    output = output.replace(f"{CHECKOUT}/", "")  # the verdict must not depend on where the checkout is
    first_error = "".join(ERROR.split(output)[1:2])
    if "ramjet: " not in first_error or not re.search(pattern, first_error):
        return f"The first error should be Ramjet's, and match: {pattern}"
    if output.count("\n") > SCREEN_LINES or len(output) > SCREEN_CHARACTERS:
        return f"{len(output.splitlines())} lines and {len(output)} characters do not fit a screen."
    return None


def check_each_line(output: str, listing: Path, is_nvcc: bool) -> None:
    text = listing.read_text()
    if not is_nvcc:
        text = text.partition("#ifdef __CUDACC__")[0]
    # nvcc puts the way to an error after it, and g++ before it.
    reports = re.split(r"^(?=\S+: error\b)" if is_nvcc else r"^(?=\S+: In )", output, flags=re.MULTILINE)
    problems = []
    for number, line in enumerate(text.splitlines(), 1):
        if stated := re.fullmatch(r"  \w.*;\s+// (.*)", line):
            place = rf"{listing.name}[:(]{number}\b|at line {number} of \S*{listing.name}"
            own = "".join(report for report in reports if re.search(place, report))
            problem = complaint(own, stated[1]) if len(ERROR.findall(own)) == 1 else "It should give exactly one error."
            if problem:
                problems.append(f"{own}{listing.name}:{number}: {problem}")
    sys.exit("\n\n".join(problems) or None)


def main(source: str, case: str, *compiler: str) -> None:
    forms = r"(compiles\b|fails:|fails once:|fails in ptxas:|explains:|explains each line of) *(.*)"
    stated = re.search(rf"// CASE {case} {forms}", Path(source).read_text())
    if not stated:
        sys.exit(f"{source}: '// CASE {case}' states no outcome")
    outcome = stated[1]
    pattern = "" if outcome == "compiles" else stated[2].strip()
    is_nvcc = source.endswith(".cu")
    if is_nvcc:
        compiler += ("-Xcudafe=--error_limit=1000",)
    if outcome == "fails in ptxas:":
        compiler = tuple(word.replace("-arch=compute_", "-arch=sm_") for word in compiler)
    if options := re.search(rf"// OPTIONS {case}: (.*)", Path(source).read_text()):
        replaced = {word.partition("=")[0] for word in options[1].split()}
        compiler = (*(word for word in compiler if word.partition("=")[0] not in replaced), *options[1].split())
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
    if outcome == "explains each line of":
        check_each_line(result.stdout, Path(source).with_name(pattern), is_nvcc)
    print(result.stdout)

    if outcome == "compiles":
        if result.returncode != 0 or result.stdout.strip():
            sys.exit("This case should compile without a warning.")
    elif result.returncode == 0:
        sys.exit("This case should not compile.")
    elif outcome == "explains:":
        sys.exit(complaint(result.stdout, pattern))
    elif not re.search(pattern, result.stdout):
        sys.exit(f"This case fails, but the output does not match: {pattern}")
    elif outcome == "fails once:" and len(re.findall(": (?:fatal )?error: ", result.stdout)) != 1:
        sys.exit("This case should give exactly one error.")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Ports a source tree from Thrust to Ramjet, in place.

It renames includes, the namespace and macros, and adds the includes that a file used to get through Thrust's headers.
What has no counterpart in Ramjet is left as it is, and listed with what to write instead.
Inside a folder it takes only the project's own files, and it names each that it changes and all that it skips.
Running it again changes nothing.
Exit status: 0 if nothing is left to do by hand, 1 if something is, 2 for a wrong command line.
"""

from __future__ import annotations

import argparse
import difflib
import os
import sys
from pathlib import Path

from .builds import port_builds
from .files import Source, replace, sources_of
from .includes import Includer
from .library import Library
from .project import Project
from .renames import Renamer


def port(sources: list[Source], library: Library) -> bool:
    """Changes the text of each source, and gives it its notes. Returns whether the project now uses Ramjet."""
    code = [source for source in sources if source.is_cxx]
    renamer = Renamer(library, Project(code), sources)
    for source in code:
        renamer.rename(source)
    ported = Project(code)
    includer = Includer(library, ported)
    for source in code:
        includer.complete(source)
    uses_ramjet = bool(ported.beside_ramjet)
    port_builds([source for source in sources if not source.is_cxx], renamer, uses_ramjet)
    return uses_ramjet


def show_diff(source: Source, original: str) -> None:
    encoding = "latin-1" if source.encoding == "latin-1" else "utf-8"
    old, new = (text.encode(encoding).splitlines(keepends=True) for text in (original, source.text))
    name = os.fsencode(source.path)
    for line in difflib.diff_bytes(difflib.unified_diff, old, new, name, name):
        sys.stdout.buffer.write(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n")


def parse_arguments(headers: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder or file to port")
    parser.add_argument("-n", "--dry-run", action="store_true", help="print a diff and change nothing")
    parser.add_argument(
        "--include-dir",
        type=Path,
        default=headers,
        help="the folder that holds Ramjet's headers (default: %(default)s)",
    )
    args = parser.parse_args()
    if not (args.include_dir / "ramjet/version.h").is_file():
        parser.error(f"Ramjet's headers are not in {args.include_dir}; name their folder with --include-dir")
    for path in args.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")
    return args


def main(headers: Path) -> int:
    args = parse_arguments(headers)
    notes: list[str] = []
    try:  # read everything first, so that an unreadable file stops the port before it changes anything
        sources = sources_of(args.paths, notes)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}; nothing was changed", file=sys.stderr)
        return 1

    originals = [source.text for source in sources]
    uses_ramjet = port(sources, Library(args.include_dir / "ramjet"))
    changed = 0
    for source, original in zip(sources, originals):
        notes += [f"{source.path}:{line}: {advice}" for line, advice in sorted(source.notes)]
        if source.text == original:
            continue
        if args.dry_run:
            show_diff(source, original)
        else:
            try:
                links = "; its other hard links are not" if source.path.stat().st_nlink > 1 else ""
                replace(source.path, source.text.encode(source.encoding))
            except OSError as error:
                notes.append(f"{source.path}: not written: {error.strerror}")
                continue
            print(f"{source.path}: changed{links}", file=sys.stderr)
        changed += 1

    if changed and uses_ramjet:
        print(f"Build as C++20, with -I{args.include_dir}; in CMake, link ramjet::ramjet.", file=sys.stderr)
    verb = "would change" if args.dry_run else "changed"
    summary = f"{changed} of {len(sources)} files {verb}; left to do by hand: {len(notes)}"
    print(*notes, summary, sep="\n", file=sys.stderr)
    return 1 if notes else 0

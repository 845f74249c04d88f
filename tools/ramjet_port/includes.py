"""Adds the includes that a ported file used to get through Thrust's headers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .cxx import Conditions, Directive, Outline
from .files import LINE_END, Source
from .library import Library
from .project import Project
from .uses import Uses

INTEROP = "ramjet/interop/thrust.h"
# Libraries that hand out Thrust's policies or containers: RMM, RAFT and CUSP.
GIVES_THRUST_TYPES = re.compile(
    r"\brmm(::|/)(exec_policy\w*|device_vector|mr::thrust_allocator)\b|\braft/.*thrust_policy|\bget_thrust_policy\b"
    r"|\bcusp(::|/)"
)
# Other libraries' headers that come with Thrust's. Each has a pattern for its names, and one for the headers that do.
OTHERS = {
    "cub/cub.cuh": (r"\bcub::\w", "cub/.*"),
    "cuda/atomic": (r"\bcuda::(std::)?atomic(_ref)?\b", "cuda/(std/)?atomic"),
    "cuda/cmath": (r"\bcuda::(ceil_div|round_up|round_down)\b", None),
    "cuda/std/bit": (r"\bcuda::std::(bit_(cast|ceil|floor|width)|popcount|count[lr]_(zero|one))\b", None),
    "cuda/std/cmath": (r"\bcuda::std::(sqrt|exp|log|pow|fabs|floor|ceil|isnan|isinf|isfinite)\(", "cuda/(std/)?cmath"),
    "cuda/std/iterator": (r"\bcuda::std::(distance|advance|next|prev|(make_)?reverse_iterator)\b", None),
    "cuda/std/array": (r"\bcuda::std::array\b", None),
    "cuda/std/optional": (r"\bcuda::std::(optional|nullopt)\b", None),
    "cuda/std/span": (r"\bcuda::std::span\b", None),
    "algorithm": (
        r"(?<!cuda::)\bstd::((stable_)?sort|(min|max)_element|(copy|find|count)(_if)?|fill|equal|reverse)\(",
        None,
    ),
    "cassert": (r"\bassert\s*\(", "c?assert(.h)?"),
    "cfloat": (r"\b(FLT|DBL)_(MAX|MIN|EPSILON)\b", "c?float(.h)?"),
    "climits": (r"\bU?(INT|L?LONG)_(MAX|MIN)\b", "c?limits(.h)?"),
    "cstdio": (r"\bf?printf\s*\(", "c?stdio(.h)?"),
    "iostream": (r"\bstd::c(out|err)\b", None),
    "sstream": (r"\bstd::[io]?stringstream\b", None),
    "vector": (r"\bstd::vector\b", None),
}


def holds_wherever(outer: Conditions, inner: Conditions) -> bool:
    return outer == inner[: len(outer)]


def place_for(outline: Outline, use: int, header: str) -> tuple[int, Conditions]:
    """Where to include a header for the name at `use`, and the conditions to repeat around the include."""
    conditions = outline.conditions_at(use)
    earlier = [
        each
        for each in outline.directives
        if each.end <= use and not each.nested and holds_wherever(each.conditions, conditions)
    ]

    def is_ours(directive: Directive) -> bool:
        return (directive.included or "").startswith("ramjet/")

    def is_preamble(directive: Directive) -> bool:
        return directive is outline.guard or bool(re.match("# ?pragma once|# ?define RAMJET_", directive.text))

    # Where the file includes Ramjet already, one more header needs no conditions, unless it brings in Thrust.
    if (ours := list(filter(is_ours, earlier))) and header != INTEROP:
        return ours[-1].end, ()
    if others := [each for each in earlier if each.included or is_preamble(each)]:
        return others[-1].end, conditions[len(others[-1].conditions) :]
    first_code = len(outline.code) - len(outline.code.lstrip())
    line_ends = [end.end() for end in LINE_END.finditer(outline.code, 0, first_code)]
    return (line_ends[-1] if line_ends else outline.start), conditions


class Includer:
    def __init__(self, library: Library, project: Project) -> None:
        self.library, self.project, self.uses = library, project, Uses(library, project)

    def needs(self, path: Path, within: tuple[Path, ...] = ()) -> Iterator[tuple[int, list[str]]]:
        """What a file needs, with the fragments that it includes."""
        yield from self.uses.needs(path)
        for directive, other in self.project.included[path]:
            if other in self.project.fragments and other not in within:
                yield from ((directive.start, homes) for _, homes in self.needs(other, (*within, path)))

    def complete(self, source: Source) -> None:
        path = source.path.resolve()
        self.uses.check(source)
        outline = self.project.outlines[path]
        needs = sorted(self.needs(path))
        seen = [self.project.outlines[each] for each in self.project.seen_from(path)]
        included = [each.included for file in seen for each in file.directives if each.included]
        others = OTHERS if needs or any(each.startswith("ramjet/") for each in included) else {}
        mentions = [(each.start(), [INTEROP]) for each in GIVES_THRUST_TYPES.finditer(outline.code)]
        if mentions and path in self.project.beside_ramjet:
            needs += mentions
        if not (needs or others) or path in self.project.fragments:
            return
        present = self.library.reached(included)

        added: dict[tuple[int, Conditions], set[str]] = defaultdict(set)

        def is_added(pattern: str, use: int) -> bool:
            conditions = outline.conditions_at(use)
            return any(
                re.fullmatch(pattern, header)
                for (position, wrapping), headers in added.items()
                if position <= use and holds_wherever(outline.conditions_at(position) + wrapping, conditions)
                for header in self.library.reached(headers)
            )

        for use, homes in needs:
            if not present.intersection(homes) and not is_added("|".join(homes), use):
                header = self.library.public_header(homes)
                added[place_for(outline, use, header)].add(header)
        for header, (names, equivalents) in others.items():
            pattern = equivalents or header
            if not any(re.fullmatch(pattern, each) for each in present):
                for match in re.finditer(names, outline.code):
                    if not is_added(pattern, match.start()):
                        added[place_for(outline, match.start(), header)].add(header)

        line_end = (LINE_END.findall(source.text) or ["\n"])[0]
        insertions: dict[int, str] = defaultdict(str)
        for (position, wrapping), headers in sorted(added.items()):
            lines = [line for branches in wrapping for line in branches]
            lines += [f"#include <{header}>" for header in sorted(headers)] + ["#endif"] * len(wrapping)
            insertions[position] += "".join(line + line_end for line in lines)
        source.edit([(position, position, text) for position, text in insertions.items()])

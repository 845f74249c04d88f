"""Finds the names of Ramjet's that a ported file uses, however it spells them, and checks each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from .advice import missing
from .cxx import TAIL, Name, Outline, words
from .files import Source
from .library import Library
from .project import Project
from .renames import is_macro_parameter

# The headers that Thrust 3.0.1's others bring along. A bare word such as `rotate` or `buffer` may be anybody's, so it
# counts as a use only if its header is one of these.
BROUGHT_ALONG = re.compile(
    r"ramjet/(iterator/\w+|system/.*|advance|copy|count|device_(allocator|ptr)|distance|equal|execution_policy|extrema"
    r"|fill|find|for_each|functional|generate|host_vector|memory|merge|mismatch|pair|reduce|replace|reverse|scan"
    r"|scatter|sequence|sort|swap|tabulate|transform(_reduce)?|tuple|uninitialized_fill|zip_function)\.h"
)
BARE_NAME = re.compile(rf"(?<![\w.:])(?<!->)(?:(?:seq|host|device|par)(?=\s*[,.(])|[a-z_]\w*{TAIL}(?=\s*[(<{{]|::))")


class Uses:
    def __init__(self, library: Library, project: Project) -> None:
        self.library, self.project = library, project
        self.own_names = {name[1:] for name in project.names_in("ramjet") if name[0] == "ramjet"}
        self.aliases: dict[Path, dict[str, Name]] = {}
        self.directives: dict[Path, set[Name]] = {}  # the namespaces whose members a file names without qualifying them
        self.calling_macros: set[str] = set()  # as in `#define CALL(f) ramjet::f`
        for path, outline in project.outlines.items():
            code = outline.code if "ramjet" in outline.code else ""
            target = rf"\s*(?:::)?\s*ramjet\b({TAIL})\s*;"
            self.aliases[path] = {
                name: words(tail) for name, tail in re.findall(rf"\bnamespace\s+(\w+)\s*={target}", code)
            }
            self.directives[path] = {words(tail) for tail in re.findall(rf"\busing\s+namespace\b{target}", code)}
            calling = (
                re.match(r"# ?define (\w+)\([^)]*\b(\w+)\b[^)]*\).*ramjet::\2\b", each.text)
                for each in outline.directives
            )
            self.calling_macros |= {macro[1] for macro in calling if macro}

    def qualified(self, path: Path) -> Iterator[tuple[int, Name]]:
        """Each name that begins with `ramjet` or an alias: its position, and what it means within ramjet."""
        seen = self.project.seen_from(path)
        roots = {name: target for each in sorted(seen) for name, target in self.aliases[each].items()} | {"ramjet": ()}
        pattern = rf"(?<![\w/.])({'|'.join(roots)})(?![\w/])({TAIL})"
        for match in re.finditer(pattern, self.project.outlines[path].code):
            if match[2] and not re.search(r"\w::\Z", match.string[max(0, match.start() - 3) : match.start()]):
                yield match.start(), roots[match[1]] + words(match[2])

    def unqualified(self, path: Path) -> Iterator[tuple[int, Name]]:
        outline, seen = self.project.outlines[path], self.project.seen_from(path)
        prefixes = {prefix for each in seen for prefix in self.directives[each]}
        prefixes |= {() for name, _ in outline.namespaces if name[0] == "ramjet"}
        if prefixes:
            declarations = (each for file in seen for each in self.project.outlines[file].declarations)
            taken = {each.name[-1] for each in declarations if each.kind == "definition"}
            for match in BARE_NAME.finditer(outline.code):
                if (name := words(match[0])) and name[0] not in taken:
                    yield from ((match.start(), prefix + name) for prefix in sorted(prefixes))
        for macro in sorted(self.calling_macros):
            for call in re.finditer(rf"\b{macro}\s*\(([^()]*)", outline.code):
                yield from ((call.start(), (word,)) for word in words(call[1]))

    def needs(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """For each use of a name or a macro of Ramjet's, its position and the headers of which it needs one."""
        library, code = self.library, self.project.outlines[path].code
        for position, name in self.qualified(path):
            if found := library.resolve(name):
                yield position, library.homes(found)
        for position, name in self.unqualified(path):
            found = library.resolve(name)
            if found in library.names and BROUGHT_ALONG.fullmatch(library.public_header(library.homes(found))):
                yield position, library.homes(found)
        # To define a macro, or to ask whether it is defined, is no use of it.
        for match in re.finditer(r"(\bdefine\s+RAMJET_\w+\s+|def(?:ined?)?[\s(]+)?\b(RAMJET_\w+)", code):
            if match[2] in library.macros and not match[1]:
                yield match.start(), [library.macros[match[2]]]

    def check(self, source: Source) -> None:
        """Notes what the renaming could not see: names behind an alias, and what a file adds to the namespace."""
        path = source.path.resolve()
        outline = self.project.outlines[path]
        for position, name in self.qualified(path):
            opens = re.search(r"(?<!using )namespace \Z", outline.code[max(0, position - 20) : position])
            if not (opens or self.is_known(name, outline, position)):
                source.note(position, missing("name", "::".join(("thrust", *name))))
        for name, position in outline.namespaces:
            if name[0] == "ramjet" and (target := self.library.aliases.get(name[1:])):
                source.note(position, f"in Ramjet this namespace is an alias; open ramjet::{'::'.join(target)}")
        for each in outline.declarations if "ramjet" in outline.code else ():
            if each.name[:1] != ("ramjet",) or each.target or each.kind not in ("specialisation", "forward"):
                continue
            if owner := self.library.owner(each.name[1:]):
                source.note(each.position, f"Ramjet's {each.name[-1]} is {owner}; specialise or include that one")
            elif not self.is_known(each.name[1:], outline, each.position):
                source.note(each.position, missing("name", "::".join(("thrust", *each.name[1:]))))

    def is_known(self, name: Name, outline: Outline, position: int) -> bool:
        is_own = any(name[: length + 1] in self.own_names for length in range(len(name)) if name[length] != "detail")
        is_open = name[0] == "operator" or name[0].isupper() or is_macro_parameter(outline, position, name[-1])
        return is_own or is_open or self.library.resolve(name) is not None

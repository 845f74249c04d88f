"""Finds the names of Ramjet's that a ported file uses, however it spells them, and checks each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .advice import advice_for, missing
from .cxx import TAIL, Name, Outline, words
from .files import Source
from .library import Library
from .project import Project
from .renames import is_formed_by_macro

# The headers that Thrust 3.0.1's others bring along. A bare word such as `rotate` or `buffer` may be anybody's, so it
# counts as a use only if its header is one of these.
BROUGHT_ALONG = re.compile(
    r"ramjet/(iterator/\w+|system/.*|advance|copy|count|device_(allocator|ptr)|distance|equal|execution_policy|extrema"
    r"|fill|find|for_each|functional|generate|host_vector|memory|merge|mismatch|pair|reduce|replace|reverse|scan"
    r"|scatter|sequence|sort|swap|tabulate|transform(_reduce)?|tuple|uninitialized_fill|zip_function)\.h"
)
BARE_NAME = re.compile(rf"(?<![\w.:])(?<!->)(?:(?:seq|host|device|par)(?=\s*[,.(])|[a-z_]\w*{TAIL}(?=\s*[(<{{]|::))")
# A call that may find its function by argument-dependent lookup.
BARE_CALL = re.compile(r"(?<![\w.:])(?<!->)(\w+)\s*\(\s*(?:ramjet::|[\w.]+(?:\.|->)c?r?begin\(\))")
BARE_INTERNAL = re.compile(rf"(?<![\w:])(?:detail|system|cuda_cub)(?=::){TAIL}")
# Template arguments, in a call that has no policy.
EXPLICIT_CALL = re.compile(r"[\w:]+\s*<[^;{}()]*>\s*\((?![\w:\s]*\b(seq|host|device|par\w*|\w*policy|exec)\b)")


class Uses:
    def __init__(self, library: Library, project: Project) -> None:
        self.library, self.project = library, project
        self.own_names = {name[1:] for name in project.names_in("ramjet") if name[0] == "ramjet"}
        self.aliases: dict[Path, dict[str, Name]] = {}
        self.directives: dict[Path, set[Name]] = {}  # the namespaces whose members a file names without qualifying them
        # For each macro such as `#define SCAN(kind) ramjet::kind##_scan`, the names that it forms, as in `{}_scan`.
        self.calling_macros: dict[str, set[str]] = defaultdict(set)
        for path, outline in project.outlines.items():
            code = outline.code if "ramjet" in outline.code else ""
            target = rf"\s*(?:::)?\s*ramjet\b({TAIL})\s*;"
            self.aliases[path] = {
                name: words(tail) for name, tail in re.findall(rf"\bnamespace\s+(\w+)\s*={target}", code)
            }
            self.directives[path] = {words(tail) for tail in re.findall(rf"\busing\s+namespace\b{target}", code)}
            for directive in outline.directives if code else ():
                if alias := re.fullmatch(rf"# ?define (\w+) (?:::)?ramjet({TAIL})", directive.text):
                    self.aliases[path][alias[1]] = words(alias[2])
                elif macro := re.match(r"# ?define (\w+)\(([^)]*)\)", directive.text):
                    for pasted in re.findall(r"ramjet:: ?(\w+(?: ?## ?\w+)*)", directive.text):
                        form = "".join("{0}" if part in words(macro[2]) else part for part in words(pasted))
                        self.calling_macros[macro[1]] |= {form} if "{" in form else set()
        # An alias may be qualified by the namespace that declares it, as in `app::par::sort`.
        self.alias_scopes = {
            each.name[-2:]
            for path, outline in project.outlines.items()
            for each in (outline.declarations if self.aliases[path] else ())
            if each.kind == "alias" and each.name[-1] in self.aliases[path]
        }

    def qualified(self, path: Path) -> Iterator[tuple[int, Name]]:
        """Each name that begins with `ramjet` or an alias: its position, and what it means within ramjet."""
        seen = self.project.seen_from(path)
        roots = {name: target for each in sorted(seen) for name, target in self.aliases[each].items()} | {"ramjet": ()}
        pattern = rf"(?<![\w/.])({'|'.join(roots)})(?![\w/])({TAIL})"
        for match in re.finditer(pattern, self.project.outlines[path].code):
            outer = re.search(r"(\w+)::\Z", match.string[max(0, match.start() - 80) : match.start()])
            if match[2] and (not outer or (outer[1], match[1]) in self.alias_scopes):
                yield match.start(), roots[match[1]] + words(match[2])

    def opened(self, path: Path) -> set[Name]:
        """The namespaces of Ramjet's whose members a file may name without qualifying them."""
        prefixes = {prefix for each in self.project.seen_from(path) for prefix in self.directives[each]}
        return prefixes | {() for name, _ in self.project.outlines[path].namespaces if name[0] == "ramjet"}

    def taken(self, path: Path) -> set[str]:
        """The names that the project defines where a file can see them."""
        outlines = (self.project.outlines[each] for each in self.project.seen_from(path))
        return {each.name[-1] for outline in outlines for each in outline.declarations if each.kind == "definition"}

    def unqualified(self, path: Path) -> Iterator[tuple[int, Name]]:
        code, prefixes = self.project.outlines[path].code, self.opened(path)
        if prefixes:
            bare = [(each.start(), words(each[0])) for each in BARE_NAME.finditer(code)]
        else:
            bare = [(each.start(), (each[1],)) for each in BARE_CALL.finditer(code)] if "ramjet::" in code else []
        taken = self.taken(path) if bare else set()
        for position, name in bare:
            if name and name[0] not in taken:
                yield from ((position, prefix + name) for prefix in sorted(prefixes or {()}))

    def formed(self, path: Path) -> Iterator[tuple[int, Name]]:
        """The names that the project's macros may form from their arguments."""
        for macro, forms in sorted(self.calling_macros.items()):
            for call in re.finditer(rf"\b{macro}\s*\(([^()]*)", self.project.outlines[path].code) if forms else ():
                yield from ((call.start(), (form.format(word),)) for word in words(call[1]) for form in sorted(forms))

    def needs(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """For each use of a name or a macro of Ramjet's, its position and the headers of which it needs one."""
        library, code = self.library, self.project.outlines[path].code
        for position, name in self.qualified(path):
            if found := library.resolve(name):
                yield position, library.homes(found)
        for position, name in *self.unqualified(path), *self.formed(path):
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
            elif self.library.is_algorithm(name) and EXPLICIT_CALL.match(outline.code, position):
                source.note(position, f"without a policy, {name[0]} takes no template arguments; convert the values")
        for match in BARE_INTERNAL.finditer(outline.code) if () in self.opened(path) else ():
            name = words(match[0])  # `detail` may be anybody's, so only the well-known names count
            if advice_for(name) and not self.library.resolve(name) and not self.taken(path).intersection(name):
                source.note(match.start(), missing("name", "::".join(("thrust", *name))))
        for name, position in outline.namespaces:
            if name[0] == "ramjet" and (target := self.library.aliases.get(name[1:])):
                source.note(position, f"in Ramjet this namespace is an alias; open ramjet::{'::'.join(target)}")
        for each in outline.declarations if "ramjet" in outline.code else ():
            if each.name[:1] != ("ramjet",) or each.target or each.kind not in ("specialisation", "forward"):
                continue
            if owner := self.library.owner(each.name[1:]):
                source.note(each.position, f"Ramjet's {each.name[-1]} is {owner}; specialise or include that one")
            elif each.name[1:] in self.library.type_aliases:
                source.note(each.position, f"Ramjet's {each.name[-1]} is an alias; include its header instead")
            elif not self.is_known(each.name[1:], outline, each.position):
                source.note(each.position, missing("name", "::".join(("thrust", *each.name[1:]))))

    def is_known(self, name: Name, outline: Outline, position: int) -> bool:
        is_own = any(name[: length + 1] in self.own_names for length in range(len(name)) if name[length] != "detail")
        is_open = name[0] == "operator" or name[0].isupper() or is_formed_by_macro(outline, position, name[-1])
        return is_own or is_open or self.library.resolve(name) is not None

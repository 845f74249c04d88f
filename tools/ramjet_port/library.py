"""What Ramjet offers, and in which header. All of it is read from the headers, so it cannot fall behind them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from .cxx import Declaration, Name, Outline, declared

# The only names in `detail` that mean what Thrust's do.
KEPT_INTERNALS = {"execution_policy_base", "derived_cast", "strip_const", "vector_base"}
OFFERS_NAMES = re.compile(rf"namespace ramjet(?!::detail)|define RAMJET_(?!DETAIL)|{'|'.join(KEPT_INTERNALS)}")
# For a name that is declared under detail/, the first of these that brings it.
FRONT_DOORS = "execution_policy.h", "memory.h", "host_vector.h"


class Library:
    def __init__(self, folder: Path) -> None:
        self.includes: dict[str, set[str]] = {}  # by header, what it always includes; ours begin with ramjet/
        self.macros: dict[str, str] = {}  # the header of each
        self.names: dict[Name, list[tuple[Declaration, str]]] = defaultdict(list)
        self.namespaces: dict[Name, str] = {(): "ramjet/version.h"}
        self.aliases: dict[Name, Name] = {}
        self.type_aliases: set[Name] = set()
        self.open: set[Name] = set()  # namespaces whose names come from a using-directive
        self.closures: dict[str, set[str]] = {}
        for path in sorted(folder.rglob("*.h"), key=lambda path: (len(path.parts), path)):
            text = path.read_text(encoding="latin-1")
            if not OFFERS_NAMES.search(text):  # only its includes matter, which saves most of the time
                text = text.partition("\nnamespace ")[0]
            self.read(f"ramjet/{path.relative_to(folder).as_posix()}", Outline(text))

    def read(self, header: str, outline: Outline) -> None:
        self.includes[header] = {each.included for each in outline.directives if each.included and not each.conditions}
        for directive in outline.directives:
            if macro := re.match(r"# ?define (RAMJET_(?!DETAIL_)\w+)", directive.text):
                self.macros[macro[1]] = header
        for name, _ in outline.namespaces:
            if name[0] == "ramjet" and "detail" not in name:
                self.namespaces.setdefault(name[1:], header)
        for scope, head, has_body, position in outline.statements:
            if scope[:1] != ("ramjet",):
                continue
            if "detail" not in scope:
                for declaration in declared(scope[1:], head, has_body, position):
                    self.add(declaration, header)
                self.type_aliases |= {(*scope[1:], name) for name in re.findall(r"\busing\s+(\w+)\s*=", head)}
            elif any(name in head for name in KEPT_INTERNALS):
                for declaration in declared(("detail",), head, has_body, position):
                    if declaration.name[-1] in KEPT_INTERNALS:
                        self.add(declaration, header)

    def add(self, declaration: Declaration, header: str) -> None:
        name, target = declaration.name, declaration.target
        if declaration.kind == "alias":
            self.aliases[name] = target[1:] if target[0] == "ramjet" else name[:-1] + target
        elif declaration.kind == "directive":
            if name:  # a directive in ramjet itself brings only more overloads of its names
                self.open.add(name)
        elif declaration.kind != "specialisation":
            self.names[name].append((declaration, header))

    def resolve(self, name: Name) -> Name | None:
        """The namespace, or member of one, with which a qualified name begins. Returns None if Ramjet has none."""
        found: Name = ()
        for word in name:
            if found in self.open:
                break
            found = self.aliases.get((*found, word), (*found, word))
            if found in self.names:
                return found
            if found not in self.namespaces and found != ("detail",):
                return None
        return None if found == ("detail",) else found

    def reached(self, headers: Iterable[str]) -> set[str]:
        """The headers, and all that ours among them always include."""
        result: set[str] = set()
        for header in headers:
            if header not in self.closures:
                self.closures[header] = {header} | self.reached(self.includes.get(header, ()))
            result |= self.closures[header]
        return result

    def homes(self, name: Name) -> list[str]:
        """The headers that declare a resolved name. Any one of them will do."""
        if name not in self.names:
            return [self.namespaces[name]]

        def rank(entry: tuple[Declaration, str]) -> tuple[bool, bool, bool]:
            declaration, header = entry
            return declaration.kind != "forward", declaration.kind == "macro", Path(header).stem == name[-1]

        best = max(map(rank, self.names[name]))
        return sorted({entry[1] for entry in self.names[name] if rank(entry) == best})

    def public_header(self, homes: list[str]) -> str:
        """The header to include for one of `homes`."""
        public = [header for header in self.includes if "/detail/" not in header]
        choices = [header for header in homes if header in public]
        choices = (
            choices or [f"ramjet/{each}" for each in FRONT_DOORS if self.reached([f"ramjet/{each}"]) & {*homes}][:1]
        )
        choices = choices or [header for header in public if self.reached([header]) & {*homes}] or homes
        return min(choices, key=lambda header: len(self.reached([header])))

    def is_algorithm(self, name: Name) -> bool:
        return any(each.kind == "macro" and "ALGORITHM" in each.target[0] for each, _ in self.names.get(name, ()))

    def owner(self, name: Name) -> str | None:
        """The full name of a template that Ramjet takes from another library."""
        targets = (each.target for each, _ in self.names.get(name, ()) if each.kind == "using")
        return next(("::".join(target) for target in targets if target[0] in ("std", "cuda")), None)

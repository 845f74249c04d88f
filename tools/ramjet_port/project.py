"""What the files of a project declare, and how they include each other."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from .cxx import Directive, Name, Outline
from .files import Source

outline_of = cache(Outline)  # most files are the same before and after the renaming


class Project:
    """The C++ files as they are when this is made."""

    def __init__(self, sources: list[Source]) -> None:
        self.outlines = {source.path.resolve(): outline_of(source.text) for source in sources}
        self.by_file_name: dict[str, list[Path]] = defaultdict(list)
        for path in self.outlines:
            self.by_file_name[path.name.removesuffix(".in")].append(path)
        self.included = {path: list(self.own_includes(path)) for path in self.outlines}

    def find(self, name: str, includer: Path) -> Path | None:
        """The project's file that an include names. Where several could be meant, it is the nearest."""
        tail = re.sub(r"^(\.\.?/)+", "", name)
        paths = [
            each for each in self.by_file_name[Path(name).name] if f"{each}".removesuffix(".in").endswith(f"/{tail}")
        ]
        beside = Path(os.path.normpath(includer.parent / name))

        def nearness(path: Path) -> tuple[bool, int]:
            return path == beside, len(os.path.commonpath([path, includer]))

        return max(paths, key=nearness) if paths else None

    def own_includes(self, path: Path) -> Iterator[tuple[Directive, Path]]:
        for directive in self.outlines[path].directives:
            if directive.included and (other := self.find(directive.included, path)):
                yield directive, other

    def seen_from(self, path: Path) -> set[Path]:
        """The file, and those of the project that it includes, directly or not."""
        seen, waiting = {path}, [path]
        while waiting:
            new = {other for _, other in self.included[waiting.pop()]} - seen
            seen |= new
            waiting += new
        return seen

    def names_in(self, namespace: str) -> set[Name]:
        """What the project itself declares in a namespace of that name, at any depth, with the full path of each."""
        return {
            declaration.name
            for outline in self.outlines.values()
            if any(namespace in name for name, _ in outline.namespaces)
            for declaration in outline.declarations
            if namespace in declaration.name[:-1] and declaration.kind in ("definition", "using", "alias")
        } | {name for outline in self.outlines.values() for name, _ in outline.namespaces if namespace in name[1:]}

    @cached_property
    def fragments(self) -> set[Path]:
        """The files that are included within braces, and so can take no includes of their own."""
        return {other for includes in self.included.values() for directive, other in includes if directive.nested}

    @cached_property
    def beside_ramjet(self) -> set[Path]:
        """The files that use Ramjet, and all that those include."""
        users = (path for path, outline in self.outlines.items() if re.search(r"\bramjet(::|/)", outline.code))
        return {each for path in users for each in self.seen_from(path)}

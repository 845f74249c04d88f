"""Renames Thrust's headers, namespace and macros in C++ code, where Ramjet has a counterpart."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .advice import missing
from .cxx import TAIL, Name, Outline, words
from .files import Source
from .library import Library
from .project import Project

Edit = tuple[int, int, str]

MACRO = r"(?:\b|(?<=[-/]D))THRUST_\w+"
SPELLED_OUT = {
    "THRUST_NAMESPACE_BEGIN": "namespace ramjet {",
    "THRUST_NAMESPACE_END": "}",
    "THRUST_NS_QUALIFIER": "::ramjet",
}
# Programs define these, but for Thrust to read: a definition does not make one the program's own.
SETTING = re.compile(
    r"THRUST_((HOST|DEVICE)_SYSTEM\w*|((MAJOR|MINOR|SUBMINOR)_)?VERSION|(CUB_)?WRAPPED_NAMESPACE|DEBUG(_SYNC)?"
    r"|IGNORE_(CUB|DEPRECATED)_\w+|FORCE_\d+_BIT_OFFSET_TYPE|DISABLE_(ABI_)?NAMESPACE\w*)"
)
# These stay, since they still wrap CUB and whatever is left of Thrust.
WRAPPING = r"THRUST_(?:CUB_)?WRAPPED_NAMESPACE"

KEYWORD = r"(?:return|using|namespace|typename|const|constexpr|static|inline|struct|class|public|new|else|throw|case)\b"
TOKEN = re.compile(
    rf"""
      (?: \#\s*include(?:_next)? | __has_include\s*\() \s* (?! [<"]thrust/ ) [<"] [^>"\r\n]* [>"]
    | (?P<quote>[<"]) (?P<folder>thrust)/(?P<header>[\w./]+) [>"]  # also as the value of a macro
    | (?P<macro> {MACRO} )
    | \b (?P<name> (?: (?!{KEYWORD}) (?P<outer>\w+) :: )? thrust\b ) (?P<tail> {TAIL} )
    """,
    re.ASCII | re.VERBOSE,
)
PASTED = re.compile(r"[\w:]+\s*##")
IN_COMMENT = re.compile(r"(?<![\w:])thrust(?=::)|(?<=namespace )thrust\b")


def is_macro_parameter(outline: Outline, position: int, word: str) -> bool:
    around = (each.text for each in outline.directives if each.start <= position < each.end)
    return word == "__VA_ARGS__" or any(re.match(rf"# ?define \w+\([^)]*\b{word}\b", text) for text in around)


def is_formed_by_macro(outline: Outline, position: int, word: str) -> bool:
    """Whether the qualified name at `position`, which ends in `word`, is complete only when a macro is expanded."""
    return is_macro_parameter(outline, position, word) or bool(PASTED.match(outline.code, position))


class Renamer:
    def __init__(self, library: Library, project: Project, sources: list[Source]) -> None:
        self.library, self.project = library, project
        self.own_names = project.names_in("thrust") | {("thrust", *name[1:]) for name in project.names_in("ramjet")}
        self.own_macros = {
            name
            for source in sources
            for name in re.findall(r"#\s*(?:define|cmakedefine(?:01)?)\s+(\w+)", source.text)
            if not SETTING.fullmatch(name)
        }
        self.wrappers = {name for each in sources for name in re.findall(rf"{WRAPPING}[= \t]+(\w+)", each.text)}
        # The build that wraps the namespace may be out of sight, but `mylib::thrust::sort` gives it away.
        for outline in project.outlines.values():
            for outer, tail in re.findall(rf"\b(?!{KEYWORD})(\w+)::thrust\b({TAIL})", outline.code):
                name = words(tail)
                if name and (name[0] == "detail" or library.resolve(name[:1])) and not self.is_nested(name[0]):
                    self.wrappers.add(outer)

    def is_nested(self, word: str) -> bool:
        """Whether the project declares `word` in a namespace of its own that happens to be named thrust."""
        return any(
            name[-2:] == ("thrust", word) and name[0] not in {"thrust", *self.wrappers} for name in self.own_names
        )

    def is_own(self, name: Name) -> bool:
        """Whether the project has added `name` to Thrust's namespace, or one of its macros stands for the name."""
        starts = (("thrust", *name[: length + 1]) for length in range(len(name)))
        return name[0] in self.own_macros or any(start in self.own_names for start in starts if start[-1] != "detail")

    def rename(self, source: Source) -> None:
        if not re.search("thrust|THRUST", source.text):
            return
        outline = self.project.outlines[source.path.resolve()]
        edits = [edit for token in TOKEN.finditer(outline.code) for edit in self.token(source, outline, token)]
        for span in outline.comments:
            edits += [(*word.span(), "ramjet") for word in IN_COMMENT.finditer(source.text, *span)]
        for start, end in outline.literals:
            if re.search(r'\bthrust::|<thrust/|"thrust/[\w/]+\.h', source.text[start:end]):
                source.note(start, "a string names Thrust; rename it if it is code")
        source.edit(edits)

    def token(self, source: Source, outline: Outline, token: re.Match[str]) -> Iterator[Edit]:
        if header := token["header"]:
            is_offered = f"ramjet/{header}" in self.library.includes and "detail/" not in header
            may_be_own = token["quote"] == '"' or not is_offered
            if may_be_own and self.project.find(f"thrust/{header}", source.path.resolve()):
                return
            if is_offered or any(is_macro_parameter(outline, token.start(), word) for word in words(header)):
                yield *token.span("folder"), "ramjet"
            else:
                source.note(token.start(), missing("header", f"thrust/{header}"))
        elif token["macro"]:
            yield from self.macro(source, token)
        elif token["name"] and token["outer"] in (None, *self.wrappers):
            yield from self.name(source, outline, token)

    def macro(self, source: Source, token: re.Match[str]) -> Iterator[Edit]:
        name = token[0]
        renamed = name.replace("THRUST", "RAMJET", 1)
        if name in self.own_macros or re.fullmatch(WRAPPING, name):
            return
        if name in SPELLED_OUT:
            if re.search(r"#\s*(el)?if[^\r\n]*\Z", token.string[max(0, token.start() - 200) : token.start()]):
                source.note(token.start(), f"Ramjet does not define {name}, so this test changes its meaning")
            else:
                yield *token.span(), SPELLED_OUT[name]
        elif renamed.removesuffix("_") in self.library.macros:  # also the stem in THRUST_DEVICE_SYSTEM_${choice}
            yield *token.span(), renamed
        else:
            source.note(token.start(), missing("macro", name))

    def name(self, source: Source, outline: Outline, token: re.Match[str]) -> Iterator[Edit]:
        """Renames the word `thrust`, and the namespace that wraps it, where it is Thrust's namespace."""
        start, name = token.start(), words(token["tail"])
        before, after = outline.code[max(0, start - 200) : start], outline.code[token.end() : token.end() + 200]
        renamed = *token.span("name"), "ramjet"
        if re.search(r"(?<!using )\bnamespace\s+\Z", re.sub(r"\s+", " ", before)):
            yield from self.namespace(source, outline, token)
        elif re.search(r"\bnamespace\s+thrust\s*=\s*(::)?\Z", before) and not name:
            return  # deleted with its alias
        elif not name:
            if re.match(r"\s*::", after) or re.search(r"\bnamespace(\s+\w+\s*=)?\s*(::\s*)?\Z", before):
                yield renamed
            elif re.search(r"\b(struct|class|enum|union)\s+\Z", before):
                source.note(start, "a type of yours is named thrust; check each ramjet:: that meant it")
            elif re.search(r"#\s*define\s+\w+[ \t]+(::)?\Z", before) and re.match(r"[ \t]*(\r|\n|\Z)", after):
                source.note(start, "a macro stands for thrust; rename it if that is the namespace")
        elif self.is_nested(name[0]) and not token["outer"]:
            return
        elif self.is_offered(name) or self.is_own(name) or is_formed_by_macro(outline, start, name[-1]):
            yield renamed
        else:
            source.note(start, missing("name", "::".join(("thrust", *name))))

    def is_offered(self, name: Name) -> bool:
        if name[0] == "async":  # Thrust 2's returned futures
            return False
        return name[0] == "operator" or self.library.resolve(name) is not None

    def namespace(self, source: Source, outline: Outline, token: re.Match[str]) -> Iterator[Edit]:
        """For `namespace thrust`, which opens it or declares an alias."""
        start = token.start()
        if alias := re.compile(r"\s*=\s*(::)?(\w+::)?thrust\s*;").match(outline.code, token.end()):
            yield outline.code.rindex("namespace", 0, start), alias.end(), ""  # each use names ramjet from now on
            return
        opened, _ = next((each for each in outline.namespaces if each[1] > start), ((), 0))
        outer = opened[: opened.index("thrust")] if "thrust" in opened else ()
        if outer == words(token["outer"] or ""):
            yield *token.span("name"), "ramjet"
        elif outer[0] in self.wrappers:
            source.note(start, "Ramjet's namespace is not wrapped; move this block into the global namespace ramjet")
        else:
            source.note(start, "a nested namespace is named thrust; check each ramjet:: that meant it")

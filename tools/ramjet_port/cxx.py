"""Reads the outline of a C++ file, without a preprocessor: its directives, and what its namespaces declare."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

Name = tuple[str, ...]  # ("mr", "allocator") stands for mr::allocator
Conditions = tuple[tuple[str, ...], ...]  # for each open #if, its line and those of its #elif and #else so far

# Includes and numbers are matched so that their quotes start no literal.
TEXT = re.compile(
    r"""
      (?P<comment> //(?:\\\r\n|\\[\r\n]|[^\r\n])* | /\*.*?\*/ )
    | (?P<literal> R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)"
                 | "(?:\\\r\n|\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])*' )
    | (?:\#\s*include(?:_next)? | __has_include\s*\() \s* [<"] [^>"\r\n]* [>"]
    | \b\d[\w.]*(?:'\w[\w.]*)+
    | (?P<mark> \A(?:\xef\xbb\xbf|\ufeff) )
    """,
    re.ASCII | re.DOTALL | re.VERBOSE,
)
STRUCTURE = re.compile(r"[{};]|\#(?:\\\r\n|\\[\r\n]|[^\r\n])*(?:\r\n|\r|\n)?|\bTHRUST_NAMESPACE_(?:BEGIN|END)\b")
OPENING = re.compile(r"\b(?:(?P<inline>inline\s+)?namespace\b|extern(?=\s*$))(?P<name>[\w\s:]*)$")
# What follows a namespace in a qualified name, also across the lines of a macro.
TAIL = r"(?:[\s\\]*::[\s\\]*(?:template\s+)?\w+)*"


def words(qualified: str) -> Name:
    return tuple(word for word in re.findall(r"\w+", qualified) if word != "template")


@dataclass
class Directive:
    start: int
    end: int  # after its line end
    text: str
    nested: bool  # within braces
    conditions: Conditions

    @cached_property
    def included(self) -> str | None:
        match = re.match(r'#\s*include(?:_next)?\s*[<"]([^>"]*)', self.text)
        return match[1] if match else None


@dataclass
class Declaration:
    name: Name  # with the namespaces around it
    kind: str  # definition, forward, specialisation, using, directive, alias or macro
    position: int
    target: Name = ()  # what a using-declaration or an alias names, or the qualifier of a class


def collapsed(text: str) -> str:
    """`text` with each group in parentheses replaced by @, and each list of template arguments by $."""
    for group, mark in (r"\([^()]*\)", "@"), (r"<[^<>]*>", "$"):
        count = 1
        while count:
            text, count = re.subn(group, mark, text)
    return text


def declared(scope: Name, head: str, has_body: bool, position: int) -> list[Declaration]:
    """What a statement in a namespace declares. `head` is its text up to the semicolon or the opening brace."""
    macro = r"^\s*([A-Z][A-Z_]+)\((\w+)[^()]*\)"
    found = [Declaration((*scope, name), "macro", position, (by,)) for by, name in re.findall(macro, head, re.M)]
    head = collapsed(re.sub(macro + r"|\[\[.*?\]\]|->", " ", head, flags=re.M))
    head = re.sub(r"\btemplate\s*\$|\b(requires|decltype|alignas|static_assert|__attribute__)\s*@|[&|!]\s*@", " ", head)
    if match := re.search(r"\busing\s+namespace\b", head):
        found.append(Declaration(scope, "directive", position))
    elif match := re.search(r"\bnamespace\s+(\w+)\s*=(.*)", head, re.S):
        found.append(Declaration((*scope, match[1]), "alias", position, words(match[2])))
    elif match := re.search(r"\busing\s+([\w:]*::(\w+))\s*$", head):
        found.append(Declaration((*scope, match[2]), "using", position, words(match[1])))
    elif match := re.search(r"\b(?:struct|class|union|enum)\s+(\w+(?:::\w+)*)\s*(\$?)\s*(final\b|:|$)", head):
        kind = "specialisation" if match[2] else "definition" if has_body else "forward"
        found.append(Declaration(scope + words(match[1]), kind, position, words(match[1])[:-1]))
    elif match := re.match(r"(?!\s*[,)])[^@(=]*?[\w$*&]\s*(?<![\w:])(?!operator)(\w+)\s*(\$?)\s*([@(=\[]|$)", head):
        found.append(Declaration((*scope, match[1]), "specialisation" if match[2] else "definition", position))
    return found


class Outline:
    def __init__(self, text: str) -> None:
        self.comments: list[tuple[int, int]] = []
        self.literals: list[tuple[int, int]] = []
        self.code = TEXT.sub(self.blank, text)  # as long as the text, with spaces for its comments and literals
        self.start = len(re.findall("^(?:\xef\xbb\xbf|\ufeff|)", text)[0])  # after a byte order mark
        self.directives: list[Directive] = []
        self.namespaces: list[tuple[Name, int]] = []  # each that is opened, and where its brace is
        self.statements: list[tuple[Name, str, bool, int]] = []
        self.scan()

    def blank(self, token: re.Match[str]) -> str:
        if token["comment"]:
            self.comments.append(token.span())
        elif token["literal"]:
            self.literals.append(token.span())
        elif not token["mark"]:
            return token[0]
        return " " * len(token[0])

    def scan(self) -> None:
        scopes: list[Name | None] = [()]  # for each open brace, its namespace, or None if it opens something else
        branches: list[tuple[tuple[str, ...], list[Name | None]]] = []
        head, start = "", 0
        for token in STRUCTURE.finditer(self.code):
            scope, text = scopes[-1], token[0]
            if scope is not None:
                head += self.code[start : token.start()]
            start = token.end()
            if text[0] == "#":
                line = re.sub(r"\s+", " ", re.sub(r"\\[\r\n]", " ", text)).strip()
                before = tuple(lines for lines, _ in branches)
                self.directives.append(Directive(token.start(), token.end(), line, len(scopes) > 1, before))
                if re.match(r"# ?if", line):
                    branches.append(((line,), scopes.copy()))
                elif re.match(r"# ?el(se|if)", line) and branches:  # each branch may open the same brace
                    lines, outer = branches[-1]
                    branches[-1], scopes = ((*lines, line), outer), outer.copy()
                elif re.match(r"# ?endif", line) and branches:
                    branches.pop()
                continue
            if text == "THRUST_NAMESPACE_BEGIN":
                head, text = "namespace thrust", "{"
            inner = None
            if scope is not None:
                if text == "{" and (opening := OPENING.search(head)):
                    head = head[: opening.start()]
                    inner = scope if opening["inline"] else scope + words(re.sub(r"inline\s+\w+", "", opening["name"]))
                    if inner != scope:
                        self.namespaces.append((inner, token.start()))
                if head.strip():
                    self.statements.append((scope, head, text == "{", token.start()))
            if text == "{":
                scopes.append(inner)
            elif text != ";" and len(scopes) > 1:
                scopes.pop()
            head = ""

    @cached_property
    def declarations(self) -> list[Declaration]:
        return [each for statement in self.statements for each in declared(*statement)]

    @cached_property
    def guard(self) -> Directive | None:
        """The #define of the include guard, if the file has one."""
        rest = [each for each in self.directives if not re.match("# ?pragma", each.text)]
        opens = re.fullmatch(r"# ?if(?:ndef | ?! ?defined ?\(? ?)(\w+) ?\)?", rest[0].text) if len(rest) > 2 else None
        if opens and re.match(rf"# ?define {opens[1]}\b", rest[1].text) and all(each.conditions for each in rest[1:]):
            return rest[1]
        return None

    def conditions_at(self, position: int) -> Conditions:
        """The conditions under which the text at `position` is compiled."""
        return next((each.conditions for each in self.directives if each.end > position), ())

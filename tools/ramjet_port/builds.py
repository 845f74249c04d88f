"""Ports the flags in build files, and says what else in them must change."""

from __future__ import annotations

import re

from .files import Source
from .renames import MACRO, SETTING, Renamer

TARGET = re.compile(r"(?i:find_package\s*\(\s*thrust\b|\bthrust_create_target\b)|\w+::Thrust\b")
# As the compilers, CMake, Meson and Visual Studio spell it.
STANDARD = re.compile(
    r"""(?:std[=: ]['" ]*(?:c|gnu)\+\+|(?:CXX|CUDA)_STANDARD["\s:=]+|\b(?:cxx|cuda)_std_|stdcpp)([0-9][0-9a-z])\b"""
)
COMPILES = re.compile(r"CMakeLists\.txt|(GNU)?[Mm]akefile|meson\.build|setup\.py")


def without_comments(text: str) -> str:
    return re.sub(r"(?<![^\s])#[^\r\n]*", lambda comment: " " * len(comment[0]), text)


def port_builds(builds: list[Source], renamer: Renamer, uses_ramjet: bool) -> None:
    for source in builds:
        code = without_comments(source.text)
        for target in TARGET.finditer(code):
            advice = "use find_package(ramjet) and link ramjet::ramjet in place of Thrust's target"
            if target[0].lower() == "thrust_create_target":
                advice += ", and give any HOST and DEVICE to ramjet_target_systems"
            source.note(target.start(), advice)
        for standard in STANDARD.finditer(code):
            if uses_ramjet and standard[1][0] != "2":
                source.note(standard.start(), "Ramjet needs C++20; raise the standard for the files that include it")
        macros = re.finditer(MACRO, code)
        flags = (each for each in macros if code.endswith(("-D", "/D"), 0, each.start()) or SETTING.fullmatch(each[0]))
        source.edit([edit for flag in flags for edit in renamer.macro(source, flag)])

    texts = [without_comments(source.text) for source in builds]
    tops = [source for source in builds if COMPILES.match(source.path.name)]
    if uses_ramjet and tops and not any(STANDARD.search(text) or "ramjet::ramjet" in text for text in texts):
        top = min(tops, key=lambda source: len(source.path.resolve().parts))
        top.note(0, "Ramjet needs C++20, and this build names no standard; pass -std=c++20 or link ramjet::ramjet")

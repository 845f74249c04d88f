"""Finds a project's own files, and reads and writes them so that only the ported text changes."""

from __future__ import annotations

import codecs
import errno
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

CXX_FILE = re.compile(
    r"\.(c|cc|cpp|cxx|c\+\+|cppm|ixx|cu|cuh|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|txx)(\.in)?$", re.I
)
BUILD_FILE = re.compile(
    r"(^(CMakeLists\.txt|CMake\w*Presets\.json|(GNU)?[Mm]akefile.*|meson\.build|BUILD|setup\.py)"
    r"|\.(cmake|mk|bazel|bzl|sh|props|vcxproj))(\.in)?$"
)
NOT_CXX = re.compile(r"\.(py[xi]?|px[di]|ipynb|rs|jl|json|toml|ya?ml)$", re.I)
PROSE = re.compile(
    r"\.(md|rst|txt|adoc|org|tex|html?|xml|dox|log|patch|diff|orig|rej|bak)$|~$"
    r"|^(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|INSTALL|NEWS|CHANGES|CHANGELOG|TODO)$"
)
THRUST = r'\bthrust::|[<"]thrust/|\busing namespace thrust\b|THRUST_(HOST|DEVICE)_SYSTEM'
INCLUDE = re.compile(r'#\s*include\s*[<"]([^>"\r\n]+)')
LINE_END = re.compile(r"\r\n|\r|\n")

# A folder is not the project's own if it holds one of these entries.
MARKS = {
    "another repository": (".git", ".hg"),
    "a virtual environment": ("pyvenv.cfg", "conda-meta"),
    "a build tree": ("CMakeCache.txt", "meson-info", ".ninja_log", "CACHEDIR.TAG"),
}
# Nor is it if it has one of these names, unless git tracks a file in it.
NAMES = {
    "a virtual environment": re.compile(r"\.?venv|\.[tn]ox|\.pixi|(site|dist)-packages|node_modules"),
    "a build tree": re.compile(r"_?build|(cmake-)?build-.*|_deps|CMakeFiles"),
}


@dataclass
class Source:
    path: Path
    text: str
    encoding: str
    notes: set[tuple[int, str]] = field(default_factory=set)  # what is left to do by hand, by line

    @property
    def is_cxx(self) -> bool:
        return bool(CXX_FILE.search(self.path.name)) or not BUILD_FILE.search(self.path.name)

    def note(self, position: int, advice: str) -> None:
        self.notes.add((len(LINE_END.findall(self.text, 0, position)) + 1, advice))

    def edit(self, edits: list[tuple[int, int, str]]) -> None:
        """Replaces each span, given by its start and end, and keeps the notes on their lines."""
        for start, end, new in sorted(edits, reverse=True):
            if added := len(LINE_END.findall(new)) - len(LINE_END.findall(self.text, start, end)):
                above = len(LINE_END.findall(self.text, 0, start))
                self.notes = {(line + added * (line > above), advice) for line, advice in self.notes}
            self.text = self.text[:start] + new + self.text[end:]


def read(path: Path) -> Source | None:
    """Decodes a file so that encoding it again gives the same bytes. Returns None for a binary file."""
    data = path.read_bytes()
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2], "latin-1")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else Source(path, text, encoding)


def is_library(folder: Path) -> bool:
    """True for a copy of Thrust, CUB, libcu++, CCCL or Ramjet, either its headers or its whole repository."""

    def defines(name: str, macro: str) -> bool:
        return os.path.isfile(folder / name) and f"define {macro} ".encode() in (folder / name).read_bytes()

    return (
        defines("version.h", "THRUST_MAJOR_VERSION")
        or defines("version.h", "RAMJET_RELEASE_MAJOR")
        or defines("version.cuh", "CUB_MAJOR_VERSION")
        or os.path.isdir(folder / "std/__cccl")
        or (os.path.isdir(folder / "libcudacxx") and defines("thrust/thrust/version.h", "THRUST_MAJOR_VERSION"))
        or ("thrust" in folder.name.lower() and defines("thrust/version.h", "THRUST_MAJOR_VERSION"))
        or ("ramjet" in folder.name.lower() and defines("include/ramjet/version.h", "RAMJET_RELEASE_MAJOR"))
    )


def is_source(path: Path) -> bool:
    return bool(CXX_FILE.search(path.name) or BUILD_FILE.search(path.name))


def git(folder: Path, *arguments: str) -> list[str] | None:
    """The entries that a git command prints with -z. Returns None if it fails, as it does outside a checkout."""
    command = ["git", "-c", "core.fsmonitor=", *arguments]
    env = {name: value for name, value in os.environ.items() if not re.match("GIT_(DIR|WORK_TREE|INDEX)", name)}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)
    return None if result.returncode else [os.fsdecode(entry) for entry in result.stdout.split(b"\0") if entry]


class Tree:
    """A folder that the user named, and which of the things in it are the project's own."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.tracked_folders: set[Path] = set()
        self.ignored: set[Path] = set()
        self.submodules: set[Path] = set()
        if shutil.which("git"):
            self.ask_git()
        elif (root / ".gitignore").exists():
            raise OSError(errno.ENOENT, "git is needed to read it, and is not installed", root / ".gitignore")

    def ask_git(self) -> None:
        root = self.root
        list_ignored = "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
        ignored = git(root, *list_ignored)
        if ignored is None or "./" in ignored:  # no checkout has this folder; an empty one can read its .gitignore
            with tempfile.TemporaryDirectory() as empty:
                git(Path(empty), "init", "--quiet")
                ignored = git(root, f"--git-dir={empty}/.git", "--work-tree=.", *list_ignored)
        if ignored is None:
            raise OSError(errno.EIO, "git cannot list the ignored files", root)
        self.ignored = {root / name for name in ignored}
        self.tracked_folders = {each for name in git(root, "ls-files", "-z") or [] for each in (root / name).parents}
        modules = git(root, "config", "-z", "--file=./.gitmodules", "--get-regexp", r"\.path$") or []
        self.submodules = {root / entry.partition("\n")[2] for entry in modules}

    def reason_to_skip(self, path: Path) -> str | None:
        if path.is_symlink():
            return "a symbolic link"  # it may lead out of the tree
        if path in self.ignored:
            return "ignored by git"
        if not path.is_dir():
            return None
        if path in self.submodules:
            return "a submodule"
        for reason, marks in MARKS.items():
            built_in_place = reason == "a build tree" and (path / "CMakeLists.txt").exists()
            if not built_in_place and any(os.path.lexists(path / mark) for mark in marks):
                return reason
        for reason, name in NAMES.items():
            if name.fullmatch(path.name) and path not in self.tracked_folders:
                return f"named like {reason}"
        return "a copy of a library" if is_library(path) else None

    def walk(self, folder: Path) -> Iterator[Path]:
        for child in sorted(folder.iterdir()):
            if child.name in (".git", ".hg", ".svn"):
                continue
            if reason := self.reason_to_skip(child):
                if os.path.isdir(child) or is_source(child):
                    print(f"{child}: skipped, {reason}", file=sys.stderr)
            elif child.is_dir():
                yield from self.walk(child)
            else:
                yield child


def mentions(pattern: str, path: Path) -> bool:
    """Whether a file of unknown kind has a match. Prose and large files are not read."""
    if PROSE.search(path.name) or not os.access(path, os.R_OK) or path.stat().st_size > 2**20:
        return False
    source = read(path)
    return bool(source and re.search(pattern, source.text))


def sources_in(root: Path, unknown: list[Path], unported: list[str]) -> Iterator[Source]:
    """Yields the C++ and build files. Others that may be C++ go to `unknown`, and a refused `root` to `unported`."""
    if root.is_dir():
        for path in filter(Path.is_file, Tree(root).walk(root)):
            if not is_source(path):
                if mentions(rf"{THRUST}|\bramjet(::|/)", path):  # a second run must see the same files
                    unknown.append(path)
            elif source := read(path):
                yield source
            else:
                print(f"{path}: skipped, not text", file=sys.stderr)
    elif not is_source(root) and (NOT_CXX.search(root.name) or PROSE.search(root.name)):
        unported.append(f"{root}: not ported, since it is neither C++ nor a build file")
    elif root.is_file() and (source := read(root)):
        yield source
    else:
        unported.append(f"{root}: not ported, since it is not text")


def sources_of(roots: list[Path], unported: list[str]) -> list[Source]:
    """The project's C++ and build files. A file that may need porting and gets none is added to `unported`."""
    unknown: list[Path] = []
    sources = {each.path.resolve(): each for root in roots for each in sources_in(root, unknown, unported)}
    included: set[str] = set()
    new = list(sources.values())
    while new and unknown:  # a file that C++ includes is C++, whatever its name
        paths = (name for each in new for name in INCLUDE.findall(each.text))
        included |= {re.sub(r"^(\.\.?/)*", "/", name) for name in paths}
        found = (path for path in unknown if path.resolve().as_posix().endswith(tuple(included)))
        new = [source for path in found if path.resolve() not in sources and (source := read(path))]
        sources |= {each.path.resolve(): each for each in new}
    for path in unknown:
        if path.resolve() not in sources and mentions(THRUST, path):
            advice = "rename by hand" if NOT_CXX.search(path.name) else "pass its path if it is C++, or rename by hand"
            unported.append(f"{path}: not ported, though it names Thrust; {advice}")
    return list(sources.values())


def replace(path: Path, data: bytes) -> None:
    """Writes beside the file and then renames, so that a failure leaves it whole, and its hard links as they were."""
    path = path.resolve()
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    descriptor, name = tempfile.mkstemp(prefix=".ramjet-port-", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        old, new = path.stat(), os.stat(name)
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(name, old.st_uid, old.st_gid)
        shutil.copystat(path, name)
        os.utime(name)  # so that a build sees the change
        os.replace(name, path)
    except BaseException:
        Path(name).unlink(missing_ok=True)
        raise

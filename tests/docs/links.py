"""Checks that each relative link in the Markdown pages of a folder, and of its docs/, leads to a file and a heading."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page: Path) -> Iterator[str]:
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", re.sub(r"`[^`]*`", "", prose(page))):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page}: the link to {name}{'#' if anchor else ''}{anchor} leads nowhere"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    pages = [folder / "README.md", folder / "CHANGELOG.md", *sorted(folder.glob("docs/*.md"))]
    sys.exit("\n".join(problem for page in pages for problem in dead_links(page)) or None)

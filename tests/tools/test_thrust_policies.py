"""Checks that interop/thrust/policies.h, which has to name every algorithm, misses none."""

import re
import sys
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "ramjet"

public = "".join(header.read_text() for header in HEADERS.glob("*.h"))
algorithms = set(re.findall(r"^RAMJET_DETAIL_(?:ALGORITHM|POLICY_OPTIONAL|PROBE)\((\w+)", public, re.MULTILINE))
named = set(re.findall(r"RAMJET_DETAIL_TAKES\w*\((\w+)", (HEADERS / "interop/thrust/policies.h").read_text()))
if "sort" not in algorithms:
    sys.exit("Found no algorithms.")
if algorithms - named:
    sys.exit(f"Add to interop/thrust/policies.h: {sorted(algorithms - named)}")

"""Measures the parts that are named, or all, and rewrites the benchmarks page."""

import sys
from pathlib import Path

from . import batch, programs, python, report, rust

PARTS = {"perft": rust.perft, "library": rust.library, "programs": programs.table, "python": python.table}
# These run only when they are named, since their peers are large.
ON_REQUEST = {"stepping": batch.stepping, "reading": batch.reading}
PAGE = Path("docs/benchmarks.md")

names = sys.argv[1:] or list(PARTS)
PARTS |= ON_REQUEST
if unknown := set(names) - set(PARTS):
    sys.exit(f"unknown part {unknown.pop()!r}: expected {', '.join(PARTS)}")
for name in names:
    table = report.markdown(PARTS[name]())
    print(table)
    PAGE.write_text(report.with_table(PAGE.read_text(), name, table))
PAGE.with_suffix(".svg").write_text(report.chart(PAGE.read_text()))

"""Measures the parts that are named, or all, and rewrites the benchmarks page."""

import sys
from importlib import import_module
from pathlib import Path

from . import report

# Each part's module and function. Only those that are named are imported, since they need their peers installed.
PARTS = {
    "perft": ("rust", "perft"),
    "library": ("rust", "library"),
    "programs": ("programs", "table"),
    "python": ("python", "table"),
    "javascript": ("javascript", "table"),
}
# These run only when they are named, since their peers are large.
ON_REQUEST = {"stepping": ("batch", "stepping"), "reading": ("batch", "reading")}
PAGE = Path("docs/benchmarks.md")

names = sys.argv[1:] or list(PARTS)
PARTS |= ON_REQUEST
if unknown := set(names) - set(PARTS):
    sys.exit(f"unknown part {unknown.pop()!r}: expected {', '.join(PARTS)}")
for name in names:
    module, function = PARTS[name]
    table = report.markdown(getattr(import_module(f".{module}", __package__), function)())
    print(table)
    PAGE.write_text(report.with_table(PAGE.read_text(), name, table))
PAGE.with_suffix(".svg").write_text(report.chart(PAGE.read_text()))

"""Tables and the chart."""

import math
import re
from html import escape

Table = list[list[str]]
"""A header, and then the rows."""

# A label, the table, and the row and column whose ratios it shows. An empty row or column stands for all.
BARS = [
    ("Perft, fast, AVX-512", "perft", "", "`fast`, avx512"),
    ("Perft, fast, AVX2", "perft", "", "avx2"),
    ("Perft, bulk-counted", "perft", "", "`bulk`"),
    ("Perft, each leaf made", "perft", "", "`make`"),
    ("List moves", "library", "List moves", ""),
    ("List moves, baseline", "library", "List moves, baseline", ""),
    ("Make and unmake", "library", "Make", ""),
    ("Attackers", "library", "Attackers", ""),
    ("Parse FEN", "library", "Parse FEN", ""),
    ("Write SAN", "library", "Write SAN", ""),
    ("Replay PGN", "library", "Replay PGN", ""),
    ("Command line, UCI and C", "programs", "", ""),
    ("Python", "python", "", ""),
]


def figure(value: float) -> str:
    """A positive number, to two significant digits or as a whole one."""
    return f"{value:,.{max(0, 1 - math.floor(math.log10(value)))}f}"


def ratio(ours: float, theirs: float) -> str:
    return f"{figure(theirs / ours)}×"


def duration(seconds: float) -> str:
    thousands = min(3, max(0, -math.floor(math.log10(seconds) / 3)))
    return f"{figure(seconds * 1000**thousands)} {['s', 'ms', 'µs', 'ns'][thousands]}"


def markdown(table: Table) -> str:
    header, *rows = table
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _split(page: str, name: str) -> list[str]:
    """The page before a table, the table, and the page after it."""
    return re.split(rf"(?<=<!-- {name} -->\n)((?:\|.*\n)*)", page)


def with_table(page: str, name: str, table: str) -> str:
    before, _, after = _split(page, name)
    return f"{before}{table}\n{after}"


def _ratios(page: str, name: str, wanted_row: str, wanted_column: str) -> list[float]:
    rows = [line[2:-2].split(" | ") for line in _split(page, name)[1].splitlines()]
    cells = (
        cell
        for row in rows
        for column, cell in zip(rows[0], row, strict=True)
        if wanted_row in ("", row[0]) and wanted_column in ("", column)
    )
    return [float(text.replace(",", "")) for text in re.findall(r"([\d.,]+)×", " ".join(cells))]


def chart(page: str) -> str:
    """An SVG with a dot for each ratio in the page's tables, on a logarithmic axis."""

    def x(times: float) -> int:
        return round(240 + 120 * math.log10(times))

    bars = [(label, ratios) for label, *place in BARS if (ratios := _ratios(page, *place))]
    bottom = 40 + 24 * len(bars)
    shapes = ['<text x="10" y="20" font-weight="bold">Times as fast as the fastest peer, a dot for each case</text>']
    for tick in (0.5, 1, 2, 5, 10, 30, 100, 1000, 10_000):
        shapes.append(f'<path d="M{x(tick)} 34V{bottom}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        shapes.append(f'<text x="{x(tick)}" y="{bottom + 16}" text-anchor="middle">{tick:,}×</text>')
    for number, (label, ratios) in enumerate(bars):
        y = 50 + 24 * number
        shapes.append(f'<text x="10" y="{y + 4}">{escape(label)}</text>')
        for times in ratios:
            colour = "#1f6feb" if times >= 1 else "#d1242f"
            shapes.append(f'<circle cx="{x(times)}" cy="{y}" r="5" fill="{colour}" opacity="0.5"/>')
    frame = f'width="760" height="{bottom + 26}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect {frame} fill="white"/>', *shapes, "</svg>\n"])

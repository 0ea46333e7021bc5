"""Boards and pieces as SVG images, under python-chess's names. The viewer's fonts draw the pieces."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Literal

from ._base_board import BaseBoard
from ._names import (
    BLACK,
    COLOR_NAMES,
    FILE_NAMES,
    RANK_NAMES,
    SQUARE_NAMES,
    SQUARES,
    WHITE,
    Color,
    IntoSquareSet,
    Square,
    piece_name,
)
from ._values import Move, Piece, SquareSet
from .pgn import Arrow as Arrow

SQUARE_SIZE = 45
MARGIN = 20
DEFAULT_COLORS = {
    "square light": "#f0d9b5",
    "square dark": "#b58863",
    "square light lastmove": "#cdd26a",
    "square dark lastmove": "#aaa23a",
    "margin": "#ffffff",
    "coord": "#000000",
    "inner border": "#000000",
    "outer border": "#000000",
    "arrow green": "#1a7f2499",
    "arrow red": "#b0241a99",
    "arrow yellow": "#e0a01099",
    "arrow blue": "#1a4fb099",
}


class SvgWrapper(str):
    """A text that a notebook shows as its image."""

    def _repr_svg_(self) -> str:
        return self

    _repr_html_ = _repr_svg_


def _element(name: str, content: str = "", **attributes: object) -> str:
    pairs = (f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def _paint(kind: str, color: str) -> dict[str, str]:
    """A fill or a stroke. Some viewers know no colours with an alpha channel, so that becomes an opacity."""
    match = re.fullmatch(r"(#\w{6})([0-9a-fA-F]{2})|(#\w{3})([0-9a-fA-F])", color)
    if match is None:
        return {kind: color}
    return {kind: match[1] or match[3], "opacity": f"{int(match[2] or 2 * match[4], 16) / 255:.3g}"}


def _image(parts: Iterable[str], corner: int, extent: int, size: int | None) -> SvgWrapper:
    frame = {"viewBox": f"{corner} {corner} {extent} {extent}", **({"width": size, "height": size} if size else {})}
    font = {"font_family": "DejaVu Sans, sans-serif", "text_anchor": "middle"}
    return SvgWrapper(_element("svg", "".join(parts), xmlns="http://www.w3.org/2000/svg", **frame, **font))


def _symbol(piece: Piece, x: float, y: float) -> str:
    # The solid symbols serve both sides; U+FE0E keeps the pawn from turning into an emoji.
    symbol, fill = Piece(piece.piece_type, BLACK).unicode_symbol() + "\ufe0e", "#fff" if piece.color else "#000"
    name = f"{COLOR_NAMES[piece.color]} {piece_name(piece.piece_type)}"
    return _element(
        "text", symbol, class_=name, x=x, y=y + 14, font_size=40, fill=fill, stroke="#000", stroke_width=0.8
    )


def piece(piece: Piece, size: int | None = None) -> str:
    """A piece's image."""
    name = f"{COLOR_NAMES[piece.color]}-{piece_name(piece.piece_type)}"
    return _image([_element("g", _symbol(piece, SQUARE_SIZE / 2, SQUARE_SIZE / 2), id=name)], 0, SQUARE_SIZE, size)


class _Canvas:
    """Draws on squares, with one side at the bottom."""

    def __init__(self, orientation: Color, colors: Mapping[str, str]) -> None:
        self.orientation, self.colors = orientation, {**DEFAULT_COLORS, **colors}

    def centre(self, square: Square) -> tuple[float, float]:
        rank, file = divmod(square if self.orientation else 63 - square, 8)
        return SQUARE_SIZE * (file + 0.5), SQUARE_SIZE * (7.5 - rank)

    def cell(self, square: Square, color: str, name: str) -> str:
        x, y = (middle - SQUARE_SIZE / 2 for middle in self.centre(square))
        return _element("rect", class_=name, x=x, y=y, width=SQUARE_SIZE, height=SQUARE_SIZE, **_paint("fill", color))

    def frame(self, margin: int, **paint: str) -> str:
        extent = 8 * SQUARE_SIZE + 2 * margin
        return _element("rect", x=-margin, y=-margin, width=extent, height=extent, **paint)

    def circle(self, square: Square, radius: int, **paint: str) -> str:
        x, y = self.centre(square)
        return _element("circle", cx=x, cy=y, r=radius, **paint)

    def coordinates(self, is_inside: bool) -> Iterator[str]:
        bottom, left = (8 * SQUARE_SIZE - 2, 5) if is_inside else (8 * SQUARE_SIZE + 14, -MARGIN // 2)
        shift, paint = 17 * is_inside, _paint("fill", self.colors["coord"])
        for index in range(8):
            x, y = self.centre(9 * index)
            yield _element("text", FILE_NAMES[index], x=x + shift, y=bottom, font_size=12, **paint)
            yield _element("text", RANK_NAMES[index], x=left, y=y + 4 - shift, font_size=12, **paint)

    def arrow(self, arrow: Arrow) -> str:
        color = self.colors.get(f"arrow {arrow.color}", arrow.color)
        stroke = _paint("stroke", color)
        if arrow.tail == arrow.head:
            return self.circle(arrow.head, 20, stroke_width="4", **stroke, fill="none", class_="circle")
        (x, y), (head_x, head_y) = self.centre(arrow.tail), self.centre(arrow.head)
        tip, angle = round(math.hypot(head_x - x, head_y - y)) - 4, math.degrees(math.atan2(head_y - y, head_x - x))
        shaft = _element("line", x2=tip - 24, **stroke, stroke_width=SQUARE_SIZE / 5, class_="arrow")
        head = _element(
            "polygon", points=f"{tip},0 {tip - 24},13 {tip - 24},-13", **_paint("fill", color), class_="arrow"
        )
        return _element("g", shaft + head, transform=f"translate({x} {y}) rotate({angle:.2f})")


def board(
    board: BaseBoard | None = None,
    *,
    orientation: Color = WHITE,
    lastmove: Move | None = None,
    check: Square | None = None,
    arrows: Iterable[Arrow | tuple[Square, Square]] = (),
    fill: Mapping[Square, str] | None = None,
    squares: IntoSquareSet | None = None,
    size: int | None = None,
    coordinates: bool | Literal["inside", "outside"] = True,
    colors: Mapping[str, str] | None = None,
    borders: bool = False,
    style: str | None = None,
) -> str:
    """A board's image. ``squares`` get a dot, ``colors`` replace those of ``DEFAULT_COLORS``, and ``style`` is CSS."""
    canvas = _Canvas(orientation, colors or {})
    margin = MARGIN if coordinates and coordinates != "inside" else 0
    parts = [_element("style", escape(style))] if style else []
    if board is not None:
        parts.append(_element("desc", _element("pre", str(board))))
    parts.append(canvas.frame(margin, **_paint("fill", canvas.colors["margin"])))
    for square in SQUARES:
        name = f"square {'light' if (square + square // 8) % 2 else 'dark'}"
        name += " lastmove" if lastmove and square in (lastmove.from_square, lastmove.to_square) else ""
        parts.append(canvas.cell(square, canvas.colors[name], f"{name} {SQUARE_NAMES[square]}"))
    parts += [canvas.cell(square, color, "fill") for square, color in (fill or {}).items()]
    if check is not None:
        parts.append(canvas.cell(check, "#e0202099", "check"))
    if coordinates:
        parts += canvas.coordinates(is_inside=not margin)
    for inset, name in {0: "inner border", margin: "outer border"}.items() if borders else ():
        parts.append(canvas.frame(inset, fill="none", **_paint("stroke", canvas.colors[name])))
    if board is not None:
        parts += [_symbol(each, *canvas.centre(square)) for square, each in board.piece_map().items()]
    parts += [
        canvas.circle(square, 8, class_="mark", fill="#15781b", opacity="0.7") for square in SquareSet(squares or 0)
    ]
    parts += [canvas.arrow(Arrow(*arrow) if isinstance(arrow, Iterable) else arrow) for arrow in arrows]
    return _image(parts, -margin, 8 * SQUARE_SIZE + 2 * margin, size)

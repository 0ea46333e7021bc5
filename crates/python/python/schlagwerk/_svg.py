"""A board as an SVG image, drawn with the chess symbols of the viewer's fonts."""

from collections.abc import Iterable, Mapping

from ._names import BLACK, FILE_NAMES, RANK_NAMES, SQUARES, Color, Piece, Square, square_file, square_rank

_CELL = 40
_MARGIN = 16
_SHADES = {False: ("#b58863", "#f0d9b5"), True: ("#aaa23a", "#cdd26a")}


def draw(
    pieces: Mapping[Square, Piece], size: int, orientation: Color, shaded: Iterable[Square], marked: Iterable[Square]
) -> str:
    """The image, with ``orientation``'s side at the bottom."""

    def centre(square: Square) -> tuple[int, int]:
        seen = square if orientation else 63 - square
        return _MARGIN + _CELL * square_file(seen) + _CELL // 2, _CELL * (7 - square_rank(seen)) + _CELL // 2

    shaded, extent = set(shaded), 8 * _CELL + _MARGIN
    parts = [f'<rect width="{extent}" height="{extent}" fill="#fff"/>']
    for square in SQUARES:
        x, y = centre(square)
        fill = _SHADES[square in shaded][(square_file(square) + square_rank(square)) % 2]
        parts.append(
            f'<rect x="{x - _CELL // 2}" y="{y - _CELL // 2}" width="{_CELL}" height="{_CELL}" fill="{fill}"/>'
        )
    for index in range(8):
        x, y = centre(9 * index)
        parts.append(f'<text x="{x}" y="{extent - 4}" font-size="11">{FILE_NAMES[index]}</text>')
        parts.append(f'<text x="{_MARGIN // 2}" y="{y + 4}" font-size="11">{RANK_NAMES[index]}</text>')
    for square, piece in pieces.items():
        x, y = centre(square)
        # The solid symbols serve both sides; U+FE0E keeps the pawn from turning into an emoji.
        symbol, fill = Piece(piece.piece_type, BLACK).unicode_symbol(), "#fff" if piece.color else "#000"
        style = f'font-size="36" fill="{fill}" stroke="#000" stroke-width="0.8"'
        parts.append(f'<text x="{x}" y="{y + 13}" {style}>{symbol}\ufe0e</text>')
    for x, y in map(centre, marked):
        parts.append(f'<circle cx="{x}" cy="{y}" r="7" fill="#15781b" opacity="0.7"/>')
    frame = f'width="{int(size)}" height="{int(size)}" viewBox="0 0 {extent} {extent}"'
    font = 'font-family="DejaVu Sans, sans-serif" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {font}>{"".join(parts)}</svg>'

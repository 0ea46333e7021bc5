"""The conveniences of ``Board``, on top of the calls that the core provides."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from . import _core, _epd, _packed, _packed_moves
from ._base_board import BaseBoard
from ._extend import extend
from ._masks import msb
from ._names import STARTING_FEN, WHITE, Bitboard, Color, EnPassantSpec, IntoSquareSet, Square
from ._values import Move, Piece, SquareSet
from ._verdicts import Status

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class PieceView:
    """One piece's view of the board, whoever is to move."""

    piece: Piece
    square: Square
    reachable: SquareSet
    """Where its way of moving takes it, if checks are ignored."""
    valid: SquareSet
    """The reachable squares that do not leave its own king in check."""
    friends: SquareSet
    enemies: SquareSet

    def can_enter(self, square: Square) -> bool:
        """Whether a square is empty or holds an enemy."""
        return 0 <= square < 64 and square not in self.friends

    def can_hit(self, square: Square) -> bool:
        """Whether a square holds an enemy."""
        return square in self.enemies


@extend
class Board(_core.Board, BaseBoard):
    aliases: ClassVar[list[str]] = ["Standard", "Chess", "Classical", "Normal", "Illegal", "From Position"]
    uci_variant: ClassVar[str | None] = "chess"
    xboard_variant: ClassVar[str | None] = "normal"
    starting_fen: ClassVar[str] = STARTING_FEN
    has_drops: ClassVar[bool] = False
    connected_kings: ClassVar[bool] = False
    one_king: ClassVar[bool] = True
    captures_compulsory: ClassVar[bool] = False

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        """A board with no pieces."""
        return cls(None, chess960=chess960)

    @classmethod
    def from_epd(cls, epd: str, *, chess960: bool = False) -> tuple[Self, dict[str, _epd.Operand]]:
        """The board of an EPD line, and its operations."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    @classmethod
    def from_packed(cls, packed: bytes, *, chess960: bool = False) -> Self:
        """The board that ``pack`` has written."""
        board = cls.empty(chess960=chess960)
        board.unpack(packed)
        return board

    def set_epd(self, epd: str) -> dict[str, _epd.Operand]:
        """Sets the position of an EPD line, with its ``hmvc`` and ``fmvn``, and returns its operations."""
        return _epd.read(self, epd)

    def epd(
        self,
        operations: Mapping[str, object] | None = None,
        *,
        shredder: bool = False,
        en_passant: EnPassantSpec = "legal",
        promoted: bool | None = None,
    ) -> str:
        """The FEN without its counters, and then any operations: on text, numbers, moves or nothing."""
        fields = self._epd(shredder, en_passant, promoted)
        return f"{fields} {_epd.write(self, operations)}" if operations else fields

    def pack(self, *, en_passant: EnPassantSpec = "legal", ignore_counters: bool = False) -> bytes:
        """The position in Lichess's binary FEN."""
        return _packed.write(self, self._ep_square(en_passant), ignore_counters)

    def unpack(self, packed: bytes) -> None:
        """Sets the position that ``pack`` has written."""
        _packed.read(self, packed)

    def pack_variation(self, variation: Iterable[Move]) -> bytes:
        """A line of legal moves from this position, in about a byte each."""
        return _packed_moves.write(self, variation)

    def unpack_variation(self, packed: bytes) -> list[Move]:
        """The line that ``pack_variation`` has written from this position."""
        return _packed_moves.read(self, packed)

    def shredder_fen(self, *, en_passant: EnPassantSpec = "legal", promoted: bool | None = None) -> str:
        """The FEN with files for castling rights."""
        return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)

    def castling_xfen(self) -> str:
        """The castling field of the FEN."""
        return self.fen().split()[2]

    def castling_shredder_fen(self) -> str:
        """The castling rights by their files."""
        return self.fen(shredder=True).split()[2]

    def xboard(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move as XBoard writes it."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    def parse_xboard(self, xboard: str) -> Move:
        """Reads a legal move as XBoard writes it."""
        return self.parse_san(xboard)

    def push_xboard(self, san: str) -> Move:
        """Plays a move as XBoard writes it, and returns it."""
        return self.push_san(san)

    def status(self) -> Status:
        """The reasons why the board cannot have come from a game, as far as simple checks find them."""
        return Status(self._status())

    def is_variant_end(self) -> bool:
        """False, since standard chess has no special way to end."""
        return False

    is_variant_win = is_variant_loss = is_variant_draw = is_variant_end

    def chess960_pos(
        self, *, ignore_turn: bool = False, ignore_castling: bool = False, ignore_counters: bool = True
    ) -> int | None:
        """The number of the Chess960 start position that this is, if any."""
        is_start = (
            self.ep_square is None
            and (ignore_turn or self.turn == WHITE)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return BaseBoard.chess960_pos(self) if is_start else None

    def apply_transform(self, f: Callable[[Bitboard], Bitboard]) -> None:
        """Moves all pieces and rights by a function of masks, such as ``flip_vertical``."""
        BaseBoard.apply_transform(self, f)
        skipped = 0 if self.ep_square is None else f(1 << self.ep_square)
        self.ep_square = msb(skipped) if skipped else None
        self.castling_rights = f(self.castling_rights)

    def view(self, square: Square) -> PieceView | None:
        """The view of the piece on a square of a valid position."""
        piece, squares = self.piece_at(square), self._view(square)
        if piece is None or squares is None:
            return None
        sides = self.occupied_co[piece.color], self.occupied_co[not piece.color]
        return PieceView(piece, square, *squares, *map(SquareSet, sides))

    def svg(self, *, size: int = 400, orientation: Color = WHITE, squares: IntoSquareSet = ()) -> str:
        """The board as an SVG image, with the last move and a check shaded, and ``squares`` marked."""
        from . import svg

        last_move, check = next(reversed(self.move_stack), None), self.king(self.turn) if self.is_check() else None
        return svg.board(self, size=size, orientation=orientation, lastmove=last_move, check=check, squares=squares)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

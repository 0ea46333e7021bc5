"""Many games at once, and PGN files as arrays, for engines that learn."""

from ._arrays import Encoding
from ._games import Ending, Games, to_action, to_move
from ._pgn import DEFAULT_FIELDS, FIELDS, PgnWarning, read_pgn

__all__ = ["DEFAULT_FIELDS", "FIELDS", "Encoding", "Ending", "Games", "PgnWarning", "read_pgn", "to_action", "to_move"]

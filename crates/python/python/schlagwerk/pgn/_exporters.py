"""Visitors that write PGN."""

from __future__ import annotations

from typing import TextIO

from .._board import Board
from .._values import Move
from ._annotated import as_list
from ._comments import unbraced
from ._visitor import SKIP, BaseVisitor, SkipType


class StringExporterMixin:
    """Lays out the text in lines of at most ``columns`` characters, but for long tags and comments."""

    def __init__(
        self, *, columns: int | None = 80, headers: bool = True, comments: bool = True, variations: bool = True
    ) -> None:
        self.columns, self.headers, self.comments, self.variations = columns, headers, comments, variations
        self.lines: list[str] = []
        self.current_line = ""
        self.found_headers = False
        self.force_movenumber = True
        self.variation_depth = 0

    def _emit(self, line: str) -> None:
        self.lines.append(line.rstrip())

    def flush_current_line(self) -> None:
        """Ends the line, if it has begun."""
        if self.current_line:
            self._emit(self.current_line)
            self.current_line = ""

    def write_token(self, token: str) -> None:
        """Adds a text to the line, or to the next if it does not fit."""
        if self.columns is not None and len(self.current_line) + len(token) > self.columns:
            self.flush_current_line()
        self.current_line += token

    def write_line(self, line: str = "") -> None:
        """Adds a line of its own."""
        self.flush_current_line()
        self._emit(line)

    def begin_headers(self) -> None:
        self.found_headers = False

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            self.found_headers = True
            escaped = str(tagvalue).replace("\\", "\\\\").replace('"', '\\"')
            self.write_line(f'[{tagname} "{escaped}"]')

    def end_headers(self) -> None:
        if self.found_headers:
            self.write_line()

    def begin_variation(self) -> SkipType | None:
        self.variation_depth += 1
        if not self.variations:
            return SKIP
        self._interrupt("( ")
        return None

    def end_variation(self) -> None:
        self.variation_depth -= 1
        if self.variations:
            self._interrupt(") ")

    def _interrupt(self, token: str) -> None:
        self.write_token(token)
        self.force_movenumber = True

    def visit_comment(self, comment: str | list[str]) -> None:
        texts = [unbraced(text) for text in as_list(comment) if text] if self.comments else []
        if texts:
            self._interrupt("".join(f"{{ {text} }} " for text in texts))

    def visit_nag(self, nag: int) -> None:
        if self.comments:
            self.write_token(f"${nag} ")

    def visit_move(self, board: Board, move: Move) -> None:
        if board.turn or self.force_movenumber:
            self.write_token(f"{board.fullmove_number}{'.' if board.turn else '...'} ")
        self.write_token(f"{board.san(move)} ")
        self.force_movenumber = False

    def visit_result(self, result: str) -> None:
        self.write_token(f"{result} ")

    def end_game(self) -> None:
        self.write_line()
        self.force_movenumber = True


class StringExporter(StringExporterMixin, BaseVisitor[str]):
    """Gives the text, with no line break at its end."""

    def result(self) -> str:
        return "\n".join([*self.lines, self.current_line]).rstrip()

    def __str__(self) -> str:
        return self.result()


class FileExporter(StringExporterMixin, BaseVisitor[int]):
    """Writes each game, and an empty line, to a text file, and gives the number of their characters."""

    def __init__(
        self,
        handle: TextIO,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle, self.written = handle, 0

    def _emit(self, line: str) -> None:
        self.written += self.handle.write(line.rstrip() + "\n")

    def begin_game(self) -> None:
        self.written = 0

    def result(self) -> int:
        self.flush_current_line()
        return self.written

    def __repr__(self) -> str:
        return f"<FileExporter at {id(self):#x}>"

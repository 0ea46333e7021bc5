"""The same random calls, edits among them, on our boards and on python-chess's."""

import os
import random

import chess
import chess.polyglot
import pytest

import schlagwerk
import schlagwerk.polyglot

SEEDS = range(int(os.environ.get("SCHLAGWERK_SEEDS", "24")))
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 92 60",
    "4k1n1/8/2b5/8/8/8/3B4/1N2K3 b - - 140 90",
    None,
]
OF_THE_BOARD = """fen shredder_fen board_fen epd castling_xfen ply is_check is_checkmate is_stalemate
    is_insufficient_material is_fifty_moves is_seventyfive_moves can_claim_fifty_moves
    checkers has_legal_en_passant has_pseudo_legal_en_passant clean_castling_rights
    has_chess960_castling_rights was_into_check status piece_map piece_count chess960_pos mirror root
    pack peek unicode __str__ _transposition_key""".split()  # noqa: SIM905
OF_THE_GAME = ["is_repetition", "is_fivefold_repetition", "can_claim_threefold_repetition", "result", "is_game_over"]
OF_A_SIDE = (
    "king has_castling_rights has_kingside_castling_rights has_queenside_castling_rights has_insufficient_material"
)
OF_A_MOVE = """san lan uci xboard gives_check gives_checkmate is_into_check is_capture is_castling is_kingside_castling
    is_en_passant is_zeroing is_irreversible""".split()  # noqa: SIM905
GENERATORS = [name for name in dir(chess.Board) if name.startswith("generate_")]
FIELDS = [
    "turn",
    "castling_rights",
    "ep_square",
    "halfmove_clock",
    "fullmove_number",
    "promoted",
    "move_stack",
    "kings",
]
TRANSFORMS = ["flip_vertical", "flip_horizontal", "flip_diagonal", "rotate_90", "shift_up", "shift_left"]


def answer(call, *arguments):
    try:
        result = call(*arguments)
        return repr(list(result) if hasattr(result, "__next__") else result)
    except (ValueError, IndexError) as error:
        return type(error).__name__


class Pair:
    is_assigned = False

    def __init__(self, rng):
        self.rng, fen, number = rng, rng.choice(STARTS), rng.randrange(-3000, 960)
        self.ours, self.theirs = (
            module.Board(fen) if number < 0 else module.Board.from_chess960_pos(number)
            for module in (schlagwerk, chess)
        )

    def both(self, label, call):
        before = self.theirs.fen(en_passant="fen"), self.theirs.chess960, hex(self.theirs.castling_rights)
        assert answer(call, self.ours, schlagwerk) == answer(call, self.theirs, chess), (label, before)

    def call(self, name, *arguments, **keywords):
        self.both((name, arguments), lambda board, _: getattr(board, name)(*arguments, **keywords))

    def assign(self, name, value):
        self.is_assigned = True
        self.both(name, lambda board, _: setattr(board, name, value))

    def ask(self):
        rng = self.rng
        square, color, masks = rng.randrange(64), rng.choice([True, False, 0, 1]), [rng.getrandbits(64) for _ in "ab"]
        for name in FIELDS:
            self.both(name, lambda board, _, name=name: getattr(board, name))
        for name in rng.sample(OF_THE_BOARD, 12):
            self.call(name)
        # python-chess looks for repetitions by replaying the moves, which undoes assignments between them.
        self.is_assigned &= bool(self.theirs.move_stack)
        if not self.is_assigned:
            self.call(rng.choice(OF_THE_GAME))
            self.call("outcome", claim_draw=True)
        for name in OF_A_SIDE.split():
            self.call(name, bool(color))
        for name in ["attackers", "is_attacked_by", "pin", "is_pinned"]:
            self.call(name, color, square)
        self.call("attacks", square)
        self.call("attackers", color, square, masks[0])
        self.call("fen", en_passant=rng.choice(["fen", "xfen"]), promoted=True)
        self.call("generate_legal_moves")
        self.call(rng.choice(GENERATORS))
        self.call(rng.choice(GENERATORS), *masks)
        self.both("copy", lambda board, _: board.copy(stack=square % 4).root())
        self.both("hash", lambda board, module: board.is_valid() and module.polyglot.zobrist_hash(board))
        moves = list(self.theirs.pseudo_legal_moves)
        for move in rng.sample(moves, min(2, len(moves))) + moves[-1:]:
            for name in ["is_legal", *rng.sample(OF_A_MOVE, 4)]:
                self.call(name, move)
            san = self.theirs.san(move)
            self.call("parse_san", rng.choice([san, san[1:], san.replace("x", ""), self.theirs.lan(move), move.uci()]))
        origin = rng.choice([square, self.theirs.king(self.theirs.turn) or 0])
        wild = chess.Move(
            origin, rng.choice([rng.randrange(64), origin ^ rng.randrange(8)]), rng.choice([None] * 5 + [5])
        )
        self.call("is_legal", wild)
        self.call("is_pseudo_legal", wild)
        self.call("parse_uci", wild.uci())
        self.call("find_move", wild.from_square, wild.to_square)

    def pack_line(self):
        root, line = self.theirs.root(), self.theirs.move_stack
        if root.is_valid() and answer(root.pack_variation, line) != "IllegalMoveError":
            self.both("pack", lambda board, _: board.root().pack_variation(line))
            self.both("unpack", lambda board, _: board.root().unpack_variation(root.pack_variation(line)))

    def play(self):
        rng, theirs = self.rng, self.theirs
        moves = list(theirs.legal_moves if rng.random() < 0.95 else theirs.pseudo_legal_moves)
        back = [chess.Move(move.to_square, move.from_square) for move in theirs.move_stack[-2:-1]]
        wanted = [move for move in moves if theirs.is_castling(move) or theirs.is_en_passant(move) or move in back]
        if rng.random() < 0.1:
            self.call("pop")
        else:
            self.call("push", rng.choice(wanted if wanted and rng.random() < 0.7 else moves or [chess.Move.null()]))

    def edit(self):
        rng = self.rng
        square, transform = rng.randrange(64), rng.choice(TRANSFORMS)
        piece = chess.Piece(rng.randint(1, 6), rng.random() < 0.5)
        edits = [
            lambda: self.call("set_piece_at", square, piece),
            lambda: self.call("set_piece_at", square % 8 + 56 * (not piece.color), piece, promoted=square > 50),
            lambda: self.call("remove_piece_at", rng.choice([*self.theirs.piece_map(), square])),
            lambda: self.call("push", chess.Move.null()),
            lambda: self.call("set_castling_fen", rng.choice(["-", "KQkq", "Kq", "HAb", "Gc", "kK"])),
            lambda: self.call("set_fen", self.theirs.fen(en_passant="fen", shredder=square > 30)),
            lambda: self.call("apply_mirror"),
            lambda: self.both(transform, lambda board, module: board.apply_transform(getattr(module, transform))),
            lambda: self.both("pack", lambda board, _: board.unpack(board.pack())),
            lambda: self.assign("turn", piece.color),
            lambda: self.assign("ep_square", rng.choice([None, 16 + square % 8, 40 + square % 8])),
            lambda: self.assign("halfmove_clock", rng.choice([0, 98, 149])),
            lambda: (self.call("clear_stack"), self.assign("castling_rights", rng.getrandbits(64))),
            lambda: (self.call("clear_stack"), self.assign("chess960", piece.color)),
        ]
        rng.choice(edits)()


@pytest.mark.parametrize("seed", SEEDS)
def test_both_modules_give_the_same_answers(seed):
    pair = Pair(random.Random(seed))
    for _ in range(100):
        pair.edit() if pair.rng.random() < [0, 0.1, 0.5][seed % 3] else pair.play()
        pair.ask()
    pair.pack_line()

// The C++ header and the inline readers, against the checked C calls, over seeded random games.
#include <algorithm>
#include <random>
#include <vector>

#include "checks.h"
#include "schlagwerk.hpp"

using namespace schlagwerk;

static_assert(std::is_trivially_copyable_v<Position> && sizeof(Position) == sizeof(SchlagwerkPosition));
static_assert((Bitboard(File::A) & Rank::Eighth) == Square::A8 && role(piece(Color::Black, Role::Rook)) == Role::Rook);

static void readers_agree(const Position &position) {
  SchlagwerkState state;
  OK(schlagwerk_state(&position, &state));
  assert(index(position.turn()) == state.turn && position.key() == state.key);
  assert(position.pawn_key() == state.pawn_key && position.material_key() == state.material_key);
  assert(position.checkers().bits == state.checkers && position.pinned().bits == state.pinned);
  assert(position.castling_rooks().bits == state.castling_rooks);
  assert(position.halfmove_clock() == state.halfmove_clock && position.fullmove_number() == state.fullmove_number);
  assert((position.en_passant() ? index(*position.en_passant()) : SCHLAGWERK_NONE) == state.en_passant);
  for (Square at : ~Bitboard()) {
    std::optional<Piece> found = position.piece_at(at);
    assert(schlagwerk_piece_at(&position, index(at)) == state.pieces[index(at)]);
    assert(found.has_value() == position.occupied().contains(at));
    assert(!found || (index(*found) == state.pieces[index(at)] && position.pieces(color(*found), role(*found)).contains(at)));
  }
  assert(Position(position.fen()) == position && Position(position.pack()) == position);
}

static void look_ups_agree(const Position &position, Square from, Square to) {
  Bitboard occupied = position.occupied();
  assert(attacks::bishop(from, occupied) == attacks::of(Piece::WhiteBishop, from, occupied));
  assert(attacks::rook(from, occupied) == attacks::of(Piece::WhiteRook, from, occupied));
  assert(attacks::knight(from) == attacks::of(Piece::BlackKnight, from, occupied));
  assert(attacks::pawn(Color::Black, from) == attacks::of(Piece::BlackPawn, from, occupied));
  bool is_aligned = attacks::queen(from, Bitboard()).contains(to);
  assert(attacks::line(from, to).contains(to) == is_aligned);
  assert(attacks::between(from, to) == (attacks::queen(from, to) & attacks::queen(to, from) & attacks::line(from, to)));
}

static void queries_agree(const Position &position) {
  for (Color side : {Color::White, Color::Black}) {
    Bitboard threats, rooks;
    for (int role = 0; role < 6; role++) threats |= position.threatened_by_role(side, static_cast<Role>(role));
    assert(threats == position.threatened_by(side));
    assert(position.pinners(side).len() == position.pinned_of(side).len());
    CastlingRights rights = position.castling_rights(side);
    if (rights.short_rook) assert(*rights.short_rook > position.king(side)), rooks |= *rights.short_rook;
    if (rights.long_rook) assert(*rights.long_rook < position.king(side)), rooks |= *rights.long_rook;
    assert(rooks == (position.castling_rooks() & position.by_color(side)));
  }
  assert(position.attackers(!position.turn(), position.king(position.turn())) == position.checkers());
  auto count = [&](Stage stage) { return position.moves(stage).size(); };
  assert(count(Stage::Gains) + count(Stage::Underpromotions) + count(Stage::Quiet) == position.count_moves());
  assert(position.has_moves() != position.legal_moves().empty());
}

static void a_move_agrees(const Position &position, Move mv) {
  Position next = position;
  Undo undo = next.make(mv);
  assert(position.is_legal(mv) && next == position.after(mv) && next.key() == position.key_after(mv));
  assert(position.gives_check(mv) == next.is_check());
  if (role(*position.piece_at(mv.from())) == Role::Knight) {
    bool is_direct = position.checking_squares(Role::Knight).contains(mv.to());
    assert(next.is_check() == (is_direct || position.discoverers().contains(mv.from())));
  }
  assert(position.parse_move(position.san(mv)) == mv && position.parse_move(mv.uci(Variant::Chess960)) == mv);

  int32_t value;
  OK(schlagwerk_exchange(&position, mv.bits, &value));
  assert(position.exchange_value(mv) == value && position.exchange_value(mv, {200, 600, 600, 1000, 1800, 0}) == 2 * value);
  assert(position.exchange_at_least(mv, value) && !position.exchange_at_least(mv, value + 1));

  Changes changes = position.changes(mv);
  uint64_t pawn_key = position.pawn_key();
  std::vector<SchlagwerkPlaced> changed(changes.removed, changes.removed + changes.removed_count);
  changed.insert(changed.end(), changes.added, changes.added + changes.added_count);
  for (auto [piece, square] : changed) {
    if (role(Piece{piece}) == Role::Pawn) pawn_key ^= keys::piece(Piece{piece}, Square{square});
  }
  GroupKeys kept = position.group_keys_after(position.group_keys(), mv), fresh = next.group_keys();
  assert(pawn_key == next.pawn_key() && std::memcmp(&kept, &fresh, sizeof kept) == 0);
  next.unmake(undo);
  assert(next == position);
}

static void random_games() {
  std::mt19937 random(960);
  for (int number = 0; number < 40; number++) {
    Game game(Position::chess960(random() % 960));
    while (!game.claimable_outcome()) {
      const Position &position = game.position();
      MoveList moves = position.legal_moves();
      readers_agree(position);
      queries_agree(position);
      look_ups_agree(position, static_cast<Square>(random() % 64), static_cast<Square>(random() % 64));
      for (Move mv : moves) a_move_agrees(position, mv);
      game.make(moves[random() % moves.size()]);
    }
  }
}

static void history() {
  Game game;
  for (const char *text : {"Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"}) game.play(game.position().parse_move(text));
  assert(game.has_upcoming_repetition(0) && game.is_repetition(5) && !game.is_repetition(0));
  Game copy = game;
  copy.play(copy.position().parse_move("Ng8"));
  assert(copy.repetitions() == 3 && game.repetitions() == 2);
  assert(!copy.outcome() && copy.claimable_outcome() == SCHLAGWERK_OUTCOME_THREEFOLD_REPETITION);
  assert(copy.undo().uci() == "f6g8" && copy.position() == game.position() && !Game().undo());

  Game mate(Position("6k1/5ppp/8/8/8/8/8/R3K3 b"));
  mate.play(Move::null());
  mate.play(mate.position().parse_move("Ra8"));
  assert(mate.outcome() == SCHLAGWERK_OUTCOME_WHITE_WINS);
}

static void network() {
  NetworkEvaluator following, fresh;
  Game game{Position(KIWIPETE)};
  following.reset(game.position());
  for (Move mv : game.position().legal_moves()) {
    following.push_move(game.position(), mv);
    game.make(mv);
    assert(following.evaluate(game.position()) == fresh.evaluate(game.position()));
    game.undo();
    following.pop();
  }
  assert(fresh.evaluate(Position("4k3/pp6/8/8/8/8/PP6/3QK3 b")) < -300);
}

template <class Call>
static bool throws(SchlagwerkStatus status, Call call) try {
  return call(), false;
} catch (const Error &error) {
  return error.status == status && *error.what();
}

int main() {
  random_games();
  history();
  network();
  assert(throws(SCHLAGWERK_STATUS_BAD_FILE, [] { NetworkEvaluator(__FILE__); }));
  assert(throws(SCHLAGWERK_STATUS_BAD_FEN, [] { Position("8/8/8/8/8/8/8/K7 w"); }));
  assert(throws(SCHLAGWERK_STATUS_BAD_ARGUMENT, [] { Position(Packed{}); }));
  assert(throws(SCHLAGWERK_STATUS_ILLEGAL_MOVE, [] { Game().play(Move{63}); }));
  const char *moved_king = "6k1/8/8/8/8/8/8/R5K1 w Q";
  assert(Position(moved_king, Variant::Standard).castling_rooks().is_empty());
  assert(Position(moved_king, Variant::Chess960).castling_rooks() == Square::A1);
  assert(perft(Position(KIWIPETE), 3) == 97862 && evaluate(Position("4k3/8/8/8/8/8/8/3QK3 w")) > 500);
}

// alphabeta DEPTH FEN: a plain alpha-beta search, as an engine would link it. It prints the nodes searched.
#include <algorithm>
#include <iostream>

#include "schlagwerk.hpp"

using namespace schlagwerk;

namespace {

constexpr int MATED = -30'000, INFINITE_SCORE = 32'000;

// Material, and 3 for each square that a knight, bishop, rook or queen attacks.
inline int side_score(const Position &position, Color color) {
  constexpr int VALUES[] = {100, 300, 320, 500, 900};
  auto of = [&](Role role) { return position.pieces(color, role); };
  int material = 0, reach = 0;
  for (int role = 0; role < 5; role++) material += VALUES[role] * of(static_cast<Role>(role)).len();
  for (Square at : of(Role::Knight)) reach += attacks::knight(at).len();
  for (Square at : of(Role::Bishop) | of(Role::Queen)) reach += attacks::bishop(at, position.occupied()).len();
  for (Square at : of(Role::Rook) | of(Role::Queen)) reach += attacks::rook(at, position.occupied()).len();
  return material + 3 * reach;
}

// A move in the low 16 bits, under its place in the order: the most valuable victim first, by the least valuable
// attacker. No two moves tie.
using Candidate = uint64_t;

// Lists each legal move, or each capture other than en passant, and returns the end of the list.
Candidate *list(const Position &position, bool captures_only, Candidate *end) {
  auto role_at = [&](Square square) { return index(role(*position.piece_at(square))); };
  for (Move mv : position.moves(captures_only ? Stage::Noisy : Stage::All)) {
    bool captures = position.them().contains(mv.to());
    if (captures_only && !captures) continue;
    uint32_t gain = captures ? 8 * role_at(mv.to()) + 14 - role_at(mv.from()) : 0;
    uint32_t promotion = index(mv.promoted_role().value_or(Role::Pawn));
    *end++ = Candidate{gain << 15 | promotion << 12 | index(mv.from()) << 6 | index(mv.to())} << 16 | mv.bits;
  }
  return end;
}

// Takes the best move out of a list, with no branch to mispredict.
Move take_best(Candidate *moves, Candidate *&end) {
  Candidate best = *--end;
  for (; moves != end; moves++) {
    Candidate other = *moves;
    *moves = std::min(best, other);
    best = std::max(best, other);
  }
  return Move{static_cast<uint16_t>(best)};
}

int search(Position &position, int depth, int alpha, int beta, uint64_t &nodes) {
  nodes++;
  if (depth <= 0) {
    alpha = std::max(alpha, side_score(position, position.turn()) - side_score(position, !position.turn()));
    if (alpha >= beta) return alpha;
  }
  Candidate moves[SCHLAGWERK_MAX_MOVES];
  Candidate *end = list(position, depth <= 0, moves);
  if (end == moves && depth > 0) return position.is_check() ? MATED : 0;
  while (end != moves && alpha < beta) {
    Undo undo = position.make(take_best(moves, end));
    alpha = std::max(alpha, -search(position, depth - 1, -beta, -alpha, nodes));
    position.unmake(undo);
  }
  return alpha;
}

}  // namespace

int main(int argc, char **argv) try {
  if (argc != 3) throw std::runtime_error("usage: alphabeta DEPTH FEN");
  Position position(argv[2]);
  uint64_t nodes = 0;
  search(position, std::stoi(argv[1]), -INFINITE_SCORE, INFINITE_SCORE, nodes);
  std::cout << nodes << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}

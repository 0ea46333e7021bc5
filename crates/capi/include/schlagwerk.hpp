// Schlagwerk for C++17: value types over schlagwerk.h, with the names of the Rust library. MIT OR Apache-2.0.
//
// Calls that take text or can fail throw `schlagwerk::Error`. The others trust their arguments, as the C calls
// named _unchecked do: a move must be legal unless the comment says otherwise.
#ifndef SCHLAGWERK_HPP
#define SCHLAGWERK_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "schlagwerk.h"

namespace schlagwerk {

// A call has failed. `what()` gives the cause.
struct Error : std::runtime_error {
  explicit Error(SchlagwerkStatus cause) : std::runtime_error(schlagwerk_last_error()), status(cause) {}
  SchlagwerkStatus status;
};

// Throws unless a call of the C interface has succeeded.
inline void check(SchlagwerkStatus status) {
  if (status != SCHLAGWERK_STATUS_OK) throw Error(status);
}

enum class Color : uint8_t { White, Black };
enum class Role : uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };
enum class Piece : uint8_t {
  WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
  WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
};
enum class File : uint8_t { A, B, C, D, E, F, G, H };
enum class Rank : uint8_t { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth };
enum class Square : uint8_t {
  A1, B1, C1, D1, E1, F1, G1, H1,
  A2, B2, C2, D2, E2, F2, G2, H2,
  A3, B3, C3, D3, E3, F3, G3, H3,
  A4, B4, C4, D4, E4, F4, G4, H4,
  A5, B5, C5, D5, E5, F5, G5, H5,
  A6, B6, C6, D6, E6, F6, G6, H6,
  A7, B7, C7, D7, E7, F7, G7, H7,
  A8, B8, C8, D8, E8, F8, G8, H8,
};

// Which legal moves to list. All is Noisy and Quiet, and Noisy is Gains and Underpromotions.
enum class Stage : uint8_t {
  All = SCHLAGWERK_ALL,
  Noisy = SCHLAGWERK_NOISY,
  Quiet = SCHLAGWERK_QUIET,
  Gains = SCHLAGWERK_GAINS,
  Underpromotions = SCHLAGWERK_UNDERPROMOTIONS,
};

// The castling mode: how a FEN's KQkq is read, and how castling is written.
enum class Variant : uint8_t { Standard, Chess960 };

inline constexpr size_t NUM_COLORS = 2, NUM_ROLES = 6, NUM_PIECES = 12, NUM_SQUARES = 64;

// The number of a colour, role, piece, file, rank or square.
template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
constexpr uint8_t index(Enum value) { return static_cast<uint8_t>(value); }

constexpr Color operator!(Color color) { return static_cast<Color>(index(color) ^ 1); }
constexpr Piece piece(Color color, Role role) { return static_cast<Piece>(2 * index(role) + index(color)); }
constexpr Color color(Piece piece) { return static_cast<Color>(index(piece) % 2); }
constexpr Role role(Piece piece) { return static_cast<Role>(index(piece) / 2); }
constexpr Square square(File file, Rank rank) { return static_cast<Square>(8 * index(rank) + index(file)); }
constexpr File file(Square square) { return static_cast<File>(index(square) % 8); }
constexpr Rank rank(Square square) { return static_cast<Rank>(index(square) / 8); }

// A square seen from a side: unchanged for White, with the ranks reversed for Black.
constexpr Square relative_to(Square square, Color color) {
  return static_cast<Square>(index(square) ^ 56 * index(color));
}

// A set of squares, which iterates from a1 to h8. `&`, `|`, `^`, `-` and `~` are the set operations.
struct Bitboard {
  uint64_t bits = 0;

  constexpr Bitboard() = default;
  constexpr explicit Bitboard(uint64_t squares) : bits(squares) {}
  constexpr Bitboard(Square square) : bits(uint64_t{1} << index(square)) {}
  constexpr Bitboard(File file) : bits(uint64_t{0x0101010101010101} << index(file)) {}
  constexpr Bitboard(Rank rank) : bits(uint64_t{0xff} << 8 * index(rank)) {}

  constexpr bool any() const { return bits != 0; }
  constexpr bool is_empty() const { return bits == 0; }
  constexpr bool several() const { return without_first().any(); }
  constexpr bool contains(Square square) const { return bits >> index(square) & 1; }
  constexpr Bitboard without_first() const { return Bitboard(bits & (bits - 1)); }
  int len() const { return static_cast<int>(schlagwerk_count(bits)); }
  std::optional<Square> first() const { return any() ? std::optional(*begin()) : std::nullopt; }

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = Square;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Square;
    uint64_t rest;
    Square operator*() const { return static_cast<Square>(schlagwerk_first(rest)); }
    Iterator &operator++() { return rest &= rest - 1, *this; }
    Iterator operator++(int) { return {std::exchange(rest, rest & (rest - 1))}; }
    bool operator==(Iterator other) const { return rest == other.rest; }
    bool operator!=(Iterator other) const { return rest != other.rest; }
  };
  Iterator begin() const { return {bits}; }
  Iterator end() const { return {0}; }
};

constexpr Bitboard operator&(Bitboard a, Bitboard b) { return Bitboard(a.bits & b.bits); }
constexpr Bitboard operator|(Bitboard a, Bitboard b) { return Bitboard(a.bits | b.bits); }
constexpr Bitboard operator^(Bitboard a, Bitboard b) { return Bitboard(a.bits ^ b.bits); }
constexpr Bitboard operator-(Bitboard a, Bitboard b) { return Bitboard(a.bits & ~b.bits); }
constexpr Bitboard operator~(Bitboard a) { return Bitboard(~a.bits); }
constexpr Bitboard &operator&=(Bitboard &a, Bitboard b) { return a = a & b; }
constexpr Bitboard &operator|=(Bitboard &a, Bitboard b) { return a = a | b; }
constexpr Bitboard &operator^=(Bitboard &a, Bitboard b) { return a = a ^ b; }
constexpr Bitboard &operator-=(Bitboard &a, Bitboard b) { return a = a - b; }
constexpr bool operator==(Bitboard a, Bitboard b) { return a.bits == b.bits; }
constexpr bool operator!=(Bitboard a, Bitboard b) { return a.bits != b.bits; }

// The squares that pieces attack. A slider's include the first of `occupied` in each direction.
namespace attacks {
inline Bitboard unblocked(Piece piece, Square from) {
  return Bitboard(schlagwerk_unblocked(index(piece), index(from)));
}
inline Bitboard pawn(Color color, Square from) { return unblocked(piece(color, Role::Pawn), from); }
inline Bitboard knight(Square from) { return unblocked(Piece::WhiteKnight, from); }
inline Bitboard king(Square from) { return unblocked(Piece::WhiteKing, from); }
inline Bitboard bishop(Square from, Bitboard occupied) {
  return Bitboard(schlagwerk_bishop_attacks(index(from), occupied.bits));
}
inline Bitboard rook(Square from, Bitboard occupied) {
  return Bitboard(schlagwerk_rook_attacks(index(from), occupied.bits));
}
inline Bitboard queen(Square from, Bitboard occupied) { return bishop(from, occupied) | rook(from, occupied); }
inline Bitboard of(Piece piece, Square from, Bitboard occupied) {
  return Bitboard(schlagwerk_attacks_unchecked(index(piece), index(from), occupied.bits));
}
inline Bitboard between(Square a, Square b) { return Bitboard(schlagwerk_between(index(a), index(b))); }
inline Bitboard line(Square a, Square b) { return Bitboard(schlagwerk_line(index(a), index(b))); }
}  // namespace attacks

namespace keys {
// The Zobrist key of a piece on a square.
inline uint64_t piece(Piece piece, Square square) { return schlagwerk_piece_key_unchecked(index(piece), index(square)); }
}  // namespace keys

// A move in 16 bits. Castling is the king taking its own rook. `Move{}` is no move, and is false.
struct Move {
  SchlagwerkMove bits;

  // Passing the turn. It is never listed, but out of check it can be made.
  static constexpr Move null() { return {SCHLAGWERK_PASS}; }

  Square from() const { return static_cast<Square>(schlagwerk_from(bits)); }
  Square to() const { return static_cast<Square>(schlagwerk_to(bits)); }
  bool is_castling() const { return schlagwerk_is_castling(bits); }
  bool is_en_passant() const { return schlagwerk_is_en_passant(bits); }
  std::optional<Role> promoted_role() const {
    unsigned role = schlagwerk_promoted_role(bits);
    return role ? std::optional(static_cast<Role>(role)) : std::nullopt;
  }
  std::string uci(Variant variant = Variant::Standard) const {
    char text[SCHLAGWERK_MOVE_SIZE];
    check(schlagwerk_uci(bits, variant == Variant::Chess960, text, sizeof text));
    return text;
  }
  constexpr explicit operator bool() const { return bits != 0; }
  constexpr bool operator==(Move other) const { return bits == other.bits; }
  constexpr bool operator!=(Move other) const { return bits != other.bits; }
};

// The legal moves of a stage, on the stack. They may be reordered in place.
class MoveList {
 public:
  MoveList(const SchlagwerkPosition &position, Stage stage)
      : size_(schlagwerk_list_unchecked(&position, index(stage), reinterpret_cast<SchlagwerkMove *>(moves_))) {}
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move *begin() { return moves_; }
  Move *end() { return moves_ + size_; }
  const Move *begin() const { return moves_; }
  const Move *end() const { return moves_ + size_; }
  Move &operator[](size_t at) { return moves_[at]; }
  Move operator[](size_t at) const { return moves_[at]; }

 private:
  static_assert(sizeof(Move) == sizeof(SchlagwerkMove));
  Move moves_[SCHLAGWERK_MOVE_SLOTS];
  size_t size_;
};

using Undo = SchlagwerkUndo;
using Changes = SchlagwerkChanges;
using GroupKeys = SchlagwerkGroupKeys;
using Packed = SchlagwerkPacked;
using Outcome = SchlagwerkOutcome;

// What each role is worth in an exchange: none negative or above a million, a queen not below a pawn.
using ExchangeValues = std::array<int32_t, NUM_ROLES>;

// The squares of one side's castling rooks.
struct CastlingRights {
  std::optional<Square> short_rook, long_rook;
};

// A valid position, with no history and nothing on the heap. Its address may be given to any C call.
class Position : public SchlagwerkPosition {
 public:
  // The start position.
  Position() : Position(chess960(518)) {}
  Position(const SchlagwerkPosition &other) : SchlagwerkPosition(other) {}
  // From FEN, X-FEN or Shredder-FEN.
  explicit Position(const std::string &fen) { check(schlagwerk_set_fen(this, fen.c_str())); }
  // From a FEN in a declared castling mode, as an engine's UCI_Chess960 gives it.
  Position(const std::string &fen, Variant variant) {
    check(schlagwerk_set_fen_as(this, fen.c_str(), variant == Variant::Chess960));
  }
  explicit Position(const Packed &packed) { check(schlagwerk_unpack(&packed, this)); }
  static Position chess960(size_t number) { return double_chess960(number, number); }
  static Position double_chess960(size_t white, size_t black) {
    SchlagwerkPosition start;
    check(schlagwerk_set_chess960(&start, white, black));
    return start;
  }

  Color turn() const { return static_cast<Color>(schlagwerk_turn(this)); }
  Bitboard by_color(Color color) const { return Bitboard(schlagwerk_by_color(this, index(color))); }
  Bitboard by_role(Role role) const { return Bitboard(schlagwerk_by_role(this, index(role))); }
  Bitboard pieces(Color color, Role role) const { return by_color(color) & by_role(role); }
  Bitboard occupied() const { return Bitboard(schlagwerk_occupied(this)); }
  Bitboard us() const { return by_color(turn()); }
  Bitboard them() const { return by_color(!turn()); }
  Square king(Color color) const { return static_cast<Square>(schlagwerk_king(this, index(color))); }
  std::optional<Piece> piece_at(Square square) const {
    std::optional piece(static_cast<Piece>(mailbox[index(square)]));
    if (index(*piece) >= SCHLAGWERK_PIECES) piece.reset();
    return piece;
  }
  std::optional<Square> en_passant() const { return square_or_none(schlagwerk_en_passant(this)); }
  Bitboard castling_rooks() const { return Bitboard(schlagwerk_castling_rooks(this)); }
  CastlingRights castling_rights(Color color) const {
    SchlagwerkCastlingRights rooks = schlagwerk_castling_rights_unchecked(this, index(color));
    return {square_or_none(rooks.short_rook), square_or_none(rooks.long_rook)};
  }
  uint64_t halfmove_clock() const { return schlagwerk_halfmove_clock(this); }
  uint64_t fullmove_number() const { return schlagwerk_fullmove_number(this); }

  uint64_t key() const { return schlagwerk_key(this); }
  uint64_t pawn_key() const { return schlagwerk_pawn_key(this); }
  uint64_t material_key() const { return schlagwerk_material_key(this); }
  uint64_t key_after(Move mv) const { return schlagwerk_key_after_unchecked(this, mv.bits); }
  GroupKeys group_keys() const { return schlagwerk_group_keys_unchecked(this); }
  GroupKeys group_keys_after(const GroupKeys &before, Move mv) const {
    return schlagwerk_group_keys_after_unchecked(this, &before, mv.bits);
  }

  bool is_check() const { return checkers().any(); }
  Bitboard checkers() const { return Bitboard(schlagwerk_checkers(this)); }
  Bitboard pinned() const { return Bitboard(schlagwerk_pinned(this)); }
  Bitboard pinned_of(Color color) const { return Bitboard(schlagwerk_pinned_of_unchecked(this, index(color))); }
  Bitboard pinners(Color color) const { return Bitboard(schlagwerk_pinners_unchecked(this, index(color))); }
  Bitboard discoverers() const { return Bitboard(schlagwerk_discoverers_unchecked(this)); }
  Bitboard checking_squares(Role role) const {
    return Bitboard(schlagwerk_checking_squares_unchecked(this, index(role)));
  }
  Bitboard attackers(Color color, Square square) const {
    return Bitboard(schlagwerk_attackers_unchecked(this, index(square), occupied().bits)) & by_color(color);
  }
  Bitboard threatened_by(Color color) const { return Bitboard(schlagwerk_threats_unchecked(this, index(color))); }
  Bitboard threatened_by_role(Color color, Role role) const {
    return Bitboard(schlagwerk_threats_by_role_unchecked(this, index(color), index(role)));
  }

  MoveList moves(Stage stage) const { return {*this, stage}; }
  MoveList legal_moves() const { return moves(Stage::All); }
  size_t count_moves() const { return schlagwerk_count_moves_unchecked(this); }
  bool has_moves() const { return schlagwerk_has_moves_unchecked(this); }
  bool is_insufficient_material() const { return schlagwerk_is_insufficient_material_unchecked(this); }

  // Any bit pattern may be asked about.
  bool is_legal(Move mv) const { return schlagwerk_is_legal(this, mv.bits); }
  bool gives_check(Move mv) const { return schlagwerk_gives_check_unchecked(this, mv.bits); }
  Changes changes(Move mv) const { return schlagwerk_changes_unchecked(this, mv.bits); }
  int32_t exchange_value(Move mv) const { return schlagwerk_exchange_unchecked(this, mv.bits, nullptr); }
  int32_t exchange_value(Move mv, const ExchangeValues &values) const {
    return schlagwerk_exchange_unchecked(this, mv.bits, values.data());
  }
  bool exchange_at_least(Move mv, int32_t threshold) const {
    return schlagwerk_exchange_at_least_unchecked(this, mv.bits, threshold, nullptr);
  }
  bool exchange_at_least(Move mv, int32_t threshold, const ExchangeValues &values) const {
    return schlagwerk_exchange_at_least_unchecked(this, mv.bits, threshold, values.data());
  }

  Undo make(Move mv) {
    Undo undo;
    schlagwerk_make_unchecked(this, mv.bits, &undo);
    return undo;
  }
  void unmake(const Undo &undo) { schlagwerk_unmake_unchecked(this, &undo); }
  Position after(Move mv) const {
    Position next = *this;
    next.make(mv);
    return next;
  }

  // Reads a legal move or a pass, in UCI notation or SAN.
  Move parse_move(const std::string &text) const {
    Move mv{};
    check(schlagwerk_parse_move(this, text.c_str(), &mv.bits));
    return mv;
  }
  std::string san(Move mv) const {
    char text[SCHLAGWERK_MOVE_SIZE];
    check(schlagwerk_san(this, mv.bits, text, sizeof text));
    return text;
  }
  std::string fen() const {
    char text[SCHLAGWERK_FEN_SIZE];
    check(schlagwerk_fen(this, text, sizeof text));
    return text;
  }
  Packed pack() const {
    Packed packed;
    check(schlagwerk_pack(this, &packed));
    return packed;
  }

  bool operator==(const Position &other) const { return std::memcmp(this, &other, sizeof other) == 0; }
  bool operator!=(const Position &other) const { return !(*this == other); }

 private:
  static std::optional<Square> square_or_none(unsigned square) {
    return square == SCHLAGWERK_NONE ? std::nullopt : std::optional(static_cast<Square>(square));
  }
};

// A position and the moves that led to it, which is what undo, repetition and outcome need.
class Game {
 public:
  explicit Game(const Position &start = Position()) { adopt(schlagwerk_game_new, &start); }
  Game(const Game &other) { adopt(schlagwerk_game_clone, other.handle_.get()); }
  Game(Game &&) noexcept = default;
  Game &operator=(Game other) noexcept { return handle_.swap(other.handle_), *this; }

  // It follows the game as moves are made.
  const Position &position() const { return *static_cast<const Position *>(schlagwerk_game_position(handle_.get())); }
  // Throws if the move is not legal.
  void play(Move mv) { check(schlagwerk_game_play(handle_.get(), mv.bits)); }
  void make(Move mv) { schlagwerk_game_make_unchecked(handle_.get(), mv.bits); }
  // Takes back the last move, and returns it; no move at the start.
  Move undo() { return {schlagwerk_game_undo_unchecked(handle_.get())}; }

  size_t repetitions() const { return schlagwerk_game_repetitions_unchecked(handle_.get()); }
  // Whether a search that began `ply` plies ago should score the position as a draw by repetition.
  bool is_repetition(size_t ply) const { return schlagwerk_game_is_repetition_unchecked(handle_.get(), ply); }
  bool has_upcoming_repetition(size_t ply) const {
    return schlagwerk_game_has_upcoming_repetition_unchecked(handle_.get(), ply);
  }
  // SCHLAGWERK_OUTCOME_NONE, which is false, while the game goes on.
  Outcome outcome() const { return judge(false); }
  Outcome claimable_outcome() const { return judge(true); }

 private:
  template <class Create, class Source>
  void adopt(Create create, Source source) {
    SchlagwerkGame *created;
    check(create(source, &created));
    handle_.reset(created);
  }
  Outcome judge(bool claim_draw) const {
    Outcome outcome;
    check(schlagwerk_game_outcome(handle_.get(), claim_draw, &outcome));
    return outcome;
  }

  std::unique_ptr<SchlagwerkGame, void (*)(SchlagwerkGame *)> handle_{nullptr, schlagwerk_game_free};
};

// The leaves `depth` plies below a position. `threads` 0 uses all cores.
inline uint64_t perft(const Position &position, uint32_t depth, size_t threads = 0) {
  uint64_t nodes;
  check(schlagwerk_perft(&position, depth, threads, &nodes));
  return nodes;
}

// A neural network that follows one thread's search: push each move before making it, and pop it afterwards.
class NetworkEvaluator {
 public:
  // Reads a network's file, or takes the built-in network.
  explicit NetworkEvaluator(const char *path = nullptr) {
    SchlagwerkNetwork *opened;
    check(schlagwerk_network_open(path, &opened));
    handle_.reset(opened);
  }

  void reset(const Position &root) { schlagwerk_network_reset_unchecked(handle_.get(), &root); }
  void push_move(const Position &before, Move mv) { schlagwerk_network_push_unchecked(handle_.get(), &before, mv.bits); }
  void pop() { schlagwerk_network_pop_unchecked(handle_.get()); }
  // Centipawns, from the view of the side to move.
  int32_t evaluate(const Position &position) { return schlagwerk_network_evaluate_unchecked(handle_.get(), &position); }

 private:
  std::unique_ptr<SchlagwerkNetwork, void (*)(SchlagwerkNetwork *)> handle_{nullptr, schlagwerk_network_free};
};

// The per-piece evaluation in centipawns, from White's view.
inline int32_t evaluate(const Position &position) {
  int32_t score;
  check(schlagwerk_evaluate(&position, &score));
  return score;
}

}  // namespace schlagwerk

#endif  // SCHLAGWERK_HPP

// Inline readers and look-ups. They check nothing: no pointer may be null, and no number out of range.

// PEXT is used where the compiler's target is known to have a fast one. Define this as 0 or 1 to decide.
#ifndef SCHLAGWERK_PEXT
#if defined(__x86_64__) && defined(__BMI2__) && defined(__ADX__) && (defined(__VAES__) || !defined(__SSE4A__))
#define SCHLAGWERK_PEXT 1
#else
#define SCHLAGWERK_PEXT 0
#endif
#endif
#if SCHLAGWERK_PEXT
#include <immintrin.h>
#endif
#ifdef _MSC_VER
#include <intrin.h>
#endif

// On Windows, define SCHLAGWERK_DLL when linking the DLL.
#if defined(_WIN32) && defined(SCHLAGWERK_DLL)
#define SCHLAGWERK_TABLE extern __declspec(dllimport) const
#else
#define SCHLAGWERK_TABLE extern const
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The library's own tables. A slider's row is its square for a bishop, and 64 more for a rook.
typedef struct SchlagwerkSliders {
  uint64_t masks[128], offsets[128], magics[128];
  uint8_t shifts[128];
} SchlagwerkSliders;
SCHLAGWERK_TABLE SchlagwerkSliders *const schlagwerk_table_sliders;
SCHLAGWERK_TABLE uint64_t *const schlagwerk_table_by_magic;
SCHLAGWERK_TABLE uint64_t *const schlagwerk_table_by_pext;
SCHLAGWERK_TABLE uint64_t (*const schlagwerk_table_unblocked)[64];
SCHLAGWERK_TABLE uint64_t (*const schlagwerk_table_between)[64];
SCHLAGWERK_TABLE uint64_t (*const schlagwerk_table_line)[64];

// The lowest square of a set that is not empty.
static inline unsigned schlagwerk_first(uint64_t squares) {
#ifdef _MSC_VER
  unsigned long square;
  _BitScanForward64(&square, squares);
  return square;
#else
  return (unsigned)__builtin_ctzll(squares);
#endif
}

// The number of squares in a set.
static inline unsigned schlagwerk_count(uint64_t squares) {
#ifdef _MSC_VER
  return (unsigned)__popcnt64(squares);
#else
  return (unsigned)__builtin_popcountll(squares);
#endif
}

// The side to move.
static inline unsigned schlagwerk_turn(const SchlagwerkPosition *position) { return position->ply & 1; }

// One side's pieces.
static inline uint64_t schlagwerk_by_color(const SchlagwerkPosition *position, unsigned color) {
  return position->by_color[color];
}

// Both sides' pieces of one role.
static inline uint64_t schlagwerk_by_role(const SchlagwerkPosition *position, unsigned role) {
  return position->by_role[role];
}

// One side's pieces of one role.
static inline uint64_t schlagwerk_pieces(const SchlagwerkPosition *position, unsigned color, unsigned role) {
  return position->by_color[color] & position->by_role[role];
}

// The squares with a piece.
static inline uint64_t schlagwerk_occupied(const SchlagwerkPosition *position) {
  return position->by_color[0] | position->by_color[1];
}

// The square of a side's king.
static inline unsigned schlagwerk_king(const SchlagwerkPosition *position, unsigned color) {
  return schlagwerk_first(schlagwerk_pieces(position, color, 5));
}

// The piece on a square, or `SCHLAGWERK_NONE`.
static inline unsigned schlagwerk_piece_at(const SchlagwerkPosition *position, unsigned square) {
  return position->mailbox[square] < SCHLAGWERK_PIECES ? position->mailbox[square] : SCHLAGWERK_NONE;
}

// The Zobrist key.
static inline uint64_t schlagwerk_key(const SchlagwerkPosition *position) { return position->key; }

// The key of the pawns alone.
static inline uint64_t schlagwerk_pawn_key(const SchlagwerkPosition *position) { return position->pawn_key; }

// The key of the material.
static inline uint64_t schlagwerk_material_key(const SchlagwerkPosition *position) {
  return position->material_key;
}

// The pieces that give check.
static inline uint64_t schlagwerk_checkers(const SchlagwerkPosition *position) { return position->checkers; }

// The mover's pinned pieces.
static inline uint64_t schlagwerk_pinned(const SchlagwerkPosition *position) { return position->pinned; }

// The rooks that have the right to castle.
static inline uint64_t schlagwerk_castling_rooks(const SchlagwerkPosition *position) {
  return position->rights & UINT64_C(0xff000000000000ff);
}

// The square of a legal en passant capture, or `SCHLAGWERK_NONE`.
static inline unsigned schlagwerk_en_passant(const SchlagwerkPosition *position) {
  uint64_t square = position->rights ^ schlagwerk_castling_rooks(position);
  return square ? schlagwerk_first(square) : SCHLAGWERK_NONE;
}

// The plies since the last capture or pawn move.
static inline uint64_t schlagwerk_halfmove_clock(const SchlagwerkPosition *position) {
  return position->halfmove_clock;
}

// The number of the move being played.
static inline uint64_t schlagwerk_fullmove_number(const SchlagwerkPosition *position) {
  return position->ply / 2;
}

// The square that a move leaves.
static inline unsigned schlagwerk_from(SchlagwerkMove mv) { return mv >> 6 & 63; }

// The square that a move enters; for castling, the rook's.
static inline unsigned schlagwerk_to(SchlagwerkMove mv) { return mv & 63; }

// Whether a move is castling.
static inline bool schlagwerk_is_castling(SchlagwerkMove mv) { return mv >> 12 == 1; }

// Whether a move is a capture en passant.
static inline bool schlagwerk_is_en_passant(SchlagwerkMove mv) { return mv >> 12 == 2; }

// The role that a pawn becomes, or 0.
static inline unsigned schlagwerk_promoted_role(SchlagwerkMove mv) {
  return mv >> 12 >= 4 ? (mv >> 12) - 3u : 0;
}

// The squares that a piece attacks on an empty board, and so those of any pawn, knight or king.
static inline uint64_t schlagwerk_unblocked(unsigned piece, unsigned square) {
  return schlagwerk_table_unblocked[piece][square];
}

static inline uint64_t schlagwerk_slider_attacks(size_t row, uint64_t occupied) {
  const SchlagwerkSliders *sliders = schlagwerk_table_sliders;
#if SCHLAGWERK_PEXT
  return (schlagwerk_table_by_pext + sliders->offsets[row])[_pext_u64(occupied, sliders->masks[row])];
#else
  uint64_t slot = (occupied & sliders->masks[row]) * sliders->magics[row] >> sliders->shifts[row];
  return (schlagwerk_table_by_magic + sliders->offsets[row])[slot];
#endif
}

// The squares that a bishop attacks, up to and including the first of `occupied` in each direction.
static inline uint64_t schlagwerk_bishop_attacks(unsigned square, uint64_t occupied) {
  return schlagwerk_slider_attacks(square, occupied);
}

// The same for a rook.
static inline uint64_t schlagwerk_rook_attacks(unsigned square, uint64_t occupied) {
  return schlagwerk_slider_attacks((size_t)square + 64, occupied);
}

// The squares strictly between two; none unless they share a file, rank or diagonal.
static inline uint64_t schlagwerk_between(unsigned a, unsigned b) { return schlagwerk_table_between[a][b]; }

// The whole file, rank or diagonal through two different squares; none if there is none.
static inline uint64_t schlagwerk_line(unsigned a, unsigned b) { return schlagwerk_table_line[a][b]; }

#ifdef __cplusplus
}  // extern "C"
#endif

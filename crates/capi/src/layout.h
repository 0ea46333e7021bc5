// The pieces are the numbers below this.
#define SCHLAGWERK_PIECES 12

// A valid position, of standard chess or Chess960. It may live anywhere, and is copied by assignment. Only the
// library's calls set or change it; read it by the inline functions at the end of this header.
typedef struct SchlagwerkPosition {
  uint64_t by_role[6];
  uint64_t by_color[2];
  // An empty square holds a number that is no piece. The Rust compiler chooses which.
  uint8_t mailbox[64];
  // The castling rooks, and the square of a legal en passant capture.
  uint64_t rights;
  uint64_t material_key;
  uint64_t key;
  uint64_t pawn_key;
  uint64_t halfmove_clock;
  // Twice the fullmove number, plus one if Black is to move.
  uint64_t ply;
  uint64_t checkers;
  uint64_t pinned;
} SchlagwerkPosition;

// The library checks the same numbers when it is compiled.
typedef char schlagwerk_layout_is_the_librarys[
    sizeof(SchlagwerkPosition) == 192 && offsetof(SchlagwerkPosition, by_color) == 48 &&
    offsetof(SchlagwerkPosition, mailbox) == 64 && offsetof(SchlagwerkPosition, rights) == 128 &&
    offsetof(SchlagwerkPosition, material_key) == 136 && offsetof(SchlagwerkPosition, key) == 144 &&
    offsetof(SchlagwerkPosition, pawn_key) == 152 && offsetof(SchlagwerkPosition, halfmove_clock) == 160 &&
    offsetof(SchlagwerkPosition, ply) == 168 && offsetof(SchlagwerkPosition, checkers) == 176 &&
    offsetof(SchlagwerkPosition, pinned) == 184 ? 1 : -1];

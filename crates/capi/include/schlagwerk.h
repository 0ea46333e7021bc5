/* Schlagwerk, a bitboard chess engine core. MIT OR Apache-2.0. Written by cbindgen.
 *
 * Each pointer must be null or valid for what it points to; a null one is an error, except in the calls named
 * _unchecked. An output may overlap no other argument, except in schlagwerk_copy. Text is UTF-8 that ends in a
 * zero byte. Several threads may read a position at once, but none while another changes it.
 *
 * Squares count from a1 = 0 to h8 = 63. Colours are White 0 and Black 1. A piece is
 * 2 * role + colour, with the roles pawn 0, knight 1, bishop 2, rook 3, queen 4 and king 5. */

#ifndef SCHLAGWERK_H
#define SCHLAGWERK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most moves of a principal variation that are reported.
#define SCHLAGWERK_MAX_LINE 64

// No position has more legal moves.
#define SCHLAGWERK_MAX_MOVES 676

// The stage that holds every legal move.
#define SCHLAGWERK_ALL 0

// The stage that holds captures and promotions.
#define SCHLAGWERK_NOISY 1

// The stage that holds the other moves.
#define SCHLAGWERK_QUIET 2

// A buffer of this size holds any FEN.
#define SCHLAGWERK_FEN_SIZE 128

// A buffer of this size holds any move, in either notation.
#define SCHLAGWERK_MOVE_SIZE 9

// Stands for no piece, and for no square.
#define SCHLAGWERK_NONE 255

// How a call ended. After a failure `schlagwerk_last_error` has the cause.
typedef enum SchlagwerkStatus {
  // The call succeeded.
  SCHLAGWERK_STATUS_OK = 0,
  // A pointer is null.
  SCHLAGWERK_STATUS_NULL_POINTER,
  // A buffer is too short for the result.
  SCHLAGWERK_STATUS_SHORT_BUFFER,
  // A text is not a valid position.
  SCHLAGWERK_STATUS_BAD_FEN,
  // A move is malformed, illegal or ambiguous.
  SCHLAGWERK_STATUS_ILLEGAL_MOVE,
  // A number is out of range, or an undo record is not that of the last move.
  SCHLAGWERK_STATUS_BAD_ARGUMENT,
  // The memory or the threads cannot be had.
  SCHLAGWERK_STATUS_NO_RESOURCES,
  // The library is at fault, or an unchecked call was misused.
  SCHLAGWERK_STATUS_INTERNAL_ERROR,
  // The job was stopped before it had a result.
  SCHLAGWERK_STATUS_STOPPED,
  // A file or folder cannot be read or written, or is damaged.
  SCHLAGWERK_STATUS_BAD_FILE,
  // The tablebase does not hold the position.
  SCHLAGWERK_STATUS_NOT_FOUND,
} SchlagwerkStatus;

// An open Polyglot book, which any number of threads may read at once.
typedef struct SchlagwerkBook SchlagwerkBook;

// Collects games for a new book.
typedef struct SchlagwerkBookBuilder SchlagwerkBookBuilder;

// A valid position, of standard chess or Chess960.
typedef struct SchlagwerkPosition SchlagwerkPosition;

// A hash table and threads, for one search at a time.
typedef struct SchlagwerkSearcher SchlagwerkSearcher;

// A request to end a perft or a search, which any thread may make. It is never reset, so it cannot be lost:
// a job that starts after the request ends at once. Make a new one for each job.
typedef struct SchlagwerkStop SchlagwerkStop;

// A set of Syzygy tables, which any number of threads may probe at once. A probe fails with
// `SCHLAGWERK_STATUS_NOT_FOUND` if the position has a castling right or no table, and with
// `SCHLAGWERK_STATUS_BAD_FILE` if a table is damaged.
typedef struct SchlagwerkTablebase SchlagwerkTablebase;

// A position as plain bitboards, for a program that has a board of its own.
typedef struct SchlagwerkBitboards {
  // Both sides' pieces of each role.
  uint64_t by_role[6];
  // Each side's pieces.
  uint64_t by_color[2];
  // The rooks that have the right to castle.
  uint64_t castling_rooks;
  // The plies since the last capture or pawn move.
  uint32_t halfmove_clock;
  // The side to move.
  uint8_t turn;
  // The square that a pawn has just skipped, whether or not it can be taken; else 0 or `SCHLAGWERK_NONE`.
  uint8_t en_passant;
} SchlagwerkBitboards;

// A move. Bits 0 to 5 hold the target, bits 6 to 11 the origin, and bits 12 to 15 the kind: 0 plain,
// 1 castling (the king takes its own rook), 2 en passant, and 4 to 7 promotion to knight, bishop, rook or
// queen. Zero is no move.
typedef uint16_t SchlagwerkMove;

// A legal move from a book.
typedef struct SchlagwerkBookMove {
  // The move.
  SchlagwerkMove mv;
  // How often it is to be played, relative to the position's other moves; 0 is never.
  uint16_t weight;
} SchlagwerkBookMove;

// When a search ends. Zero is no limit; with no limit at all, it ends by `schlagwerk_search_stop`.
typedef struct SchlagwerkLimits {
  // The depth in plies.
  uint32_t depth;
  // The nodes.
  uint64_t nodes;
  // The time.
  uint64_t milliseconds;
} SchlagwerkLimits;

// What a search found.
typedef struct SchlagwerkResult {
  // The nodes searched.
  uint64_t nodes;
  // The last complete depth.
  uint32_t depth;
  // Centipawns for the side to move, or with `is_mate` the moves to mate: 0 or less if it is mated.
  int32_t score;
  // Whether the score is a mate.
  bool is_mate;
  // The principal variation, followed by zeros. The first move is the best; zero if none is legal.
  SchlagwerkMove line[SCHLAGWERK_MAX_LINE];
} SchlagwerkResult;

// What unmaking a move needs. It may be copied, but not changed.
typedef struct SchlagwerkUndo {
  // The library's own.
  uint64_t opaque[16];
  // The key of the position that it belongs to; only the checked calls use it.
  uint64_t key;
} SchlagwerkUndo;

// All that a position holds.
typedef struct SchlagwerkState {
  // Both sides' pieces of each role.
  uint64_t by_role[6];
  // Each side's pieces.
  uint64_t by_color[2];
  // The pieces that give check.
  uint64_t checkers;
  // The mover's pinned pieces.
  uint64_t pinned;
  // The rooks that have the right to castle.
  uint64_t castling_rooks;
  // The Zobrist key.
  uint64_t key;
  // The key of the pawns alone.
  uint64_t pawn_key;
  // The key of the material.
  uint64_t material_key;
  // The plies since the last capture or pawn move.
  uint32_t halfmove_clock;
  // The number of the move being played.
  uint32_t fullmove_number;
  // The piece on each square, or `SCHLAGWERK_NONE`.
  uint8_t pieces[64];
  // The side to move.
  uint8_t turn;
  // The square of a legal en passant capture, or `SCHLAGWERK_NONE`.
  uint8_t en_passant;
} SchlagwerkState;

// Where a piece can go.
typedef struct SchlagwerkPieceView {
  // The squares that its way of moving takes it to, if checks are ignored.
  uint64_t reachable;
  // Those of them that do not leave its king in check.
  uint64_t valid;
} SchlagwerkPieceView;

// What best play gives the side to move.
typedef struct SchlagwerkVerdict {
  // 2 is a win, 0 a draw and -2 a loss. 1 and -1 are a win and a loss that the fifty-move rule makes draws.
  int32_t wdl;
  // The plies until the winner captures, moves a pawn or mates; negative for the loser, and 0 in a draw.
  int32_t dtz;
} SchlagwerkVerdict;

// A legal move, and what it is worth.
typedef struct SchlagwerkRankedMove {
  // What it gives the side that plays it. The move itself counts as one ply.
  struct SchlagwerkVerdict verdict;
  // Always playing some move of the highest rank wins every won position within the fifty-move rule.
  int32_t rank;
  // The move.
  SchlagwerkMove mv;
} SchlagwerkRankedMove;

// Passing the turn. It is never generated, but out of check every call that takes a legal move takes it.
#define SCHLAGWERK_PASS 12288

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Sets a position from bitboards. After a failure it is as it was.
enum SchlagwerkStatus schlagwerk_set_bitboards(struct SchlagwerkPosition *position,
                                               const struct SchlagwerkBitboards *bitboards);

// Opens a book, which `schlagwerk_book_free` frees.
enum SchlagwerkStatus schlagwerk_book_open(const char *path, struct SchlagwerkBook **book);

// Frees a book that no call is using. Null is ignored.
void schlagwerk_book_free(struct SchlagwerkBook *book);

// The Polyglot key of the position that `count` moves lead to from `start`; `moves` may be null if there are
// none. Give the last move at least: the key counts an en passant square on which a capture is not legal, and a
// position has forgotten that.
enum SchlagwerkStatus schlagwerk_book_key(const struct SchlagwerkPosition *start,
                                          const SchlagwerkMove *moves,
                                          size_t count,
                                          uint64_t *key);

// The Polyglot key of another program's board.
enum SchlagwerkStatus schlagwerk_book_key_of_bitboards(const struct SchlagwerkBitboards *bitboards,
                                                       uint64_t *key);

// Writes the book's legal moves for a position and its key, the heaviest first, and their number, which is
// written even if the buffer is too short.
enum SchlagwerkStatus schlagwerk_book_moves(const struct SchlagwerkBook *book,
                                            uint64_t key,
                                            const struct SchlagwerkPosition *position,
                                            struct SchlagwerkBookMove *moves,
                                            size_t capacity,
                                            size_t *count);

// Chooses one of those moves, or zero if there is none. If `random` is uniform, each has a chance in proportion
// to its weight; 0 gives the heaviest.
enum SchlagwerkStatus schlagwerk_book_choose(const struct SchlagwerkBook *book,
                                             uint64_t key,
                                             const struct SchlagwerkPosition *position,
                                             uint64_t random,
                                             SchlagwerkMove *mv);

// Creates a builder, which `schlagwerk_book_builder_free` frees. It counts the first `plies` of each game, and
// keeps the moves of at least `min_games` games. A win weighs 2 and a draw 1, or with `ignore_results` each game 1.
struct SchlagwerkBookBuilder *schlagwerk_book_builder_new(size_t plies,
                                                          uint32_t min_games,
                                                          bool ignore_results);

// Frees a builder. Null is ignored.
void schlagwerk_book_builder_free(struct SchlagwerkBookBuilder *builder);

// Adds the game of `count` moves from `start`. Its `winner` is a colour, or `SCHLAGWERK_NONE`.
enum SchlagwerkStatus schlagwerk_book_builder_add(struct SchlagwerkBookBuilder *builder,
                                                  const struct SchlagwerkPosition *start,
                                                  const SchlagwerkMove *moves,
                                                  size_t count,
                                                  uint8_t winner);

// Writes the book to a new file. It never replaces one that is there.
enum SchlagwerkStatus schlagwerk_book_builder_save(const struct SchlagwerkBookBuilder *builder,
                                                   const char *path);

// Creates a stop, which `schlagwerk_stop_free` frees.
struct SchlagwerkStop *schlagwerk_stop_new(void);

// Frees a stop that no call is using. Null is ignored.
void schlagwerk_stop_free(struct SchlagwerkStop *stop);

// Ends the jobs that have this stop, within a second. It may be called from a signal handler.
enum SchlagwerkStatus schlagwerk_stop_request(const struct SchlagwerkStop *stop);

// Counts the leaves `depth` plies below a position, by the fastest method. `threads` 0 uses all cores. A
// count that does not fit in 64 bits is an error.
enum SchlagwerkStatus schlagwerk_perft(const struct SchlagwerkPosition *position,
                                       uint32_t depth,
                                       size_t threads,
                                       uint64_t *nodes);

// `schlagwerk_perft`, which `stop` may end with `SCHLAGWERK_STATUS_STOPPED`. `stop` may be null.
enum SchlagwerkStatus schlagwerk_perft_until(const struct SchlagwerkPosition *position,
                                             uint32_t depth,
                                             size_t threads,
                                             const struct SchlagwerkStop *stop,
                                             uint64_t *nodes);

// The static evaluation in centipawns, from White's view.
enum SchlagwerkStatus schlagwerk_evaluate(const struct SchlagwerkPosition *position, int32_t *score);

// Creates a searcher, which `schlagwerk_searcher_free` frees. Neither number may be 0.
enum SchlagwerkStatus schlagwerk_searcher_new(size_t hash_mib,
                                              size_t threads,
                                              struct SchlagwerkSearcher **searcher);

// Frees a searcher that is not searching. Null is ignored.
void schlagwerk_searcher_free(struct SchlagwerkSearcher *searcher);

// Searches the position that `count` moves, which count for repetitions, lead to from `start`. `moves` may
// be null if `count` is 0. It needs 2 MiB of stack.
enum SchlagwerkStatus schlagwerk_search(const struct SchlagwerkSearcher *searcher,
                                        const struct SchlagwerkPosition *start,
                                        const SchlagwerkMove *moves,
                                        size_t count,
                                        struct SchlagwerkLimits limits,
                                        struct SchlagwerkResult *result);

// `schlagwerk_search`, which `stop` may end early, with the best move so far. `stop` may be null.
enum SchlagwerkStatus schlagwerk_search_until(const struct SchlagwerkSearcher *searcher,
                                              const struct SchlagwerkPosition *start,
                                              const SchlagwerkMove *moves,
                                              size_t count,
                                              struct SchlagwerkLimits limits,
                                              const struct SchlagwerkStop *stop,
                                              struct SchlagwerkResult *result);

// Ends the search that another thread has in progress. If there is none, it ends the next one, provided that
// nothing else would: that search has no limit and no stop. So one call ends an unlimited search that was just
// started, and a late call never cuts short a search with a limit. For those, use `schlagwerk_search_until`.
enum SchlagwerkStatus schlagwerk_search_stop(const struct SchlagwerkSearcher *searcher);

// Writes the legal moves of a stage, and their number, which is written even if the buffer is too short.
enum SchlagwerkStatus schlagwerk_generate(const struct SchlagwerkPosition *position,
                                          uint8_t stage,
                                          SchlagwerkMove *moves,
                                          size_t capacity,
                                          size_t *count);

// `schlagwerk_generate` into a buffer of `SCHLAGWERK_MAX_MOVES`. Returns the number of moves.
size_t schlagwerk_generate_unchecked(const struct SchlagwerkPosition *position,
                                     uint8_t stage,
                                     SchlagwerkMove *moves);

// Whether a move is legal. Any bit pattern may be asked about; in a null position none is legal.
bool schlagwerk_is_legal(const struct SchlagwerkPosition *position, SchlagwerkMove mv);

// Plays a move if it is legal.
enum SchlagwerkStatus schlagwerk_make(struct SchlagwerkPosition *position,
                                      SchlagwerkMove mv,
                                      struct SchlagwerkUndo *undo);

// Passes the turn, which is illegal in check.
enum SchlagwerkStatus schlagwerk_make_null(struct SchlagwerkPosition *position, struct SchlagwerkUndo *undo);

// Takes back the last `schlagwerk_make` or `schlagwerk_make_null`. The record must be the one that it wrote;
// that of a move which led to another position is refused.
enum SchlagwerkStatus schlagwerk_unmake(struct SchlagwerkPosition *position,
                                        const struct SchlagwerkUndo *undo);

// Plays a move that is known to be legal. No pointer may be null.
void schlagwerk_make_unchecked(struct SchlagwerkPosition *position,
                               SchlagwerkMove mv,
                               struct SchlagwerkUndo *undo);

// Takes back the last move, however it was made. The record must be the one that its make wrote. No pointer
// may be null.
void schlagwerk_unmake_unchecked(struct SchlagwerkPosition *position, const struct SchlagwerkUndo *undo);

// Whether a legal move gives check.
enum SchlagwerkStatus schlagwerk_gives_check(const struct SchlagwerkPosition *position,
                                             SchlagwerkMove mv,
                                             bool *checks);

// The Zobrist key after a legal move.
enum SchlagwerkStatus schlagwerk_key_after(const struct SchlagwerkPosition *position,
                                           SchlagwerkMove mv,
                                           uint64_t *key);

// The centipawns that a legal move wins in the exchange on its target square.
enum SchlagwerkStatus schlagwerk_exchange(const struct SchlagwerkPosition *position,
                                          SchlagwerkMove mv,
                                          int32_t *value);

// Writes a position as FEN.
enum SchlagwerkStatus schlagwerk_fen(const struct SchlagwerkPosition *position, char *text, size_t capacity);

// Writes a move in UCI notation; with `chess960`, castling is always king-takes-rook.
enum SchlagwerkStatus schlagwerk_uci(SchlagwerkMove mv, bool chess960, char *text, size_t capacity);

// Writes a legal move in standard algebraic notation.
enum SchlagwerkStatus schlagwerk_san(const struct SchlagwerkPosition *position,
                                     SchlagwerkMove mv,
                                     char *text,
                                     size_t capacity);

// Reads a legal move in UCI or standard algebraic notation.
enum SchlagwerkStatus schlagwerk_parse_move(const struct SchlagwerkPosition *position,
                                            const char *text,
                                            SchlagwerkMove *mv);

// Creates the start position, which `schlagwerk_position_free` frees.
struct SchlagwerkPosition *schlagwerk_position_new(void);

// Frees a position. Null is ignored.
void schlagwerk_position_free(struct SchlagwerkPosition *position);

// Sets a position from FEN, X-FEN or Shredder-FEN. After a failure it is as it was.
enum SchlagwerkStatus schlagwerk_set_fen(struct SchlagwerkPosition *position, const char *fen);

// `schlagwerk_set_fen` in a castling mode, as an engine's `UCI_Chess960` declares it. Without `chess960`, a
// right in `KQkq` whose king or rook is off its usual square is dropped.
enum SchlagwerkStatus schlagwerk_set_fen_as(struct SchlagwerkPosition *position,
                                            const char *fen,
                                            bool chess960);

// Sets a Chess960 start position from each side's number, 0 to 959. Standard chess is 518.
enum SchlagwerkStatus schlagwerk_set_chess960(struct SchlagwerkPosition *position,
                                              size_t white,
                                              size_t black);

// Makes `target` equal to `source`. They may be the same.
enum SchlagwerkStatus schlagwerk_copy(struct SchlagwerkPosition *target,
                                      const struct SchlagwerkPosition *source);

// Reads a whole position.
enum SchlagwerkStatus schlagwerk_state(const struct SchlagwerkPosition *position,
                                       struct SchlagwerkState *state);

// The Zobrist key. The position must not be null.
uint64_t schlagwerk_key_unchecked(const struct SchlagwerkPosition *position);

// The pieces that give check. The position must not be null.
uint64_t schlagwerk_checkers_unchecked(const struct SchlagwerkPosition *position);

// The piece on a square, or `SCHLAGWERK_NONE`. The position must not be null.
uint8_t schlagwerk_piece_at_unchecked(const struct SchlagwerkPosition *position, uint8_t square);

// The squares that a piece attacks from a square, when `occupied` are those that stop sliders.
enum SchlagwerkStatus schlagwerk_attacks(uint8_t piece, uint8_t square, uint64_t occupied, uint64_t *squares);

// `schlagwerk_attacks` for a piece and a square that are known to be in range.
uint64_t schlagwerk_attacks_unchecked(uint8_t piece, uint8_t square, uint64_t occupied);

// The pieces of a colour that attack a square.
enum SchlagwerkStatus schlagwerk_attackers(const struct SchlagwerkPosition *position,
                                           uint8_t color,
                                           uint8_t square,
                                           uint64_t *squares);

// The squares that a colour attacks.
enum SchlagwerkStatus schlagwerk_threats(const struct SchlagwerkPosition *position,
                                         uint8_t color,
                                         uint64_t *squares);

// Where the piece on a square can go, whoever is to move.
enum SchlagwerkStatus schlagwerk_view(const struct SchlagwerkPosition *position,
                                      uint8_t square,
                                      struct SchlagwerkPieceView *view);

// The library's version, such as "0.1.0".
const char *schlagwerk_version(void);

// The cause of this thread's last failure. The text is the library's, and lasts until the thread's next
// failure or its end.
const char *schlagwerk_last_error(void);

// Lists the tables of some folders, separated as in PATH or by semicolons. Each file is opened on first use.
// `schlagwerk_tablebase_free` frees the set. A folder that cannot be listed is an error.
enum SchlagwerkStatus schlagwerk_tablebase_open(const char *folders, struct SchlagwerkTablebase **tablebase);

// Frees a set that no call is using. A searcher that has it keeps its tables. Null is ignored.
void schlagwerk_tablebase_free(struct SchlagwerkTablebase *tablebase);

// The most men, kings included, in any of the WDL tables; 0 if there is none, or the set is null.
size_t schlagwerk_tablebase_max_men(const struct SchlagwerkTablebase *tablebase);

// The `wdl` of a verdict if the halfmove clock were zero. It needs only WDL files, and is the probe for a search.
enum SchlagwerkStatus schlagwerk_tablebase_wdl(const struct SchlagwerkTablebase *tablebase,
                                               const struct SchlagwerkPosition *position,
                                               int32_t *wdl);

// `schlagwerk_tablebase_wdl` for another program's board.
enum SchlagwerkStatus schlagwerk_tablebase_wdl_of_bitboards(const struct SchlagwerkTablebase *tablebase,
                                                            const struct SchlagwerkBitboards *bitboards,
                                                            int32_t *wdl);

// The result and the distance to zeroing, heeding the position's halfmove clock.
enum SchlagwerkStatus schlagwerk_tablebase_verdict(const struct SchlagwerkTablebase *tablebase,
                                                   const struct SchlagwerkPosition *position,
                                                   struct SchlagwerkVerdict *verdict);

// Ranks the legal moves, from the best, of the position that `count` moves lead to from `start`. Those count for
// repetitions, and may be null if there are none. `length` is written even if the buffer is too short.
enum SchlagwerkStatus schlagwerk_tablebase_rank_moves(const struct SchlagwerkTablebase *tablebase,
                                                      const struct SchlagwerkPosition *start,
                                                      const SchlagwerkMove *moves,
                                                      size_t count,
                                                      struct SchlagwerkRankedMove *ranked,
                                                      size_t capacity,
                                                      size_t *length);

// Has a searcher consult a tablebase, or with null none. A win that it knows scores 20000, less the plies until
// the line enters the tablebase. It waits for a search that is in progress.
enum SchlagwerkStatus schlagwerk_searcher_set_tablebase(const struct SchlagwerkSearcher *searcher,
                                                        const struct SchlagwerkTablebase *tablebase);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SCHLAGWERK_H */

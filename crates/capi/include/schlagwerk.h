/* Schlagwerk, a bitboard chess engine core. MIT OR Apache-2.0. Written by cbindgen.
 *
 * Each pointer must be null or valid for what it points to; a null one is an error, except in the calls named
 * _unchecked, which trust their arguments. A position that a call sets need not be initialised. An output
 * may overlap no other argument, except in schlagwerk_copy. Text is UTF-8 that ends in a zero byte.
 * Several threads may read a position at once, but none while another changes it.
 *
 * Squares count from a1 = 0 to h8 = 63. Colours are White 0 and Black 1. A piece is
 * 2 * role + colour, with the roles pawn 0, knight 1, bishop 2, rook 3, queen 4 and king 5. */

#ifndef SCHLAGWERK_H
#define SCHLAGWERK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

// The stage that holds the noisy moves other than underpromotions.
#define SCHLAGWERK_GAINS 4

// The stage that holds promotions to a rook, bishop or knight.
#define SCHLAGWERK_UNDERPROMOTIONS 5

// A buffer of this size holds any FEN.
#define SCHLAGWERK_FEN_SIZE 128

// A buffer of this size holds any move, in either notation.
#define SCHLAGWERK_MOVE_SIZE 9

// Stands for no piece, and for no square.
#define SCHLAGWERK_NONE 255

// The room that `schlagwerk_list_unchecked` needs: for any position's moves, and for writing past their end.
#define SCHLAGWERK_MOVE_SLOTS 708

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

// The rule by which a game is over.
typedef enum SchlagwerkOutcome {
  // It goes on.
  SCHLAGWERK_OUTCOME_NONE = 0,
  // White has mated.
  SCHLAGWERK_OUTCOME_WHITE_WINS,
  // Black has mated.
  SCHLAGWERK_OUTCOME_BLACK_WINS,
  // The side to move is not in check and has no move.
  SCHLAGWERK_OUTCOME_STALEMATE,
  // Neither side has the pieces to mate.
  SCHLAGWERK_OUTCOME_INSUFFICIENT_MATERIAL,
  // 75 moves by each side without a capture or a pawn move.
  SCHLAGWERK_OUTCOME_SEVENTY_FIVE_MOVES,
  // The position has occurred five times.
  SCHLAGWERK_OUTCOME_FIVEFOLD_REPETITION,
  // 50 moves by each side without a capture or a pawn move; a draw if claimed.
  SCHLAGWERK_OUTCOME_FIFTY_MOVES,
  // The position has occurred three times; a draw if claimed.
  SCHLAGWERK_OUTCOME_THREEFOLD_REPETITION,
} SchlagwerkOutcome;

// An open Polyglot book, which any number of threads may read at once.
typedef struct SchlagwerkBook SchlagwerkBook;

// Collects games for a new book.
typedef struct SchlagwerkBookBuilder SchlagwerkBookBuilder;

// A position and the moves that led to it.
typedef struct SchlagwerkGame SchlagwerkGame;

// A neural network that follows one thread's search. Reset it at the root, push each move before making it, and pop
// it after taking it back. A pass needs neither. With no move pushed, it evaluates any position.
typedef struct SchlagwerkNetwork SchlagwerkNetwork;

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

// A position in 32 bytes, for data sets. The layout is that of the Rust library's `Packed`.
typedef struct SchlagwerkPacked {
  // The same on every machine.
  uint8_t bytes[32];
} SchlagwerkPacked;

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

// The squares of one side's castling rooks, or `SCHLAGWERK_NONE`.
typedef struct SchlagwerkCastlingRights {
  // Towards the h-file.
  uint8_t short_rook;
  // Towards the a-file.
  uint8_t long_rook;
} SchlagwerkCastlingRights;

// A piece on a square.
typedef struct SchlagwerkPlaced {
  // The piece.
  uint8_t piece;
  // Its square.
  uint8_t square;
} SchlagwerkPlaced;

// The pieces that a move takes off squares and puts on squares: what an incremental evaluator needs.
typedef struct SchlagwerkChanges {
  // The moving piece, then the captured piece or the castling rook.
  struct SchlagwerkPlaced removed[2];
  // The moving or promoted piece, then the castling rook.
  struct SchlagwerkPlaced added[2];
  // How many of `removed` there are.
  uint8_t removed_count;
  // How many of `added` there are.
  uint8_t added_count;
} SchlagwerkChanges;

// Keys of some of the pieces. Making a move does not keep them, so that only those who want them pay.
typedef struct SchlagwerkGroupKeys {
  // For each colour, its men other than pawns, the king included.
  uint64_t non_pawns[2];
  // Both sides' knights and bishops.
  uint64_t minors;
  // Both sides' rooks and queens.
  uint64_t majors;
} SchlagwerkGroupKeys;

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
enum SchlagwerkStatus schlagwerk_set_bitboards(SchlagwerkPosition *position,
                                               const struct SchlagwerkBitboards *bitboards);

// Opens a book, which `schlagwerk_book_free` frees.
enum SchlagwerkStatus schlagwerk_book_open(const char *path, struct SchlagwerkBook **book);

// Frees a book that no call is using. Null is ignored.
void schlagwerk_book_free(struct SchlagwerkBook *book);

// The Polyglot key of the position that `count` moves lead to from `start`; `moves` may be null if there are
// none. Give the last move at least: the key counts an en passant square on which a capture is not legal, and a
// position has forgotten that.
enum SchlagwerkStatus schlagwerk_book_key(const SchlagwerkPosition *start,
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
                                            const SchlagwerkPosition *position,
                                            struct SchlagwerkBookMove *moves,
                                            size_t capacity,
                                            size_t *count);

// Chooses one of those moves, or zero if there is none. If `random` is uniform, each has a chance in proportion
// to its weight; 0 gives the heaviest.
enum SchlagwerkStatus schlagwerk_book_choose(const struct SchlagwerkBook *book,
                                             uint64_t key,
                                             const SchlagwerkPosition *position,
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
                                                  const SchlagwerkPosition *start,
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
enum SchlagwerkStatus schlagwerk_perft(const SchlagwerkPosition *position,
                                       uint32_t depth,
                                       size_t threads,
                                       uint64_t *nodes);

// `schlagwerk_perft`, which `stop` may end with `SCHLAGWERK_STATUS_STOPPED`. `stop` may be null.
enum SchlagwerkStatus schlagwerk_perft_until(const SchlagwerkPosition *position,
                                             uint32_t depth,
                                             size_t threads,
                                             const struct SchlagwerkStop *stop,
                                             uint64_t *nodes);

// The per-piece evaluation in centipawns, from White's view.
enum SchlagwerkStatus schlagwerk_evaluate(const SchlagwerkPosition *position, int32_t *score);

// Creates a searcher, which `schlagwerk_searcher_free` frees. Neither number may be 0.
enum SchlagwerkStatus schlagwerk_searcher_new(size_t hash_mib,
                                              size_t threads,
                                              struct SchlagwerkSearcher **searcher);

// Frees a searcher that is not searching. Null is ignored.
void schlagwerk_searcher_free(struct SchlagwerkSearcher *searcher);

// Searches the position that `count` moves, which count for repetitions, lead to from `start`. `moves` may
// be null if `count` is 0. It needs 2 MiB of stack.
enum SchlagwerkStatus schlagwerk_search(const struct SchlagwerkSearcher *searcher,
                                        const SchlagwerkPosition *start,
                                        const SchlagwerkMove *moves,
                                        size_t count,
                                        struct SchlagwerkLimits limits,
                                        struct SchlagwerkResult *result);

// `schlagwerk_search`, which `stop` may end early, with the best move so far. `stop` may be null.
enum SchlagwerkStatus schlagwerk_search_until(const struct SchlagwerkSearcher *searcher,
                                              const SchlagwerkPosition *start,
                                              const SchlagwerkMove *moves,
                                              size_t count,
                                              struct SchlagwerkLimits limits,
                                              const struct SchlagwerkStop *stop,
                                              struct SchlagwerkResult *result);

// Ends the search that another thread has in progress. If there is none, it ends the next one, provided that
// nothing else would: that search has no limit and no stop. So one call ends an unlimited search that was just
// started, and a late call never cuts short a search with a limit. For those, use `schlagwerk_search_until`.
//
// During `schlagwerk_search_until` it requests the caller's own `stop`, which stays requested, and so ends every
// other job that shares it.
enum SchlagwerkStatus schlagwerk_search_stop(const struct SchlagwerkSearcher *searcher);

// Creates a game from a position, which `schlagwerk_game_free` frees.
enum SchlagwerkStatus schlagwerk_game_new(const SchlagwerkPosition *start, struct SchlagwerkGame **game);

// Creates a copy of a game, with its history, which `schlagwerk_game_free` frees.
enum SchlagwerkStatus schlagwerk_game_clone(const struct SchlagwerkGame *source,
                                            struct SchlagwerkGame **game);

// Frees a game. Null is ignored.
void schlagwerk_game_free(struct SchlagwerkGame *game);

// The current position, which follows the game for as long as that lives; null for null.
const SchlagwerkPosition *schlagwerk_game_position(const struct SchlagwerkGame *game);

// Plays a move if it is legal.
enum SchlagwerkStatus schlagwerk_game_play(struct SchlagwerkGame *game, SchlagwerkMove mv);

// Plays a move that is known to be legal, or a pass. It allocates only when the game is longer than before.
void schlagwerk_game_make_unchecked(struct SchlagwerkGame *game, SchlagwerkMove mv);

// Takes back the last move, and returns it; zero if there is none.
SchlagwerkMove schlagwerk_game_undo_unchecked(struct SchlagwerkGame *game);

// How often the current position has occurred, this time included.
size_t schlagwerk_game_repetitions_unchecked(const struct SchlagwerkGame *game);

// Whether a search that began `ply` plies ago should score the position as a draw by repetition: it has
// occurred since the search's root, or twice before, with no pass since.
bool schlagwerk_game_is_repetition_unchecked(const struct SchlagwerkGame *game, size_t ply);

// Whether some legal move leads to such a repetition. No moves are generated.
bool schlagwerk_game_has_upcoming_repetition_unchecked(const struct SchlagwerkGame *game, size_t ply);

// The rule that has ended the game; with `claim_draw`, draws that can be claimed count.
enum SchlagwerkStatus schlagwerk_game_outcome(const struct SchlagwerkGame *game,
                                              bool claim_draw,
                                              enum SchlagwerkOutcome *outcome);

// Writes the legal moves of a stage, and their number, which is written even if the buffer is too short.
enum SchlagwerkStatus schlagwerk_generate(const SchlagwerkPosition *position,
                                          uint8_t stage,
                                          SchlagwerkMove *moves,
                                          size_t capacity,
                                          size_t *count);

// `schlagwerk_generate` into a buffer of `SCHLAGWERK_MAX_MOVES`. Returns the number of moves.
size_t schlagwerk_generate_unchecked(const SchlagwerkPosition *position,
                                     uint8_t stage,
                                     SchlagwerkMove *moves);

// Whether a move is legal. Any bit pattern may be asked about; in a null position none is legal.
bool schlagwerk_is_legal(const SchlagwerkPosition *position, SchlagwerkMove mv);

// Plays a move if it is legal.
enum SchlagwerkStatus schlagwerk_make(SchlagwerkPosition *position,
                                      SchlagwerkMove mv,
                                      struct SchlagwerkUndo *undo);

// Passes the turn, which is illegal in check.
enum SchlagwerkStatus schlagwerk_make_null(SchlagwerkPosition *position, struct SchlagwerkUndo *undo);

// Takes back the last `schlagwerk_make` or `schlagwerk_make_null`. The record must be the one that it wrote;
// that of a move which led to another position is refused.
enum SchlagwerkStatus schlagwerk_unmake(SchlagwerkPosition *position, const struct SchlagwerkUndo *undo);

// Plays a move that is known to be legal. No pointer may be null.
void schlagwerk_make_unchecked(SchlagwerkPosition *position, SchlagwerkMove mv, struct SchlagwerkUndo *undo);

// Takes back the last move, however it was made. The record must be the one that its make wrote. No pointer
// may be null.
void schlagwerk_unmake_unchecked(SchlagwerkPosition *position, const struct SchlagwerkUndo *undo);

// Whether a legal move gives check.
enum SchlagwerkStatus schlagwerk_gives_check(const SchlagwerkPosition *position,
                                             SchlagwerkMove mv,
                                             bool *checks);

// The Zobrist key after a legal move.
enum SchlagwerkStatus schlagwerk_key_after(const SchlagwerkPosition *position,
                                           SchlagwerkMove mv,
                                           uint64_t *key);

// The centipawns that a legal move wins in the exchange on its target square.
enum SchlagwerkStatus schlagwerk_exchange(const SchlagwerkPosition *position,
                                          SchlagwerkMove mv,
                                          int32_t *value);

// Reads a network's file, or with a null `path` takes the built-in network. `schlagwerk_network_free` frees it.
enum SchlagwerkStatus schlagwerk_network_open(const char *path,
                                              struct SchlagwerkNetwork **network);

// Frees a network. A searcher that has it keeps its own copy. Null is ignored.
void schlagwerk_network_free(struct SchlagwerkNetwork *network);

// Starts to follow a search from this position.
void schlagwerk_network_reset_unchecked(struct SchlagwerkNetwork *network,
                                        const SchlagwerkPosition *position);

// Notes a legal move that is about to be made in this position.
void schlagwerk_network_push_unchecked(struct SchlagwerkNetwork *network,
                                       const SchlagwerkPosition *position,
                                       SchlagwerkMove mv);

// Forgets the last move that was pushed.
void schlagwerk_network_pop_unchecked(struct SchlagwerkNetwork *network);

// The score of the position that the pushed moves lead to, in centipawns from the view of the side to move.
int32_t schlagwerk_network_evaluate_unchecked(struct SchlagwerkNetwork *network,
                                              const SchlagwerkPosition *position);

// Has a searcher play by a network, or with null by the per-piece evaluation. A new one has the built-in network.
enum SchlagwerkStatus schlagwerk_searcher_set_network(const struct SchlagwerkSearcher *searcher,
                                                      const struct SchlagwerkNetwork *network);

// Writes a position as FEN.
enum SchlagwerkStatus schlagwerk_fen(const SchlagwerkPosition *position, char *text, size_t capacity);

// Writes a move in UCI notation; with `chess960`, castling is always king-takes-rook.
enum SchlagwerkStatus schlagwerk_uci(SchlagwerkMove mv, bool chess960, char *text, size_t capacity);

// Writes a legal move in standard algebraic notation.
enum SchlagwerkStatus schlagwerk_san(const SchlagwerkPosition *position,
                                     SchlagwerkMove mv,
                                     char *text,
                                     size_t capacity);

// Reads a legal move in UCI or standard algebraic notation.
enum SchlagwerkStatus schlagwerk_parse_move(const SchlagwerkPosition *position,
                                            const char *text,
                                            SchlagwerkMove *mv);

// Packs a position. More than 32 men, or a halfmove clock above 65,535, are a bad argument.
enum SchlagwerkStatus schlagwerk_pack(const SchlagwerkPosition *position, struct SchlagwerkPacked *packed);

// Sets a position from packed bytes. Those that are no position's are a bad argument.
enum SchlagwerkStatus schlagwerk_unpack(const struct SchlagwerkPacked *packed, SchlagwerkPosition *position);

// Creates the start position on the heap, which `schlagwerk_position_free` frees.
SchlagwerkPosition *schlagwerk_position_new(void);

// Frees a position that `schlagwerk_position_new` has created. Null is ignored.
void schlagwerk_position_free(SchlagwerkPosition *position);

// Sets a position from FEN, X-FEN or Shredder-FEN. After a failure it is as it was.
enum SchlagwerkStatus schlagwerk_set_fen(SchlagwerkPosition *position, const char *fen);

// `schlagwerk_set_fen` in a castling mode, as an engine's `UCI_Chess960` declares it. Without `chess960`, a
// right in `KQkq` whose king or rook is off its usual square is dropped.
enum SchlagwerkStatus schlagwerk_set_fen_as(SchlagwerkPosition *position, const char *fen, bool chess960);

// Sets a Chess960 start position from each side's number, 0 to 959. Standard chess is 518.
enum SchlagwerkStatus schlagwerk_set_chess960(SchlagwerkPosition *position, size_t white, size_t black);

// Makes `target` equal to `source`. They may be the same.
enum SchlagwerkStatus schlagwerk_copy(SchlagwerkPosition *target, const SchlagwerkPosition *source);

// Reads a whole position.
enum SchlagwerkStatus schlagwerk_state(const SchlagwerkPosition *position, struct SchlagwerkState *state);

// The Zobrist key. The position must not be null.
uint64_t schlagwerk_key_unchecked(const SchlagwerkPosition *position);

// The pieces that give check. The position must not be null.
uint64_t schlagwerk_checkers_unchecked(const SchlagwerkPosition *position);

// The piece on a square, or `SCHLAGWERK_NONE`. The position must not be null.
uint8_t schlagwerk_piece_at_unchecked(const SchlagwerkPosition *position, uint8_t square);

// The squares that a piece attacks from a square, when `occupied` are those that stop sliders.
enum SchlagwerkStatus schlagwerk_attacks(uint8_t piece, uint8_t square, uint64_t occupied, uint64_t *squares);

// `schlagwerk_attacks` for a piece and a square that are known to be in range.
uint64_t schlagwerk_attacks_unchecked(uint8_t piece, uint8_t square, uint64_t occupied);

// The pieces of a colour that attack a square.
enum SchlagwerkStatus schlagwerk_attackers(const SchlagwerkPosition *position,
                                           uint8_t color,
                                           uint8_t square,
                                           uint64_t *squares);

// The squares that a colour attacks.
enum SchlagwerkStatus schlagwerk_threats(const SchlagwerkPosition *position,
                                         uint8_t color,
                                         uint64_t *squares);

// Where the piece on a square can go, whoever is to move.
enum SchlagwerkStatus schlagwerk_view(const SchlagwerkPosition *position,
                                      uint8_t square,
                                      struct SchlagwerkPieceView *view);

// Writes the legal moves of a stage into a buffer of `SCHLAGWERK_MOVE_SLOTS`, and returns their number. It is
// quicker than `schlagwerk_generate_unchecked`, which copies them.
size_t schlagwerk_list_unchecked(const SchlagwerkPosition *position, uint8_t stage, SchlagwerkMove *moves);

// The number of legal moves, without listing them.
size_t schlagwerk_count_moves_unchecked(const SchlagwerkPosition *position);

// Whether there is a legal move.
bool schlagwerk_has_moves_unchecked(const SchlagwerkPosition *position);

// Whether neither side has the pieces to mate.
bool schlagwerk_is_insufficient_material_unchecked(const SchlagwerkPosition *position);

// Whether a legal move gives check.
bool schlagwerk_gives_check_unchecked(const SchlagwerkPosition *position, SchlagwerkMove mv);

// The Zobrist key after a legal move.
uint64_t schlagwerk_key_after_unchecked(const SchlagwerkPosition *position, SchlagwerkMove mv);

// What a legal move wins in the exchange on its target square. `values` is null for the library's, or has
// six, by role: none negative or above a million, and the queen's not below the pawn's.
int32_t schlagwerk_exchange_unchecked(const SchlagwerkPosition *position,
                                      SchlagwerkMove mv,
                                      const int32_t *values);

// Whether `schlagwerk_exchange_unchecked` reaches `threshold`. It stops as soon as that is decided.
bool schlagwerk_exchange_at_least_unchecked(const SchlagwerkPosition *position,
                                            SchlagwerkMove mv,
                                            int32_t threshold,
                                            const int32_t *values);

// The pieces of both sides that attack a square, when `occupied` are those that stop sliders.
uint64_t schlagwerk_attackers_unchecked(const SchlagwerkPosition *position,
                                        uint8_t square,
                                        uint64_t occupied);

// The squares that a colour attacks.
uint64_t schlagwerk_threats_unchecked(const SchlagwerkPosition *position, uint8_t color);

// The squares that a colour's pieces of one role attack.
uint64_t schlagwerk_threats_by_role_unchecked(const SchlagwerkPosition *position,
                                              uint8_t color,
                                              uint8_t role);

// A colour's pinned pieces, whoever is to move.
uint64_t schlagwerk_pinned_of_unchecked(const SchlagwerkPosition *position, uint8_t color);

// The enemy sliders that pin a piece of a colour.
uint64_t schlagwerk_pinners_unchecked(const SchlagwerkPosition *position, uint8_t color);

// The squares from which a piece of the side to move would give check.
uint64_t schlagwerk_checking_squares_unchecked(const SchlagwerkPosition *position, uint8_t role);

// The mover's pieces that give a discovered check if they leave their line.
uint64_t schlagwerk_discoverers_unchecked(const SchlagwerkPosition *position);

// A side's rights to castle.
struct SchlagwerkCastlingRights schlagwerk_castling_rights_unchecked(const SchlagwerkPosition *position,
                                                                     uint8_t color);

// The pieces that a legal move removes and adds.
struct SchlagwerkChanges schlagwerk_changes_unchecked(const SchlagwerkPosition *position, SchlagwerkMove mv);

// The Zobrist key of a piece on a square, from which keys of one's own can be kept.
uint64_t schlagwerk_piece_key_unchecked(uint8_t piece, uint8_t square);

// A position's group keys, from its board.
struct SchlagwerkGroupKeys schlagwerk_group_keys_unchecked(const SchlagwerkPosition *position);

// The group keys after a legal move, from those before it.
struct SchlagwerkGroupKeys schlagwerk_group_keys_after_unchecked(const SchlagwerkPosition *position,
                                                                 const struct SchlagwerkGroupKeys *keys,
                                                                 SchlagwerkMove mv);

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
                                               const SchlagwerkPosition *position,
                                               int32_t *wdl);

// `schlagwerk_tablebase_wdl` for another program's board.
enum SchlagwerkStatus schlagwerk_tablebase_wdl_of_bitboards(const struct SchlagwerkTablebase *tablebase,
                                                            const struct SchlagwerkBitboards *bitboards,
                                                            int32_t *wdl);

// The result and the distance to zeroing, heeding the position's halfmove clock.
enum SchlagwerkStatus schlagwerk_tablebase_verdict(const struct SchlagwerkTablebase *tablebase,
                                                   const SchlagwerkPosition *position,
                                                   struct SchlagwerkVerdict *verdict);

// Ranks the legal moves, from the best, of the position that `count` moves lead to from `start`. Those count for
// repetitions, and may be null if there are none. `length` is written even if the buffer is too short.
enum SchlagwerkStatus schlagwerk_tablebase_rank_moves(const struct SchlagwerkTablebase *tablebase,
                                                      const SchlagwerkPosition *start,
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

#endif  // SCHLAGWERK_H

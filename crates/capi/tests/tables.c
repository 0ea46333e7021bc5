/* Books and tablebases. Usage: tables NEW_BOOK [SYZYGY_FOLDER]; the folder has the tables of three men. */
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "schlagwerk.h"

#define OK(call) assert((call) == SCHLAGWERK_STATUS_OK)
#define FAILS(call, how) assert((call) == SCHLAGWERK_STATUS_##how && *schlagwerk_last_error())
#define BIT(square) (UINT64_C(1) << (square))
#define MOVE(from, to) ((SchlagwerkMove)((from) << 6 | (to)))

static void books(const char *path) {
    /* Black's pawn steps past White's, which a pin forbids to take it. */
    const SchlagwerkMove line[] = {MOVE(51, 35), MOVE(32, 24)};
    const SchlagwerkBitboards after_push = {
        {BIT(35) | BIT(36), 0, 0, BIT(39), 0, BIT(32) | BIT(60)}, {BIT(32) | BIT(36), BIT(35) | BIT(39) | BIT(60)}, 0, 0, 0, 43};
    SchlagwerkPosition *position = schlagwerk_position_new();
    SchlagwerkBookBuilder *builder = schlagwerk_book_builder_new(40, 1, false);
    SchlagwerkBook *book;
    SchlagwerkBookMove moves[4];
    SchlagwerkMove chosen;
    uint64_t key, same_key;
    size_t count;

    OK(schlagwerk_book_key(position, NULL, 0, &key));
    assert(key == UINT64_C(0x463b96181691fc9c));
    FAILS(schlagwerk_book_builder_add(builder, position, line, 2, 0), ILLEGAL_MOVE);
    OK(schlagwerk_set_fen(position, "4k3/3p4/8/K3P2r/8/8/8/8 b - - 0 1"));
    OK(schlagwerk_book_builder_add(builder, position, line, 2, 0));
    FAILS(schlagwerk_book_open(path, &book), BAD_FILE);
    OK(schlagwerk_book_builder_save(builder, path));
    FAILS(schlagwerk_book_builder_save(builder, path), BAD_FILE);
    OK(schlagwerk_book_open(path, &book));

    OK(schlagwerk_book_key(position, line, 1, &key));
    OK(schlagwerk_book_key_of_bitboards(&after_push, &same_key));
    assert(key == same_key);
    OK(schlagwerk_set_bitboards(position, &after_push));
    OK(schlagwerk_book_moves(book, key, position, moves, 4, &count));
    assert(count == 1 && moves[0].mv == line[1] && moves[0].weight == 2);
    FAILS(schlagwerk_book_moves(book, key, position, moves, 0, &count), SHORT_BUFFER);
    OK(schlagwerk_book_choose(book, key, position, 12345, &chosen));
    assert(chosen == line[1]);
    OK(schlagwerk_book_choose(book, key + 1, position, 12345, &chosen));
    assert(chosen == 0);

    schlagwerk_book_free(book);
    schlagwerk_book_builder_free(builder);
    schlagwerk_position_free(position);
}

static void tablebases(const char *folder) {
    /* White's king on b6 and rook on h1, against the king on a8. */
    SchlagwerkBitboards board = {{0, 0, 0, BIT(7), 0, BIT(41) | BIT(56)}, {BIT(7) | BIT(41), BIT(56)}, 0, 0, 0, 0};
    SchlagwerkPosition *position = schlagwerk_position_new();
    SchlagwerkTablebase *tablebase;
    SchlagwerkSearcher *searcher;
    SchlagwerkRankedMove ranked[SCHLAGWERK_MAX_MOVES];
    SchlagwerkVerdict verdict;
    SchlagwerkLimits limits = {2, 0, 0};
    SchlagwerkResult result;
    int32_t wdl;
    size_t count;

    OK(schlagwerk_tablebase_open(folder, &tablebase));
    assert(schlagwerk_tablebase_max_men(tablebase) >= 3);
    FAILS(schlagwerk_tablebase_wdl(tablebase, position, &wdl), NOT_FOUND);
    OK(schlagwerk_tablebase_wdl_of_bitboards(tablebase, &board, &wdl));
    assert(wdl == 2);
    OK(schlagwerk_set_bitboards(position, &board));
    OK(schlagwerk_tablebase_rank_moves(tablebase, position, NULL, 0, ranked, SCHLAGWERK_MAX_MOVES, &count));
    assert(count == 20 && ranked[0].mv == MOVE(7, 63) && ranked[0].verdict.dtz == 1);
    board.by_role[4] = BIT(7);
    FAILS(schlagwerk_tablebase_wdl_of_bitboards(tablebase, &board, &wdl), BAD_ARGUMENT);

    OK(schlagwerk_set_fen(position, "8/8/8/4k3/8/8/8/R3K3 b - - 90 1"));
    OK(schlagwerk_tablebase_wdl(tablebase, position, &wdl));
    OK(schlagwerk_tablebase_verdict(tablebase, position, &verdict));
    assert(wdl == -2 && verdict.wdl == -1 && verdict.dtz < -10);

    OK(schlagwerk_searcher_new(1, 1, &searcher));
    OK(schlagwerk_searcher_set_tablebase(searcher, tablebase));
    schlagwerk_tablebase_free(tablebase);
    OK(schlagwerk_set_fen(position, "8/8/8/4k3/8/8/8/R3K3 w"));
    OK(schlagwerk_search(searcher, position, NULL, 0, limits, &result));
    assert(result.score == 20000 && !result.is_mate);

    schlagwerk_searcher_free(searcher);
    schlagwerk_position_free(position);
}

int main(int count, char **arguments) {
    SchlagwerkTablebase *tablebase;
    assert(count >= 2);
    books(arguments[1]);
    FAILS(schlagwerk_tablebase_open("no such folder", &tablebase), BAD_FILE);
    assert(strstr(schlagwerk_last_error(), "no such folder"));
    if (count > 2) tablebases(arguments[2]);
    return 0;
}

/* Each group of calls, with good input and bad. */
#include <stdio.h>
#include <string.h>

#include "checks.h"

static void text(SchlagwerkPosition *position) {
    char fen[SCHLAGWERK_FEN_SIZE], name[SCHLAGWERK_MOVE_SIZE];
    SchlagwerkMove mv;
    FAILS(schlagwerk_set_fen(position, "8/8/8/8/8/8/8/K7 w"), BAD_FEN);
    assert(strcmp(schlagwerk_last_error(), "no black king") == 0);
    FAILS(schlagwerk_set_fen(position, NULL), NULL_POINTER);
    FAILS(schlagwerk_fen(position, fen, strlen(KIWIPETE)), SHORT_BUFFER);
    OK(schlagwerk_fen(position, fen, strlen(KIWIPETE) + 1));
    assert(strcmp(fen, KIWIPETE) == 0);
    FAILS(schlagwerk_parse_move(position, "e2e5", &mv), ILLEGAL_MOVE);
    OK(schlagwerk_parse_move(position, "e1g1", &mv));
    OK(schlagwerk_san(position, mv, name, sizeof name));
    assert(strcmp(name, "O-O") == 0);
    OK(schlagwerk_uci(mv, true, name, sizeof name));
    assert(strcmp(name, "e1h1") == 0);
}

static void moves(SchlagwerkPosition *position) {
    SchlagwerkMove list[SCHLAGWERK_MAX_MOVES];
    SchlagwerkUndo undo;
    size_t count;
    uint64_t before = schlagwerk_key_unchecked(position), after;
    FAILS(schlagwerk_generate(position, SCHLAGWERK_ALL, list, 47, &count), SHORT_BUFFER);
    assert(count == 48);
    FAILS(schlagwerk_generate(position, 3, list, 48, &count), BAD_ARGUMENT);
    FAILS(schlagwerk_generate(NULL, SCHLAGWERK_ALL, list, 48, &count), NULL_POINTER);
    FAILS(schlagwerk_generate(position, SCHLAGWERK_ALL, NULL, 48, &count), NULL_POINTER);
    OK(schlagwerk_generate(position, SCHLAGWERK_NOISY, list, 8, &count));
    FAILS(schlagwerk_make(position, 0, &undo), ILLEGAL_MOVE);
    FAILS(schlagwerk_make(position, list[0], NULL), NULL_POINTER);
    OK(schlagwerk_key_after(position, list[0], &after));
    OK(schlagwerk_make(position, list[0], &undo));
    assert(schlagwerk_key_unchecked(position) == after && !schlagwerk_is_legal(position, list[0]));
    OK(schlagwerk_unmake(position, &undo));
    FAILS(schlagwerk_unmake(position, &undo), BAD_ARGUMENT);
    OK(schlagwerk_make_null(position, &undo));
    OK(schlagwerk_unmake(position, &undo));
    assert(schlagwerk_key_unchecked(position) == before);
}

static void squares(SchlagwerkPosition *position) {
    SchlagwerkState state;
    SchlagwerkPieceView view;
    uint64_t set;
    OK(schlagwerk_state(position, &state));
    assert(state.pieces[4] == 10 && state.pieces[5] == SCHLAGWERK_NONE && state.castling_rooks == 0x8100000000000081);
    OK(schlagwerk_attacks(2, 0, 0, &set));
    assert(set == 0x20400 && set == schlagwerk_attacks_unchecked(2, 0, 0));
    FAILS(schlagwerk_attacks(2, 64, 0, &set), BAD_ARGUMENT);
    OK(schlagwerk_attackers(position, 1, 14, &set));
    assert(set == 1u << 23);
    OK(schlagwerk_view(position, 0, &view));
    assert(view.valid == 0xe);
}

static void engine(SchlagwerkPosition *position) {
    SchlagwerkSearcher *searcher;
    SchlagwerkResult result;
    SchlagwerkLimits limits = {4, 0, 0};
    SchlagwerkMove illegal = 63;
    uint64_t nodes;
    OK(schlagwerk_perft(position, 3, 1, &nodes));
    assert(nodes == 97862);
    FAILS(schlagwerk_perft(position, 999, 1, &nodes), BAD_ARGUMENT);
    FAILS(schlagwerk_searcher_new(0, 1, &searcher), BAD_ARGUMENT);
    OK(schlagwerk_searcher_new(1, 1, &searcher));
    OK(schlagwerk_set_fen(position, "6k1/5ppp/8/8/8/8/8/R3K3 w"));
    FAILS(schlagwerk_search(searcher, position, &illegal, 1, limits, &result), ILLEGAL_MOVE);
    OK(schlagwerk_search(searcher, position, NULL, 0, limits, &result));
    assert(result.is_mate && result.score == 1 && result.line[0] == 56);
    schlagwerk_searcher_free(searcher);
}

int main(void) {
    SchlagwerkPosition *position = schlagwerk_position_new();
    OK(schlagwerk_set_fen(position, KIWIPETE));
    OK(schlagwerk_copy(position, position));
    text(position);
    moves(position);
    squares(position);
    engine(position);
    schlagwerk_position_free(position);
    printf("the C interface of version %s passed\n", schlagwerk_version());
    return 0;
}

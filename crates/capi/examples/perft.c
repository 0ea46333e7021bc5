/* perft DEPTH FEN: walks the move tree with generate, make and unmake, and prints the number of leaves. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "schlagwerk.h"

static uint64_t walk(SchlagwerkPosition *position, long depth) {
    SchlagwerkMove moves[SCHLAGWERK_MAX_MOVES];
    size_t count = schlagwerk_generate_unchecked(position, SCHLAGWERK_ALL, moves);
    uint64_t leaves = 0;
    for (size_t i = 0; i < count; i++) {
        SchlagwerkUndo undo;
        schlagwerk_make_unchecked(position, moves[i], &undo);
        leaves += depth == 1 ? 1 : walk(position, depth - 1);
        schlagwerk_unmake_unchecked(position, &undo);
    }
    return leaves;
}

int main(int argc, char **argv) {
    char *end = NULL;
    long depth = argc == 3 ? strtol(argv[1], &end, 10) : -1;
    if (depth < 0 || depth > 255 || end == argv[1] || *end != '\0') {
        fprintf(stderr, "usage: perft DEPTH FEN, with a depth from 0 to 255\n");
        return 2;
    }
    SchlagwerkPosition *position = schlagwerk_position_new();
    SchlagwerkStatus status = schlagwerk_set_fen(position, argv[2]);
    if (status == SCHLAGWERK_STATUS_OK) {
        printf("%" PRIu64 "\n", depth == 0 ? 1 : walk(position, depth));
    } else {
        fprintf(stderr, "bad FEN: %s\n", schlagwerk_last_error());
    }
    schlagwerk_position_free(position);
    return status == SCHLAGWERK_STATUS_OK ? 0 : 2;
}

// analyse DEPTH FEN: prints the position's perft count, its evaluation and its best move.
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include "schlagwerk.h"

using Position = std::unique_ptr<SchlagwerkPosition, decltype(&schlagwerk_position_free)>;
using Searcher = std::unique_ptr<SchlagwerkSearcher, decltype(&schlagwerk_searcher_free)>;

static void check(SchlagwerkStatus status) {
    if (status != SCHLAGWERK_STATUS_OK) throw std::runtime_error(schlagwerk_last_error());
}

static std::string best_move(const Position &position, uint32_t depth) {
    SchlagwerkSearcher *created;
    check(schlagwerk_searcher_new(16, 1, &created));
    Searcher searcher(created, schlagwerk_searcher_free);
    SchlagwerkResult result;
    check(schlagwerk_search(searcher.get(), position.get(), nullptr, 0, {depth, 0, 1000}, &result));
    char san[SCHLAGWERK_MOVE_SIZE] = "none";
    if (result.line[0] != 0) check(schlagwerk_san(position.get(), result.line[0], san, sizeof san));
    return san;
}

int main(int argc, char **argv) try {
    if (argc != 3) throw std::runtime_error("usage: analyse DEPTH FEN");
    auto depth = static_cast<uint32_t>(std::stoul(argv[1]));
    Position position(schlagwerk_position_new(), schlagwerk_position_free);
    check(schlagwerk_set_fen(position.get(), argv[2]));

    uint64_t nodes;
    int32_t score;
    check(schlagwerk_perft(position.get(), depth, 0, &nodes));
    check(schlagwerk_evaluate(position.get(), &score));
    std::cout << "perft " << nodes << "\nevaluation " << score << "\nbest move " << best_move(position, depth) << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 2;
}

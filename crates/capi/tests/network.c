/* A searcher's choice of evaluation. Usage: network BUILT_IN_NETWORK_FILE */
#undef NDEBUG
#include <assert.h>

#include "schlagwerk.h"

#define OK(call) assert((call) == SCHLAGWERK_STATUS_OK)

static uint64_t nodes_searched(const SchlagwerkSearcher *searcher) {
    SchlagwerkPosition *position = schlagwerk_position_new();
    const SchlagwerkLimits limits = {7, 0, 0};
    SchlagwerkResult result;
    OK(schlagwerk_search(searcher, position, NULL, 0, limits, &result));
    schlagwerk_position_free(position);
    return result.nodes;
}

int main(int count, char **arguments) {
    SchlagwerkSearcher *searcher;
    SchlagwerkNetwork *network;
    uint64_t by_default;

    assert(count == 2 && schlagwerk_network_open(arguments[0], &network) == SCHLAGWERK_STATUS_BAD_FILE);
    OK(schlagwerk_searcher_new(1, 1, &searcher));
    by_default = nodes_searched(searcher);
    OK(schlagwerk_searcher_set_network(searcher, NULL));
    assert(nodes_searched(searcher) != by_default);
    OK(schlagwerk_network_open(arguments[1], &network));
    OK(schlagwerk_searcher_set_network(searcher, network));
    schlagwerk_network_free(network);
    assert(nodes_searched(searcher) == by_default);
    schlagwerk_searcher_free(searcher);
    return 0;
}

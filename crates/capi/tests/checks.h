/* What the tests share. */
#undef NDEBUG
#include <assert.h>

#include "schlagwerk.h"

#define OK(call) assert((call) == SCHLAGWERK_STATUS_OK)
#define FAILS(call, how) assert((call) == SCHLAGWERK_STATUS_##how && *schlagwerk_last_error())
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

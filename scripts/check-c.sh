#!/usr/bin/env bash
# Installs the C library into a scratch folder, and builds and runs its test and examples against that.
#
#   scripts/check-c.sh [CARGO_PROFILE]
source "$(dirname "$0")/common.sh"
need c++ g++
need cmake cmake make
need pkg-config pkg-config
need valgrind valgrind

scripts/install-c.sh "$scratch/prefix" "${1:-release}"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/prefix/lib
read -ra flags <<< "$(pkg-config --cflags --libs schlagwerk)"
cc -std=c99 -Wall -Wextra -Wpedantic -Werror crates/capi/tests/interface.c "${flags[@]}" -o "$scratch/interface"
"$scratch/interface"
cc -std=c99 -Wall -Wextra -Wpedantic -Werror crates/capi/tests/tables.c "${flags[@]}" -o "$scratch/tables"
"$scratch/tables" "$scratch/book.bin" ${SCHLAGWERK_TEST_DATA:+"$SCHLAGWERK_TEST_DATA/syzygy"}

cmake -S crates/capi/examples -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_BUILD_TYPE=Release > /dev/null
cmake --build "$scratch/examples" > /dev/null
expect 97862 valgrind --quiet --error-exitcode=1 --leak-check=full "$scratch/examples/perft" 3 "$kiwipete"
expect 'perft 4085603' "$scratch/examples/analyse" 4 "$kiwipete"
echo 'the C and C++ examples passed'

#!/usr/bin/env bash
# Installs the C library into a scratch folder, and builds and runs its tests, under the sanitizers, and its
# examples against that. Then builds a project that takes the library from this checkout.
#
#   scripts/check-c.sh [CARGO_PROFILE]
source "$(dirname "$0")/common.sh"
need c++ g++
need cmake cmake make
need pkg-config pkg-config
need valgrind valgrind

# What the search of alphabeta.cpp takes at depth 4, on cozy-chess too.
searched_nodes=27328

scripts/install-c.sh "$scratch/prefix" "${1:-release}"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/prefix/lib
read -ra flags <<< "$(pkg-config --cflags --libs schlagwerk)"
strict=(-O1 -Wall -Wextra -Wpedantic -Werror -pthread -fsanitize=address,undefined -fno-sanitize-recover=all)
for test in interface network stopping tables; do
    cc -std=c99 "${strict[@]}" "crates/capi/tests/$test.c" "${flags[@]}" -o "$scratch/$test"
done
"$scratch/interface"
"$scratch/network" crates/network/built-in.network
"$scratch/stopping"
"$scratch/tables" "$scratch/book.bin" ${SCHLAGWERK_TEST_DATA:+"$SCHLAGWERK_TEST_DATA/syzygy"}
# The inline look-ups use PEXT only in the second.
for cpu in "" $([ "$(uname -m)" != x86_64 ] || echo -march=native); do
    c++ -std=c++17 $cpu "${strict[@]}" crates/capi/tests/classes.cpp "${flags[@]}" -o "$scratch/classes"
    "$scratch/classes"
done

cmake -S crates/capi/examples -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_BUILD_TYPE=Release > /dev/null
cmake --build "$scratch/examples" > /dev/null
expect 97862 valgrind --quiet --error-exitcode=1 --leak-check=full "$scratch/examples/perft" 3 "$kiwipete"
expect 'perft 4085603' "$scratch/examples/analyse" 4 "$kiwipete"
expect "$searched_nodes" "$scratch/examples/alphabeta" 4 "$kiwipete"

cmake -S crates/capi/tests/subproject -B "$scratch/engine" -DSCHLAGWERK_PROFILE="${1:-release}" -DSCHLAGWERK_TARGET_DIR="$target" > /dev/null
cmake --build "$scratch/engine" > /dev/null
expect "$searched_nodes" "$scratch/engine/engine" 4 "$kiwipete"
echo 'the C and C++ tests and examples passed'

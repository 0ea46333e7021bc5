#!/usr/bin/env bash
# Times every interface beside its peers, and rewrites the tables and the chart of docs/benchmarks.md.
#
#   [BENCH_PGN=games.pgn] scripts/compare.sh [perft] [library] [programs] [python] [javascript]   (default: all)
#   BENCH_PGN=games.pgn scripts/compare.sh [stepping] [reading]                                   (only when named)
source "$(dirname "$0")/common.sh"
[[ $# != 0 && $* != *javascript* ]] || scripts/build-web.sh
if [ "$*" = javascript ]; then
    PYTHONPATH=scripts python3 -m compare javascript
    exit
fi

PATH=$PATH:/usr/games
need stockfish stockfish
need cc gcc
python_tools maturin chess numpy
[[ $* != *stepping* ]] || python_tools open_spiel envpool pgx
[[ $* != *reading* ]] || python_tools rust-pgn-reader-python-binding

cargo build --locked --release --bin schlagwerk
cp "$target/release/schlagwerk" "$scratch"
scripts/install-c.sh "$scratch"
cc -O2 -I"$scratch/include" crates/capi/examples/perft.c "$scratch/lib/libschlagwerk_capi.a" -lpthread -ldl -lm -o "$scratch/c-perft"
install_wheel release
CARGO_TARGET_DIR=$target PATH=$scratch:$PATH PYTHONPATH=scripts python -m compare "$@"

#!/bin/sh
# One round of self-play and tuning, which rewrites the per-piece evaluation's weights. Usage: train.sh GAMES_FILE
set -eu
games=$(realpath "${1:?name a file for the games; an unfinished one is continued}")
cd "$(dirname "$0")/.."
training() { cargo run --release -p schlagwerk-train --example training -- "$@"; }
training play "$games" --by pieces --positions 3000000 --nodes 1500 --seed 6
training tune "$games" --epochs 25 --result-share 0.35 --lookahead 0

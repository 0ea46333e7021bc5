#!/bin/sh
# One generation of the network, in the current folder. An interrupted run is continued.
#
#   scripts/generation.sh NUMBER POSITIONS [NODES]
set -eu
number=${1:?give the number of the generation} positions=${2:?give the positions to play} nodes=${3:-200}
root=$(dirname "$0")/..
training() { cargo run --release --manifest-path "$root/Cargo.toml" -p schlagwerk-train --example training -- "$@"; }
training play "gen$number.games" --positions "$positions" --nodes "$nodes" --seed "$number"
[ -e "gen$number.network" ] ||
    training network gen*.games --from "$root/crates/network/built-in.network" --output "gen$number.network"
training duel "gen$number.network" network

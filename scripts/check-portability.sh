#!/usr/bin/env bash
# Checks counts and the search's node count on other CPUs, on an x86-64 Debian machine.
#
#   scripts/check-portability.sh [x86] [aarch64] [wasm]      (default: all)
#
# x86 runs $BINARY, by default a release build. wasm checks that the library compiles, and runs the npm
# package's tests.
source "$(dirname "$0")/common.sh"
binary=${BINARY:-$target/release/schlagwerk}
[ -n "${BINARY:-}" ] || cargo build --locked --release --bin schlagwerk

# check_binary LEVEL COMMAND...
check_binary() {
    "${@:2}" perft 1 --json | grep -q "\"simd\":\"$1\""
    for method in fast bulk make; do
        "${@:2}" suite --method $method --max-nodes 100000
    done
    expect "$("$binary" bench 5 | cut -d' ' -f1)" bash -c '"$@" bench 5 | cut -d" " -f1' - "${@:2}"
    echo "$1 passed"
}

check_x86() {
    need qemu-x86_64 qemu-user
    check_binary baseline qemu-x86_64 -cpu qemu64 "$binary"
    check_binary sse4.2 qemu-x86_64 -cpu Nehalem "$binary"
    check_binary avx2 qemu-x86_64 -cpu Haswell,check=off "$binary"
}

check_aarch64() {
    need qemu-aarch64 qemu-user
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        cargo_for aarch64-unknown-linux-gnu build --bin schlagwerk
    check_binary neon qemu-aarch64 -L /usr/aarch64-linux-gnu "$target/aarch64-unknown-linux-gnu/debug/schlagwerk"
}

check_wasm() {
    cargo_for wasm32-unknown-unknown check --lib --no-default-features -p schlagwerk
    scripts/build-web.sh
    npm test
}

for name in ${*:-x86 aarch64 wasm}; do "check_$name"; done

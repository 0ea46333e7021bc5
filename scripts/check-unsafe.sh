#!/usr/bin/env bash
# Runs the tests of the move list's writer and of the sliders' look-ups under AddressSanitizer, for any CPU and
# for this one, which may look up by PEXT.
source "$(dirname "$0")/common.sh"
host=$(rustc --print host-tuple)
# The sanitizer ships with stable Rust, but its flag is not stable.
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$target/sanitized
RUSTFLAGS=-Zsanitizer=address cargo test --locked --target "$host" -p schlagwerk-position --lib
RUSTFLAGS="-Zsanitizer=address -Ctarget-cpu=native" cargo test --locked --target "$host" -p schlagwerk-bitboard --tests

#!/usr/bin/env bash
# Builds the npm package in dist/npm and the page in dist/web. It needs Rust and Node.js, and installs the rest.
source "$(dirname "$0")/common.sh"
generated=crates/wasm/npm/src/generated

# The tool runs for a second, so it is built without optimisation, and beside the modules.
CARGO_TARGET_DIR=$target/bindgen cargo build --locked -p schlagwerk-bindgen --example bindgen \
    --config 'profile.dev.opt-level=0' --config 'profile.dev.package."*".opt-level=0' &
tool=$!
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

# Without SIMD the perft crate takes many minutes to compile. The search needs a stack of 2 MiB.
export RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=4194304"
RUSTFLAGS+=" --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
for module in rules engine; do
    cargo_for wasm32-unknown-unknown build --release -p schlagwerk-wasm --no-default-features --features $module
    cp "$target/wasm32-unknown-unknown/release/schlagwerk_wasm.wasm" "$scratch/$module.wasm"
done
wait $tool

rm -rf $generated dist/npm
for module in rules engine; do
    "$target/bindgen/debug/examples/bindgen" "$scratch/$module.wasm" $module $generated
done
npm run --silent build

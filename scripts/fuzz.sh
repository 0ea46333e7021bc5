#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, one on each core. It needs a C++ compiler, and no nightly Rust.
#
#   scripts/fuzz.sh [SECONDS_EACH [PARSER...]]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-600}
parsers=${*:2}
folder=$PWD/target/fuzz
host=$(rustc --print host-tuple)

# Naming the target keeps the instrumentation out of the build scripts.
coverage=(-Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares})
RUSTFLAGS="-Cpasses=sancov-module ${coverage[*]}" \
    cargo build --target "$host" --target-dir "$folder" -p schlagwerk-fuzz --features libfuzzer --example guided

fuzz() {
    mkdir -p "$folder/corpus/$1" && cd "$folder/corpus/$1"
    if FUZZ_PARSER=$1 "$folder/$host/debug/examples/guided" -max_total_time="$seconds" -timeout=10 \
        -artifact_prefix="$folder/$1-" . >"$folder/$1.log" 2>&1; then
        echo "$1: $(tail -n 1 "$folder/$1.log")"
    else
        echo "$1: FAULT, see $folder/$1.log" && false
    fi
}
export -f fuzz
export folder host seconds
xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"' <<<"${parsers:-fen epd moves packed suites games checkpoints uci answers}"

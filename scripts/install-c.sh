#!/usr/bin/env bash
# Builds the C library, and installs it with its headers and its pkg-config and CMake files.
#
#   scripts/install-c.sh PREFIX [CARGO_PROFILE]
#
# With $BUILT set, the library is taken from that folder and not built.
set -euo pipefail
mkdir -p "${1:?usage: install-c.sh PREFIX [CARGO_PROFILE]}"
prefix=$(cd "$1" && pwd)
profile=${2:-release}
cd "$(dirname "$0")/.."

[ -n "${BUILT:-}" ] || cargo build --locked --profile "$profile" -p schlagwerk-capi
built=${BUILT:-${CARGO_TARGET_DIR:-target}/${profile/dev/debug}}
version=$(cargo pkgid -p schlagwerk-capi | sed 's/.*[@#]//')

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/lib/cmake/Schlagwerk"
cp crates/capi/include/schlagwerk.{h,hpp} "$prefix/include"
for library in "$built"/libschlagwerk_capi.{a,so,dylib}; do
    if [ -f "$library" ]; then cp "$library" "$prefix/lib"; fi
done
sed "s/@VERSION@/$version/" crates/capi/packaging/schlagwerk.pc > "$prefix/lib/pkgconfig/schlagwerk.pc"
cp crates/capi/packaging/*.cmake "$prefix/lib/cmake/Schlagwerk"

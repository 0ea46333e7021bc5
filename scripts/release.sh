#!/usr/bin/env bash
# Builds the release files for this machine in dist/: the binary with its completions, the C library, a wheel,
# the npm package, and the page in dist/web.
source "$(dirname "$0")/common.sh"
python_tools maturin
cargo build --locked --release --bin schlagwerk
name=$(cargo pkgid -p schlagwerk | sed 's/.*[@#]//')-$(rustc --print host-tuple)
mkdir -p dist "$scratch/schlagwerk-$name/completions"

cp "$target/release/schlagwerk" README.md "$scratch/schlagwerk-$name"
for shell in bash zsh fish powershell; do
    "$target/release/schlagwerk" completions $shell > "$scratch/schlagwerk-$name/completions/schlagwerk.$shell"
done
scripts/install-c.sh "$scratch/libschlagwerk-$name"
for folder in "schlagwerk-$name" "libschlagwerk-$name"; do
    cp LICENSE-* "$scratch/$folder"
    tar -C "$scratch" -czf "dist/$folder.tar.gz" "$folder"
done
maturin build --locked --release --out dist
scripts/build-web.sh
npm pack --silent --pack-destination dist ./dist/npm
ls dist

# Shared by the scripts that check and release. It moves to the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
target=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# need COMMAND PACKAGE...: installs Debian packages unless the command is there.
need() {
    if ! command -v "$1" > /dev/null; then
        local as_root=()
        [ "$(id -u)" = 0 ] || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" apt-get install -y -qq "${@:2}" > /dev/null
    fi
}

# cargo_for TRIPLE COMMAND ARGUMENT...: runs Cargo for another target, into $target/TRIPLE. Where the default toolchain
# cannot have that target, it uses conda-forge's Rust, which is older; that needs micromamba on the PATH.
cargo_for() {
    local arguments=("$2" --locked --target "$1" "${@:3}") version=1.96.0
    if [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2> /dev/null; then
        cargo "${arguments[@]}"
    else
        local prefix=$target/rust-$version-$1
        [ -x "$prefix/bin/cargo" ] ||
            micromamba create -q -y -p "$prefix" -c conda-forge rust=$version "rust-std-$1=$version" > /dev/null
        PATH=$prefix/bin:$PATH cargo "${arguments[@]}" --ignore-rust-version
    fi
}

# python_tools PACKAGE...: enters a virtual environment under the target folder that has these packages.
python_tools() {
    [ -d "$target/venv" ] || python3 -m venv "$target/venv"
    source "$target/venv/bin/activate"
    pip install --quiet --disable-pip-version-check "$@"
}

# install_wheel CARGO_PROFILE: builds the Python module, and installs it in the environment of python_tools.
install_wheel() {
    maturin build --locked --profile "$1" --out "$scratch"
    pip install --quiet --disable-pip-version-check --force-reinstall --no-deps "$scratch"/*.whl
}

# expect WANTED COMMAND...: fails unless a line of the command's output is exactly WANTED.
expect() {
    local output
    output=$("${@:2}")
    grep -qxF "$1" <<< "$output" || { echo "expected '$1' from ${*:2}, not: $output" >&2; return 1; }
}

kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'

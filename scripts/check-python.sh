#!/usr/bin/env bash
# Lints, type-checks, builds and tests the Python module.
#
#   scripts/check-python.sh [CARGO_PROFILE]
source "$(dirname "$0")/common.sh"
python_tools maturin ruff mypy pytest chess numpy 'dask[distributed]'

ruff check .
ruff format --check .
mypy
install_wheel "${1:-release}"
pytest -q

"""The comparison with peers, which `scripts/compare.sh` runs."""

"""Not provided."""

raise ImportError("schlagwerk has no chess variants other than Chess960: use python-chess for them")

"""Not provided."""

raise ImportError("schlagwerk has no ChessTB tablebases: use python-chess for them")

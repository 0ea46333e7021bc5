"""Not provided."""

raise ImportError("schlagwerk has no Gaviota tablebases: use python-chess for them")

"""The picture of a verdict: `draw` makes it, and `saving` says where it goes."""

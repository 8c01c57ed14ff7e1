"""Data sets, scores and tables."""

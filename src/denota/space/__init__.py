"""Counts, weights, reductions and measures. Knows matrices, not Prolog."""

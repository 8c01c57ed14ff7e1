"""Whether some formulas can be true together: a proof by Z3 that they cannot, or a small model."""

"""Exercise sheets and their marking."""

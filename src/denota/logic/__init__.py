"""Formulas: their tree, parsing and printing."""

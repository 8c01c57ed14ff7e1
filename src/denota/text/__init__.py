"""Contexts from corpora."""

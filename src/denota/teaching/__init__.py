"""The fragment of English, and exercises."""

"""Facts in columns, their readers and the saved format."""

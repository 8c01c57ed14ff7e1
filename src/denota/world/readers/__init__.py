"""A reader for each format that a world may come in."""

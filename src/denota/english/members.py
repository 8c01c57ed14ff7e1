"""Moved to `set_notation`."""

from denota.english.set_notation import describe_rows, write_set, written_rows

__all__ = ["describe_rows", "write_set", "written_rows"]

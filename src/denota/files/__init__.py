"""All plumbing: atomic writes, archives, streams, tables in and out, and downloads."""

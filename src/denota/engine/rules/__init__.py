"""The rule loader: read, expand and check rule files, keeping their lines."""

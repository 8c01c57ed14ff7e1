"""The public objects, which join worlds, the engine and spaces."""

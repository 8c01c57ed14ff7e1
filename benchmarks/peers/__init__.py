"""Other tools doing Denota's jobs. Each starts from its own format, whose making is not timed."""

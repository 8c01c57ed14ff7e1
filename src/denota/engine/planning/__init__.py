"""In what order the goals of the core language run."""

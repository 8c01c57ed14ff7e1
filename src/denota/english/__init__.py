"""English: its syntax, its lexicons, and the composition of meanings."""

"""Why something is true or false, down to facts and the lines of rule files."""

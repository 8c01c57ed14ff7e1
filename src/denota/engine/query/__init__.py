"""From a formula to its answers: resolve its words, plan it, and hand it to Prolog."""

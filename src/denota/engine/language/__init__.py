"""The one core language that queries and rule bodies are lowered into."""

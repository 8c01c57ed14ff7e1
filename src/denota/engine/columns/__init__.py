"""Running plans as joins on columns of integers."""

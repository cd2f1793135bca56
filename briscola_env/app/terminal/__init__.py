"""The table and the coach in a terminal."""

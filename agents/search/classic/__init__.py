"""What the search knows of the classic game."""

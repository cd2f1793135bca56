"""Where a hand was won or lost."""

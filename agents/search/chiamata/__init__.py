"""What the search knows of Chiamata."""

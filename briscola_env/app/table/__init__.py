"""A match with people at it, whatever draws it."""

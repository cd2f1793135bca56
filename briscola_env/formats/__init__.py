"""Errors, checks on input, and safe files. Nothing here knows the game."""

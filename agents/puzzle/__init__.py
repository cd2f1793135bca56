"""Puzzles: positions in which one move is clearly best, to rank an agent or to train it."""

"""Checkpoints, and the networks in them."""

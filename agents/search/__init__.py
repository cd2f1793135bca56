"""Expert's search."""

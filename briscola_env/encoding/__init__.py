"""What a seat knows, as numbers for a network. Plain Python that also runs compiled."""

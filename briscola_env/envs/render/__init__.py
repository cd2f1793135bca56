"""An environment's game as text or as a picture."""

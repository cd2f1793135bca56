"""Players by rule."""

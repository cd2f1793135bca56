"""The game, and nothing else. Internal: `briscola_env` exports what is public."""

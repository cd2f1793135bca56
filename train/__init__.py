"""Self-play PPO. Internal: `briscola train` is its interface."""

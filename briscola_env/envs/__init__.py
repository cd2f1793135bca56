"""What RL libraries see: the PettingZoo and Gymnasium environments."""

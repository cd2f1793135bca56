"""The shipped networks, and the configs that made them."""

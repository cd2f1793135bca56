"""Players that answer in text: what they are asked, and how their answers are read."""

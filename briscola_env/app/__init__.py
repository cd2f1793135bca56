"""What a person sees: the command line, the terminal table and the browser table."""

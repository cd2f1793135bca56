"""One module for each `briscola` command. Each imports what is slow only when it runs."""

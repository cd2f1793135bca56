"""Several people at one table, each in a browser of their own."""

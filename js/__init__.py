"""The JavaScript package, whose modules `briscola site` copies."""

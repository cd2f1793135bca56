"""The rules, and a view, in plain English."""

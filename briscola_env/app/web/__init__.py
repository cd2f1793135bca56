"""The browser table and its HTTP API."""

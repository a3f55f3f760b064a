"""Asking for a bot's move, and making it."""

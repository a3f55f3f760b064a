"""Tournaments for tables of three. They sit above `games.play`, which knows nothing of them."""

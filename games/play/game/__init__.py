"""A game under its lock, and all that changes it: moves, draws, takebacks, leaving, the end."""

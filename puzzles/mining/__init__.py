"""Finds puzzles and proves them, in self-play and in the games of the site."""

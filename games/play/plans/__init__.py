"""Moves chosen in advance: a ranked list of holes to place on, and a tree of conditional moves."""

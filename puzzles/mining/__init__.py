"""Finds puzzles and proves them. Nothing here uses Django, and web processes import only `apart`."""

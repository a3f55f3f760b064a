"""Finished games: searching, exporting and counting them."""

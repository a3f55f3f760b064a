"""The puzzles' REST API."""

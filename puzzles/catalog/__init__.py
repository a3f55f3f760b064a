"""The puzzles that the site has: shipped, imported, and planned for each day."""

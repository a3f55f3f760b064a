"""The stock of puzzles: shipped, imported, and planned for each day."""

def load() -> None:
    """Add the shipped puzzles that the database lacks."""

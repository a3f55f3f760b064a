"""What a page shows of a game, a position or a rating."""

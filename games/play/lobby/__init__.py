"""Getting a game: its options, making it, taking seats, being matched."""

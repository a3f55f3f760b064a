"""The routes for games, by topic."""

"""The routes for games."""

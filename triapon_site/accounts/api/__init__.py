"""The routes for signing up, and for one's own account."""

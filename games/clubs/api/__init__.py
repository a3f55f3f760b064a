"""The routes under /clubs."""

"""A puzzle by mail: sending it, its letters, and the replies that solve it."""

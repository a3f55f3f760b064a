"""The compiled search and the bots. Importing this package, or `levels`, loads neither numba nor numpy."""

"""Proves puzzle goals exactly, against both opponents at once.

`goal` is plain Python, for any process. `proof` and `tree` load the compiler.
"""

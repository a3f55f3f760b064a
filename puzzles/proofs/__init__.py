"""Stored proofs: looked up by the web, made by a worker."""

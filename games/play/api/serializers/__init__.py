"""Requests and answers about games, by topic."""

"""Clubs: their members and organisers."""

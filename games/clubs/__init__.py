"""Clubs: their members, announcements, games and ranking."""

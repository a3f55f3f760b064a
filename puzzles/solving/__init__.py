"""Attempts, and what they leave behind: ratings, streaks, the dashboard."""

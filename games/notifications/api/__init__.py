"""The routes for notices and their settings."""

"""The staff's routes."""

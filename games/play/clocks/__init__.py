"""Clocks, deadlines, vacations and weekends."""

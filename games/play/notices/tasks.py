"""Registers the kinds of notice, the sweep steps and the tasks of this package."""

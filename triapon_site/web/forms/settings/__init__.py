"""The forms of the settings page, a module for each group of cards."""

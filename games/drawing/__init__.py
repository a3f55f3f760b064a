"""A position as SVG, PNG and text."""

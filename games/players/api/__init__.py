"""The routes for profiles, tokens, blocks and reports."""

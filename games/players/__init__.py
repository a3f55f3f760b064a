"""Accounts, tokens, settings, ratings, blocks and reports."""

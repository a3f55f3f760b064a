"""The table's chat, and each player's private note."""

"""What players do by replying to a mail."""

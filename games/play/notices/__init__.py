"""What players are told about their games."""

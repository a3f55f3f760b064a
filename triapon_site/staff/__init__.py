"""What moderators do to reports, players and games. Every action is logged."""

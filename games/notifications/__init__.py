"""The outbox and its channels. It knows nothing of games."""

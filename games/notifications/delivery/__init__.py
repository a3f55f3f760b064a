"""From a notice to a sent message: fanning out, sending, and what came of it."""

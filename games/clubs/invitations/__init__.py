"""Inviting people by a link, or by mail from a member list."""

"""Registers the handlers of replies about games, and the kinds of their answers."""


def register() -> None:
    pass

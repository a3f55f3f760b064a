"""Sentences as JSON, so that what is stored is rendered when it is read."""

import pkgutil
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from games.engine import Colour, RulesError, messages
from games.text.sentences import DECLARED, Sentence, Text, Wording, as_sentence

_UNKNOWN = Wording("unknown", "This message can no longer be shown.")


def to_json(text: Text) -> Any:
    """`{"code": …, "values": {…}}`. A plain string stays one."""
    return _stored(text)


def from_json(stored: Any) -> Sentence:
    """What `to_json` gave, or a plain string. A code that is no longer declared says so."""
    if isinstance(stored, str):
        return as_sentence(stored)
    _declare_shared_sentences()
    wording = DECLARED.get(stored["code"])
    values = {name: _loaded(value) for name, value in stored["values"].items()}
    return wording(**values) if wording and wording.needs <= values.keys() else _UNKNOWN()


@cache
def _declare_shared_sentences() -> None:
    """One process may read what another stored, without ever having used its module."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], "games.text."):
        import_module(module.name)


def _stored(value: object) -> Any:
    match value:
        case Sentence() | Wording() | RulesError() | messages.Message():
            sentence = as_sentence(value)
            return {"code": sentence.code, "values": {k: _stored(v) for k, v in sentence.values.items()}}
        case Colour():
            return {"colour": value.letter}
        case timedelta():
            return {"seconds": value.total_seconds()}
        case datetime():
            return {"moment": value.isoformat()}
        case list():
            return [_stored(item) for item in value]
    return value if type(value) in (int, float) else str(value)


def _loaded(stored: Any) -> object:
    match stored:
        case {"code": _}:
            return from_json(stored)
        case {"colour": letter}:
            return Colour.from_letter(letter)
        case {"seconds": seconds}:
            return timedelta(seconds=seconds)
        case {"moment": at}:
            return datetime.fromisoformat(at)
        case list():
            return [_loaded(item) for item in stored]
    return stored

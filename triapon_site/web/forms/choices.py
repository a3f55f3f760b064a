"""Choices that several forms offer. Each is a function, so that its labels are in the reader's language."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.choices import CallableChoiceIterator
from django.utils.translation import gettext as _

from games.engine import Ending, Variant
from games.play.lobby.options import DAY
from games.play.models import Game
from games.search.levels import LEVELS
from games.search.openings import Opening
from games.text.seats import bot_label
from games.text.times import duration

Choices = list[tuple[str, str]]

HOUR = 3600
CLOCK_SECONDS = (
    *(hours * HOUR for hours in (1, 2, 6, 12)),
    *(days * DAY for days in (1, 2, 3, 5, 7, 10, 14)),
)


def select(choices: Callable[[], Any]) -> forms.Select:
    """For a number field: the list suggests values, and any within the field's limits is accepted."""
    return forms.Select(choices=CallableChoiceIterator(choices))


def durations() -> Choices:
    return [(str(seconds), str(duration(seconds))) for seconds in CLOCK_SECONDS]


def bots() -> Choices:
    return [(str(level), str(bot_label(level))) for level in LEVELS]


def variants() -> Choices:
    return [(Variant.STANDARD.value, _("Standard")), (Variant.BLOCKERS.value, _("Blockers"))]


def endings() -> Choices:
    return [(Ending.CAPTURES.value, _("Most captures wins")), (Ending.DRAW.value, _("It is a draw"))]


def openings() -> Choices:
    return [(Opening.PLACED.value, _("Place the marbles")), (Opening.QUICK.value, _("Quick: weeks shorter"))]


def clock_kinds() -> Choices:
    return [(Game.Clock.FISCHER.value, _("Fischer")), (Game.Clock.PER_MOVE.value, _("Per move"))]

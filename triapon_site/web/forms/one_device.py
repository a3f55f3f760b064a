"""A game for three at one screen. The server stores nothing: the page's address holds the game."""

from random import SystemRandom
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import COLOURS, PASS, Ending, Position, Replay, Variant, read_entry
from games.search.openings import Opening
from games.text.seats import colour_name
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.rules import USUAL_RULES, RulesForm


class _Named(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for colour in COLOURS:
            self.fields[colour.letter] = forms.CharField(
                label=str(colour_name(colour)), max_length=30, required=False
            )

    def name_fields(self) -> list[forms.BoundField]:
        return [self[colour.letter] for colour in COLOURS]

    def names(self) -> dict[str, str]:
        return {colour.letter: " ".join(self.cleaned_data[colour.letter].split()) for colour in COLOURS}


class SetUpForm(_Named, RulesForm):
    variant = forms.ChoiceField(label=_("Variant"), choices=choices.variants, required=False)

    def query(self) -> dict[str, str]:
        """For `GameForm`."""
        variant = Variant(self.cleaned_data["variant"] or Variant.STANDARD)
        start = Opening(self.rules["opening"]).start(variant, SystemRandom())
        return self.names() | {"start": str(start), "ending": self.rules["ending"]}


class GameForm(_Named):
    start = forms.CharField(required=False)
    ending = forms.ChoiceField(choices=choices.endings, required=False)
    moves = forms.CharField(max_length=8000, required=False)
    drawn = forms.BooleanField(required=False)

    def replay(self) -> Replay:
        """Raises RulesError."""
        data = self.cleaned_data
        start = Position.from_text(data["start"]) if data["start"] else Position.start()
        ending = Ending(data["ending"] or USUAL_RULES["ending"])
        replay = Replay.from_moves(start, data["moves"].split(), ending=ending)
        _pass_while_forced(replay)
        if data["drawn"]:
            replay.history = replay.history.agreed()
        return replay


def play(replay: Replay, text: str) -> None:
    """Raises RulesError."""
    replay.push(read_entry(text))
    _pass_while_forced(replay)


def _pass_while_forced(replay: Replay) -> None:
    while replay.history.legal_moves == [PASS]:
        replay.push(PASS)

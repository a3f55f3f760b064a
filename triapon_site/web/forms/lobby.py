"""The lobby's two forms. They share a page and some field names, so each has ids of its own."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Variant
from games.play.lobby.options import Clock
from games.play.models import Game
from games.text import options
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.rules import ENDING_LABEL, OPENING_LABEL, RulesForm


def _times_a_move() -> choices.Choices:
    times = [(str(each), str(options.clock(Game.Clock.PER_MOVE, each))) for each in choices.CLOCK_SECONDS]
    return [("", gettext("Any clock")), *times]


class FindGameForm(RulesForm):
    variant = forms.ChoiceField(label=_("Variant"), choices=choices.variants, required=False)
    seconds = forms.IntegerField(label=_("Clock"), required=False, widget=choices.select(_times_a_move))
    rated = forms.BooleanField(label=_("Rated"), required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id="find_%s")

    def clean(self) -> dict[str, Any]:
        """The arguments of `matchmaking.find_game`."""
        data = self.cleaned_data
        clock = None if data.get("seconds") is None else Clock(seconds=data["seconds"])
        if clock:
            with self.catch_refusal("seconds"):
                clock.columns()
        return {
            "variant": data.get("variant") or Variant.STANDARD.value,
            "rated": data["rated"],
            "clock": clock,
            **self.rules,
        }


_ANY = ("", _("Any"))


def _seconds_field(label: Any) -> forms.IntegerField:
    widget = choices.select(lambda: [_ANY, *choices.durations()])
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=10**9, widget=widget)


class LobbyFilterForm(Form):
    variant = forms.ChoiceField(
        label=_("Variant"), choices=lambda: [_ANY, *choices.variants()], required=False
    )
    ending = forms.ChoiceField(label=ENDING_LABEL, choices=lambda: [_ANY, *choices.endings()], required=False)
    opening = forms.ChoiceField(
        label=OPENING_LABEL, choices=lambda: [_ANY, *choices.openings()], required=False
    )
    rated = forms.NullBooleanField(
        label=_("Rating"), widget=forms.Select(choices=[_ANY, ("true", _("Rated")), ("false", _("Unrated"))])
    )
    clock = forms.ChoiceField(
        label=_("Clock"), choices=lambda: [_ANY, *choices.clock_kinds()], required=False
    )
    min_seconds = _seconds_field(_("At least"))
    max_seconds = _seconds_field(_("At most"))
    joinable = forms.BooleanField(label=_("Only those I can join"), required=False)
    following = forms.BooleanField(label=_("Only with players I follow"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, auto_id="filter_%s")

    def filters(self) -> dict[str, Any]:
        """The arguments of `selectors.lobby`, from the fields that are set and valid."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        return {name: value for name, value in given.items() if name not in ("joinable", "following")}

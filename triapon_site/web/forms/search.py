"""The search for finished games. Its fields have the API's names, so that an address reads the same."""

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Colour
from games.engine.errors import quoted
from games.play.archive import sitters
from games.play.archive.search import FINISHED, GameSearch
from games.players.models import Player
from games.service.problems import NotFound
from games.text import results
from games.text.refusals.players import UNKNOWN
from games.text.seats import colour_name
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.rules import ENDING_LABEL

_ANY = ("", _("Any"))
_DAYS = ("finished_after", "finished_before")


class _NamesInput(forms.TextInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return ", ".join(filter(None, data.getlist(name)))


def _names_field(label: Any, example: Any) -> forms.CharField:
    attrs = {"autocapitalize": "none", "spellcheck": "false", "placeholder": example}
    return forms.CharField(label=label, required=False, max_length=200, widget=_NamesInput(attrs))


def _day_field(label: Any) -> forms.DateField:
    limits = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, validators=limits, widget=widget)


def _choice_field(label: Any, offered: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=lambda: [_ANY, *offered()], required=False)


class SearchForm(Form):
    """Once it is valid, `search` is what it asks for."""

    player = _names_field(_("Player"), _("Anyone"))
    place = _choice_field(_("Their place"), lambda: [(rank, str(results.place(rank))) for rank in (1, 2, 3)])
    colour = _choice_field(_("Their colour"), lambda: [(c.letter, str(colour_name(c))) for c in Colour])
    variant = _choice_field(_("Variant"), choices.variants)
    ending = _choice_field(ENDING_LABEL, choices.endings)
    rated = _choice_field(_("Rating"), lambda: [("true", _("Rated")), ("false", _("Unrated"))])
    finished_after = _day_field(_("Finished on or after"))
    finished_before = _day_field(_("Finished before"))

    search: GameSearch

    def __init__(self, data: QueryDict, viewer: Player | None) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.fields["with"] = _names_field(_("Others at the table"), _("One or two names, with a comma"))
        self.order_fields(["player", "with"])

    def _sitters(self, field: str) -> list[sitters.Sitter]:
        with self.catch_refusal(field):
            found = sitters.find(sitters.split_names([self.cleaned_data.get(field, "")]), self.viewer)
            for sitter in found:
                if not sitter.key:
                    raise NotFound(UNKNOWN(name=quoted(sitter.name)))
            return found
        return []

    def clean(self) -> None:
        players, others, data = self._sitters("player"), self._sitters("with"), self.cleaned_data
        if self.errors:
            return
        with self.catch_refusal("player"):
            self.search = GameSearch(
                viewer=self.viewer,
                player=players[0] if players else None,
                others=[*players[1:], *others],
                statuses=[FINISHED],
                place=int(data["place"]) if data["place"] else None,
                colour=Colour.from_letter(data["colour"]) if data["colour"] else None,
                variant=data["variant"] or None,
                ending=data["ending"] or None,
                rated=data["rated"] == "true" if data["rated"] else None,
                finished_after=self._start_of("finished_after"),
                finished_before=self._start_of("finished_before"),
            )

    def _start_of(self, field: str) -> datetime | None:
        """In the reader's zone."""
        day = self.cleaned_data[field]
        return datetime.combine(day, time(), timezone.get_current_timezone()) if day else None

    def address(self) -> dict[str, Any]:
        """The parameters that are set, with names that mean the same to whoever opens it."""
        player, others = self.search.player, self.search.others
        names = {"player": player and player.name, "with": [sitter.name for sitter in others]}
        return {name: value for name, value in (self.cleaned_data | names).items() if value}

    def export_address(self) -> dict[str, Any]:
        moments = {field: start.isoformat() for field in _DAYS if (start := self._start_of(field))}
        return self.address() | moments

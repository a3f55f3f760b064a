"""The forms of a tournament's director. They share a page, so each has ids of its own."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Colour
from games.play.lobby.options import DAY
from games.play.models import Game, Seat
from games.players.models import Player
from games.text import as_label, comma_list, results
from games.text.seats import seat_with_colour
from games.tournaments import directing, selectors
from games.tournaments.models import Entry, Table, Tournament
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form

Status = Tournament.Status


def _label(table: Table, *what: object) -> str:
    number = f"{table.round}.{table.number}"
    return f"{as_label(number)} {comma_list(what)}"


class ActForm(Form):
    name: ClassVar[str]
    heading: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise]
    # When it is offered.
    statuses: ClassVar[tuple[Status, ...]] = (Status.RUNNING,)
    is_grave = False

    reason = forms.CharField(label=_("Reason, for the log"), max_length=200, required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, auto_id=f"{self.name}_%s")
        self.tournament = tournament
        self.fields["reason"] = self.fields.pop("reason")
        offered = self.offered()
        self.is_possible = all(offered.values())
        for name, listed in offered.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = listed

    def offered(self) -> dict[str, choices.Choices]:
        """For the fields whose choices depend on the tournament."""
        return {}

    def perform(self, director: Player) -> None:
        with self.catch_refusal():
            self._act(tournament_id=self.tournament.pk, director=director, reason=self.cleaned_data["reason"])

    def _act(self, **common: Any) -> None:
        raise NotImplementedError


class AddTimeForm(ActForm):
    name, heading = "time", _("Add time")
    explanation = _("To one player's clock, in one game.")

    seat = forms.ChoiceField(label=_("Table and player"))
    seconds = forms.IntegerField(
        label=_("Time"),
        initial=DAY,
        min_value=1,
        max_value=choices.CLOCK_SECONDS[-1],
        widget=choices.select(choices.durations),
    )

    def offered(self) -> dict[str, choices.Choices]:
        tables = selectors.tables(self.tournament).filter(game__status=Game.Status.ACTIVE).order_by("number")
        seats = [
            (f"{table.game_id} {seat.colour.letter}", _label(table, seat_with_colour(seat.name, seat.colour)))
            for table in tables
            for seat in table.game.seats.all()
            if seat.status == Seat.Status.PLAYING and not seat.bot_level
        ]
        return {"seat": seats}

    def _act(self, **common: Any) -> None:
        game_id, letter = self.cleaned_data["seat"].split()
        seconds = self.cleaned_data["seconds"]
        directing.add_time(game_id=game_id, colour=Colour.from_letter(letter), seconds=seconds, **common)


class ExtendForm(ActForm):
    name, heading = "extend", _("Put off the end")
    explanation = _("Of this round, and of the tournament with it.")

    days = forms.IntegerField(label=_("Days"), initial=7, min_value=1, max_value=directing.MAX_EXTENSION.days)

    def _act(self, **common: Any) -> None:
        directing.extend(seconds=self.cleaned_data["days"] * DAY, **common)


class ReplaceForm(ActForm):
    name, heading = "replace", _("Replace a player")
    explanation = _(
        "Before their first move. The substitute has to enter as a reserve, on the tournament's page."
    )

    player = forms.ChoiceField(label=_("Player"))
    substitute = forms.ChoiceField(label=_("Substitute"))

    def offered(self) -> dict[str, choices.Choices]:
        entries = (
            selectors.entries(self.tournament).filter(player__is_active=True).order_by("player__username")
        )
        return {
            field: [(entry.name, entry.name) for entry in entries if entry.status == status]
            for field, status in (("player", Entry.Status.PLAYING), ("substitute", Entry.Status.RESERVE))
        }

    def _act(self, **common: Any) -> None:
        data = self.cleaned_data
        directing.replace(name=data["player"], substitute_name=data["substitute"], **common)


def _place_field(label: StrOrPromise, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        initial=initial,
        coerce=int,
        choices=lambda: [(rank, str(results.place(rank))) for rank in (1, 2, 3)],
    )


class CorrectForm(ActForm):
    name, heading = "correct", _("Correct a result")
    explanation = _("The standings follow. A rated game becomes unrated.")
    statuses = (Status.RUNNING, Status.FINISHED)

    game = forms.ChoiceField(label=_("Game"))
    red, yellow, blue = _place_field(_("Red"), 1), _place_field(_("Yellow"), 2), _place_field(_("Blue"), 3)

    def offered(self) -> dict[str, choices.Choices]:
        tables = self.tournament.tables.filter(game__status=Game.Status.FINISHED).order_by("-round", "number")
        named = tables.select_related(*(f"{colour}__player" for colour in Table.COLOURS))
        games = []
        for table in named:
            seated = zip((table.red, table.yellow, table.blue), Colour, strict=True)
            games.append(
                (table.game_id, _label(table, *(seat_with_colour(each.name, at) for each, at in seated)))
            )
        return {"game": games}

    def _act(self, **common: Any) -> None:
        data = self.cleaned_data
        directing.correct(game_id=data["game"], ranks=[data[colour] for colour in Table.COLOURS], **common)


class CancelForm(ActForm):
    name, heading = "cancel", _("Cancel the tournament")
    explanation = _("Running games are aborted, and nobody wins. This cannot be undone.")
    statuses = Tournament.UNFINISHED
    is_grave = True

    def _act(self, **common: Any) -> None:
        directing.cancel(**common)


ACT_FORMS = (AddTimeForm, ExtendForm, ReplaceForm, CorrectForm, CancelForm)

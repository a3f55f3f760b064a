"""The form for a new tournament. `creation` has the last word; the checks here say which field to mend."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs import selectors as clubs
from games.clubs.models import Membership
from games.play.lobby.options import DAY, Clock, Options
from games.play.models import Game
from games.players.models import Player
from games.service.problems import Invalid
from games.text import tournaments as texts
from games.text.refusals import tournaments as refusals
from games.tournaments import creation
from games.tournaments.models import Tournament
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.rules import ENDING_LABEL, OPENING_LABEL

SUGGESTED = {
    "format": Tournament.Format.ALL_PLAY_ALL.value,
    "games_each": 3,
    "rounds": creation.DEFAULT_ROUNDS,
    "kind": Game.Clock.PER_MOVE.value,
    "seconds": 2 * DAY,
    "increment": DAY,
    "ending": creation.USUAL_OPTIONS.ending,
    "opening": creation.USUAL_OPTIONS.opening,
}
_FIELDS_AT_FAULT = {
    refusals.START_HAS_PASSED: "starts_at",
    refusals.MONTHLY_WITHOUT_START: "starts_at",
    refusals.END_HAS_PASSED: "ends_at",
    refusals.END_BEFORE_START: "ends_at",
    refusals.RATED_WITH_BOTS: "fill_with_bots",
}


def _moment_field(label: Any, help_text: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget)


class LengthForm(Form):
    """What the length of a tournament depends on."""

    format = forms.ChoiceField(
        label=_("Format"),
        choices=[
            (Tournament.Format.ALL_PLAY_ALL.value, _("All play all")),
            (Tournament.Format.SWISS.value, _("Swiss")),
        ],
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(label=_("Rounds"), required=False, min_value=1, max_value=creation.MAX_ROUNDS)
    round_days = forms.IntegerField(
        label=_("Days for a game, at most"),
        help_text=_(
            "Games that still run then are decided on captures. "
            "If you leave it empty, the end date decides, or else it is 90 days."
        ),
        required=False,
        min_value=1,
        max_value=creation.MAX_ROUND_SECONDS // DAY,
    )
    starts_at = _moment_field(_("Start"), _("Leave it empty to start it yourself."))
    ends_at = _moment_field(_("End date"), _("Optional. Rounds are shortened to meet it."))

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.announcement().draft(None)
        except Invalid as problem:
            self.add_error(_FIELDS_AT_FAULT.get(problem.sentence.wording), problem.for_players())

    def announcement(self, **more: Any) -> creation.Announcement:
        data = self.cleaned_data
        return creation.Announcement(
            name=data.get("name", ""),
            format=data["format"],
            rounds=data["rounds"] if data["format"] == Tournament.Format.SWISS else None,
            round_seconds=data["round_days"] and data["round_days"] * DAY,
            starts_at=data["starts_at"],
            ends_at=data["ends_at"],
            **more,
        )

    def longest(self) -> str:
        """Empty while the form does not say."""
        if not self.is_valid():
            return ""
        draft = self.announcement().draft(None)
        return str(texts.longest(draft.longest, draft.latest_end))


class NewTournamentForm(LengthForm):
    name = forms.CharField(label=_("Name"), max_length=80)
    club = forms.ChoiceField(label=_("Open to"), required=False)
    games_each = forms.TypedChoiceField(
        label=_("Games for each player"),
        choices=[(count, count) for count in creation.GAMES_EACH],
        coerce=int,
        empty_value=None,
        required=False,
    )
    monthly = forms.BooleanField(
        label=_("Repeat every month"), help_text=_("The next one opens as this one starts."), required=False
    )
    kind = forms.ChoiceField(label=_("Kind of clock"), choices=choices.clock_kinds)
    seconds = forms.IntegerField(label=_("Time"), widget=choices.select(choices.durations))
    increment = forms.IntegerField(
        label=_("Plus, each move"),
        required=False,
        min_value=0,
        max_value=choices.CLOCK_SECONDS[-1],
        widget=choices.select(choices.durations),
    )
    weekend_pause = forms.BooleanField(label=_("Pause at weekends"), required=False)
    no_vacations = forms.BooleanField(
        label=_("Forbid vacations"), help_text=_("A vacation stops no clock in these games."), required=False
    )
    ending = forms.ChoiceField(label=ENDING_LABEL, choices=choices.endings)
    opening = forms.ChoiceField(label=OPENING_LABEL, choices=choices.openings)
    variant = forms.ChoiceField(label=_("Variant"), choices=choices.variants, required=False)
    rated = forms.BooleanField(label=_("Rated"), required=False)
    private = forms.BooleanField(
        label=_("Private"), help_text=_("Not listed: players enter by its link."), required=False
    )
    fill_with_bots = forms.BooleanField(
        label=_("Bots fill the last table"), help_text=_("Then even one player is enough."), required=False
    )
    min_rating = forms.IntegerField(label=_("Lowest rating"), required=False, min_value=0, max_value=9999)
    max_rating = forms.IntegerField(label=_("Highest rating"), required=False, min_value=0, max_value=9999)
    min_reliability = forms.IntegerField(
        label=_("Least reliability"), required=False, min_value=0, max_value=100
    )

    def __init__(self, data: Any = None, *, director: Player, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        led = clubs.memberships_of(director).filter(role=Membership.Role.ORGANISER)
        own = list(led.order_by("club__name").values_list("club__slug", "club__name"))
        club = self.fields["club"]
        assert isinstance(club, forms.ChoiceField)
        club.choices = [("", gettext("Everybody")), *own]
        self.has_clubs = bool(own)

    def clean(self) -> None:
        if not self.errors:
            with self.catch_refusal("seconds"):
                self._options().clock.columns()
        super().clean()

    def _options(self) -> Options:
        data = self.cleaned_data
        increment = (data["increment"] or 0) if data["kind"] == Game.Clock.FISCHER else 0
        names = ("ending", "opening", "variant", "rated", "private", "weekend_pause")
        limits = ("min_rating", "max_rating", "min_reliability")
        given = {name: data[name] for name in (*names, *limits) if data[name] not in (None, "")}
        return Options(clock=Clock(data["kind"], data["seconds"], increment), **given)

    def announcement(self, **more: Any) -> creation.Announcement:
        data = self.cleaned_data
        return super().announcement(
            options=self._options(),
            games_each=None if data["format"] == Tournament.Format.SWISS else data["games_each"],
            vacations=not data["no_vacations"],
            fill_with_bots=data["fill_with_bots"],
            monthly=data["monthly"],
        )

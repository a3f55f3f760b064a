"""The form for a new game. `create_game` has the last word; the checks here say which field to mend."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import COLOURS
from games.play.lobby.options import DAY, DEFAULT_BOT_LEVEL, Clock, Options
from games.play.models import Game
from games.players.models import Player
from games.search.levels import LEVELS
from games.text.refusals import pages as refusals
from games.text.seats import colour_name
from triapon_site.web.forms import choices
from triapon_site.web.forms.board import NOTATION
from triapon_site.web.forms.rules import USUAL_RULES, RulesForm

_STRONGEST_BOT = max(LEVELS)
SUGGESTED = {
    "kind_1": "link",
    "kind_2": f"bot:{DEFAULT_BOT_LEVEL}",
    "colour": "random",
    "kind": Game.Clock.FISCHER.value,
    "seconds": 3 * DAY,
    "increment": DAY,
    "max": 7 * DAY,
    "bot_level": DEFAULT_BOT_LEVEL,
    **USUAL_RULES,
}
# The fields that `Options` has under the same name.
_OPTIONS = (
    "variant", "position", "rated", "private", "on_leave", "weekend_pause", "min_rating", "max_rating",
    "min_reliability", "bot_after", "bot_level",
)  # fmt: skip


def _opponents() -> choices.Choices:
    return [
        ("link", gettext("A friend, by private link")),
        ("name", gettext("A player, by name")),
        ("open", gettext("Anyone, from the lobby")),
        *((f"bot:{level}", label) for level, label in choices.bots()),
    ]


def _colours() -> choices.Choices:
    return [("random", gettext("Random")), *((each.letter, str(colour_name(each))) for each in COLOURS)]


def _username_field() -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=_("Their username"), required=False, max_length=100, widget=widget)


def _duration_field(label: Any, *first: tuple[str, Any]) -> forms.IntegerField:
    widget = choices.select(lambda: [*first, *choices.durations()])
    most = choices.CLOCK_SECONDS[-1]
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=widget)


class NewGameForm(RulesForm):
    kind_1 = forms.ChoiceField(label=_("First opponent"), choices=_opponents, required=False)
    name_1 = _username_field()
    kind_2 = forms.ChoiceField(label=_("Second opponent"), choices=_opponents, required=False)
    name_2 = _username_field()
    colour = forms.ChoiceField(
        label=_("Your colour"), choices=_colours, required=False, widget=forms.RadioSelect
    )
    kind = forms.ChoiceField(
        label=_("Kind of clock"), choices=choices.clock_kinds, required=False, widget=forms.RadioSelect
    )
    seconds = _duration_field(_("Time"))
    increment = _duration_field(_("Plus, each move"), ("0", _("Nothing")))
    max = _duration_field(_("Up to"))
    weekend_pause = forms.BooleanField(label=_("Pause at weekends"), required=False)
    rated = forms.BooleanField(
        label=_("Rated"), help_text=_("Needs three people with accounts."), required=False
    )
    private = forms.BooleanField(
        label=_("Private"), help_text=_("Not in the lobby, and nobody can watch."), required=False
    )
    variant = forms.ChoiceField(label=_("Variant"), choices=choices.variants, required=False)
    on_leave = forms.ChoiceField(
        label=_("If a player leaves"),
        choices=[
            (Game.OnLeave.REMOVE.value, _("Their marbles are removed")),
            (Game.OnLeave.CARETAKER.value, _("A bot takes the seat")),
        ],
        required=False,
    )
    bot_after = _duration_field(_("Bots fill open seats after"), ("", _("Never")))
    bot_level = forms.IntegerField(
        label=_("The bot that steps in"),
        required=False,
        min_value=1,
        max_value=_STRONGEST_BOT,
        widget=choices.select(choices.bots),
    )
    min_rating = forms.IntegerField(label=_("Lowest rating"), required=False, min_value=0, max_value=9999)
    max_rating = forms.IntegerField(label=_("Highest rating"), required=False, min_value=0, max_value=9999)
    min_reliability = forms.IntegerField(
        label=_("Least reliability"),
        required=False,
        min_value=0,
        max_value=100,
        widget=forms.NumberInput({"placeholder": "%"}),
    )
    position = forms.CharField(
        label=_("Start from a position"), required=False, widget=forms.TextInput(NOTATION)
    )

    def __init__(self, data: Any = None, *, creator: Player | None = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.creator = creator

    def clean(self) -> None:
        self._check_names()
        self._check_clock()
        self._check_rated()
        data = self.cleaned_data
        lowest, highest = data.get("min_rating"), data.get("max_rating")
        if lowest is not None and highest is not None and lowest > highest:
            self.add_error("max_rating", gettext("The highest rating cannot be below the lowest."))
        with self.catch_refusal("position"):
            Options(position=data.get("position"), **self.rules).start()

    def _check_names(self) -> None:
        seated = [self.creator]
        for kind, field in zip(self.opponents, ("name_1", "name_2"), strict=True):
            if kind != "name" or field in self.errors:
                continue
            name = self.cleaned_data[field]
            if not name:
                self.add_error(field, gettext("Give the username of the player whom you want to challenge."))
            elif not (player := Player.objects.named(name).filter(is_active=True).first()):
                self.add_error(field, gettext("There is no player called “%(name)s”.") % {"name": name})
            elif player in seated:
                self.add_error(field, gettext("A player can have only one seat."))
            else:
                seated.append(player)

    def _check_clock(self) -> None:
        clock = self.clock
        if "seconds" in self.errors:
            return
        if clock.max is not None and clock.max < clock.seconds:
            self.add_error("max", gettext("This cannot be less than the time that you start with."))
            return
        with self.catch_refusal("seconds"):
            clock.columns()

    def _check_rated(self) -> None:
        data = self.cleaned_data
        if not data["rated"]:
            return
        if self.creator is None or self.creator.is_guest:
            self.add_error("rated", refusals.RATED_NEEDS_ACCOUNT().for_players())
        elif self.bot_count:
            self.add_error("rated", gettext("A game with a bot cannot be rated."))
        else:
            with self.catch_refusal("rated"):
                Options(rated=True, position=data.get("position"), bot_after=data.get("bot_after")).columns()

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := self.cleaned_data.get(name)) not in (None, "")}

    @property
    def opponents(self) -> list[str]:
        return [self.cleaned_data.get(field) or "open" for field in ("kind_1", "kind_2")]

    @property
    def bot_count(self) -> int:
        return sum(kind.startswith("bot:") for kind in self.opponents)

    @property
    def clock(self) -> Clock:
        is_fischer = self.cleaned_data.get("kind") == Game.Clock.FISCHER
        return Clock(**self._given("kind", "seconds", *(("increment", "max") if is_fischer else ())))

    @property
    def clock_errors(self) -> list[str]:
        fields = ("kind", "seconds", "increment", "max")
        return [str(error) for field in fields for error in self.errors.get(field, ())]

    def seats(self) -> list[str]:
        """Red, Yellow and Blue. The opponents follow the creator in the order of play."""
        seats = ["me"]
        for kind, field in zip(self.opponents, ("name_1", "name_2"), strict=True):
            seats.append({"link": "open", "name": self.cleaned_data[field]}.get(kind, kind))
        at = {"y": 1, "b": 2}.get(self.cleaned_data["colour"], 0)
        return seats[-at:] + seats[:-at]

    def options(self) -> Options:
        given = self._given(*_OPTIONS) | self.rules
        if "link" in self.opponents and "open" not in self.opponents:
            # Or a stranger from the lobby could take the friend's seat.
            given["private"] = True
        if "position" in given:
            given.pop("variant", None)
        return Options(clock=self.clock, random_seats=self.cleaned_data["colour"] == "random", **given)

"""The form for a new game. It asks the lobby's own checks one by one, to say which field to mend."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import COLOURS
from games.play.chat.chat_messages import MAX_CHALLENGE_LENGTH
from games.play.lobby import by_address, creation
from games.play.lobby.options import DAY, DEFAULT_BOT_LEVEL, Clock, Options
from games.play.models import Game
from games.players import following
from games.players.models import Player
from games.search.levels import LEVELS
from games.text.refusals import lobby as refusals
from games.text.seats import colour_name
from triapon_site.web.forms import choices
from triapon_site.web.forms.board import NOTATION
from triapon_site.web.forms.rules import USUAL_RULES, RulesForm

_STRONGEST_BOT = max(LEVELS)
_FOLLOWED = "player:"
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
        ("mail", gettext("Somebody, by email")),
        ("open", gettext("Anyone, from the lobby")),
        *((f"bot:{level}", label) for level, label in choices.bots()),
    ]


def _colours() -> choices.Choices:
    return [("random", gettext("Random")), *((each.letter, str(colour_name(each))) for each in COLOURS)]


def _username_field() -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=_("Their username"), required=False, max_length=100, widget=widget)


def _address_field() -> forms.CharField:
    return forms.CharField(
        label=_("Their email address"),
        help_text=_("They get one invitation, and need no account."),
        required=False,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )


def _duration_field(label: Any, *first: tuple[str, Any]) -> forms.IntegerField:
    widget = choices.select(lambda: [*first, *choices.durations()])
    most = choices.CLOCK_SECONDS[-1]
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=widget)


def _with_names(data: Any) -> Any:
    """Picking a followed player is short for typing their name, so it works after an unfollow too."""
    data = data.copy()
    for number in (1, 2):
        if str(kind := data.get(f"kind_{number}")).startswith(_FOLLOWED):
            data[f"kind_{number}"], data[f"name_{number}"] = "name", kind.removeprefix(_FOLLOWED)
    return data


class NewGameForm(RulesForm):
    kind_1 = forms.ChoiceField(label=_("First opponent"), choices=_opponents, required=False)
    name_1 = _username_field()
    address_1 = _address_field()
    kind_2 = forms.ChoiceField(label=_("Second opponent"), choices=_opponents, required=False)
    name_2 = _username_field()
    address_2 = _address_field()
    message = forms.CharField(
        label=_("A message, if you like"),
        help_text=_("It goes with your challenge, and begins the game’s chat."),
        required=False,
        max_length=MAX_CHALLENGE_LENGTH,
    )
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
        label=_("Rated"), help_text=_("Needs three people with accounts, or three programs."), required=False
    )
    private = forms.BooleanField(
        label=pgettext_lazy("game", "Private"),
        help_text=_(
            "Not in the lobby, and nobody can watch. "
            "A game by private link is always private, unless a seat is for anyone."
        ),
        required=False,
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
        super().__init__(data and _with_names(data), initial=initial)
        self.creator = creator
        if creator and (followed := following.followed_by(creator).order_by(*following.BY_NAME)):
            first = (
                gettext("Players you follow"),
                [(_FOLLOWED + each.username, each.both_names) for each in followed],
            )
            for name in ("kind_1", "kind_2"):
                self.fields[name].widget.choices = [first, *_opponents()]

    def clean(self) -> None:
        # A visitor will play as a guest, who is made only once the form is right.
        people = [self.creator or Player(is_guest=True)]
        for number, kind in enumerate(self.opponents, start=1):
            if kind == "name" and (field := f"name_{number}") not in self.errors:
                self._add_opponent(people, field)
            elif kind == "mail" and (field := f"address_{number}") not in self.errors:
                self._check_address(field)
        self._check_clock()
        options = self.options()
        if options.rated:
            with self.catch_refusal("rated"):
                creation.require_eligible(people, options, has_bot=self.bot_count > 0)
                options.check_rated()
        with self.catch_refusal("max_rating"):
            options.check_rating_range()
        with self.catch_refusal("position"):
            options.start()
        # For the API an open seat in a private game is one for the link. Here it was promised to the lobby.
        if options.private and "open" in self.opponents:
            self.add_error("private", refusals.OPEN_BUT_PRIVATE().for_players())

    def _add_opponent(self, people: list[Player], field: str) -> None:
        if not (name := self.cleaned_data[field]):
            self.add_error(field, gettext("Give the username of the player whom you want to challenge."))
            return
        with self.catch_refusal(field):
            player = creation.find_opponent(name)
            creation.require_one_seat_each([*people, player])
            people.append(player)

    def _check_address(self, field: str) -> None:
        if not (text := self.cleaned_data[field]):
            self.add_error(field, gettext("Give the address of the person whom you want to invite."))
            return
        with self.catch_refusal(field):
            by_address.check(text, self.creator, rated=self.cleaned_data["rated"])

    def _check_clock(self) -> None:
        if "seconds" not in self.errors:
            with self.catch_refusal("seconds"):
                replace(self.clock, max=None).columns()
                with self.catch_refusal("max"):
                    self.clock.columns()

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

    @property
    def message_text(self) -> str:
        """With two bots, its field is out of sight."""
        return self.cleaned_data["message"] if self.bot_count < 2 else ""

    def seats(self) -> list[str]:
        """Red, Yellow and Blue. The opponents follow the creator in the order of play."""
        seats = ["me"]
        for number, kind in enumerate(self.opponents, start=1):
            name, address = (self.cleaned_data[f"{field}_{number}"] for field in ("name", "address"))
            seats.append({"link": "invite", "name": name, "mail": address}.get(kind, kind))
        at = {"y": 1, "b": 2}.get(self.cleaned_data["colour"], 0)
        return seats[-at:] + seats[:-at]

    def options(self) -> Options:
        given = self._given(*_OPTIONS) | self.rules
        if "link" in self.opponents and "open" not in self.opponents:
            given["private"] = True
        if "position" in given:
            given.pop("variant", None)
        options = Options(clock=self.clock, random_seats=self.cleaned_data.get("colour") == "random", **given)
        return options.for_creator(self.creator) if self.creator else options

"""A club's settings, announcements and invitations, and a game from the wooden board."""

from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs import announcements, founding, selectors
from games.clubs.board import reports
from games.clubs.invitations import member_list
from games.clubs.models import BoardGame, Club
from games.engine import COLOURS, RulesError
from games.play.game import records
from games.players import accounts
from games.players.models import Player
from games.players.names import folded
from games.text import results
from games.text.seats import colour_name
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.board import NOTATION
from triapon_site.web.forms.fields import PasswordField, UsernameField


class LinesField(forms.CharField):
    """A browser counts a line break as one character, and sends it as two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ClubForm(Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    description = LinesField(
        label=_("Description"),
        max_length=founding.MAX_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": "3"}),
    )
    access = forms.ChoiceField(
        label=_("Who can join"),
        choices=[("open", _("Anybody")), ("invitation", _("By invitation")), ("private", _("Private"))],
        initial="invitation",
        widget=forms.RadioSelect,
        help_text=_(
            "By invitation, outsiders see the description and the tournaments, and can ask to join. "
            "A private club shows them nothing."
        ),
    )
    time_zone = forms.CharField(
        label=_("Time zone"), max_length=64, widget=forms.TextInput({"list": "zones", "spellcheck": "false"})
    )
    weekly_puzzle = forms.BooleanField(
        label=_("Send members a puzzle every Monday"), initial=True, required=False
    )

    @staticmethod
    def initial_for(club: Club) -> dict[str, object]:
        access = "private" if club.private else "open" if club.open else "invitation"
        shown = ("name", "description", "time_zone", "weekly_puzzle")
        return {name: getattr(club, name) for name in shown} | {"access": access}

    def clean_time_zone(self) -> str | None:
        with self.catch_refusal("time_zone"):
            return accounts.read_time_zone(self.cleaned_data["time_zone"])
        return None

    def settings(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        access = values.pop("access")
        return values | {"open": access == "open", "private": access == "private"}


class NewClubForm(ClubForm):
    slug = forms.CharField(
        label=_("Short name (optional)"),
        max_length=40,
        required=False,
        help_text=_("It stands in the club’s web address, and cannot be changed."),
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )

    field_order = ["name", "slug"]
    refusal_fields = {founding.BadSlug: "slug"}

    def clean_slug(self) -> str:
        return slugify(folded(self.cleaned_data["slug"] or self.cleaned_data.get("name", "")))[:40]


class AnnouncementForm(Form):
    text = LinesField(
        label=_("Tell all members"),
        max_length=announcements.MAX_LENGTH,
        widget=forms.Textarea({"rows": "3"}),
        help_text=_("They also get it by mail."),
    )


class PuzzleChoiceForm(Form):
    puzzle = forms.CharField(
        label=_("A puzzle’s address (optional)"),
        max_length=200,
        required=False,
        help_text=_("Without one, we choose a puzzle that suits the members. They get it by mail."),
    )


class InvitePlayerForm(Form):
    player = forms.CharField(
        label=_("Username"), max_length=100, widget=forms.TextInput({"autocapitalize": "none"})
    )


class MemberListForm(Form):
    file = forms.FileField(label=_("The list as a CSV file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste its rows"), required=False, strip=False, widget=forms.Textarea({"rows": "3"})
    )

    @property
    def source(self) -> str:
        """The field that counts."""
        return "file" if self.cleaned_data["file"] else "text"

    def read(self) -> str:
        """Raises Invalid."""
        if upload := self.cleaned_data["file"]:
            return member_list.text_of(upload.read(member_list.MAX_BYTES + 1))
        return str(self.cleaned_data["text"])


class NewcomerForm(Form):
    username = UsernameField(help_text=_("Other players see it."))
    password = PasswordField(label=_("Password"), is_new=True, help_text=_("At least eight characters."))

    def account(self) -> Player | None:
        """Not yet saved. None leaves the reason at its field."""
        if self.is_valid():
            with self.catch_refusal("username"):
                accounts.new_account(username=self.cleaned_data["username"], password=None)
        if self.is_valid():
            with self.catch_refusal("password"):
                return accounts.new_account(**self.cleaned_data)
        return None


class BoardGameForm(Form):
    """With a record, every other field may be left to its headers and moves."""

    date = forms.DateField(
        label=_("Played on"), required=False, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    record = forms.CharField(
        label=_("The moves"), required=False, strip=False, widget=forms.Textarea(NOTATION | {"rows": "4"})
    )
    file = forms.FileField(label=_("Or the record’s file"), required=False, allow_empty_file=True)

    refusal_fields = {RulesError: "record"}

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        people = [each.player for each in selectors.members(club).order_by(*selectors.BY_NAME)]
        names = [(each.username, each.both_names) for each in people]
        places = [("", "–"), *((str(rank), str(results.place(rank))) for rank in (1, 2, 3))]
        for colour in COLOURS:
            values = {"colour": colour_name(colour)}
            self.fields[f"player_{colour.letter}"] = forms.ChoiceField(
                label=str(colour_name(colour)), choices=[("", "–"), *names], required=False
            )
            self.fields[f"place_{colour.letter}"] = forms.TypedChoiceField(
                label=gettext("Place of %(colour)s") % values, choices=places, coerce=int, required=False
            )

    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player_{colour.letter}"], self[f"place_{colour.letter}"]) for colour in COLOURS]

    def _by_colour(self, name: str) -> tuple[Any, ...]:
        return tuple(self.cleaned_data.get(f"{name}_{colour.letter}") for colour in COLOURS)

    def clean(self) -> None:
        if any(places := self._by_colour("place")) and not all(places):
            raise forms.ValidationError(gettext("Give all three places, or none."))

    def report(self, reporter: Player) -> BoardGame | None:
        """None leaves the reason in the form."""
        if self.is_valid():
            upload, places = self.cleaned_data["file"], self._by_colour("place")
            with self.catch_refusal():
                return reports.report_game(
                    slug=self.club.slug,
                    reporter=reporter,
                    names=self._by_colour("player"),
                    played_on=self.cleaned_data["date"],
                    ranks=places if all(places) else None,
                    record_text=records.decode_file(upload.read()) if upload else self.cleaned_data["record"],
                )
        return None

"""What is typed beside a board: a move, a position or a record."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Ending, History, Position
from games.play.analysis.positions import COLOUR_LETTERS, resumed
from triapon_site.web.forms import choices
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.rules import ENDING_LABEL, USUAL_RULES

NOTATION = {"class": "notation", "spellcheck": "false"}


class BoardForm(Form):
    """A field's id is its name, by which the board's scripts find it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.auto_id = "%s"


class MoveForm(BoardForm):
    move = forms.CharField(
        label=_("Type a move"),
        max_length=64,
        error_messages={"required": _("Type a move, such as e3 or e3-e4.")},
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
                "placeholder": _("Type a move: e3 or e3-e4"),
            }
        ),
    )


class GameMoveForm(MoveForm):
    # How many moves the page showed, so that a move is never played into a later position.
    ply = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


class ShownForm(forms.Form):
    """How much of a game a page shows: its entries, its last chat message, and its parts' digests."""

    ply = forms.IntegerField(min_value=0, required=False)
    chat = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    parts = forms.CharField(required=False)

    def value(self, name: str, default: Any) -> Any:
        """What is missing or malformed counts as not said."""
        self.is_valid()
        found = self.cleaned_data.get(name)
        return default if found is None else found


class PositionForm(BoardForm):
    position = forms.CharField(label=_("Position"), required=False, widget=forms.TextInput(NOTATION))
    ending = forms.ChoiceField(label=ENDING_LABEL, choices=choices.endings, required=False)

    def clean_position(self) -> Position | None:
        text = self.cleaned_data["position"]
        with self.catch_refusal("position"):
            return Position.from_text(text) if text else Position.start()
        return None

    def clean_ending(self) -> Ending:
        """A link to a position that names no ending means what it always has."""
        unnamed = Ending.DRAW if self.data.get("position") else USUAL_RULES["ending"]
        return Ending(self.cleaned_data["ending"] or unnamed)

    def history_or_start(self) -> History:
        if not self.is_valid():
            return History.from_position(Position.start(), Ending(USUAL_RULES["ending"]))
        data = self.cleaned_data
        return data.get("history") or History.from_position(data["position"], data["ending"])

    def showing(self, history: History) -> "PositionForm":
        """The form for a page whose board shows `history`. Text that was refused stays, to be corrected."""
        shown = {"position": str(history.position), "ending": history.ending.value}
        return self if self.errors else PositionForm(initial=shown)


class LineForm(PositionForm):
    """A position with the `past` of its board state."""

    capturers = forms.RegexField(COLOUR_LETTERS, required=False, widget=forms.HiddenInput)
    out = forms.RegexField(COLOUR_LETTERS, required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            with self.catch_refusal("position"):
                data["history"] = resumed(data["position"], data["ending"], data["capturers"], data["out"])

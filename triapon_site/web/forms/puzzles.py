"""The puzzle pages' forms: a typed move, and the choices in a page's address."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.search.prover.goal import MAX_WITHIN, Kind
from games.service.problems import Invalid
from puzzles.explanations.themes import Theme
from puzzles.models import MAX_REPORT_LENGTH, PuzzleReport
from puzzles.selectors import MAX_RATING
from puzzles.solving.dashboard import MAX_DAYS
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.board import MoveForm


class PuzzleMoveForm(MoveForm):
    # The solver's correct moves before this one.
    moves = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_moves(self) -> list[str]:
        return str(self.cleaned_data["moves"]).split()[:MAX_WITHIN]


class PuzzleReportForm(Form):
    """js/forms.js sends it to the API."""

    reason = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=[
            (PuzzleReport.Reason.VERDICT.value, _("A move is judged wrongly")),
            (PuzzleReport.Reason.EXPLANATION.value, _("The explanation is wrong or unclear")),
            (PuzzleReport.Reason.RATING.value, _("It is much easier or harder than rated")),
            (PuzzleReport.Reason.TITLE.value, _("The title spoils it, or offends")),
            (PuzzleReport.Reason.OTHER.value, _("Something else")),
        ],
    )
    text = forms.CharField(
        label=_("Tell us more"),
        required=False,
        max_length=MAX_REPORT_LENGTH,
        widget=forms.Textarea({"rows": "3"}),
    )


class QueryForm(Form):
    """Filled in by links. It has no field on the page, so an error is a page of its own."""

    @classmethod
    def read(cls, request: HttpRequest) -> dict[str, Any]:
        """The choices that were made. Raises Invalid."""
        form = cls(request.GET)
        if not form.is_valid():
            raise Invalid(str(next(iter(form.errors.values()))[0]))
        return {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}


def _number(least: int, most: int, message: Any) -> forms.IntegerField:
    messages = dict.fromkeys(["invalid", "min_value", "max_value"], message)
    return forms.IntegerField(required=False, min_value=least, max_value=most, error_messages=messages)


class DayForm(QueryForm):
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Give the date as year, month and day, such as 2027-01-31.")},
    )


class ThemeForm(QueryForm):
    theme = forms.CharField(required=False)

    def clean_theme(self) -> str:
        typed = self.cleaned_data["theme"]
        theme = Theme.from_text(typed)
        if typed and theme is None:
            raise forms.ValidationError(_("There is no such theme."))
        return theme.value if theme else ""


class NextPuzzleForm(ThemeForm):
    kind = forms.CharField(required=False)
    rating = _number(0, MAX_RATING, _("There are no puzzles of such a rating."))

    def clean_kind(self) -> str:
        kind = str(self.cleaned_data["kind"]).lower()
        if kind and kind not in tuple(Kind):
            raise forms.ValidationError(_("There is no such goal."))
        return kind


class PeriodForm(QueryForm):
    days = _number(1, MAX_DAYS, _("Give the period as a number of days, up to a hundred years."))

"""Reporting a player."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.models import Report
from triapon_site.web.forms.base import Form

REASONS = {
    Report.Reason.ABUSE.value: _("Abuse"),
    Report.Reason.CHEATING.value: _("Cheating"),
    Report.Reason.COLLUSION.value: _("Ganging up"),
    Report.Reason.STALLING.value: _("Stalling"),
    Report.Reason.OTHER.value: _("Something else"),
}


class _TextArea(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line's end as one character against `maxlength`, and then sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(Form):
    reason = forms.ChoiceField(
        label=_("Reason"),
        choices=list(REASONS.items()),
    )
    text = _TextArea(
        label=_("What happened?"), max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )
    game = forms.CharField(max_length=8, required=False, widget=forms.HiddenInput)
    message = forms.IntegerField(min_value=1, max_value=2**53, required=False, widget=forms.HiddenInput)


class FindPlayerForm(Form):
    q = forms.CharField(
        label=_("Find a player by the start of their name"),
        required=False,
        max_length=100,
        widget=forms.SearchInput({"autocapitalize": "none", "spellcheck": "false"}),
    )

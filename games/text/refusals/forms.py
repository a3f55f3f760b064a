"""Refusals of the pages' forms."""

from games.text import Wording

UNKNOWN = Wording("form.unknown", "the page has no such form: reload it and try again")

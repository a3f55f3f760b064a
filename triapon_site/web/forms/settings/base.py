from typing import TYPE_CHECKING, Any, ClassVar

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from games.players.authentication import signed_in
from games.players.models import Player
from triapon_site.web.forms.base import Form

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class SettingsForm(Form):
    """One of the page's many forms. They all post to the page, and send their `key` as `form`."""

    key: ClassVar[str]
    # The id of the card that holds the form, and what the card says once the form is saved.
    card: ClassVar[str]
    success_message: ClassVar["StrOrPromise"] = _("Saved.")
    # What `save` made that can be shown only once.
    secret = ""

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        self.request = request
        super().__init__(data, auto_id=f"{self.key}-%s", initial=self.get_initial())

    @property
    def player(self) -> Player:
        """Raises Unauthenticated."""
        return signed_in(self.request)

    def get_initial(self) -> dict[str, Any]:
        return {}

    def save(self) -> None:
        """Calls the service, and raises what it raises."""
        raise NotImplementedError

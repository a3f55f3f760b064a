from django.contrib import admin
from django.http import HttpRequest

from games.notifications.models import Delivery


@admin.register(Delivery)
class DeliveryAdmin(admin.ModelAdmin[Delivery]):
    """Answers "why did I get no mail?"."""

    list_display = ["ready_at", "notice__player", "notice", "channel", "state", "attempts", "due_at", "error"]
    list_filter = ["state", "channel"]
    list_select_related = ["notice__player"]
    search_fields = ["=notice__player__username", "=notice__topic"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Delivery | None = None) -> bool:
        return False

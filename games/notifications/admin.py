from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from games.notifications import kinds
from games.notifications.delivery import history, trouble
from games.notifications.mail import addresses
from games.notifications.models import Channel, Delivery, MailHistory, Suspension
from games.notifications.preferences import is_chosen, preferences_of
from games.players.models import Player

NOTICES_A_PAGE = 100


def _history_link(player: Player) -> str:
    url = reverse("admin:notifications_mailhistory_change", args=[player.pk])
    return format_html('<a href="{}">{}</a>', url, player.username)


class _ReadOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class _View(_ReadOnly):
    """Of rows that belong to a player, and go only with the account."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Delivery)
class DeliveryAdmin(_ReadOnly):
    list_display = [
        "ready_at",
        "player",
        "notice",
        "channel",
        "state",
        "sent_at",
        "reason",
        "due_at",
        "error",
    ]
    list_filter = ["state", "channel", "reason"]
    list_select_related = ["notice__player"]
    search_fields = ["=notice__player__username", "=notice__player__email", "=notice__topic"]
    show_full_result_count = False

    def player(self, delivery: Delivery) -> str:
        return _history_link(delivery.notice.player)


@admin.register(MailHistory)
class MailHistoryAdmin(_View):
    """Answers "why did I get no mail?"."""

    list_display = ["username", "email", "email_verified", "is_active"]
    search_fields = ["username", "email"]
    search_help_text = "Why did somebody get no mail? Find them by name or address."
    ordering = ["username"]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (player := self.get_object(request, object_id)) is None:
            raise Http404("there is no such player")
        preferences = preferences_of(player)
        notices = player.notices.order_by("-pk").prefetch_related("deliveries")
        page = Paginator(notices, NOTICES_A_PAGE).get_page(request.GET.get("p"))
        labels = {kind.name: kind.label for kind in kinds.optional_kinds()}
        rows = [
            {
                "notice": notice,
                "label": labels.get(notice.kind) or notice.kind.replace("_", " ").capitalize(),
                "mail": history.mail_fate(notice),
                "others": [
                    (each.get_channel_display(), history.fate_of(each))
                    for each in notice.deliveries.all()
                    if each.channel != Channel.MAIL
                ],
            }
            for notice in page
        ]
        context = self.admin_site.each_context(request) | {
            "title": f"Mail to {player.username}",
            "opts": self.opts,
            "player": player,
            "preferences": preferences,
            "kinds_off": [
                str(kind.label)
                for kind in kinds.optional_kinds()
                if not is_chosen(preferences, kind, Channel.MAIL)
            ],
            "mutes": player.mutes.order_by("pk"),
            "endpoints": player.endpoints.order_by("pk"),
            "trouble": trouble.sending_trouble(),
            "page": page,
            "rows": rows,
        }
        return TemplateResponse(request, "admin/notifications/mail_history.html", context)


class EvidenceFilter(admin.SimpleListFilter):
    title = "what the refusal says"
    parameter_name = "evidence"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, str]]:
        return [("no", "Nothing sure about the address"), ("yes", "The address is gone")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Suspension]) -> QuerySet[Suspension]:
        if self.value() not in ("yes", "no"):
            return queryset
        doubtful = [each.pk for each in addresses.suspended_without_evidence()]
        return queryset.filter(pk__in=doubtful) if self.value() == "no" else queryset.exclude(pk__in=doubtful)


@admin.register(Suspension)
class SuspensionAdmin(_View):
    list_display = ["name", "refused_address", "refusal", "is_gone"]
    list_display_links = None
    list_filter = [EvidenceFilter]
    list_select_related = ["player"]
    search_fields = ["player__username", "refused_address", "refusal"]
    ordering = ["player__username"]
    actions = ["resume"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Suspension]:
        return Suspension.objects.filter(addresses.IS_SUSPENDED).order_by(*self.ordering)

    def has_resume_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("notifications.change_suspension")

    @admin.display(description="Player", ordering="player__username")
    def name(self, suspension: Suspension) -> str:
        return _history_link(suspension.player)

    @admin.display(description="Says that the address is gone")
    def is_gone(self, suspension: Suspension) -> str:
        return "yes" if addresses.has_evidence(suspension.refusal) else "no"

    @admin.action(description="Resume mail to the selected addresses", permissions=["resume"])
    def resume(self, request: HttpRequest, suspensions: QuerySet[Suspension]) -> None:
        players = list(suspensions.values_list("player", flat=True))
        addresses.resume_all(players)
        self.message_user(request, f"Addresses resumed: {len(players)}. The mail that waited is on its way.")

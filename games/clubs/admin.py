from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.clubs.models import Announcement, Club, Membership


class MembershipInline(admin.TabularInline[Membership, Club]):
    """For a club whose organisers have gone."""

    model = Membership
    fields = ["player", "role", "state"]
    readonly_fields = ["player", "state"]
    can_delete = False
    max_num = 0


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ["name", "slug", "open", "private", "created_at"]
    search_fields = ["name", "slug"]
    fields = ["name", "slug", "description", "open", "private"]
    readonly_fields = ["slug", "open", "private"]
    inlines = [MembershipInline]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin[Announcement]):
    list_display = ["at", "club", "author", "text"]
    list_select_related = ["club", "author"]
    search_fields = ["club__slug", "author__username", "text"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

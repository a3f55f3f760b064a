from typing import Any

from django.contrib import admin
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from games.play.game import annulment, partners
from games.play.models import ChatMessage, Game, Partnership, Seat


class ReadOnly(admin.options.BaseModelAdmin[Any]):
    """A game changes only under its lock and by the rules, never through a form."""

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["player", "bot_level", "status", "time_left", "rating", "rating_change"]


class ChatInline(ReadOnly, admin.TabularInline[ChatMessage, Game]):
    model = ChatMessage
    fields = ["at", "author", "text"]


class PairFilter(admin.SimpleListFilter):
    title = parameter_name = "pair"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        pair = self._pair()
        return [(str(pair.pk), str(pair))] if pair else []

    def _pair(self) -> Partnership | None:
        chosen = self.value() or ""
        return Partnership.objects.filter(pk=chosen).first() if chosen.isdecimal() else None

    def queryset(self, request: HttpRequest, games: QuerySet[Game]) -> QuerySet[Game]:
        if pair := self._pair():
            for player_id in (pair.first_id, pair.second_id):
                games = games.filter(Exists(Seat.objects.filter(game=OuterRef("pk"), player=player_id)))
        return games


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["id", "players", "status", "rated", "ply", "deadline", "created_at"]
    list_filter = ["status", "rated", "variant", "ending", "opening", PairFilter]
    search_fields = ["=id", "=seats__player__username"]
    ordering = ["-created_at"]
    exclude = ["invitation", "earlier"]
    inlines = [SeatInline, ChatInline]
    actions = ["annul"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__player")

    def players(self, game: Game) -> str:
        return ", ".join(seat.name or "open" for seat in game.seats.all())

    def has_annul_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("play.change_game")

    @admin.action(description="Annul the rating", permissions=["annul"])
    def annul(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        annulled = [game for game in games if annulment.annul_rating(game_id=game.pk)]
        for game in annulled:
            self.log_change(request, game, "Annulled the rating.")
        self.message_user(request, f"Games whose rating was annulled: {len(annulled)}.")


@admin.register(Partnership)
class PartnershipAdmin(ReadOnly, admin.ModelAdmin[Partnership]):
    list_display = ["first", "second", "games", "rated_games", "third_came_last", "last_at", "their_games"]
    list_select_related = ["first", "second"]
    search_fields = ["first__username", "second__username"]
    ordering = ["-third_came_last", "-games"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Partnership]:
        return partners.regular()

    def their_games(self, pair: Partnership) -> str:
        return format_html('<a href="../game/?pair={}">Games</a>', pair.pk)

"""This app's share of a player's data."""

from django.db.models import F

from games.players.api import serializers
from games.players.models import Ban, Block, Follow, Player, Standing


def export(player: Player) -> dict[str, object]:
    return {
        "account": serializers.AccountSerializer(player).data,
        "tokens": serializers.TokenSerializer(player.tokens.order_by("id"), many=True).data,
        "ratings": serializers.RatingChangeSerializer(player.rating_changes.order_by("id"), many=True).data,
        "blocks": serializers.BlockSerializer(player.blocks.select_related("blocked"), many=True).data,
        "following": list(player.follows.order_by("id").values("at", username=F("followed__username"))),
        "reports": serializers.ReportSerializer(
            player.reports_made.select_related("reported"), many=True
        ).data,
        "staff_actions": list(
            player.staff_actions.order_by("id").values("at", "kind", "game_id", "reason", "details")
        ),
    }


def close(player: Player) -> None:
    """The row stays, nameless, so that other people's games keep three seats."""
    nameless = Player(pk=player.pk, username=f"deleted-{player.pk}", is_active=False, is_bot=player.is_bot)
    nameless.set_unusable_password()
    nameless.save()
    player.former_addresses.all().delete()
    Ban.objects.filter(player=player).delete()


def erase(player: Player) -> None:
    close(player)
    player.tokens.all().delete()
    player.blocks.all().delete()
    player.follows.all().delete()
    Follow.objects.filter(followed=player).delete()
    player.reports_made.all().delete()
    player.staff_actions.update(reason="", details={})
    Block.objects.filter(blocked=player).delete()
    Standing.objects.filter(player=player).update(score=None)
    player.groups.clear()
    player.user_permissions.clear()

"""Runs inside the site: fills it with finished games, by copying three real ones in SQL."""

from django.db import connection, transaction
from django.test import Client

from benchmarks.service.fixtures import copy_rows, people
from games.play.game import moves
from games.play.lobby import creation, seating
from games.play.lobby.options import Options
from games.play.models import Game, Placing, Seat
from games.players.models import Player, RatingChange
from tests.support.vectors import vectors

# The keen player has a seat in one game of 20, and their rival in one of five of those. Half have a bot.
KEEN_EVERY, RIVAL_EVERY, BOT_EVERY = 20, 100, 40
_FIRST_ID = 1_000_000
_GAME_ID = "substr(md5(n::text), 1, 3) || lpad(to_hex(n), 5, '0')"


def _draw(salt: int, sides: int) -> str:
    """A throw of a die for game `n`, the same in each table."""
    return f"((hashint4(n * 16 + {salt}) & 1073741823) % {sides})"


def _model(trio: list[Player], variant: str, *, is_finished: bool) -> str:
    played = next(game["moves"] for game in vectors("games") if game["variant"] == variant)
    names = [player.username for player in trio]
    game = creation.create_game(creator=trio[0], seats=names, options=Options(variant=variant)).game
    for player in trio[1:]:
        game = seating.join(game_id=game.pk, player=player).game
    while game.status == Game.Status.ACTIVE and (is_finished or game.ply < 20):
        game = moves.submit_move(game_id=game.pk, player=game.to_move, text=played[game.ply]).game
    return game.pk


def archive(games: int) -> dict[str, str]:
    """A quarter have blockers, half are rated and a tenth private. A fiftieth more are running."""
    (keen, keens_token), (rival, _), (stranger, token) = people(3)
    keen_id, rival_id = (Player.objects.get(username=name).pk for name in (keen, rival))
    trio = [Player.objects.get(username=name) for name, _ in people(3, "model")]
    players, is_blockers = games // 30, f"{_draw(0, 4)} = 0"
    sources = [
        (_model(trio, "standard", is_finished=True), f"n <= {games} AND NOT {is_blockers}"),
        (_model(trio, "blockers", is_finished=True), f"n <= {games} AND {is_blockers}"),
        (_model(trio, "standard", is_finished=False), f"n > {games}"),
    ]
    ranks = f"(ARRAY['123', '132', '213', '231', '312', '321'])[1 + {_draw(1, 6)}]"
    lag = f"({games * 1.1} - n) * interval '10 minutes'"
    copied = {
        "created_at": f"t.created_at - {lag} - {_draw(2, 30)} * interval '1 day'",
        "ended_at": f"t.ended_at - {lag}",
        "private": f"{_draw(3, 10)} = 0",
        "rated": f"{_draw(4, 2)} = 0",
    }

    def sitter(colour: str) -> str:
        turn = f"({colour} + {_draw(5, 3)}) % 3"
        return f"""CASE WHEN n % {KEEN_EVERY} = 0 AND {turn} = 0 THEN {keen_id}
            WHEN n % {RIVAL_EVERY} = 0 AND {turn} = 1 THEN {rival_id}
            WHEN n % {BOT_EVERY} = 0 AND {turn} = 2 THEN -3
            ELSE {_FIRST_ID} + 1 + ({_draw(6, players)} + {turn}) % {players} END"""

    def place(colour: str) -> str:
        return f"substr({ranks}, 1 + ({colour}) % 3, 1)::int"

    sides = {"": "t.colour", "next_": "t.colour + 1", "previous_": "t.colour + 2"}
    placing = {f"{side}sitter": sitter(colour) for side, colour in sides.items()}
    placing |= {f"{side}place": place(colour) for side, colour in sides.items()}
    seat = {
        "player_id": f"nullif({sitter('t.index')}, -3)",
        "bot_level": f"CASE WHEN {sitter('t.index')} = -3 THEN 3 END",
        "place": f"CASE WHEN n <= {games} THEN {place('t.index')} END",
    }
    count = games + games // 50
    with transaction.atomic(), connection.cursor() as cursor:
        # Checking foreign keys row by row would take longer than all else.
        cursor.execute("SET LOCAL session_replication_role = replica")
        crowd = {"id": f"{_FIRST_ID} + n", "username": "'crowd' || n", "email": "n || '@example.org'"}
        copy_rows(Player, f"t.id = {trio[0].pk}", players, **crowd)
        for model, which in sources:
            copy_rows(Game, f"t.id = '{model}' AND {which}", count, id=_GAME_ID, ranks=ranks, **copied)
            rows = f"t.game_id = '{model}' AND {which}"
            copy_rows(Seat, rows, count, game_id=_GAME_ID, **seat)
            copy_rows(Placing, rows, count, game_id=_GAME_ID, **placing, **copied)
    rated = Placing.objects.filter(sitter=keen_id, rated=True).values_list("game", "ended_at")
    ratings = {"rank": 1, "rating_before": 1500, "deviation_before": 100, "rating": 1500, "deviation": 100}
    RatingChange.objects.bulk_create(
        RatingChange(player_id=keen_id, game_id=game_id, at=at, **ratings) for game_id, at in rated
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    browser = Client()
    browser.force_login(Player.objects.get(username=stranger))
    together = Placing.objects.filter(sitter=rival_id, private=False, variant="standard")
    return {
        "keen": keen,
        "rival": rival,
        "keens_token": keens_token,
        "token": token,
        "cookie": "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items()),
        "game": together.latest("created_at").game_id,
    }

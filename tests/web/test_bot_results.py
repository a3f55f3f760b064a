from django.utils import timezone

from games.play.archive import placings
from games.play.models import Game
from tests.support.games import APART, Match


def finished(client, first, second, ranks, **options):
    match = Match(client, first, second, **options)
    Game.objects.filter(pk=match.id).update(
        status="finished", reason="win", ranks=ranks, ended_at=timezone.now()
    )
    placings.store(Game.objects.get(pk=match.id))


def test_a_profile_counts_results_by_level_and_suggests_the_next(ada, ben, anyone, pages):
    assert ada.get("/players/ada/bots")["suggested"] == 1
    for ranks in ("123", "123", "113", "312"):
        finished(ada, "bot:1", "bot:1", ranks)
    finished(ada, "bot:5", "bot:2", "132")
    finished(ada, "bot:6", ben, "123")
    finished(ada, "bot:7", "bot:7", "123", position=APART)
    finished(ada, "bot:3", "bot:3", "123", private=True, opening="quick")
    Match(ada, "bot:4", "bot:4")

    def shown(client):
        answer = client.get("/players/ada/bots")
        rows = {
            row["level"]: (row["won"], row["drawn"], row["lost"]) for row in answer["levels"] if row["games"]
        }
        return rows, answer["suggested"]

    public = {1: (2, 1, 1), 2: (1, 0, 0), 5: (1, 0, 0), 6: (1, 0, 0)}
    assert shown(anyone) == (public, 3)
    assert shown(ada) == (public | {3: (1, 0, 0)}, 4)

    browser = pages(ada)
    assert 'name="level" value="4"' in browser.get("/players/ada").text
    assert 'name="level"' not in pages(ben).get("/players/ada").text
    started = ada.get(browser.post("/games/bots", {"level": 4})["Location"])
    assert [seat.bot_level for seat in Game.objects.get(pk=started["id"]).seats.all()] == [None, 4, 4]
    count = Game.objects.count()
    assert "web/new_game.html" in [one.name for one in browser.post("/games/bots", {"level": 9}).templates]
    assert Game.objects.count() == count

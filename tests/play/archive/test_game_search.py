from collections import Counter
from datetime import timedelta
from itertools import product
from random import Random
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from tests.support.archive import finished, ids
from tests.support.games import Match

RANKS = ((1, 2, 3), (3, 1, 2), (2, 3, 1), (1, 1, 3), (1, 1, 1))


def matches(game, player=None, others=(), place=None, colour=None, after=None, before=None, **columns):
    """What the docs say of each filter, applied to a game's JSON."""
    names = [seat["player"] for seat in game["seats"]]
    ranks, ended = (game["result"]["ranks"], game["ended_at"]) if game["result"] else ({}, None)
    own = [c for c, name in zip("ryb", names, strict=True) if name == player and colour in (None, c)]
    wanted = Counter([player, *others] if player else others)
    return (
        all(names.count(name) >= (count if "bot" in name else 1) for name, count in wanted.items())
        and (not player or any(place in (None, ranks.get(c)) for c in own))
        and (not after or (ended and ended > after))
        and (not before or (ended and ended < before))
        and all(game[column] == value for column, value in columns.items())
    )


def test_every_page_of_a_search_agrees_with_a_filter_over_all_games(
    worker, time, anyone, ada, ben, cleo, dan
):
    random, moments = Random(1), []
    tables = [(ada, ben, cleo), (cleo, ada, ben), (ben, dan, ada), (dan, cleo, ben)]
    tables += [("bot:1", ada, "bot:1"), (ben, "bot:1", ada), (ada, "bot:2", "bot:1")]
    for number, table in enumerate(tables * 3):
        options = {"variant": random.choice(["standard", "blockers"]), "private": number % 4 == 0}
        options |= {"ending": random.choice(["draw", "captures"]), "rated": number in (1, 2, 7, 9)}
        if number % 5 != 3:
            finished(*table, ranks=random.choice(RANKS), **options)
        elif (running := Match(*table, **options)) and number == 8:
            ada.post(f"{running.url}/abort")
        # Two games at a time share their moments, so that a cursor has to break the tie.
        time.shift(timedelta(hours=number % 2))
        moments.append(f"{timezone.now():%Y-%m-%dT%H:%M:%S}Z")
    seats = [{}, {"others": ["cleo"]}, {"others": ["bot:1", "bot:1"]}]
    for player, others in product(("ada", "ben", "bot:1"), ([], ["ben"], ["bot:1"], ["cleo", "ben"])):
        seats += [{"player": player, "others": others} | more for more in ({}, {"place": 1}, {"colour": "r"})]
    rest = [{}, {}, {"variant": "blockers"}, {"ending": "captures"}, {"rated": True}, {"rated": False}]
    rest += [{"status": "active"}, {"status": "finished"}, {"after": moments[6]}, {"before": moments[12]}]
    names, found_some = {"others": "with", "after": "finished_after", "before": "finished_before"}, 0
    everything = {reader: reader.every("/games") for reader in (anyone, ada, dan)}
    assert [len(games) for games in everything.values()] == [15, 21, 16]
    for number, seat in enumerate(seats * 2):
        reader, wanted = random.choice(list(everything)), seat | rest[number % len(rest)]
        query = urlencode({names.get(key, key): value for key, value in wanted.items()}, doseq=True)
        expected = ids(game for game in everything[reader] if matches(game, **wanted))
        assert ids(reader.every(f"/games?limit=3&{query}")) == expected, query
        found_some += bool(expected)
    assert found_some > 35


def test_names_colours_and_dates_are_read_as_people_type_them(time, ada, ben, cleo, dan):
    game = finished(ada, ben, cleo)
    finished(ada, dan, cleo)
    with_bots = finished(ben, "bot:1", "bot:2")
    for query in (
        "player=ben&player=cleo",
        "player=BEN&with=@Cleo&with=",
        "with=ben,%20me",
        "player=ben&colour=Yellow&place=2&finished_after=2027-01-04&finished_before=2027-01-05",
        "player=ben&with=ada&finished_after=2027-01-04T12:59:00+01:00",
    ):
        assert ids(ada.every(f"/games?{query}")) == [game.id], query
    assert ids(ada.every("/games?player=bot:1")) == ids(ada.every("/games?with=Bot+2")) == [with_bots.id]
    for query in ("player=nobody", "player=ada&with=nobody", "player=bot:9", "with=ada,ben,cleo,dan"):
        assert ada.every(f"/games?{query}") == [], query


@pytest.mark.parametrize("route", ["/games", "/games/export"])
def test_a_filter_that_cannot_be_used_is_named(anyone, route):
    answer = anyone.send("GET", f"{route}?oponent=ben&variant=standard&variant=blockers&with=a&with=b")
    assert (answer.status_code, answer["Triapon-Ignored"]) == (200, "oponent, variant")
    assert "Triapon-Ignored" not in anyone.send("GET", f"{route}?player=a&player=b&rated=true")
    strict = anyone.send("GET", f"{route}?oponent=ben", HTTP_PREFER="handling=strict")
    assert (strict.status_code, list(strict.json()["errors"])) == (400, ["oponent"])
    for query, cause in (
        ("place=1", "player"),
        ("player=a&place=4", "place"),
        ("player=a&colour=green", "colour"),
        ("finished_after=yesterday", "finished_after"),
        ("finished_before=0001-01-01T00:00%2B05:00", "finished_before"),
        ("with=a&" * 11, "with"),
    ):
        assert cause in anyone.get(f"{route}?{query}", expect=400)["detail"]
    anyone.get(f"{route}?with=me", expect=401)


def test_the_page_has_an_address_to_share_and_exports_what_it_shows(time, pages, ada, ben, cleo):
    ada.patch("/me", {"time_zone": "Pacific/Auckland"})
    wanted, hidden = finished(ada, ben, cleo), finished(ada, ben, cleo, private=True)
    finished(ben, ada, cleo)
    browser, form = pages(ada), {"player": "me", "with": "BEN, cleo", "place": 1, "colour": "", "rated": ""}
    address = browser.get("/games/search", form).url
    assert address == "/games/search?player=ada&with=ben&with=cleo&place=1"

    def shown(answer):
        return {presenter.game.pk for presenter in answer.context["presenters"]}

    assert shown(pages().get(address)) == {wanted.id}
    # In Auckland it is the 5th already.
    assert shown(browser.get(f"{address}&finished_before=2027-01-05")) == set()
    page = browser.get(f"{address}&finished_after=2027-01-05&oponent=<b>")
    assert shown(page) == {wanted.id, hidden.id}
    assert "leaves out: oponent" in page.text
    for link in ("records_url", "lines_url"):
        text = browser.get(page.context[link]).getvalue().decode()
        assert (text.count("/games/"), wanted.id in text, hidden.id in text) == (2, True, True)
    for query, status, field in (
        ("with=<nobody>", 404, "with"),
        ("place=1", 400, "player"),
        ("player=me", 400, "player"),
        ("finished_after=0001-01-01", 400, "finished_after"),
    ):
        refused = pages().get(f"/games/search?{query}")
        assert (refused.status_code, list(refused.context["form"].errors)) == (status, [field])
        assert "<nobody>" not in refused.text

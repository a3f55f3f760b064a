from games.players.accounts import create_account, create_guest
from games.players.models import Player


def test_players_are_found_by_the_start_of_their_name(anyone):
    for name in ("Anna", "ann", "an_x", "annex", "joanna", "anne"):
        create_account(username=name, password=None)
    Player.objects.filter(username="anne").update(is_active=False)
    create_guest()

    def found(query):
        return [player["username"] for player in anyone.every(f"/players?limit=2&q={query}")]

    assert found("ANN") == found("%20@ann%20") == ["ann", "Anna", "annex"]
    assert found("an_") == ["an_x"]
    assert found("%25") == found("guest") == []
    assert "email" not in anyone.get("/players?q=ann")["results"][0]
    assert "q" in anyone.get("/players", expect=400)["errors"]

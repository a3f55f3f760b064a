from tests.support.games import Match


def said(client, match, query=""):
    return [(message["author"], message["text"]) for message in client.every(f"{match.url}/chat{query}")]


def test_all_three_see_the_chat_and_the_other_two_are_told(ada, ben, cleo, told):
    match = Match(ada, ben, cleo)
    first = ada.post(f"{match.url}/chat", {"text": " <b>Good luck</b> "}, expect=201)
    assert told[-2:] == [("ben", "chat"), ("cleo", "chat")]
    ben.post(f"{match.url}/chat", {"text": "Thanks 🙂"}, expect=201)
    assert said(cleo, match, "?limit=1") == [("ada", "<b>Good luck</b>"), ("ben", "Thanks 🙂")]
    assert said(ada, match, f"?after={first['id']}") == [("ben", "Thanks 🙂")]
    ada.post(f"{match.url}/chat", {"text": "x" * 1001}, expect=400)


def test_a_blocked_player_is_not_heard(ada, ben, cleo, told):
    match = Match(ada, ben, cleo)
    ada.post("/players/ben/block", expect=204)
    ben.post(f"{match.url}/chat", {"text": "Boo"}, expect=201)
    assert (said(ada, match), said(cleo, match)) == ([], [("ben", "Boo")])
    assert ("ada", "chat") not in told


def test_a_note_is_its_writers_alone(ada, ben, cleo):
    match = Match(ada, ben, cleo)
    for text in ("first", "Watch e3.\n"):
        ada.put(f"{match.url}/note", {"text": text})
    assert (ada.get(f"{match.url}/note"), ben.get(f"{match.url}/note")) == (
        {"text": "Watch e3.\n"},
        {"text": ""},
    )

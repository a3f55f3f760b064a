from games.players.tokens import MAX_TOKENS, find_token, issue_token


def test_one_token_too_many_revokes_one_that_was_never_used(ada, time):
    ada.get("/me")
    time.shift(60)
    unused = [issue_token(player=ada.player)[1] for _ in range(MAX_TOKENS)]
    ada.get("/me")
    assert [find_token(secret) is None for secret in unused] == [True] + [False] * (MAX_TOKENS - 1)


def test_a_token_in_use_outlives_those_used_once_within_the_same_hour(ada, time):
    secrets = []
    for _ in range(MAX_TOKENS + 1):
        ada.get("/me")
        time.shift(1)
        secrets.append(issue_token(player=ada.player)[1])
        assert find_token(secrets[-1])
    ada.get("/me")
    assert [find_token(secret) is None for secret in secrets[:3]] == [True, True, False]
    assert ada.player.tokens.count() == MAX_TOKENS

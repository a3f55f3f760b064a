from datetime import timedelta

from tests.support.mail_reading import START, text_of


def leave(ada, days):
    ada.post("/me/vacation", {"until": (START + timedelta(days=days)).isoformat()})


def test_one_mail_warns_a_day_ahead_and_one_when_the_clocks_restart(begin, post, ada):
    games = begin(), begin(clock={"seconds": 7200})
    leave(ada, 5)
    post.wait(days=3, hours=23)
    assert "Vacation ends soon" not in post.tags(ada)
    post.wait(hours=1)
    post.wait(minutes=1)
    text = text_of(post.one(ada))
    assert "Your vacation ends on Saturday 9 January, 09:30 (UTC)" in text
    assert "It is your turn in 2 games. The shortest clock has 2 hours left." in text
    assert text.index(games[1]) < text.index(games[0])
    post.until(START + timedelta(days=5))
    post.wait(minutes=1)
    text = text_of(post.one(ada))
    assert "Your vacation is over" in text
    assert "Move by Saturday 9 January, 11:30 (UTC)" in text


def test_the_warning_follows_a_changed_end_and_coming_back_needs_no_mail(begin, post, ada):
    begin()
    leave(ada, 2)
    leave(ada, 4)
    post.wait(days=2)
    assert "Vacation ends soon" not in post.tags(ada)
    post.wait(days=1)
    assert post.tags(ada) == ["Vacation ends soon"]
    ada.delete("/me/vacation")
    post.wait(minutes=1)
    assert post.tags(ada) == []


def test_quiet_hours_do_not_hold_the_restart_past_the_deadline(begin, post, ada):
    ada.patch("/me/notifications", {"quiet_from": "09:00", "quiet_until": "18:00"})
    begin(clock={"seconds": 3600})
    leave(ada, 2)
    post.wait(days=2)
    assert "Vacation over" in post.tags(ada)


def test_a_move_that_ends_an_automatic_vacation_says_that_other_clocks_run(begin, post, play, ada):
    ada.patch("/me", {"auto_vacation": True})
    first, second = begin(), begin()
    post.wait(days=3)
    post.take()
    play(first, "a1")
    text = text_of(post.one(ada))
    assert "You have moved, so your automatic vacation is over" in text
    assert (second in text, first in text, "1 hour left" in text) == (True, False, True)


def test_a_player_without_games_is_left_in_peace(post, ada):
    leave(ada, 2)
    post.wait(days=1)
    post.wait(days=1)
    assert (post.take(), ada.get("/me/vacation")["until"]) == ([], None)

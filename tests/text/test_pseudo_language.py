"""Whatever a player reads has been through gettext, and is not meant for programs."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.template import Context, Template
from django.urls import URLPattern, get_resolver, reverse
from django.utils import timezone

from games.engine import messages
from games.notifications import kinds, outbox
from games.notifications.content import Summary
from games.notifications.models import Notice
from games.play.mail_commands import replies
from games.play.models import Game
from games.play.notices import invitations, links
from games.play.notices.links import Action
from games.play.notices.perspective import Perspective
from games.players.models import Player
from games.search import review
from games.service.problems import Invalid
from games.text import to_json
from games.text.refusals import requests
from puzzles import trainer
from puzzles.proofs.duels import DUELS
from tests.puzzles import examples
from tests.support import mail_programs
from tests.support.clients import Client
from tests.support.clubs import answer, found, invitation_in, result
from tests.support.games import APART, CAPTURE, MISSED_WIN, OPENING, SHUFFLE, Match, won_duel
from tests.support.tournaments import Event
from tests.text.pseudo import faults, shown
from triapon_site.accounts import letters

pytestmark = pytest.mark.usefixtures("pseudo_language")


class Findings:
    def __init__(self):
        self.places, self.allowed = defaultdict(set), set()

    def read(self, place, text):
        for fault in faults(text, self.allowed):
            self.places[place].add(fault)

    def page(self, response):
        if response.get("Content-Type", "").startswith("text/html"):
            asked = response.request
            self.read(f"{asked['REQUEST_METHOD']} {asked['PATH_INFO']}", shown(response.text))

    def mails(self, mails):
        for mail in mails:
            place = f"mail {mail['Subject']}"
            self.read(place, mail["Subject"])
            self.read(place, mail.get_body("plain").get_content())
            if html := mail.get_body("html"):
                self.read(place, shown(html.get_content()))

    def match(self, *seats, **options):
        made = Match(*seats, **options)
        self.allowed.add(made.id)
        return made

    def assert_none(self):
        lines = [f"{place}: {' '.join(sorted(found))}" for place, found in self.places.items()]
        assert not lines, "\n".join(lines)


@pytest.fixture
def findings():
    return Findings()


def page_routes(patterns=None):
    """Every route outside the API and the admin, as its name and its variables."""
    for route in patterns or get_resolver().url_patterns:
        if isinstance(route, URLPattern):
            yield route.name, list(route.pattern.converters)
        elif str(route.pattern) not in ("api/v1/", "admin/"):
            yield from page_routes(route.url_patterns)


def test_unmarked_words_and_words_for_programs_are_found():
    def found(source):
        return faults(shown(Template("{% load i18n %}" + source).render(Context())))

    assert found('<p title="{% translate "Your turn" %}">ada: e3-e4xg2</p>') == []
    assert found('<p>{% translate "Your turn" %} now</p><img alt="Board">') == ["Board", "now"]
    assert found('{% translate "Set min_rating" %}') == ["min_rating"]
    assert faults(Invalid("no way").for_players()) == ["No", "way"]
    assert faults(Invalid(requests.SIGN_IN).detail) == ["Authorization: Bearer"]
    assert faults(Invalid(requests.SIGN_IN).for_players()) == []


def test_every_page_and_its_empty_form(findings, pages, puzzles, worker, ada, ben, dan):
    game = findings.match(ada, ben, "open", private=True)
    findings.match(ada, ben, "bot:1").play("a1")
    findings.match(dan, "open", "open", min_rating=1000)
    findings.allowed |= {puzzle.pk for puzzle in puzzles}
    parts = {"game_id": game.id, "puzzle_id": puzzles[0].pk, "name": "ada", "number": 1, "token": "1-a-b"}
    parts["secret"] = re.search(r"/invitations/([\w-]+)", pages(ada).get(game.url).text)[1]
    parts["tournament_id"] = Event(ada, [ben], name="1", start=False).id
    parts["slug"] = found(ada, ben, slug="1", name="1", open=True).rpartition("/")[2]
    paths = [reverse(name, args=[parts[each] for each in needs]) for name, needs in page_routes()]
    assert len(paths) > 45
    for reader in (None, ada):
        for path in [*paths, "/nowhere", "/games/none", "/players/dan", "/rules?x=%00", "/lobby?cursor=1"]:
            findings.page(pages(reader).get(path, follow=True))
            findings.page(pages(reader).post(path, follow=True))
    findings.page(pages(ada, enforce_csrf_checks=True).post("/settings"))
    findings.assert_none()


def test_a_game_under_captures_and_a_solved_duel(findings, pages, post, ada, ben, cleo):
    findings.match(ada, "open", "open", opening="quick", ending="captures")
    game = findings.match(ada, ben, cleo, position=APART, ending="captures")
    for moves in ((CAPTURE, *SHUFFLE[:2]), SHUFFLE[2:]):
        game.play(*moves)
        post.wait(minutes=20)
        findings.mails(post.take())
        for path in (game.url, "/games", "/inbox"):
            findings.page(pages(ada).get(path))
    findings.page(pages(ada).get("/analysis", {"position": won_duel()[0]}))
    findings.assert_none()


def test_a_review_and_its_exercise(findings, monkeypatch, pages, worker, ada, ben, cleo):
    monkeypatch.setattr(review, "MOST_NODES_A_MOVE", 3000)
    game = findings.match(ada, ben, cleo, position=APART)
    Game.objects.update(start=MISSED_WIN, position=MISSED_WIN, out="b")
    game.play("i8-i9", "d4-c1xg1")
    path = f"{game.url}/review"
    findings.page(pages(ada).get(path))
    ada.post(path, expect=202)
    findings.page(pages(ada).get(path))
    worker.run()
    for reader in (None, ada, ben):
        findings.page(pages(reader).get(path))
    (note,) = ada.get(path)["review"]["notes"]
    findings.read("reason", note["reason"])
    for move in ("i8-i9", "i8-i7", "i8-g3xa1", "a1"):
        findings.read(move, pages(ada).get(path, {"exercise": 0, "attempt": move}).json()["text"])
    findings.assert_none()


def test_a_puzzles_explanations_and_the_trainer(findings, pages, ada):
    (puzzle,) = examples.add(examples.CAPTURE)
    examples.prove_all()
    findings.allowed.add(puzzle.pk)
    browser, (key, last) = pages(ada), examples.own_moves(puzzle)
    for form in ({"move": examples.wrong_move(puzzle)}, {"move": key}, {"moves": key, "move": last}):
        findings.page(page := browser.post(f"/puzzles/{puzzle.pk}", form))
    assert len(page.context["lines"]) > 1
    for line in ada.post(f"/puzzles/{puzzle.pk}/solution")["lines"]:
        for text in (line["title"], line["explanation"], *(move["note"] for move in line["moves"])):
            findings.read("line", text)
    findings.page(browser.get("/puzzles/dashboard"))
    for aim in ("win", "draw"):
        position = trainer.deal(aim, 2, Random(1)).position
        by_verdict = {verdict: str(move) for move, verdict in DUELS.choices(position).items()}
        for asked in ({}, {"hint": ""}, *({"move": move} for move in by_verdict.values())):
            findings.page(browser.get("/puzzles/endgame", {"position": position} | asked))
    findings.assert_none()


@pytest.fixture
def unread(monkeypatch, findings):
    """The kinds of notice that have not yet been put into a mail, or a summary if they have no mail."""
    names = set(kinds._kinds)

    def watched(name, make):
        def call(notice):
            if made := make(notice):
                names.discard(name)
                if isinstance(made, Summary):
                    findings.read(name, f"{made.title} {made.text}")
            return made

        return call

    for name, kind in kinds._kinds.items():
        part = "write" if kind.write else "summarise"
        monkeypatch.setitem(kinds._kinds, name, replace(kind, **{part: watched(name, getattr(kind, part))}))
    return names


def test_the_states_of_a_game_and_every_kind_of_notice(findings, unread, pages, post, ada, ben, cleo):
    players = (ada, ben, cleo)
    by_mail = {kind.name: {"mail": True} for kind in kinds.optional_kinds() if "mail" in kind.channels}
    for player in players:
        player.patch("/me/notifications", {"kinds": by_mail})
    ben.patch("/me/notifications", {"digest_hour": 6})

    def look(game, **wait):
        post.wait(**wait or {"minutes": 20})
        findings.mails(post.take())
        for reader in (None, ada, ben):
            findings.page(pages(reader).get(game.url))
        for path in ("/inbox", "/games"):
            findings.page(pages(ben).get(path))

    game = findings.match(*players, join=False, rated=False, position=APART)
    look(game)
    for player in (ben, cleo):
        player.post(f"{game.url}/join")
    look(game)
    game.play("a1-b1")
    ada.post(f"{game.url}/takeback")
    ada.post(f"{game.url}/draw")
    ada.post(f"{game.url}/time", {"seconds": 60})
    ada.post(f"{game.url}/chat", {"text": "1 2 3"}, expect=201)
    look(game)
    ben.delete(f"{game.url}/draw")
    for player in (ben, cleo):
        player.post(f"{game.url}/takeback")

    # What takes long to bring about is posted as its service would post it.
    now, reason = timezone.now().isoformat(), to_json(messages.GAME_OVER())
    address = {"address": ben.player.email}
    for kind, data in {
        "takeback_declined": {"colour": "r"},
        "plan_fired": {"move": "a1"},
        "plan_lapsed": {"reason": reason},
        "move_refused": {"reason": reason, "answers": ""},
        "reply_answer": {"texts": [reason], "answers": "", "show": "help"},
        "invitee_answer": {"texts": [reason], "answers": "", "address": ["a"]},
        "restored": {"made_at": now},
        "reset_password": address,
        "address_changed": address | {"new": "b@example.org", "former_id": None},
        "link_withheld": address,
        "mail_suspended": address | {"reason": "550"},
        "mail_bounced": {"reason": ""},
        "staff": {"texts": [reason], "path": "/games"},
        "test": {},
    }.items():
        outbox.post([notice := Notice(player=ben.player, kind=kind, topic=game.id, data=data)])
        kinds.kind_of(notice).summarise(notice)
    letters.send_verification(Client.for_new_player("dan", email_verified=False).player)
    look(game)

    game.play("d3-e3xg2", "h3-h4", "g6-g7")
    ada.post(f"{game.url}/resign")
    look(game)
    until = (timezone.now() + timedelta(days=2)).isoformat()
    ben.post("/me/vacation", {"until": until})
    outbox.post([Notice(player=ben.player, kind="vacation_started", topic=game.id, data={"until": until})])
    for hours in (30, 20, 64, 12):
        look(game, hours=hours)
    assert game.state["status"] == "finished"
    for path in (f"{game.url}/analysis", "/players/ada", "/leaderboard", "/watch"):
        findings.page(pages(ada).get(path))

    game = findings.match(*players, rated=True, variant="blockers")
    look(game)
    game.play(*OPENING)
    look(game, days=4)
    for player in (ben, cleo):
        player.post(f"{game.url}/draw")
    game = findings.match(*players, join=False)
    ben.post(f"{game.url}/decline")
    findings.match(ada, "zoe@example.net", "bot:1")
    look(game)
    examples.add(examples.CAPTURE)
    ada.patch("/me/notifications", {"puzzle_hour": 6})
    post.wait(days=1)
    examples.prove_all()
    findings.mails(mails := post.take(ada))
    (puzzle,) = [mail for mail in mails if "+p." in mail.get("Reply-To", "")]
    for words in ("hint", "hint", "1 2 3", "h3-h4", "h3-h2", "board"):
        replies.receive(mail_programs.reply(puzzle, words).as_bytes())
    findings.mails(post.take(ada))
    event = Event(ada, players, name="1", position=APART)
    event.direct("extend", seconds=60, reason="2")
    topic = f"tournament-{event.id}"
    outbox.post([Notice(player=ben.player, kind="tournament_reply", topic=topic, data={"answers": ""})])
    findings.allowed |= {each["id"] for each in event.games()}
    findings.mails(post.take())
    event.decide(event.games()[0])
    for tab in ("", "/crosstable", "/boards", "/log", "/direct"):
        findings.page(pages(ada).get(event.url + tab))
    event.decide_all()
    look(game)
    findings.page(pages(ada).get("/players/ada"))
    read_a_club(findings, pages, post, ada, ben, cleo)
    findings.places.update({f"never sent: {name}": () for name in unread})
    findings.assert_none()


def read_a_club(findings, pages, post, ada, ben, cleo):
    club = found(ada, ben, slug="1", name="1")
    cleo.post(f"{club}/join")
    findings.page(pages(ada).get(f"{club}/members"))
    findings.mails(post.take())
    ada.post(f"{club}/members", {"player": "cleo"})
    ada.post(f"{club}/announcements", {"text": "1"}, expect=201)
    ada.post(f"{club}/puzzles", {"puzzle": examples.add(examples.CAPTURE)[0].pk})
    Event(ada, name="1", club="1", start=False)
    stored = ben.post(f"{club}/board-games", result(ada, ben, cleo) | {"record": "a1 e3"}, expect=201)
    listed = {"text": "1,a@example.net,2,3\n1,a@example.net\n1,\n1,ben@example.org"}
    for step in ("preview", "send"):
        findings.page(pages(ada).post(f"{club}/invite", listed | {"form": step}, follow=True))
    post.wait(minutes=1)
    post.wait(minutes=1)
    findings.mails(mails := post.take())
    (invitation,) = (mail for mail in mails if mail["To"] == "a@example.net")
    findings.page(pages().get(invitation_in(invitation)))
    answer(invitation, "accept")
    findings.allowed.add("player")
    findings.mails(post.take())
    for tab in ("", "/puzzles", "/board-games", f"/board-games/{stored['id']}"):
        findings.page(pages(ada).get(club + tab))
    ada.post(f"{club}/board-games/{stored['id']}/confirm")
    for tab in ("/ranking", "/games", "/tournaments", "/members", "/invite", f"/board-games/{stored['id']}"):
        findings.page(pages(ada).get(club + tab))
    findings.page(pages(ada).get("/one-device/game", {"moves": "a1 resign:r resign:y"}))


def test_the_pages_behind_a_mails_links(findings, pages, worker, ada, ben, cleo):
    game, invited = findings.match(ada, ben, cleo), findings.match(ada, "zoe@example.net", "bot:1")
    game.play("a1")
    for offer in ("draw", "takeback"):
        ada.post(f"{game.url}/{offer}")
    zoe, browser = Player.objects.get(email="zoe@example.net"), pages()
    for match, player, action in (
        (game, cleo.player, Action.DRAW),
        (game, cleo.player, Action.TAKEBACK),
        (game, ben.player, Action.MOVE),
        (invited, zoe, Action.CHALLENGE),
    ):
        url = links.grant(Perspective.of(match.id, player), action).url
        findings.page(browser.get(url))
        findings.page(browser.get(url, {"move": "e3"}))
        for _ in range(2):
            findings.page(browser.post(url, {"move": "e3", "answer": "accept"}))
    for send in (browser.get, browser.post):
        findings.page(send(invitations.refusal_path(zoe.email)))
    findings.assert_none()


def test_the_apis_errors(findings, worker, anyone, ada, ben, cleo):
    game = findings.match(ada, ben, cleo)
    findings.allowed |= {"seats", "variant", "standard", "blockers", "limit", "PUT"}
    for client, method, path, body in (
        (anyone, "GET", "/nowhere", None),
        (ada, "PUT", "/games", {}),
        (ada, "POST", "/games", []),
        (ada, "POST", "/games", {"variant": "1"}),
        (ada, "GET", "/lobby?limit=0", None),
        (ada, "GET", "/lobby?cursor=1", None),
        (ada, "POST", "/positions", {"position": "1"}),
        (ada, "POST", f"{game.url}/moves", {"move": "a1-b1"}),
        (ben, "POST", f"{game.url}/moves", {"move": "a1"}),
    ):
        findings.read(f"{method} {path}", client.send(method, path, body).json()["detail"])
    findings.assert_none()

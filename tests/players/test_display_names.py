import pytest

from tests.support.clients import PASSWORD
from tests.support.games import Match


def test_any_script_is_kept_and_tidied(ada):
    names = ["René Müller", "李小龍", "محمد", "Ελένη", "می\u200cخواهم", "🎲", ""]
    for typed, kept in (*zip(names, names, strict=True), (" Rene\u0301 \u00a0 M. ", "René M.")):
        assert ada.patch("/me", {"display_name": typed})["display_name"] == kept


def test_what_hides_or_reorders_text_is_refused(ada):
    for sign in "\u202e\u2066\u200f\u061c\n\t\x1b\x7f\x85\u200b\u2028\ufeff\u3164":
        refusal = ada.patch("/me", {"display_name": f"a{sign}b"}, expect=400)
        assert f"U+{ord(sign):04X}" in refusal["detail"]
    for name in ("a\0b", "\u200d", "é" * 51):
        ada.patch("/me", {"display_name": name}, expect=400)
    assert ada.get("/me")["display_name"] == ""


def test_search_ignores_case_and_accents(anyone, ada, ben, cleo):
    for client, name in ((ada, "René Groß"), (ben, "ØYSTEIN"), (cleo, "Ёлка")):
        client.patch("/me", {"display_name": name})
    wanted = {
        "rene": "ada",
        "RÉNÉ GROSS": "ada",
        "Àd": "ada",
        "oy": "ben",
        "øy": "ben",
        "ел": "cleo",
        "%25": "",
        "\u0301": "",
    }
    found = {q: "".join(each["username"] for each in anyone.every(f"/players?q={q}")) for q in wanted}
    assert found == wanted


def test_so_does_the_search_for_a_club(anyone, ada):
    for name, slug in (("Mühle Zürich", "mz"), ("Geneve", "lac")):
        ada.post("/clubs", {"name": name, "slug": slug, "open": True}, expect=201)
    wanted = {"zurich": "mz", "MÜHLE": "mz", "genève": "lac", "LAC": "lac", "bern": ""}
    assert {q: "".join(each["slug"] for each in anyone.every(f"/clubs?q={q}")) for q in wanted} == wanted


@pytest.mark.once
def test_it_stays_text_and_never_stands_without_the_username(worker, pages, ada, ben, cleo):
    ben.patch("/me", {"display_name": "<i>cleo"})
    cleo.patch("/me", {"display_name": "Cléo"})
    game = Match(ada, ben, cleo)
    ben.post(f"{game.url}/chat", {"text": "Hello"}, expect=201)
    ada.post("/players/ben/follow", expect=204)
    for path in (game.url, "/players/ben", "/friends/players", "/inbox"):
        first, *after_each = pages(ada).get(path).text.split("&lt;i&gt;cleo")
        assert after_each or path == "/inbox"
        assert all("@ben" in text[:20] for text in after_each)
        assert "<i>cleo" not in first
    assert ">Cléo</a>" in pages(ada).get(game.url).text


@pytest.mark.once
def test_it_is_chosen_on_the_pages(worker, pages, anyone):
    browser, form = pages(), {"username": "rene", "password": PASSWORD}
    assert "U+202E" in browser.post("/sign-up", form | {"display_name": "Re\u202ené"}).text
    browser.post("/sign-up", form | {"display_name": "René"})
    assert anyone.get("/players/rene")["display_name"] == "René"
    browser.post("/settings", {"form": "profile", "language": "en", "display_name": "Renée"})
    assert anyone.every("/players?q=renee")

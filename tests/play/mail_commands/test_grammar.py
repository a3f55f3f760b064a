import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import NAMES, Move, Position
from games.notifications.inbound.quoting import written
from games.play.mail_commands import grammar
from games.play.mail_commands.suggestions import suggest
from games.play.mail_commands.vocabulary import Command
from tests.support.mail_reading import MIDDLE_GAME


def read(text):
    found = written(text)
    return grammar.read(found.words, signature=found.signature, names=["ada"])


MOVES = {
    "e3": [
        *(
            "e3, thanks, Ada",
            "e3 Gruss Ada",
            "e3Inviato dal mio Galaxy",
            "e3 Sent from my T-Mobile 5G Device",
        ),
        "e3\n\nTriapon <play@example.org> schrieb am Mo., 4. Jan. 2027,\n09:31:\n> a1",
        "Le lun. 4 janv. 2027 à 09:31, Triapon <play@example.org> a\nécrit :\n> a1\n\ne3",
        "On Mon, Jan 4, 2027 at 9:31 AM Triapon <\nplay@example.org>\nwrote:\n> a1\n\ne3",
        *(
            "e3",
            "E3",
            "E3.",
            "E3 thanks!",
            "e3 - thanks",
            "*e3*",
            '"e3"',
            "« e3 »",
            "e3 🙂",
            "e3 :-)",
            "e3\ne3",
        ),
        *("My move: e3", "OK, e3 please", "I’ll put my marble on e3", "Hi Ben, e3", "hi ben\ne3", "Hello e3"),
        *("Ich setze auf E3. Viele Grüße", "Hallo zusammen!\nMein Zug:\ne3", "Je joue en e3, merci"),
        *("Bonjour à tous, je pose ma bille sur e3 !", "Ciao, metto in e3, grazie", "La mia mossa è e3"),
        *(
            "Hi all,\nI'll play E3 this time.\nAda",
            "Sorry for the delay.\ne3",
            "e3\n\nGood luck!\nCheers, Ada",
        ),
        *(
            "e3 Sent from my iPhone",
            "e3Envoyé de mon iPhone",
            "e3\nInviato da iPhone",
            "e3 Get Outlook for iOS",
        ),
        *("e3Sent from my Samsung Galaxy A5 smartphone.", "e3\n\nVon meinem iPhone gesendet"),
        "e3\nAda Lovelace\nRoom B2, London E1 6AN\nb2@example.org https://example.org/a1",
        *("e3\nAda Lovelace, E1 6AN", "e3\nBuilding: C3", "e3\nRoom B2", "e3\n-- \nNo. 5 High Street, E1"),
        "e3\n\nThis e-mail is confidential. If you are not its recipient, please ignore this message.",
        *("e3 for me", "e3 is my move", "I'd like e3", "Marble to e3", "e3 - Ada", "e3, Ada", "Sì, e3"),
        *("Hoi zäme, e3", "Ich möchte auf Feld e3 setzen", "Je pose sur la case e3", "Hi Ben, I play e3"),
        *("e3\nAda\nBad Ragaz\nNon-executive director\nThink before you print", "Hi Triapon, play e3"),
        *("Dann spiele ich e3", "Hi Ben,\nI play e3"),
        "e3\n-- \nAda\nNot all who wander are lost",
        "e3\nAda\nDiese E-Mail ist vertraulich. Das Kopieren und die Weitergabe sind\nnicht gestattet.",
    ],
    "e3-e4": [
        *("*e3-e4*", "e3-e4 thanks!", "e3-e4 xx", "Thanks! E3–e4", "e3 -> e4", "e3 e4", "ｅ３－ｅ４"),
        *("\u200ee3\u00a0-\u00a0e4", "from e3 to e4", "de e3 à e4", "Muovo da e3 a e4", "von e3 auf e4"),
    ],
    "e3-e4xg2": [
        *("E3 — E4 × G2", "e3e4xg2", "e3 to e4, taking g2", "e3-e4, x g2", "e3 nach e4 und schlage g2"),
        *("e3 vers e4 en prenant g2", "Sposto e3 in e4 e prendo g2", "e3-e4 and I take the marble on g2"),
        "e3 ➡️ e4. I take g2",
    ],
    "e3-e4xg2@b1": ["e3-e4xg2@b1", "e3 to e4, take g2 and block b1"],
}


@pytest.mark.parametrize("move", MOVES)
def test_a_move_as_people_write_it(move):
    readings = {words: read(words) for words in MOVES[move]}
    assert {words: (str(each.move), each.remark) for words, each in readings.items()} == dict.fromkeys(
        readings, (move, "")
    )


def test_doubt_plays_nothing():
    doubtful = [
        *(
            "e3\nThanks\nf3",
            "e3\nAda\nlet us say f3",
            "e3\nSorry, I meant the other one",
            "e3\nWait a second",
        ),
        *("", "thanks, good game", "Thanks\nRoom B2", "e3?", "e3...", "e3-", "e3-e4x", "e3-e4 x", "e3 or e4"),
        *("not e3", "Hi Not, e3", "Hey wait, e3", "Can I play e3-e4?", "Nice one, your e3-e4", "e3 tomorrow"),
        *(
            "Je ne joue pas e3",
            "Non gioco e3",
            "Vielleicht e3",
            "I played e3",
            "Hmm\ne3",
            "e3, else",
            "no, e3",
        ),
        *("e3-e4, so that g2 is safe", "e3 sent from my phone was a mistake", "Don't play this:\ne3"),
        *("e3\nno, sorry, f3", "e3\nf3", "e3\nActually E4", "e3\nTake F3", "e3\n\nAda\nf3", "e3\nno wait"),
        *(
            "e3\nThanks\nno, f3",
            "e3\n\nRegards\nAda\n\nPS: make it f3",
            "e3\nSent from my iPhone\nnein, doch f3",
        ),
        *("e3\nnon, plutôt f3", "e3\nanzi f3", "e3\nScratch that", "e3\nif that is allowed", "e3\nNo"),
        *("e3\n> Your turn\nOops, not that", "e3\nIgnore that, I need to think", "resign\njust kidding"),
        *(
            "I won't resign",
            "draw?",
            "no draw",
            "yes, no",
            "Don't accept",
            "Di solito gioco e3",
            "yes\nno, f3",
        ),
    ]
    assert [words for words in doubtful if read(words).is_sure] == []


def test_second_thoughts_that_name_no_other_hole_play_nothing():
    below = (
        "Nope/Cancel!/please ignore/That was wrong/Oh no/I don't want that/right?/probably/the other one/f 3/"
        "Is that move even allowed here?/If it's still free by then/Unless Ben has taken it/loses at once/"
        "I haven't decided yet, to be honest/Falsch/Bitte nicht ausführen/Ach nein/Warte mal/Stornieren/"
        "Ich nehme das lieber wieder zurück/Euh non/C'est une erreur/J'hésite encore/Laisse tomber/"
        "Sbagliato/Ci ripenso/Non sono sicuro/Aspetta un attimo/Ada\nplease cancel/Cheers\nAda\nEdit: F3"
    )
    firsts = ("e3", "e3-e4xg2", "e3, else d2", "accept", "yes")
    texts = [f"{first}\n{line}" for first in firsts for line in below.split("/")]
    assert [text for text in [*texts, "e3-e4\ne4-e3"] if read(text).is_sure] == []


def test_words_about_the_move_hold_it_back():
    below = (
        "That is only a draft/Let me sleep on it/I withdraw this move/One row lower, sorry/"
        "Please don't enter it yet, I want to check/But only after Ben has answered/Is that a good idea?/"
        "Would be a blunder/sorry, e9/4/New Move: F3/Kind regards\nAda\nI prefer F3/❌/Argh/"
        "Der Zug gilt nicht, ich melde mich morgen/Geht das überhaupt?/Aus Versehen abgeschickt/"
        "Ne tenez pas compte de ce coup/C'était pour une autre partie/Qu'en penses-tu ?/"
        "Non tenete conto di questa mossa/Ci devo ancora pensare/È solo una bozza/Nur ein Test"
    )
    assert [line for line in below.split("/") if read(f"e3\n{line}").is_sure] == []


def test_advice_questions_and_conditions_are_no_moves():
    lines = (
        *("Hi Ben, take e3", "Salut Ben, joue e3", "Hallo Ben, spiel e3", "Hi Ben,\nplease take e3"),
        *("Si je joue e3", "Si e3", "Spiele ich e3", "Hallo Vorsicht, e3", "e\u03363\u0336", "Thanks,\nE3"),
    )
    assert [line for line in lines if read(line).is_sure] == []
    assert str(grammar.read("e3 - e4", names=["e4"]).move) == "e3-e4"


def test_an_excuse_takes_no_refusal_back():
    assert read("decline\nNo time, sorry").command is Command.DECLINE
    assert read("Urlaub 7 Tage\nBin nicht da").days == 7


def test_a_command_below_a_move_is_not_dropped_in_silence():
    for below, remark in {"draw": "draw", "Resign": "Resign", "say Well played": "Well played"}.items():
        reading = read(f"e3\n{below}")
        assert (str(reading.move), reading.command, reading.remark) == ("e3", None, remark)


def test_a_hole_that_there_is_not_is_named():
    assert "row e ends at e5" in str(read("e9").error)
    assert "row e ends at e5" in str(read("e3, else e9").error)


def test_words_below_a_move_are_kept_apart_from_the_signature():
    for words in (
        "I am in hospital for two weeks, please wait",
        "Sorry, ich war krank.",
        "Nice game so far!",
        "No hard feelings!",
        "Nice move, Ben!",
        "Sorry it took so long, I was not at home",
        "Was für ein Wetter heute",
        "How was your holiday?",
        "Je ne serai pas là demain.",
    ):
        for text in (f"e3\n{words}", f"e3\n\n{words}\n\nBest regards\nAda\nRoom B2", f"e3\n{words}\nada"):
            assert (str(read(text).move), read(text).remark) == ("e3", words)
    assert read("e3\n\nKind regards\nAda\nPS: away till May").remark == "PS: away till May"


def test_commands_in_four_languages():
    for command, lines in {
        Command.ACCEPT: "accept/I accept, thanks!/Annehmen/J’accepte/accetto",
        Command.DECLINE: "DECLINE/ablehnen/refuser/Rifiuto.",
        Command.YES: "Yes please/OK/ja/Oui, merci/Sì/Hi all,\nyes",
        Command.NO: "No thanks/nein/non",
        Command.DRAW: "draw/Remis/nulle/patta",
        Command.RESIGN: "I resign/aufgeben/j'abandonne/abbandono",
        Command.REMATCH: "rematch!/Revanche/rivincita",
        Command.BOARD: "board please/Brett/plateau/tavoliere",
        Command.BACK: "back/zurück/zurueck/de retour/sono tornata",
        Command.GAMES: "my games/Partien/parties/partite",
        Command.HELP: "help/Hilfe/aide/aiuto",
        Command.HINT: "hint/Tipp/indice/suggerimento",
        Command.SOLUTION: "solution/Lösung/soluzione",
    }.items():
        assert [line for line in lines.split("/") if read(line).command is not command] == []
    for line in (
        "vacation 14 days",
        "Urlaub 14 Tage",
        "2 Wochen Urlaub",
        "vacances 14 jours",
        "ferie 14 giorni",
    ):
        assert (read(line).command, read(line).days) == (Command.VACATION, 14)
    for word in ("say", "Sag:", "dis", "dì"):
        reading = read(f"{word} No, e3 was <b>fine</b>\nReally\nAda\nRoom B2")
        assert (reading.command, reading.message) == (Command.SAY, "No, e3 was <b>fine</b>\nReally")
    for word in ("else", "sonst", "sinon", "altrimenti"):
        assert read(f"E3, {word} f3 {word} d2.").placements == ("e3", "f3", "d2")


def test_only_one_legal_move_is_suggested():
    position = Position.from_text(MIDDLE_GAME)
    for words, move in {
        "Is i1-i2 allowed": "i1-i2",
        "i1-i5 or i1-i2": "i1-i2",
        "h3 goes over to g3 and grabs a1": "h3-g3xa1",
        "h3-g3?": "None",
        "i1-i2 or i1-h1": "None",
        "Hmm": "None",
    }.items():
        assert str(suggest(words, position)) == move, words


# The made-up words hold a pair of letters that no word of the grammar has.
_OUTSIDE = [
    *("not", "never", "maybe", "if", "about", "thinking", "gets", "played", "was", "your", "his", "would"),
    *("should", "could", "why", "or", "against", "avoid", "building", "room", "Ben", "nicht", "kein"),
    *("vielleicht", "wenn", "oder", "statt", "hatte", "pas", "jamais", "peut-être", "ou", "contre", "non"),
    *("forse", "mai", "oppure", "contro", "?", "...", "不", "нет"),
]
_made_up = st.builds("{}qz{}".format, *[st.text(string.ascii_letters + "äéß", max_size=4)] * 2)
_INSIDE = [
    *("I play", "I'll take", "ich spiele", "je joue", "gioco", "my move:", "to", "x", "else", "ok"),
    *("thanks", "merci", "Sent from my"),
]
_holes = st.sampled_from(NAMES)


@settings(max_examples=600, derandomize=True)
@given(
    st.one_of(_holes, _holes.map(str.upper), st.builds("{}-{}".format, _holes, _holes)),
    st.lists(st.sampled_from(_OUTSIDE) | _made_up, min_size=1, max_size=4),
    st.lists(st.sampled_from(_INSIDE), max_size=2),
    st.sampled_from([" ", ", ", ". ", ": ", " - ", "! "]),
    st.data(),
)
def test_no_sentence_with_a_word_outside_the_grammar_plays(move, outside, inside, gap, data):
    sentence = gap.join(data.draw(st.permutations([move, *outside, *inside])))
    assert not read(sentence).is_sure


@given(st.text("eE34g29x×-–@ .,?\n\0toｅ٣ßhi*"))
def test_any_text_is_read(words):
    move = read(words).move
    assert move is None or Move.from_text(str(move)) == move

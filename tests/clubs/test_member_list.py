import pytest

from games.clubs.invitations import member_list
from games.service.problems import Invalid

PLAIN = (
    "name,address,language,time zone\n"
    "Zoë Müller,zoe@example.net,de,Europe/Zurich\n"
    '"Rossi, Ugo",ugo@example.net,it,America/New_York\n'
)
PEOPLE = [
    ("Zoë Müller", "zoe@example.net", "de", "Europe/Zurich"),
    ("Rossi, Ugo", "ugo@example.net", "it", "America/New_York"),
]


def read(data):
    return member_list.read(member_list.text_of(data if isinstance(data, bytes) else data.encode()))


def fields(data):
    return [(each.name, each.address, each.language, each.time_zone) for each in read(data)]


def with_separator(sign):
    return PLAIN.replace(", ", "~").replace(",", sign).replace("~", ", ")


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        with_separator(";").replace("\n", "\r\n").encode("cp1252"),
        with_separator("\t").encode("utf-16"),
        with_separator("|").replace("\n", "\r"),
        "sep=;\n" + with_separator(";"),
        "Members and their email,,,\n,,,\n" + PLAIN.replace("\n", "\n,,,\n\n"),
        "Email\n" + PLAIN,
        PLAIN.replace(
            "name,address,language,time zone", " NAME ,E-Mail Address*,Language (optional),Time_Zone"
        ),
        PLAIN.partition("\n")[2],
        "Nr;Name;Vorname;Adresse;E-Mail;Sprache;Zeitzone\n"
        "1;Müller;Zoë;Hauptstr. 1;mailto:zoe@EXAMPLE.net ;Deutsch;Zürich\n"
        "2;Rossi, Ugo;;;\u200bugo@example.net;I;new york\n",
        "Courriel;Langue;Fuseau horaire\nZoë Müller <zoe@example.net>;Allemand;europe/zurich\n"
        "Rossi, Ugo <ugo@example.net>;it-CH;America/New York\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert fields(data) == PEOPLE
    assert fields(member_list.write(read(data))) == PEOPLE


def test_first_and_last_names_are_joined():
    for header in ("First name,Surname", "Nome,Cognome", "Prénom,Nom"):
        assert fields(f"{header},email\nUgo,Rossi,u@example.net")[0][0] == "Ugo Rossi"


def test_pasted_addresses_need_no_header():
    assert [each.address for each in read("a@example.net\nb@example.net")] == [
        "a@example.net",
        "b@example.net",
    ]


def test_a_word_with_mail_in_it_is_not_taken_for_the_column():
    for text in ("Ismail,i@example.net", "Name,Mailing list,Email\nIsmail,yes,i@example.net"):
        assert fields(text) == [("Ismail", "i@example.net", "", "")]


def test_a_bad_row_is_named_and_spoils_no_other():
    rows = "A,,,\nB,b@,,\nRossi, Ugo,u@example.net,it,UTC\nC,c@example.net,Español,GMT+1\n"
    *faulty, odd = read(PLAIN + rows)[2:]
    causes = {4: "no address", 5: "b@", 6: "more cells"}
    assert [causes[each.line] in str(each.fault) for each in faulty] == [True] * 3
    assert (odd.fault, odd.language, odd.time_zone, len(odd.notes)) == (None, "", "", 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no column"),
        (b"name,town\nZoe,Bern", "no column"),
        (b"name,email\n,\n", "nobody"),
        (b"PK\x03\x04", "workbook"),
        (b'name,email\n"Zoe,z@example.net\nUgo,u@example.net', "line 2"),
        (b"email\n" + b"a@example.net\n" * 1001, "at most 1000"),
        (b"a" * 200_001, "at most 200000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_is_refused_with_the_cause(data, cause):
    with pytest.raises(Invalid, match=cause):
        read(data)

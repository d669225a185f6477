"""A line that may have been meant as private is hidden or refused, and never shown."""

import json

import pytest

from tests.bridge.tabletop import Tabletop


@pytest.fixture
def top():
    return Tabletop()


def public(top):
    return json.dumps(top.log("overlay") + top.log("Robin"))


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize(
    ("line", "visibility"),
    [
        ("/w gm I take the key [[4dF]]", "gm"),
        ("/whisper GM: the key [[4dF]]", "gm"),
        ("/gm [[4dF]] key", "gm"),
        ("/f gm the key [[4dF]]", "gm"),
        ("/f gm[[4dF]] key", "gm"),
        ("/gmr key [[4dF]]", "gm"),
        ("blind [[Good ~]] key", "blind"),
        ("/blindroll 4dF # key", "blind"),
        ("/selfroll 4dF # key", "self"),
        ("Self: key [[4dF]]", "self"),
    ],
)
def test_each_way_of_asking_for_privacy_works(top, line, visibility, bare):
    assert top.chat("Eddie", line, bare=bare)["roll"]["visibility"] == visibility
    assert public(top) == "[]"


@pytest.mark.parametrize(
    "line",
    [
        *("/w Robin key [[4dF]]", "/tell gm [[4dF]]", "secret [[4dF]]", "(to GM) key [[4dF]]"),
        *("/f private key [[4dF]]", "@gm [[4dF]]", "[[gm 4dF]] and [[4dF]]", "[[/br 1]] [[1]]"),
        *("/f gm set A = 1", "/f 4dF\n/w Robin key [[4dF]]"),
    ],
)
def test_what_only_sounds_private_is_refused(top, line):
    assert top.chat("Eddie", line)["type"] == "error"
    assert top.entries == []


@pytest.mark.parametrize("line", ["/me leaps [[4dF]]", "/f public secret door? [[4dF]]"])
def test_open_text_stays_open(top, line):
    assert top.chat("Eddie", line)["roll"]["visibility"] == "public"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028", "\n\n  "])
@pytest.mark.parametrize(("second", "bare"), [("/f gm 4dF # key", False), ("gm 4dF # key", True)])
def test_each_line_is_a_command_with_its_own_visibility(top, end, second, bare):
    answer = top.chat("Eddie", f"/f 4dF # open{end}{second}", bare=bare)
    assert [roll["visibility"] for roll in (answer["roll"], *answer["more"])] == ["public", "gm"]
    assert "key" not in public(top)


def test_a_line_without_a_command_stays_as_hidden_as_the_one_before(top):
    top.chat("Eddie", "/f gm 4dF\nI take the key [[4dF]]", bare=True)
    assert (len(top.entries), public(top)) == (2, "[]")


def test_several_commands_are_carried_out_together_or_not_at_all(top):
    message = "/f set Sword = Great\n/f Sword\n  vs Fair\n/f amend +1"
    refused = top.chat("Eddie", f"{message}\n/f Graet")["error"]
    assert f"{message}\n/f Graet"[slice(*refused["span"])] == "Graet"
    assert (top.entries, top.ask("Eddie", "state")["names"]) == ([], [])
    assert top.chat("Eddie", message)["more"][0]["result"]["margin"] == 3


@pytest.mark.parametrize("line", ["[[Troll ~ +]] then [[Good ~]]", "[[Troll ~] then [[Good ~]]"])
def test_the_gms_broken_inline_roll_does_not_publish_a_secret_name(top, line):
    top.chat("GM", "/f set secret Troll = Superb")
    assert top.chat("GM", line)["type"] == "error"
    assert public(top) == "[]"


@pytest.mark.parametrize(
    "lines",
    [
        ("/f set secret Troll = Superb", "/f set table Fight = Good vs Troll"),
        ("/f set table Fight = Good vs Troll", "/f set secret Troll = Superb"),
    ],
)
def test_a_table_name_never_holds_a_secret(top, lines):
    assert [top.chat("GM", line)["type"] for line in lines] == ["notice", "error"]


@pytest.mark.parametrize("name", ["Secret Ogre", "SECRET Ogre", "table secret Ogre", "Ogre secret"])
def test_a_name_that_may_be_meant_as_secret_is_refused(top, name):
    assert "secret" in top.chat("GM", f"/f set {name} = Superb")["error"]["message"]
    assert top.chat("GM", "/f set @{Secret Door} = Great")["type"] == "notice"
    assert top.chat("Eddie", "/f set Secret Lore = Great")["type"] == "notice"


def test_making_ones_own_name_secret_leaves_no_open_copy(top):
    top.chat("GM", "/f set Troll = Poor")
    top.chat("GM", "/f set secret Troll = Superb")
    assert top.ask("GM", "state")["names"] == [
        {"name": "Troll", "text": "Superb", "scope": "secret"}
    ]


@pytest.mark.parametrize(
    ("first", "chosen", "second"),
    [("mystery", "self", "self"), ("mystery", "gm", "gm"), ("blind", "mystery", "blind")],
)
def test_again_is_as_hidden_as_both_the_roll_and_the_request(top, first, chosen, second):
    top.chat("Eddie", f"/f {first} Good ~")
    assert top.chat("Eddie", "/f again", visibility=chosen)["roll"]["visibility"] == second


@pytest.mark.parametrize("first", ["public", "mystery"])
@pytest.mark.parametrize(("line", "chosen"), [("/gmr amend +1", "public"), ("/f amend +1", "self")])
def test_an_amendment_that_is_meant_to_be_private_is_not_shown(top, first, line, chosen):
    top.chat("Eddie", f"/f {first} Good ~")
    assert top.chat("Eddie", line, visibility=chosen)["type"] == "error"
    assert top.chat("Eddie", f"/f {first} amend +1", visibility=chosen)["type"] == "result"


def test_a_pool_stays_hidden_until_the_gm_opens_it(top):
    top.ask("GM", "set_pool", seat="Eddie", hidden=True)
    for line in ("5", "6", "+1", "off", "2"):
        top.chat("GM", f"/f luck Eddie {line}")
        assert (top.ask("Eddie", "state")["pool"] or {"points": None})["points"] is None
    top.chat("GM", "/f luck Eddie 2 open")
    assert top.ask("Eddie", "state")["pool"]["points"] == 2


@pytest.mark.parametrize(("own", "sent"), [("/f set Door = Poor", None), ("/f", {"door": -2})])
def test_a_roll_says_when_a_players_name_stood_in_for_the_tables(top, own, sent):
    top.chat("GM", "/f set table Door = (Superb; capability)")
    top.chat("Eddie", own)
    line = top.chat("Eddie", "/f Good vs Door", names=sent)["roll"]["result"]["line"]
    assert "Door is Eddie's own, not the table's" in line
    assert "own" not in top.chat("Robin", "/f Good vs Door")["roll"]["result"]["line"]


def test_an_answer_for_everyone_tells_nothing_private(top):
    top.chat("GM", "/f set secret Troll = Superb")
    asked = [("GM", "/f names"), ("GM", "/f? Troll"), ("GM", "/f Trol"), ("Eddie", "gm Trolls")]
    said = [top.chat(who, text, bare=True, audience="everyone") for who, text in asked]
    said += [top.chat("Eddie", "/f link", audience="everyone")]
    assert not {"Troll", "Superb", "token"} & set(json.dumps(said).replace("=", " ").split())
    assert "Troll" not in json.dumps(said)
    assert "Great" in top.chat("Eddie", "/f Graet", audience="everyone")["error"]["hint"]

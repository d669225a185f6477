"""What one seat may ask, on a clock that only the test moves."""

import pytest

from fudgenotation.bridge import limits
from fudgenotation.bridge.protocol.answers import Notice
from tests.bridge.tabletop import Tabletop


@pytest.fixture
def top():
    return Tabletop(rate=limits.RATE)


def codes(answers):
    return [answer["error"]["code"] if "error" in answer else "ok" for answer in answers]


def test_a_burst_is_taken_then_the_seat_alone_waits(top):
    got = codes(top.ask("Eddie", "roll", text="1") for _ in range(110))
    assert got[:100] == ["ok"] * 100
    assert got[-5:] == ["rate_limited"] * 5
    assert codes([top.ask("Robin", "roll", text="1")]) == ["ok"]
    top.now += 1
    assert codes([top.ask("Eddie", "roll", text="1")]) == ["ok"]


def test_a_resent_request_is_answered_and_costs_by_its_size(top):
    request = {"type": "chat", "id": "large", "text": "/f 100x 100d100"}
    first = top.ask("Eddie", **request)
    allowance = top.hub.allowance(top.at["Eddie"])
    assert all(top.ask("Eddie", **request) == first for _ in range(110))
    assert allowance.wait() > 1
    assert codes([top.ask("Eddie", "roll", text="1")]) == ["rate_limited"]


def test_a_request_that_would_store_too_much_is_refused_before_it_rolls(top):
    long = {"A": "+".join(["1[label]"] * 100), "B": "+".join("A" * 19)}
    for text in ("/f 100x B", "[[B]]" * 100, "/f 50x B\n" * 2):
        assert top.chat("Eddie", text, names=long)["error"]["code"] == "limit"
    assert top.entries == []
    assert len(top.chat("Eddie", "/f 100x Good+1[time], hurt ~ vs Fair ~ # charge")["more"]) == 99


def test_a_seat_fills_the_disk_no_faster_than_its_limit(top):
    for _ in range(100):
        top.now += 1
        refused = "error" in top.chat("Eddie", "/br 100x 100d100")
    [(stored,)] = top.store.database.execute("SELECT sum(length(whole)) FROM rolls")
    assert refused
    assert stored < limits.STORED_RATE * (limits.STORED_SECONDS + 100) + limits.ROLL_BYTES
    assert codes([top.ask("Robin", "roll", text="1")]) == ["ok"]


def test_the_players_link_seats_a_group_at_once_and_a_flood_slowly(top):
    token = top.table.tokens.player
    got = codes(top.hello(token, name=f"P{n}").welcome for n in range(200))
    assert 15 <= got.count("ok") <= 20
    assert got[-1] == "rate_limited"
    assert codes([top.hello(top.tokens["Eddie"]).welcome]) == ["ok"]
    top.ask("Eddie", "roll", text="1")
    unused = [seat["name"] for seat in top.ask("GM", "state")["seats"] if not seat["used"]]
    top.ask("GM", "free_seats", seats=unused)
    assert [seat.name for seat in top.table.players] == ["Eddie"]


def test_heavy_odds_are_charged_by_their_time(top):
    top.work_out = lambda table, question, done: done(Notice(text="a double of slow odds"), 11)
    got = codes(top.ask(who, "odds", text="100d20kh50") for who in ("Eddie", "Eddie", "Robin"))
    assert got == ["ok", "limit", "ok"]
    assert codes([top.ask("Eddie", "odds", text="4dF")]) == ["ok"]


def test_odds_with_more_totals_than_a_message_should_hold_are_refused(top):
    assert "8,000 totals" in top.ask("Eddie", "odds", text="d9000")["error"]["message"]
    assert top.ask("Eddie", "preview", text="/f d9000")["type"] == "notice"


def test_what_one_seat_stores_makes_its_table_wait_for_the_disk(top):
    other_seat = top.hub.allowance(top.at["Robin"])
    top.chat("Eddie", "/f Good ~")
    assert other_seat.wait() <= 0
    top.chat("Eddie", "/f 100x 100d100")
    assert other_seat.wait() > 0

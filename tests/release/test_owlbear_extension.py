"""The site's extension under the test double of Owlbear Rodeo, with no bridge."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from tests.bridge.plugins.owlbear_double import OwlbearDouble
from tests.bridge.web.gestures import BLOCK_STORAGE
from tests.release.pages import TablePage, kill

CHANNEL = "fudgenotation/table"


@pytest.fixture
def room(chromium, built):
    with OwlbearDouble(chromium, built) as room:
        yield room


@pytest.fixture
def enter(room, new_browser):
    def open_popover(name, role="PLAYER", browser=None):
        member = room.enter(name, role, browser or new_browser()).open()
        member.table = TablePage(member.page, member.popover)
        return member

    return open_popover


def parts(room):
    return [message["data"] for message in room.wire if "channel" in message]


def test_players_roll_through_the_gms_browser_and_the_room_hears_no_secret(
    room, enter, new_browser
):
    strict = new_browser()
    strict.add_init_script(f"if (parent !== window) {BLOCK_STORAGE[:-2]} configurable: true }})")
    eddie, mona = enter("Eddie"), enter("Mona", browser=strict)
    expect(eddie.popover.get_by_text("The GM is not in the room.")).to_be_visible()
    gm = enter("Gina", "GM")
    expect(eddie.seat).to_have_text("Eddie")
    eddie.table.roll("/f gm Good ~ # whispered")
    gm.table.expect_card("whispered")
    eddie.table.roll("/f self Good ~ # mine")
    mona.close()
    eddie.table.roll("Good vs Fair ~ # aloud")
    expect(mona.notifications).to_have_text([re.compile("^Eddie: .* # aloud")])
    mona.open().table.expect_card("aloud")
    gm.table.expect_card("aloud")
    assert [each.table.cards.count() for each in (eddie, gm, mona)] == [3, 2, 1]
    assert (eddie.page.workers, mona.page.workers) == ([], [])

    eddie.page.evaluate("owlbear.refusals = 2")
    gm.page.evaluate("owlbear.refusals = 2")
    eddie.table.say("/f 60x Good ~ # many")
    expect(mona.table.cards).to_have_count(61)
    assert any(part["continues"] for part in parts(room))
    sealed = re.findall(r"data \w+ ([\w+/=]+);", "".join(part["text"] for part in parts(room)))
    heard = json.dumps(room.wire).encode() + b"".join(
        base64.b64decode(s + "==") for s in sealed[:20]
    )
    assert len(sealed) > 20
    assert not re.search(rb"whispered|aloud|Good vs|seat_token", heard)


def test_a_player_cannot_speak_as_another_or_as_the_gm(room, enter):
    gm, eddie, mona = enter("Gina", "GM"), enter("Eddie"), enter("Mona")
    eddie.table.roll("Good ~ # once")
    expect(mona.seat).to_have_text("Mona")
    # Mona repeats all that the others have sent, and then closes every line that she has heard of.
    overheard = parts(room)
    lines = re.findall(r"accept (\w+)", "".join(part["text"] for part in overheard))
    closings = "".join(f"close {line} 4401 no;" for line in lines)
    forged = [*overheard, None, {"text": "%;;data", "number": 0}, {"text": closings, "number": 1}]
    mona.page.evaluate(
        "([to, all]) => all.forEach(d => owlbear.broadcast(to, d))", [CHANNEL, forged]
    )
    eddie.table.roll("Good ~ # twice")
    gm.table.expect_card("twice")
    expect(gm.table.cards).to_have_text([re.compile("Eddie")] * 2)

    pretender = enter("GM")
    expect(pretender.seat).to_have_text("GM 2")


def test_play_goes_on_after_a_lost_message_and_a_killed_tab(room, enter, new_browser):
    gms = new_browser()
    gm, eddie = enter("Gina", "GM", gms), enter("Eddie")
    eddie.table.roll("Good ~ # one")
    room.losses["Gina"] = 1
    gm.table.roll("Good ~ # two")
    gm.table.roll("Good ~ # three")
    expect(eddie.table.cards).to_have_count(3)

    kill(gm.page)
    expect(eddie.popover.get_by_text("The GM is not in the room.")).to_be_visible()
    gm = enter("Gina", "GM", gms)
    expect(gm.table.cards).to_have_count(3)
    eddie.table.roll("Good ~ # four")
    expect(eddie.table.cards).to_have_count(4)


def test_a_second_gm_gets_no_new_table_and_may_join_as_a_player(enter):
    gm = enter("Gina", "GM")
    gm.table.roll("Good ~ # first")
    helper = enter("Hal", "GM")
    expect(helper.table.gate).to_contain_text("The table is not in this browser")
    helper.table.press("Another GM holds it: join as a player")
    helper.table.expect_card("first")
    expect(helper.seat).to_have_text("Hal")


def test_a_gm_whose_browser_keeps_no_data_is_told(launch_chromium, built):
    with launch_chromium() as strict, OwlbearDouble(strict, built) as room:
        gm = room.enter("Gina", "GM")
        expect(gm.notifications).to_contain_text("The table cannot open")
        expect(gm.open().popover.get_by_text("keeps no data for this site")).to_be_visible()

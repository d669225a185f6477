"""The extension with the real SDK from npm, in Chromium, under a test double of the host."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.bridge.plugins.hosting import seats
from tests.bridge.plugins.owlbear_double import ROOT, SDK, OwlbearDouble
from tests.bridge.web.gestures import press

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@pytest.fixture(scope="module")
def sdk():
    """The SDK as one module, as the CDN serves it."""
    bundle = [ROOT / "node_modules" / ".bin" / "esbuild", SDK / "lib" / "index.js", "--bundle"]
    return subprocess.run([*bundle, "--format=esm"], check=True, capture_output=True).stdout


@pytest.fixture(scope="module")
def offline_chromium(launch_chromium):
    """No name resolves, so a request that the tests do not answer goes nowhere."""
    with launch_chromium(OFFLINE, "--disable-features=AlwaysBlock3pcsIncognito") as browser:
        yield browser


@pytest.fixture(scope="module")
def strict_chromium(launch_chromium):
    """Each context is a private window, where a frame of another site is denied storage."""
    with launch_chromium(OFFLINE) as browser:
        yield browser


@pytest.fixture
def room(offline_chromium, bridge, sdk):
    with OwlbearDouble(offline_chromium, bridge, sdk) as room:
        yield room


def test_the_gm_connects_the_room_once_and_players_sit_down_under_their_names(room, bridge):
    gm, eddie = room.enter("Gina", "GM").open(), room.enter("Eddie").open()
    expect(eddie.popover.get_by_text("has not connected this room")).to_be_visible()
    expect(eddie.popover.get_by_label("The GM's link")).to_be_hidden()
    # A link by an address that only the GM's computer knows.
    gm.paste(bridge.gm_link.replace("127.0.0.1", "gms-laptop.test"))

    expect(eddie.seat).to_have_text("Eddie")
    eddie.type("/f blind Good+1[time] vs Fair")
    expect(gm.popover.locator(".fn-card .fn-word")).to_have_text("Great")
    expect(eddie.popover.locator(".fn-card")).to_contain_text("Only the GM sees")
    assert list(room.metadata.values()) == [bridge.player_link]

    for member in (gm, eddie):
        member.reload().open()
    expect(eddie.seat).to_have_text("Eddie")
    expect(gm.popover.get_by_role("button", name="Players", exact=True)).to_be_visible()
    assert seats(bridge) == ["Eddie"]


def test_rolls_are_notifications_only_while_the_popover_is_closed(room, bridge):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    eddie, gm = room.enter("Eddie"), bridge.gm()
    eddie.wait_until_listening()
    gm.roll("Superb", visibility="gm")
    won = gm.roll("Great vs Fair", speaker="Troll")["result"]["line"]
    gm.roll("Poor+1[secret] vs Fair", visibility="mystery")

    shown = [f"Troll (GM): {won}", "GM: Mediocre: failure (mystery)"]
    expect(eddie.notifications).to_have_text(shown)
    expect(eddie.notifications).to_have_class(["SUCCESS", "WARNING"])
    expect(eddie.page.locator("#badge")).to_have_text("2")

    eddie.open()
    expect(eddie.page.locator("#badge")).to_have_text("")
    expect(eddie.seat).to_have_text("Eddie")
    eddie.type("Good")
    expect(eddie.popover.locator(".fn-card")).to_have_count(3)
    eddie.page.wait_for_function("owlbear.askedWhileOpen")
    eddie.close()
    last = gm.roll("Fair")["result"]["line"]
    expect(eddie.notifications).to_have_text([*shown, f"GM: {last}"])
    gm.chat("/f 30x Good ~")
    burst = "GM: 30 rolls. Open Fudge to see them."
    expect(eddie.notifications).to_have_text([*shown, f"GM: {last}", burst])
    expect(eddie.page.locator("#badge")).to_have_text("31")


def test_the_extension_works_where_third_parties_get_no_storage(room, bridge, strict_chromium):
    room.browser = strict_chromium
    gm, eddie = room.enter("Gina", "GM").open(), room.enter("Eddie")
    denied = "() => { try { sessionStorage } catch { return true } }"
    if not gm.popover.locator("body").evaluate(denied):
        pytest.skip("This build of Chromium gives third parties storage in a private window.")
    expect(gm.popover.get_by_text("keeps no data")).to_be_visible()
    gm.paste(bridge.gm_link)
    for member in (gm, eddie):
        member.wait_until_listening()
    gm.close()
    expect(eddie.open().seat).to_have_text("Eddie")
    eddie.type("/f blind Great")
    expect(gm.notifications).to_have_text([re.compile("^Eddie: Great")])
    expect(gm.open().popover.locator(".fn-card .fn-word")).to_have_text("Great")


def test_a_taken_name_is_asked_about_and_the_new_seat_gets_notifications(room, bridge):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    other = bridge.player("Eddie")
    eddie = room.enter("Eddie").open()
    eddie.popover.get_by_label("Your name").fill("Ed")
    eddie.popover.get_by_role("button", name="Join the table").click()
    expect(eddie.seat).to_have_text("Ed")
    eddie.wait_until_listening()
    eddie.close()
    other.roll("Good")
    expect(eddie.notifications).to_have_text([re.compile("^Eddie: Good")])


def test_a_gm_on_a_second_device_is_asked_and_owlbears_role_grants_nothing(room, bridge):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    gina, mallory = room.enter("Gina", "GM").open(), room.enter("Mallory", "GM").open()
    expect(gina.popover.get_by_text("this browser lacks your link")).to_be_visible()
    for link, reason in [("nonsense", "not a table's link"), (bridge.overlay_link, "overlay's")]:
        mallory.paste(link)
        expect(mallory.popover.get_by_role("alert")).to_contain_text(reason)
    assert (room.wire, seats(bridge)) == ([], [])

    gina.paste(bridge.gm_link)
    expect(gina.popover.get_by_role("button", name="Players", exact=True)).to_be_visible()
    mallory.popover.get_by_role("button", name="Join as a player").click()
    expect(mallory.seat).to_have_text("Mallory")
    expect(mallory.popover.get_by_role("button", name="Players", exact=True)).to_have_count(0)
    assert seats(bridge) == ["Mallory"]

    mallory.page.evaluate("owlbear.setMetadata({'fudgenotation/link': {not: 'a link'}})")
    expect(mallory.popover.get_by_text("Connect this room to a table")).to_be_visible()


def test_a_replaced_players_link_reaches_the_room_and_costs_no_seat(room, bridge):
    gm, eddie = room.connected_gm(), room.enter("Eddie").open()
    eddie.type("/f set Sneak = Great")
    eddie.popover.locator("textarea").fill("Sneak")
    gm.close()
    link = bridge.gm().ask("replace_token", role="player")["link"]
    expect(room.enter("Mona").open().seat).to_have_text("Mona")
    assert list(room.metadata.values()) == [link]
    expect(eddie.popover.locator("textarea")).to_have_value("Sneak")

    eddie.reload().open().type("Sneak")
    expect(eddie.popover.locator(".fn-card .fn-word")).to_have_text("Great")


def test_a_returning_player_knocks_and_the_gm_admits_them_with_one_press(room, bridge):
    bridge.player("Eddie").chat("/f set Sneak = Great")
    gm = room.connected_gm()
    gm.close()
    eddie = room.enter("Eddie").open()
    eddie.popover.get_by_role("button", name="That is me").click()
    expect(gm.notifications).to_have_text([re.compile("^Someone asks for the seat of Eddie")])
    gm.open().popover.get_by_role("button", name="Let in").click()
    eddie.type("Sneak")
    expect(eddie.popover.locator(".fn-card .fn-word")).to_have_text("Great")
    eddie.wait_until_listening()
    assert seats(bridge) == ["Eddie"]


def test_a_players_own_link_gives_their_seat_and_stays_out_of_the_room(room, bridge):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    link = bridge.player("Edward").ask("state")["link"]
    eddie = room.enter("Eddie").open()
    eddie.popover.get_by_role("button", name="Paste your own link").click()
    eddie.paste(link, "Your own link")
    expect(eddie.seat).to_have_text("Edward")
    expect(eddie.reload().open().seat).to_have_text("Edward")
    assert room.wire == []


def test_an_ask_is_a_notification_and_then_one_button_over_a_slow_link(room, bridge, slow_link):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    room.manifest = slow_link.through(room.manifest)
    lost = slow_link.cut_at('"type":"welcome"')
    eddie, gm = room.enter("Eddie"), bridge.gm()
    eddie.wait_until_listening()
    assert (lost.is_set(), seats(bridge)) == (True, ["Eddie"])
    gm.chat("/f ask Eddie: Good vs Fair ~")
    expect(eddie.notifications).to_have_text([re.compile("^The GM asks you to roll Good vs Fair")])
    press(eddie.open().popover, "Roll it")
    press(eddie.popover, re.compile("Spend a point"))
    expect(eddie.popover.locator(".fn-card")).to_have_count(2)
    assert [roll["change"] for roll in gm.rolls_heard()] == [None, "amend"]


def test_the_popover_wears_owlbears_theme(room, bridge):
    room.metadata = {"fudgenotation/link": bridge.player_link}
    eddie = room.enter("Eddie").open()
    expect(eddie.seat).to_have_text("Eddie")
    expect(eddie.popover.locator("body")).to_have_css("background-color", "rgb(30, 34, 49)")
    eddie.page.evaluate("owlbear.setTheme('LIGHT')")
    expect(eddie.popover.locator("body")).to_have_css("background-color", "rgb(221, 225, 238)")
    expect(eddie.popover.locator("html")).to_have_css("color-scheme", "light")

import pytest
from playwright.sync_api import expect

from tests.bridge.web.gestures import join, press, say
from tests.running import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visit(chromium):
    """Opens pages, each in a browser profile of its own. A script or policy error fails the test.

    A page's `frames_received` holds all that its websockets brought. The script `prepare` runs
    before each of its documents.
    """
    contexts, faults = [], []

    def check(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, prepare=None, **options):
        contexts.append(chromium.new_context(**{"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        received = page.frames_received = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", check)
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: received.append(data)))
        if prepare:
            page.add_init_script(prepare)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def sit(visit, bridge):
    """A table page: the GM's, or that of a player who joins under a name; `via` a slow link."""

    def open_table(name=None, via=None, **options):
        link = bridge.player_link if name else bridge.gm_link
        page = visit(via.through(link) if via else link, **options)
        if name:
            join(page, name)
        page.box = page.get_by_label("Your action", exact=True)
        page.cards = page.locator(".fn-log .fn-card")
        page.press_button = lambda name: press(page, name)
        page.say = lambda line: say(page, line)
        expect(page.box).to_be_visible()
        return page

    return open_table


@pytest.fixture
def watch(visit, bridge):
    """An overlay page that is connected."""

    def open_overlay(options, via=None, **context):
        link = via.through(bridge.overlay_link) if via else bridge.overlay_link
        page = visit(f"{link}&{options}", **context)
        page.cards = page.locator(".fn-card")
        expect(page.locator(".fn-stage")).to_have_attribute("data-status", "online")
        return page

    return open_overlay


@pytest.fixture
def blank(visit, bridge):
    """A page of the bridge's origin with no policy, for scripts that import its modules."""
    return visit(f"{bridge.url}/health")

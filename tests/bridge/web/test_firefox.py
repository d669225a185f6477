"""A short run in real Firefox, driven through its own WebDriver BiDi socket."""

import json
import os
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.running import PATIENCE

# It looks up no host, so its own background requests go nowhere.
PREFERENCES = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
FIND = """async (selector, text) => {
  for (;;) {
    const found = [...document.querySelectorAll(selector)].findLast(
      (element) => element.checkVisibility() && element.textContent.includes(text));
    if (found) return found.scrollIntoView({ block: "nearest" }), found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors, self.count = socket, [], 0
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}

    def call(self, method, **params):
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != self.count:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.call("browsingContext.navigate", url="about:blank", wait="complete", **self.tab)
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def see(self, selector, text=""):
        """Waits for a visible element that holds the text."""
        return self.call(
            "script.callFunction",
            functionDeclaration=FIND,
            arguments=[{"type": "string", "value": value} for value in (selector, text)],
            target=self.tab,
            awaitPromise=True,
        )["result"]

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.see(selector, text)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform(
            "pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses
        )

    def type(self, text):
        kinds = ("keyDown", "keyUp")
        self._perform("key", *({"type": kind, "value": key} for key in text for kind in kinds))

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", actions=[source], **self.tab)


@pytest.fixture
def firefox(tmp_path):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("Firefox is not installed.")
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES)
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    options = {"env": os.environ | {"HOME": str(tmp_path)}, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_player_joins_builds_and_rolls_over_a_slow_link(bridge, slow_link, firefox):
    link = slow_link.through(bridge.player_link)
    firefox.open(link)
    firefox.click(".fn-door input")
    firefox.type("Eddie")
    firefox.click("button", "Join the table")
    firefox.click("[aria-label=Ability] button", "Great")
    firefox.click("[aria-label=Against] button", "Fair")
    firefox.see(".fn-headline", "100%")
    slow_link.cut_at('"type":"result"')
    firefox.click(".fn-composer form button", "Roll")
    firefox.see(".fn-card", "Success by 2")

    firefox.open(link)
    firefox.see(".fn-seat", "Eddie")
    firefox.open(f"{bridge.overlay_link}&widget=ladder&preview")
    firefox.see(".fn-rung--target", "Fair")
    assert len(bridge.gm().ask("history")["rolls"]) == 1
    assert firefox.errors == []

"""A test double of Owlbear Rodeo's server, and the members of a room on it."""

import json

from tests.bridge.plugins.hosting import HERE, DoubleServer

ROOT = HERE.parents[2]
SDK = ROOT / "node_modules" / "@owlbear-rodeo" / "sdk"
NOTE_WELCOME = """globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => {
            if (JSON.parse(data).type === "welcome") document.body.classList.add("welcomed");
        });
    }
}"""


class OwlbearDouble(DoubleServer):
    """One room, whose metadata every member can read and write. `bridge` may be a built site."""

    def __init__(self, browser, bridge, sdk=None):
        files = {"/room": "owlbear-double.html", "/owlbear-double.js": "owlbear-double.js"}
        super().__init__({path: (HERE / name).read_bytes() for path, name in files.items()})
        self.browser, self.bridge, self.sdk = browser, bridge, sdk
        # Another site than the bridge's, so that the extension is a third party, as in use.
        self.url = self.url.replace("127.0.0.1", "localhost")
        self.manifest = f"{bridge.url}/owlbear/manifest.json"
        self.metadata, self.roles = {}, {}
        self.losses = {}  # by name, how many of their next broadcasts go missing

    def enter(self, name, role="PLAYER", context=None):
        self.roles[name] = role
        page = self.new_page(self.browser, context)
        page.add_init_script(NOTE_WELCOME)
        if self.sdk:
            version = json.loads((SDK / "package.json").read_text())["version"]
            page.route(
                f"https://cdn.jsdelivr.net/npm/@owlbear-rodeo/sdk@{version}/+esm",
                lambda route: route.fulfill(
                    body=self.sdk,
                    content_type="text/javascript",
                    headers={"Access-Control-Allow-Origin": "*"},
                ),
            )
        page.goto(f"{self.url}/room?user={name}&role={role}")
        page.wait_for_function("globalThis.owlbear")
        return Member(page)

    def connected_gm(self):
        gm = self.enter("Gina", "GM").open()
        gm.paste(self.bridge.gm_link)
        gm.wait_until_listening()
        return gm

    def others(self, socket):
        """The party as `socket` is told of it. Each tab is a connection of its own."""
        return [
            {"id": user, "name": user, "role": self.roles[user], "connectionId": str(other.id)}
            for other, user in self.sockets.items()
            if other is not socket
        ]

    def joined(self, socket):
        start = {"manifest": self.manifest, "metadata": self.metadata}
        socket.send(json.dumps(start | {"players": self.others(socket)}))
        self.left()

    def left(self):
        for socket in self.sockets:
            self.send({"players": self.others(socket)}, lambda to, _, at=socket: to is at)

    def received(self, socket, message):
        if "update" in message:
            self.metadata |= message["update"]
            self.send({"metadata": self.metadata}, lambda *_: True)
        elif self.losses.get(user := self.sockets[socket]):
            self.losses[user] -= 1
        else:
            stamped = {"data": message["data"], "connectionId": str(socket.id)}
            broadcast = {"channel": message["channel"], "message": stamped}
            self.send({"broadcast": broadcast}, lambda other, _: other is not socket)


class Member:
    def __init__(self, page):
        self.page = page
        self.popover = page.frame_locator("#popover")
        self.seat = self.popover.locator(".fn-seat")
        self.notifications = page.locator("#notifications li")

    def open(self):
        self.page.evaluate("owlbear.setOpen(true)")
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_function("globalThis.owlbear")
        return self

    def close(self):
        self.page.evaluate("owlbear.setOpen(false)")

    def wait_until_listening(self):
        self.page.frame_locator("#background").locator(".welcomed").wait_for(state="attached")

    def paste(self, link, label="The GM's link"):
        self.popover.get_by_label(label).fill(link)
        self.popover.get_by_role("button", name="Connect").click()

    def type(self, line):
        self.popover.locator("textarea").fill(line)
        self.popover.locator("textarea").press("Enter")

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.bridge.web.gestures import say

CONNECT = """async ([link, options]) => {
  const { Client, parseLink } = await import("/static/client.js");
  window.client = new Client({ ...parseLink(link), ...options });
  window.heard = [];
  client.on("roll", ({ roll }) => heard.push(roll.result?.comment));
  window.reach = (state) =>
    new Promise((resolve) => {
      const check = () => client.status.state === state && resolve(client.status.message);
      client.on("status", check);
      check();
    });
}"""
REFUSAL = """(message) =>
  client.request(message).catch(({ name, code, span }) => ({ name, code, span }))"""


def comments(bridge):
    return [roll["result"]["comment"] for roll in bridge.gm().ask("history")["rolls"]]


def test_a_lost_answer_is_asked_for_again_and_rolls_once(bridge, blank, slow_link):
    lost = slow_link.cut_at('"type":"result"')
    blank.evaluate(CONNECT, [slow_link.through(bridge.player_link), {"name": "Eddie"}])
    answer = blank.evaluate("client.request({ type: 'roll', text: '4dF # once' })")
    assert lost.is_set()
    assert [answer["roll"]] == bridge.gm().ask("history")["rolls"]
    assert blank.evaluate("heard") == ["once"]


def test_a_request_outlasts_a_hang_and_an_outage(bridge, blank, slow_link):
    blank.evaluate(CONNECT, [slow_link.through(bridge.player_link), {"name": "Eddie"}])
    blank.evaluate("reach('online')")
    slow_link.hang()
    blank.evaluate("() => { window.answer = client.request({ type: 'roll', text: '1 # kept' }) }")
    slow_link.cut(stay_down=True)
    blank.evaluate("reach('offline')")
    assert comments(bridge) == []
    slow_link.mend()
    blank.evaluate("answer")
    assert comments(bridge) == ["kept"]


def test_an_aborted_request_is_never_sent(bridge, blank):
    blank.evaluate(CONNECT, [bridge.player_link, {}])
    reason = blank.evaluate("""async () => {
      await reach("needs-name");
      const patience = new AbortController();
      const aborted = client.request({ type: "roll", text: "1 # aborted" }, patience);
      const kept = client.request({ type: "roll", text: "1 # kept" });
      patience.abort();
      const { name } = await aborted.catch((error) => error);
      client.join("Eddie");
      await kept;
      return name;
    }""")
    assert reason == "AbortError"
    assert comments(bridge) == ["kept"]


def test_a_relayed_roll_is_announced_in_the_gms_view_only(bridge, blank):
    blank.evaluate(CONNECT, [bridge.gm_link, {"since": "not a roll of this table"}])
    relayed = {"type": "roll", "text": "4dF # unseen", "visibility": "blind", "as": "Eddie"}
    assert blank.evaluate("m => client.request(m)", relayed)["roll"]["result"] is None
    blank.evaluate("client.request({ type: 'state' })")
    assert blank.evaluate("heard") == ["unseen"]


def test_refusals_are_bridge_errors(bridge, blank):
    blank.evaluate(CONNECT, [bridge.gm_link, {}])
    refusal = blank.evaluate(REFUSAL, {"type": "roll", "text": "1+Goood"})
    assert refusal == {"name": "BridgeError", "code": "unknown_name", "span": [2, 7]}
    assert blank.evaluate(REFUSAL, {"type": "roll", "text": "1" * 2**20})["code"] == "limit"
    bridge.gm().ask("replace_token", role="gm")
    assert "replaced" in blank.evaluate("reach('refused')")
    assert blank.evaluate(REFUSAL, {"type": "state"})["code"] == "unauthorized"


def test_plain_http_reaches_its_own_bridge_and_explains_a_block(
    bridge, start_bridge, launch_chromium
):
    # A second bridge stands in for a public site; both stay on loopback.
    site = start_bridge(data="site")
    browser = launch_chromium(
        f"--ip-address-space-overrides=127.0.0.1:{site.port}=public",
        "--host-resolver-rules=MAP *.test 127.0.0.1",
        "--no-proxy-server",
    )
    try:
        page = browser.new_page()
        page.goto(f"http://site.test:{site.port}/health")
        page.evaluate(CONNECT, [site.gm_link.replace("127.0.0.1", "site.test"), {}])
        assert page.evaluate("typeof crypto.randomUUID") == "undefined"
        assert page.evaluate("client.request({ type: 'state' })")["names"] == []

        page.evaluate(CONNECT, [bridge.gm_link, {}])
        assert "https" in page.evaluate("reach('blocked')")
    finally:
        browser.close()


def test_a_socket_that_is_blocked_with_an_error_alone_is_explained(bridge, blank):
    blank.route(
        "https://site.test/**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace("https://site.test", bridge.url))
        ),
    )
    blank.goto("https://site.test/health")
    blank.evaluate("""() => {
      window.WebSocket = class WebKitSocketDouble {
        constructor() { setTimeout(() => this.onerror(new Event("error"))); }
        close() {}
      };
    }""")
    blank.evaluate(CONNECT, [bridge.gm_link, {}])
    assert "behind https" in blank.evaluate("reach('blocked')")


def test_a_socket_may_say_why_it_is_unavailable(bridge, blank):
    def refuse(socket):
        socket.on_message(lambda _: socket.close(code=4503, reason="GM away."))

    blank.route_web_socket(re.compile("/ws$"), refuse)
    blank.reload()
    blank.evaluate(CONNECT, [bridge.gm_link, {}])
    assert blank.evaluate("reach('offline')") == "GM away."


def test_the_page_runs_on_a_supplied_socket_without_http(bridge, blank):
    blank.evaluate(
        """async ([link, real]) => {
          const { mountTable } = await import("/static/table/page.js");
          mountTable(document.body, { link, local: {}, openSocket: () => new WebSocket(real) });
        }""",
        [
            f"https://nowhere.invalid/tables/x/#token={bridge.gm_token}",
            f"{bridge.table_url}/ws".replace("http", "ws"),
        ],
    )
    say(blank, "Good")
    expect(blank.locator(".fn-word")).to_have_text("Good")
    expect(
        blank.get_by_text(re.compile("Stream|Export the log|In your tabletop|link"))
    ).to_have_count(0)


def test_the_widget_in_the_docs_works(bridge, visit, tmp_path):
    manual = (Path(__file__).parents[3] / "docs/widgets.md").read_text(encoding="utf-8")
    html = re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1]
    file = tmp_path / "widget.html"
    html = html.replace("http://127.0.0.1:8765", bridge.url)
    file.write_text(html.replace("OVERLAY LINK", bridge.overlay_link), encoding="utf-8")
    page = visit(file.as_uri())
    expect(page.locator("body")).to_have_text("Connected.")
    bridge.gm().roll("Good")
    expect(page.locator(".fn-word")).to_have_text("Good")

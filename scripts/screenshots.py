"""Makes the pictures in docs/images from a real bridge: python -m scripts.screenshots"""

import os
import shutil
from base64 import b64encode
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, expect, sync_playwright

from tests.bridge.web.gestures import choose, press
from tests.running import Bridge, Socket

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDGETS = (
    "widget=ladder&position=left&scale=0.72",
    "widget=card&position=center&scale=0.8",
    "widget=feed&position=right&scale=0.7&count=4&theme=light",
)
# Flat colours stand in for video, half bright and half dark, and keep the file small.
SCENE = """<style>
html { height: 100%; background: linear-gradient(112deg, #e6d9bd 50%, #2b3350 0) }
iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }
</style>"""
SHEETS = {
    "Eddie": "# Kor\nSword: Great\nLockpicking: Good\nPerception: Good\nStealth: Mediocre\n"
    "Fast-talk: Fair\nStrength: Superb\nODF: +4\nDDF: +2",
    "Mara": "# Wren\nBow: Superb\nClimbing: Great\nInsight: Good",
}
EARLIER = (
    ("Jo", "2d6+3 # Axe"),
    ("Mara", "/f mystery Insight vs Great ~ # Is the innkeeper lying?"),
    ("Mara", "Climbing, hurt vs Good ~ # Across the rooftops"),
    ("Eddie", "Lockpicking, careful -1[cond: dark] vs Fair ~ # The cellar lock"),
)


def set_the_table(gm: Socket) -> str:
    """Makes the characters and the first rolls, and gives Eddie's link."""
    for player, sheet in SHEETS.items():
        gm.ask("sheet", text=sheet, **{"as": player})
    gm.ask("sheet", character="Guard", scope="table", text="Spear: Good\nODF: +3\nDDF: +1")
    gm.ask("set_pool", seat="Eddie", size=3, points=2)
    gm.ask("set_name", name="Sling", text="1d6+1", **{"as": "Eddie"})
    for player, line in EARLIER:
        gm.chat(line, bare=True, **{"as": player})
    return str(gm.ask("invite", seat="Eddie")["link"])


def photograph_overlay(browser: Browser, bridge: Bridge) -> None:
    """The three widgets, side by side."""
    scene = browser.new_page(viewport={"width": 1320, "height": 520})
    scene.goto(f"{bridge.url}/health")
    frames = (f'<iframe src="{escape(f"{bridge.overlay_link}&preview&{w}")}">' for w in WIDGETS)
    scene.set_content(SCENE + "".join(f"{frame}</iframe>" for frame in frames))
    for frame in scene.main_frame.child_frames:
        expect(frame.get_by_text("The cellar lock")).to_be_visible()
        frame.evaluate("Promise.all(document.getAnimations().map(({ finished }) => finished))")
    scene.screenshot(path=IMAGES / "overlay.png")


def photograph_table(browser: Browser, seat: str) -> None:
    """A wide page, with an action half built."""
    table = browser.new_page(viewport={"width": 1200, "height": 760}, color_scheme="dark")
    table.goto(seat)
    picks = {"Ability": "Great", "Against": "Good", "Time": "rushed", "Luck": "Roll"}
    for group, choice in picks.items():
        choose(table, group, choice)
    expect(table.locator(".fn-feedback:not([aria-busy]) .fn-chart")).to_be_visible()
    table.locator(".fn-side").evaluate("side => side.scrollTo(0, 0)")
    table.screenshot(path=IMAGES / "table.png", animations="disabled")


def photograph_phones(browser: Browser, seat: str, gm: Socket) -> None:
    """A sheet, an ask and a wound, on one player's phone."""
    phone = browser.new_page(viewport={"width": 360, "height": 660}, color_scheme="dark")
    phone.goto(seat)
    shots = []

    def shoot(awaited: str) -> None:
        expect(phone.locator(awaited)).to_be_visible()
        shots.append(b64encode(phone.screenshot(animations="disabled")).decode())

    gm.ask("mark", character="Kor", level="Scratch")
    press(phone, "Sheets")
    shoot("[aria-checked=true]")
    press(phone, "Log")
    gm.ask("ask", who=["Kor"], text="Perception vs Good ~")
    shoot(".fn-prompt")
    gm.ask("cancel_ask")
    gm.roll("Guard: Spear, attack vs Kor: Sword ~", faces=[1, 1, 0, 1, 0, -1, 1, 0])
    expect(phone.locator(".fn-prompt")).to_have_count(0)
    shoot(".fn-move--take")
    strip = browser.new_page(viewport={"width": 1120, "height": 660})
    pictures = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
    strip.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{pictures}')
    strip.screenshot(path=IMAGES / "phones.png", omit_background=True)


def main() -> None:
    """Runs a bridge and Chromium for as long as the pictures take."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        bridge = Bridge(Path(folder) / "data")
        try:
            browser, gm = playwright.chromium.launch(executable_path=path), bridge.gm()
            seat = set_the_table(gm)
            photograph_overlay(browser, bridge)
            photograph_table(browser, seat)
            photograph_phones(browser, seat, gm)
        finally:
            bridge.kill()


if __name__ == "__main__":
    main()

"""The built module under the test double of Foundry, with no bridge."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.bridge.plugins.foundry_double import FoundryDouble
from tests.release.pages import TablePage


@pytest.fixture
def world(chromium, built):
    with FoundryDouble(chromium, built, generation=14) as world:
        yield world


def wait_for_table(person):
    person.page.evaluate(
        """async () => {
          for (let tries = 0; ; tries++) {
            try {
              return await game.modules.get("fudgenotation").api.odds("Good");
            } catch (error) {
              if (tries > 300) throw error;
            }
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
        }"""
    )
    return person


def open_window(gm):
    gm.page.evaluate("game.settings.openMenu('fudgenotation.keeping')")
    return TablePage(gm.page)


def test_the_gm_holds_the_table_and_players_load_no_engine(world, new_browser):
    gm = wait_for_table(world.log_in("gm", new_browser()))
    eddies, loaded = new_browser(), []
    eddies.on("request", lambda request: loaded.append(request.url))
    eddie, helper = world.log_in("eddie", eddies), world.log_in("helper", new_browser())
    expect(gm.roll("/f Good vs Fair ~")).to_contain_text("vs Fair")
    expect(eddie.cards).to_have_count(1)
    eddie.type("/f set Sword = Great")
    expect(eddie.told("info")).to_contain_text("Sword")
    eddie.roll("/f blind Good+7[hush] ~")
    expect(gm.cards.last).to_contain_text("hush")
    expect(eddie.cards.last).not_to_contain_text("hush")
    helper.roll("/f Good ~")
    assert (helper.page.workers, eddie.page.workers) == ([], [])
    assert [url for url in loaded if "/runtime/" in url] == []

    gm.page.goto("about:blank")
    eddie.page.wait_for_function("!game.users.get('gm').active")
    eddie.type("/f Sword")
    expect(eddie.told("error")).to_contain_text("Gamemaster has the table, and is not logged in.")
    gm.page.go_back()
    gm.box.wait_for()
    wait_for_table(gm)
    expect(eddie.roll("/f Sword")).to_contain_text("Great")


def test_another_browser_is_offered_the_file_and_the_first_is_told(world, new_browser, tmp_path):
    desk = wait_for_table(world.log_in("gm", new_browser()))
    desk.type("/f set Sword = Great")
    expect(desk.told("info")).to_contain_text("Sword")
    window = open_window(desk)
    file = window.download("Save the table", tmp_path / "saved")
    window.press("Close")

    laptop = world.log_in("gm", new_browser())
    expect(TablePage(laptop.page).gate).to_contain_text("The table is not in this browser")
    TablePage(laptop.page).pick("Load a table's file", file)
    expect(window.gate).to_contain_text("The table has moved")
    TablePage(laptop.page).press("Close")
    expect(wait_for_table(laptop).roll("/f Sword")).to_contain_text("Great")

    # Both browsers hear a player's line, and the one with the old copy must not answer it.
    eddie = world.log_in("eddie", new_browser())
    expect(eddie.cards).to_have_count(1)
    for _ in range(3):
        eddie.roll("/f Good ~")
    expect(eddie.told("error")).to_have_count(0)


def test_a_pasted_link_switches_to_that_bridge(world, new_browser, bridge):
    gm = wait_for_table(world.log_in("gm", new_browser()))
    gm.roll("/f Good # in the browser")
    gm.paste_link(bridge.gm_link)
    expect(gm.told("info")).to_contain_text("is connected to")
    gm.roll("/f Good # on the bridge")
    assert [r["result"]["comment"] for r in bridge.gm().ask("history")["rolls"]] == [
        "on the bridge"
    ]
    assert gm.page.workers == []

    gm.paste_link("")
    TablePage(gm.page).press("Go on with this copy")
    TablePage(gm.page).press("Close")
    expect(wait_for_table(gm).roll("/f again")).to_contain_text("in the browser")


def test_the_module_may_be_served_from_another_origin(chromium, built, new_browser):
    with zipfile.ZipFile(built.dist / "foundry" / "fudgenotation.zip") as module:
        module.extractall(built.folder / "assets")
    with FoundryDouble(chromium, built, moduleFolder=f"{built.host.url}/assets/") as world:
        gm = wait_for_table(world.log_in("gm", new_browser()))
        assert 0 < gm.api("odds('60d100kh30 vs 2200')")["success"] < 1

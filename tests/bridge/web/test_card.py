from playwright.sync_api import expect

# By way of outerHTML, as in another app's chat.
SHOW = """async (rolls) => {
  const { renderCard } = await import("/static/card.js");
  document.body.innerHTML = rolls.map((roll) => renderCard(roll).outerHTML).join("");
}"""


def test_each_kind_of_roll_reads_right_as_static_html(bridge, blank):
    gm, eddie = bridge.gm(), bridge.player("Eddie")
    eddie.roll("Good vs Great")
    expected = [
        (
            gm.roll("Good ~2dF vs Fair ~1dF", faces=[1, -1, 1], speaker="Troll"),
            "Troll GM Real dice Good +1 Tie vs Good + − Good 0 luck vs Good + Fair +1 luck",
        ),
        (gm.roll("3d6kh2-1", faces=[6, 1, 4]), "GM Real dice 9 6 1 4 3d6kh2 = 10 −1"),
        (
            eddie.chat("/f amend +1[aid]")["roll"],
            "Eddie Amended Great +2 Success vs Great Good +1 aid Amended with +1[aid] · No roll",
        ),
        (
            eddie.chat("I heave [[Fair+1[effort] ~1lp]] and pray")["roll"],
            "Eddie I heave … and pray Great +2 Fair +1 effort +1 luck"
            " Costs 1 fatigue · 1 point spent · No roll",
        ),
        (eddie.roll("Poor vs Fair", visibility="mystery"), "Eddie Mystery Poor −2 Failure ?"),
        (eddie.roll("Poor ~", visibility="blind"), "Eddie Blind Only the GM sees this roll ?"),
        (eddie.roll("99d1"), f"Eddie 99 {'1 ' * 30}and 69 more 99d1 = 99"),
    ]
    blank.evaluate(SHOW, [roll for roll, _ in expected])
    expect(blank.locator(".fn-card")).to_have_text([text for _, text in expected])
    expect(blank.locator(".fn-die--dropped")).to_have_text("1")
    expect(blank.locator(".fn-gm")).to_have_count(2)
    expect(blank.locator("body [style]")).to_have_count(0)


def test_a_card_tells_of_characters_wounds_and_what_was_changed(bridge, blank):
    gm, eddie = bridge.gm(), bridge.player("Eddie")
    eddie.ask("sheet", character="Kor", text="Sword: Great\nODF: 2")
    gm.ask("sheet", character="Guard", scope="table", text="Spear: Fair")
    gm.chat("/f set Ambush = Great-1[cond]")
    blow = gm.roll("Guard: Spear, attack vs Kor: Sword ~", faces=[-1] * 4 + [0] * 4)
    expected = [
        (blow, "Guard GM"),
        (blow, "Natural −4"),
        (blow, "vs Kor Great"),
        (blow, "Incapacitated on Guard · damage 8"),
        (gm.ask("take", roll=blow["id"])["roll"], "Guard takes Incapacitated"),
        (gm.ask("undo")["roll"], "Undone by GM"),
        (gm.roll("Ambush"), "Ambush"),
        (gm.roll("Terrible, attack ~0dF vs Miserable ~0dF"), "Stand-off"),
        (gm.roll("Fair, minimum Good vs Poor"), "Failure: below the minimum"),
    ]
    blank.evaluate(SHOW, [roll for roll, _ in expected])
    expect(blank.locator(".fn-card")).to_contain_text([text for _, text in expected])
    expect(blank.locator(".fn-card--undone")).to_have_count(1)

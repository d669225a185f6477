import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fudgenotation as fn
from tests.bridge.tabletop import Tabletop

NAMES = {
    "Sword": "Good",
    "Stealth": "Great",
    "Fast-talk": "Fair",
    "Good": "Poor",
    "Rage": "+1[anger]",
    "Sneak": "Stealth-1[cond] ~",
    "Door": "(Great; capability, effort)",
    "Lunge": "Sword vs Fair ~",
}


def tabletop(rules):
    table = Tabletop(rules)
    for name, text in NAMES.items():
        table.ask("Eddie", "set_name", name=name, text=text)
    table.ask("Eddie", "sheet", character="Kor", text="Axe: Good")
    table.ask("Eddie", "set_trait", character="Kor", name="Leap", text="Good ~")
    table.ask("Robin", "sheet", character="Wren", text="Bow: Good")
    return table


FUDGE, FATE = tabletop("fudge"), tabletop("fate")


def built(text, *picks, table=FUDGE):
    answer = table.ask("Eddie", "build", text=text)
    for pick in picks:
        answer = table.ask("Eddie", "build", text=answer["text"], pick=pick)
    return answer


def chosen(answer):
    return {c["pick"] for group in answer["groups"] for c in group["choices"] if c["chosen"]}


@pytest.mark.parametrize(
    ("text", "picks", "expected"),
    [
        ("Good vs Fair", "wounds:very hurt", "Good, very hurt vs Fair"),
        ("Good vs Fair ~", "effort:all out", "Good+2[effort] vs Fair ~"),
        ("Good ~", "luck:Roll 4dF", "Good"),
        ("Good ~ # a vs b", "against:Poor|time:rushed", "Good, rushed vs Poor ~ # a vs b"),
        ("", "luck:2 points|against:Great|ability:Fair", "Fair vs Great ~2lp"),
        ("# why", "time:careful|ability:Good", "Good, careful # why"),
        ("Good vs", "against:Poor", "Good vs Poor"),
        ("/f gm 3x Good vs Fair", "ability:Great", "/f gm 3x Great vs Fair"),
        ("/f blind", "ability:Great", "/f blind Great"),
        ("Good[Research]+1 vs Hard+1", "ability:Poor|against:Fair", "Poor[Research]+1 vs Fair+1"),
        ("Good+1[time], 2x time", "time:rushed", "Good, rushed"),
        ("Good, hurt vs Fair, hurt", "wounds:hurt", "Good vs Fair, hurt"),
        ("Good, favorable", "conditions:makeshift|conditions:favourable", "Good, makeshift"),
        ("Good vs Fair ~ -1[cond]", "luck:1 point", "Good-1[cond] vs Fair ~1lp"),
        ("Good ~d6-d6 vs Fair", "luck:1 point", "Good vs Fair ~1lp"),
        ("4dF+2", "luck:1 point|ability:Good", "Good ~1lp"),
        ("Good vs Fair", "foe:The foe rolls too", "Good ~ vs Fair ~"),
        ("Good ~ vs Fair ~", "luck:Roll 4dF", "Good ~0dF vs Fair ~"),
        ("Good ~ vs Fair ~", "foe:The foe rolls too", "Good vs Fair ~"),
        ("Good vs Wall (Great; capability) ~", "against:Poor", "Good vs Poor ~"),
        ("", "name:Sword|name:Stealth", "Stealth"),
        ("Great vs Fair ~", "name:Good|name:Rage|name:Rage", "@Good+Rage vs Fair ~"),
        ("Good vs Fair", "name:Fast-talk|time:rushed|ability:Poor", "Poor, rushed vs Fair"),
        ("Good, odf 2 ~", "effort:push|action:attack", "Good, odf 2 +1[effort], attack ~"),
        ("/f Kor: Axe ~", "aim:, attack vs Wren: Bow", "/f Kor: Axe, attack vs Wren: Bow ~"),
        ("Kor: Axe vs Wren: Bow ~", "foe:The foe rolls too", "Kor: Axe ~ vs Wren: Bow ~0dF"),
        ("Kor: Axe vs Wren: Bow ~", "against:Fair|ability:Good", "Kor: Good vs Fair ~"),
        ("Kor: Leap", "aim: vs Wren: Bow|wounds:hurt", "Kor: Leap, hurt vs Wren: Bow"),
        ("Sword", "name:Door", "Sword vs Door"),
        ("Sword vs ", "name:Stealth", "Sword vs Stealth"),
        ("Sword with", "name:Stealth", "Sword with Stealth"),
        ("Good vs Poor ~", "name:Sneak", "Sneak vs Poor"),
        ("Good, hurt vs Poor ~", "name:Lunge", "Lunge, hurt"),
    ],
)
def test_a_pick_edits_the_action(text, picks, expected):
    assert built(text, *picks.split("|"))["text"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("expert, RUSHED vs easy", {"ability:Great", "time:rushed", "against:Mediocre"}),
        ("Sneak vs Fair ~", {"luck:Roll 4dF", "against:Fair", "foe:The foe rolls too"}),
        ("Good+2[effort] ~0dF", {"ability:Good", "effort:all out"}),
        ("Good + (", set()),
    ],
)
def test_what_was_typed_shows_as_chosen(text, expected):
    assert chosen(built(text)) == expected


@pytest.mark.parametrize(
    ("text", "pick", "code"),
    [
        ("/f Good + (", "ability:Fair", "syntax"),
        ("Good # a\n/f gm Poor", "ability:Fair", "syntax"),
        ("I try [[Good]]", "ability:Fair", "syntax"),
        ("Kor: Leap", "luck:1 point", "bad_luck"),
        ("Sneak", "luck:Roll 4dF", "bad_luck"),
        ("Good", "ability:Awesome", "bad_request"),
    ],
)
def test_what_cannot_be_edited_is_refused(text, pick, code):
    assert built(text, pick)["error"]["code"] == code


def test_fate_offers_its_actions_and_none_of_fudges_time_effort_or_points():
    answer = built("+2, overcome vs 3", "action:attack", "foe:The foe rolls too", table=FATE)
    offered = {group["title"]: [c["label"] for c in group["choices"]] for group in answer["groups"]}
    assert answer["text"] == "2, attack ~ vs 3 ~"
    assert set(offered["Action"]) == {"overcome", "advantage", "attack", "defend"}
    assert offered["Luck"] == ["The foe rolls too"]
    assert offered["Fate points"] == ["Invoke", "Free invoke"]
    assert not {"Time", "Effort", "Wounds", "Fatigue"} & set(offered)


def test_a_fate_point_is_paid_with_the_roll_that_it_follows():
    answer = built("", "/f invoke", "against:Fair", "ability:Good", table=FATE)
    assert chosen(answer) == {"/f invoke", "against:Fair", "ability:Good"}
    rolled = FATE.chat("Eddie", answer["text"], bare=True)
    first, invoked = rolled["roll"]["result"], rolled["more"][0]["result"]
    assert (invoked["total"] - first["total"], invoked["luck_points"]) == (2, 1)
    assert built(answer["text"], "/f invoke", table=FATE)["text"] == "Good vs Fair"


CHOICES = {c["pick"]: c for group in built("")["groups"] for c in group["choices"]}
FACTORS = [pick for pick in CHOICES if pick.startswith(("cond", "time", "effort", "wound", "fat"))]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(FACTORS), max_size=5, unique_by=lambda pick: pick.partition(":")[0])
    .map(lambda picks: [*picks, "ability:Good", "against:Great", "luck:Roll 4dF"])
    .flatmap(st.permutations)
)
def test_in_any_order_each_factor_goes_to_the_actor_and_can_be_taken_back(picks):
    answer = built("# why", *picks)
    asides = (CHOICES[pick]["aside"].replace("−", "-") for pick in picks if pick in FACTORS)
    result = fn.roll(answer["text"], faces=[0, 0, 0, 0])
    assert (result.total, result.target.total) == (1 + sum(map(int, asides)), 2)
    assert chosen(answer) == set(picks)
    assert built(answer["text"], *picks)["text"] == "# why"

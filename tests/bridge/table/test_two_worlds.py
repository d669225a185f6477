"""Two tables that differ only in what is hidden tell a player the same, outcomes aside."""

import json
import os
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from tests.bridge.tabletop import Tabletop

HUGE = 2**53
CAPTAINS = [
    "Sword: Poor",
    "Sword: Superb, odf 9\nDDF: +4\nStench: Great",
    "Sword: Fair+2dF\nODF: +1",
]


class World(NamedTuple):
    dice: int
    modifier: int
    points: int
    troll: str | None
    door: str
    private_rolls: int
    captain: str


worlds = st.builds(
    World,
    st.integers(0, 99),
    st.integers(-3, 3),
    st.integers(0, 4),
    st.sampled_from([None, "Superb", "Poor # fears fire", "Fair ~"]),
    st.sampled_from(["Great", "(Poor; capability)", "(Good; capability, luck required)"]),
    st.integers(0, 2),
    st.sampled_from(CAPTAINS),
)
ONE = World(1, 0, 0, None, "Great", 0, CAPTAINS[0])
OTHER = World(2, 3, 4, "Superb", "(Poor; capability)", 2, CAPTAINS[1])

HIDDEN_ROLLS = [
    *("/f blind Good ~ vs Good ~", "/br Good vs (Fair; capability, luck required)", "/br 2x 3d6!"),
    *("/f mystery Good ~ vs Fair", "/f mystery Good", "/f mystery Good ~0lp", "blind [[Good ~]]"),
    *(f"/f mystery {HUGE - n}" for n in (0, 2)),
    *(f"/f mystery {HUGE - 6} ~", f"/f mystery [[Fair ~1lp]] [[{HUGE - 1} ~1lp]]"),
]
GM_LINES = [
    *("/f ask Kor: Sword, attack vs Captain: Sword ~", "/f ask blind all: Sword vs Captain: Sword"),
    *("/f ask Eddie: Sword vs Door", "/f ask gm Kor: Sword vs Door # trap", "/f ask off"),
    *(
        "/f Captain: Fists, attack ~",
        "/f Captain: Fists ~ vs Kor: Sword",
        "/f gm all: Sword vs Door",
    ),
    *(
        "/f mark Captain scratch",
        "/f luck mysterious",
        "/f amend against Eddie: +1",
        "/f undo Eddie",
    ),
]
HIDDEN_ROLLS += [
    *("/f answer", "/f answer +1[effort]", "/f answer ~1lp", "/f answer ~", "/f answer ~lp"),
    *("/f answer , rushed", "/f answer +Door", f"/f answer +{HUGE // 4 - 12}", "/f answer vs Poor"),
    *("/f answer\n/f take", "/f Sword vs last\n/f take", "/f amend -2\n/f take"),
    *(
        "/f Sword vs last ~",
        "/f Sword vs last",
        f"/f {HUGE // 4 - 12} vs last",
        "/f 2x Sword vs last",
    ),
]
OTHER_LINES = [
    *(
        "/f spend",
        "/f spend against",
        "/f invoke free Luck",
        "/f undo",
        "/f again, hurt",
        "/f reveal",
    ),
    *("/f Sword vs Captain: Sword", "/f Sword vs Captan: Stench", "/f Dragon: Sword", "/f sheet"),
    *("/f sheet Captain", "/f set Dragon: Bite = Stench", "/f play Captain", "/f take Dragon"),
    *(
        "/f mark Dragon hurt",
        "/f drop Captain",
        "/f set Kor: Sword = Good+1[effort]",
        "/f play Kor",
    ),
    *("/f? Sword vs last ~", "/f Stench", "/f Dragon vs Captain"),
    *("/f Good ~ vs Fair", "/f Fair ~2lp vs Great", "/f gm Fair vs Great ~lp", "/f self Good ~1lp"),
    *(f"[[Fair ~1lp]] [[Fair ~1lp]] [[{HUGE} ~1lp]]", "/f 3x Fair ~2lp", "/f again", "/f 2x again"),
    *("/f amend +1", "/f amend ~1lp", "/f amend ~lp", "/f amend ~", "/f amend vs Great"),
    *("/f amend +0d(1dF)", "/f amend -4dF", "/f amend +1d6", f"/f amend +{HUGE - 3}"),
    *("/f amend +Troll", "/f amend +1[effort]", "/f blind Good ~\n/f amend +(1dF)d1"),
    *("/f Troll", "/f Trol", "/f Good vs Door", "/f set Troll = Poor", "/f set Mine = Trol+Door"),
    *("/f unset Door", "/f names", "/f luck", "/f help", "/f? Fair vs Great ~lp", "/f? Troll ~"),
]
REQUESTS = [
    {"type": "state"},
    {"type": "moves", "rolls": "all"},
    {"type": "take", "roll": "blind"},
    {"type": "parse", "text": "Dragon: Troll"},
    {"type": "build", "text": "Sword vs Door"},
    {"type": "history", "limit": 2},
    {"type": "odds", "text": "Fair ~2lp vs Troll"},
    {"type": "complete", "text": "Good vs "},
    {"type": "roll20", "text": "Troll ~ vs Door"},
    {"type": "roll", "text": "Fair ~3lp", "visibility": "mystery"},
]


def typed(kind, lines):
    return st.sampled_from(lines).map(lambda text: ("Eddie", {"type": kind, "text": text}))


steps = st.one_of(
    typed("chat", HIDDEN_ROLLS),
    typed("chat", OTHER_LINES),
    st.sampled_from(GM_LINES).map(lambda text: ("GM", {"type": "chat", "text": text})),
    typed("preview", HIDDEN_ROLLS + OTHER_LINES),
    st.sampled_from(REQUESTS).map(lambda request: ("Eddie", request)),
)


def hide(top, world):
    """What the GM and Robin do unseen. It differs between the worlds."""
    top.ask("GM", "set_modifier", seat="Eddie", modifier=world.modifier)
    top.chat("GM", f"/f set secret Door = {world.door}")
    # Fists are alike in both, since odds against a roll rightly depend on its outcome.
    top.chat("GM", f"/f sheet secret Captain\nFists: Good\n{world.captain}")
    if world.troll:
        top.chat("GM", "/f set secret Dragon: Bite = Superb")
        top.chat("GM", f"/f set secret Troll = {world.troll}")
    for visibility in ("gm", "self", "blind")[: world.private_rolls]:
        top.chat("Robin", f"/f {visibility} Good ~ # {world.dice}")
        top.chat("GM", f"/f {visibility} Good ~ vs Door")


def without_what_may_differ(value):
    if isinstance(value.get("result"), dict) and "actor" not in value["result"]:
        value["result"] = {"comment": value["result"]["comment"]}  # a stored roll's outcome
    if "moves" in value:  # whether there is a wound to take is part of the outcome
        value["moves"] = [
            [m for m in each if m["kind"] != "take"] for each in value["moves"].values()
        ]
    ids = ("id", "at", "amends", "asked", "link")
    return value | {key: bool(value[key]) for key in ids if key in value}


def with_ids(top, request):
    """Fills in the ids of rolls, which differ between the worlds."""
    seen = top.log("Eddie") if request["type"] in ("moves", "take") else []
    if request["type"] == "moves":
        return request | {"rolls": [roll["id"] for roll in seen]}
    if request["type"] == "take":
        return request | {"roll": next((r["id"] for r in seen if r["result"] is None), "none")}
    return request


def all_that_eddie_learns(world, hidden_pool, run):
    top = Tabletop()
    eddie = top.join("Eddie", top.tokens["Eddie"], asks=True)
    overlay = top.join("overlay", top.tokens["overlay"], asks=True)
    size = world.points if hidden_pool else 3
    top.ask("GM", "set_pool", seat="Eddie", size=size, hidden=hidden_pool)
    top.chat("Eddie", "/f set Kor: Sword = Good, odf 3")
    learnt = [top.ask("Eddie", "state")]
    hide(top, world)
    with pytest.MonkeyPatch.context() as patch:
        for number, (who, request) in enumerate(run):
            is_hidden = who == "Eddie" and request.get("text") in HIDDEN_ROLLS
            # A double for the system's dice, which ids and tokens do not use.
            dice = Random(world.dice * is_hidden * 100 + number)
            patch.setattr(os, "urandom", dice.randbytes)
            answer = top.ask(who, **with_ids(top, request))
            if who == "Eddie":
                learnt.append(answer)
            else:  # a line that is refused to the GM in one world makes them two evenings
                assume(answer["type"] != "error" or answer["error"]["code"] == "bad_request")
            if number == 1:
                hide(top, world)
    learnt += [top.ask("Eddie", "state"), top.log("Eddie"), eddie.unread, overlay.unread]
    return json.loads(json.dumps(learnt), object_hook=without_what_may_differ)


def lines(*texts):
    return [("Eddie", {"type": kind, "text": text}) for kind, text in texts]


@settings(max_examples=200)
@given(worlds, worlds, st.booleans(), st.lists(steps, min_size=1, max_size=10))
@example(ONE, OTHER, True, lines(("chat", HIDDEN_ROLLS[0]), ("preview", "/f amend +0d(1dF)")))
@example(ONE, OTHER, True, lines(("preview", f"/f mystery {HUGE - 2}")))
@example(ONE, OTHER, True, lines(("preview", f"[[Fair ~1lp]] [[Fair ~1lp]] [[{HUGE} ~1lp]]")))
def test_a_player_cannot_tell_the_worlds_apart(one, other, hidden_pool, run):
    first, second = (all_that_eddie_learns(world, hidden_pool, run) for world in (one, other))
    assert "internal" not in json.dumps(first)
    assert first == second

"""Two tables that differ only in what is hidden tell a player the same, outcomes aside."""

import json
import os
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.bridge.tabletop import Tabletop

HUGE = 2**53


class World(NamedTuple):
    dice: int
    modifier: int
    points: int
    troll: str | None
    door: str
    private_rolls: int


worlds = st.builds(
    World,
    st.integers(0, 99),
    st.integers(-3, 3),
    st.integers(0, 4),
    st.sampled_from([None, "Superb", "Poor # fears fire", "Fair ~"]),
    st.sampled_from(["Great", "(Poor; capability)", "(Good; capability, luck required)"]),
    st.integers(0, 2),
)
ONE, OTHER = World(1, 0, 0, None, "Great", 0), World(2, 3, 4, "Superb", "(Poor; capability)", 2)

HIDDEN_ROLLS = [
    *("/f blind Good ~ vs Good ~", "/br Good vs (Fair; capability, luck required)", "/br 2x 3d6!"),
    *("/f mystery Good ~ vs Fair", "/f mystery Good", "/f mystery Good ~0lp", "blind [[Good ~]]"),
    *(f"/f mystery {HUGE - n}" for n in (0, 2)),
    *(f"/f mystery {HUGE - 6} ~", f"/f mystery [[Fair ~1lp]] [[{HUGE - 1} ~1lp]]"),
]
OTHER_LINES = [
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
    typed("preview", HIDDEN_ROLLS + OTHER_LINES),
    st.sampled_from(REQUESTS).map(lambda request: ("Eddie", request)),
)


def hide(top, world):
    """What the GM and Robin do unseen. It differs between the worlds."""
    top.ask("GM", "set_modifier", seat="Eddie", modifier=world.modifier)
    top.chat("GM", f"/f set secret Door = {world.door}")
    if world.troll:
        top.chat("GM", f"/f set secret Troll = {world.troll}")
    for visibility in ("gm", "self", "blind")[: world.private_rolls]:
        top.chat("Robin", f"/f {visibility} Good ~ # {world.dice}")
        top.chat("GM", f"/f {visibility} Good ~ vs Door")


def without_what_may_differ(value):
    if isinstance(value.get("result"), dict) and "actor" not in value["result"]:
        value["result"] = {"comment": value["result"]["comment"]}  # a stored roll's outcome
    return value | {key: bool(value[key]) for key in ("id", "at", "amends", "link") if key in value}


def all_that_eddie_learns(world, hidden_pool, run):
    top = Tabletop()
    size = world.points if hidden_pool else 3
    top.ask("GM", "set_pool", seat="Eddie", size=size, hidden=hidden_pool)
    learnt = [top.ask("Eddie", "state")]
    with pytest.MonkeyPatch.context() as patch:
        for number, (who, request) in enumerate(run):
            hide(top, world)
            seed = world.dice if request.get("text") in HIDDEN_ROLLS else 0
            # A double for the system's dice, which ids and tokens do not use.
            patch.setattr(os, "urandom", Random(seed * 100 + number).randbytes)
            answer = top.ask(who, **request)
            learnt += [answer] * (who == "Eddie")
    learnt += [top.ask("Eddie", "state"), top.log("Eddie"), top.log("overlay")]
    learnt += [top.at["Eddie"].unread, top.at["overlay"].unread]
    return json.loads(json.dumps(learnt), object_hook=without_what_may_differ)


def lines(*texts):
    return [("Eddie", {"type": kind, "text": text}) for kind, text in texts]


@settings(max_examples=150)
@given(worlds, worlds, st.booleans(), st.lists(steps, min_size=1, max_size=8))
@example(ONE, OTHER, True, lines(("chat", HIDDEN_ROLLS[0]), ("preview", "/f amend +0d(1dF)")))
@example(ONE, OTHER, True, lines(("preview", f"/f mystery {HUGE - 2}")))
@example(ONE, OTHER, True, lines(("preview", f"[[Fair ~1lp]] [[Fair ~1lp]] [[{HUGE} ~1lp]]")))
def test_a_player_cannot_tell_the_worlds_apart(one, other, hidden_pool, run):
    first, second = (all_that_eddie_learns(world, hidden_pool, run) for world in (one, other))
    assert "internal" not in json.dumps(first)
    assert first == second

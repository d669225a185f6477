"""Characters, asks and what follows a roll, at a usual table and at one ten times its size."""

import time
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any

import uvloop

from fudgenotation.bridge.table.state import Table

from . import load, report
from .load import Peer
from .sheets import NAMES

PLAYERS, FOES, TRAITS = 4, 10, 25  # the larger table has ten times the players and foes
ROUNDS = 60
_WORDS = ["Poor", "Fair", "Good", "Great"]

Request = dict[str, Any]


def _sheet(rng: Random, name: str) -> str:
    traits = "".join(f"- {trait}: {rng.choice(_WORDS)}\n" for trait in NAMES[-TRAITS:])
    return f"## {name}\n- Sword: Good, odf 3\n{traits}"


def _chat(text: str, seat: str | None = None) -> Request:
    return {"type": "chat", "text": text} | ({"as": seat} if seat else {})


def _blow(rng: Random) -> str:
    return f"P0: Sword+{rng.randint(1, 999)}[gear] vs {NAMES[0]}: Sword ~"


def _cast(rng: Random, size: int) -> str:
    return "/f sheet\n" + "".join(_sheet(rng, name) for name in NAMES[: FOES * size])


# The last request of each is timed, and those before it prepare for it.
STEPS: dict[str, Callable[[Random, int], list[Request]]] = {
    "Pasting all the foes": lambda rng, size: [_chat(_cast(rng, size))],
    "A blow between characters": lambda rng, size: [_chat(f"/f {_blow(rng)}")],
    "Its preview": lambda rng, size: [{"type": "preview", "text": f"/f {_blow(rng)}"}],
    "Spending a point on it": lambda rng, size: [_chat(f"/f {_blow(rng)}"), _chat("/f spend")],
    "Undoing it": lambda rng, size: [_chat(f"/f {_blow(rng)}"), _chat("/f undo")],
    "Asking all": lambda rng, size: [_chat(f"/f ask all: Sword+{rng.randint(1, 999)} vs Good ~")],
    "Answering": lambda rng, size: [_chat(f"/f ask {_blow(rng)}"), _chat("/f answer", "P0")],
    "Rolling for all": lambda rng, size: [_chat(f"/f gm all: Sword+{rng.randint(1, 999)} ~")],
    "The GM's state": lambda rng, size: [{"type": "state"}],
}


async def _medians(port: int, table: Table, size: int, rng: Random) -> list[float]:
    async def seconds(request: Request) -> float:
        # A new connection each time hears nothing but its answer first.
        gm = await Peer.join(port, table.id, token=table.gm.secret)
        start = time.perf_counter()
        await gm.request(**request)
        gm.transport.abort()
        return time.perf_counter() - start

    await seconds(_chat(_cast(rng, size)))
    for name in (f"P{number}" for number in range(PLAYERS * size)):
        await seconds(_chat(f"/f sheet\n{_sheet(rng, name)}", name))
    return [
        median([[await seconds(each) for each in step(rng, size)][-1] for _ in range(ROUNDS)])
        for step in STEPS.values()
    ]


def run(seed: int) -> None:
    rng = Random(seed)
    report.header("Over a socket", "4 players, 10 foes", "40 players, 100 foes")
    with load.data_folder(2) as (data, tables), load.bridge(data) as bridge:
        columns = [
            uvloop.run(_medians(bridge.port, table, size, rng))
            for table, size in zip(tables, (1, 10), strict=True)
        ]
    for title, *times in zip(STEPS, *columns, strict=True):
        report.row(title, *map(report.duration, times))

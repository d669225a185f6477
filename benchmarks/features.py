"""Every other feature through each interface, at a table's size and at ten times that."""

import json
import subprocess
import time
from collections.abc import Awaitable, Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import uvloop

import fudgenotation as fn
from fudgenotation.bridge.table.state import Table

from . import environments, load, report
from .load import Peer
from .serving import action

TEXTS = 200


class Feature(NamedTuple):
    """Makes a text of some size, and says how each interface takes it."""

    title: str
    text: Callable[[Random, int], str]
    library: Callable[..., object]
    command: tuple[str, ...]
    request: str


def _terms(rng: Random, size: int) -> str:
    return "".join(f"+{rng.randint(1, 999)}[gear]" for _ in range(2 * size))


def _names(size: int) -> dict[str, str]:
    return {f"Skill{number}": "Good-1[cond]" for number in range(20 * size)}


def _action(rng: Random, size: int) -> str:
    return f"Good{_terms(rng, size)} vs Fair ~"


def _named(rng: Random, size: int) -> str:
    return "+".join(rng.sample([*_names(size)], 3 * size)) + " ~"


def _task(rng: Random, size: int) -> str:
    rules = "capability, effort needs time, luck required"
    return f"Good with Great, careful+1[effort]{_terms(rng, size)} vs Shot (Good; {rules})"


def _blow(rng: Random, size: int) -> str:
    return f"Good{_terms(rng, size)}, odf 4, ddf 2 ~ vs Fair, odf {rng.randint(1, 9)}, ddf 1 ~"


def _prose(rng: Random, size: int) -> str:
    return " and then ".join(
        f"I try [[{action(rng)} # {rng.random():.4}]]" for _ in range(2 * size)
    )


def _pool(rng: Random, size: int) -> str:
    return f"{4 * size}dF+{rng.randint(1, 9999)} vs Fair"


def _odds_report(text: str, names: dict[str, str]) -> str:
    return fn.odds(text, names=names).to_json()


FEATURES = [
    Feature("Action", _action, fn.roll, ("roll",), "roll"),
    Feature(
        "JSON", _action, lambda *a, **k: fn.roll(*a, **k).to_json(), ("roll", "--json"), "roll"
    ),
    Feature("Names", _named, fn.roll, ("roll",), "roll"),
    Feature("Task", _task, fn.roll, ("roll",), "roll"),
    Feature("Blow", _blow, fn.roll, ("roll",), "roll"),
    Feature("Inline text", _prose, fn.expand, ("roll", "--inline"), "chat"),
    Feature("Odds report", _pool, _odds_report, ("odds", "--json"), "odds"),
    Feature("Odds of a blow", _blow, _odds_report, ("odds", "--json"), "odds"),
    Feature("Roll20 macro", _action, fn.export_roll20, ("export", "roll20"), "roll20"),
]


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


async def _seconds_until(work: Awaitable[object]) -> float:
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


def _http(connection: HTTPConnection, table: Table, path: str, body: bytes | None = None) -> bytes:
    headers = {"Authorization": f"Bearer {table.gm.secret}"}
    connection.request("POST" if body else "GET", f"/tables/{table.id}/{path}", body, headers)
    response = connection.getresponse()
    assert response.status == 200, response.read()
    return response.read()


async def _ask_each(peer: Peer, requests: list[dict[str, Any]]) -> None:
    for request in requests:
        answer = await peer.ask(json.dumps(request).encode())
        assert b'"type":"error"' not in answer, answer


async def _feature(
    feature: Feature, size: int, rng: Random, port: int, table: Table
) -> list[float]:
    """Seconds for one new text in the library, the command line, a socket and a POST."""
    names = _names(size) if feature.text is _named else {}
    first, second, third = ([feature.text(rng, size) for _ in range(TEXTS)] for _ in range(3))
    feature.library(feature.text(rng, size), names=names)
    library = _seconds(lambda: [feature.library(text, names=names) for text in first])

    command = [str(environments.ours() / "fudgenotation"), *feature.command]
    command += [f"--name={name}={text}" for name, text in names.items()]

    def run_on(texts: list[str]) -> float:
        def run() -> None:
            given = "\n".join(texts)
            subprocess.run(command, input=given, text=True, check=True, capture_output=True)

        return min(_seconds(run) for _ in range(3))

    piped = (run_on(first + second + third) - run_on(first[:1])) / 3
    peer = await Peer.join(port, table.id, token=table.gm.secret)
    await _ask_each(peer, [{"type": "set_name", "name": n, "text": t} for n, t in names.items()])
    await _ask_each(peer, [{"type": feature.request, "text": first[0]}])
    requests = [{"type": feature.request, "text": text} for text in second]
    socket = await _seconds_until(_ask_each(peer, requests))
    peer.transport.abort()
    connection = HTTPConnection("127.0.0.1", port)
    bodies = [json.dumps({"type": feature.request, "text": text}).encode() for text in third]
    post = _seconds(lambda: [_http(connection, table, "messages", body) for body in bodies])
    connection.close()
    return [seconds / TEXTS for seconds in (library, piped, socket, post)]


async def replay(port: int, table: Table, since: str, rolls: int) -> float:
    """Seconds from connecting until `rolls` missed rolls have arrived."""
    start = time.perf_counter()
    peer = await Peer.join(port, table.id, token=table.gm.secret, since=since)
    await peer.heard(rolls + 1)
    peer.transport.abort()
    return time.perf_counter() - start


async def _history(port: int, table: Table, rolls: int) -> list[float]:
    peer = await Peer.join(port, table.id, token=table.gm.secret)
    await _ask_each(
        peer, [{"type": "chat", "text": "/f 100x Good+1[time] vs Fair ~"}] * (rolls // 100)
    )
    peer.transport.abort()
    connection = HTTPConnection("127.0.0.1", port)
    exports = [
        _seconds(partial(_http, connection, table, path))
        for path in ("history.jsonl", "history.csv")
    ]
    connection.close()
    return [await replay(port, table, "", rolls), *exports]


def _transfer(data: Path, table: Table) -> list[float]:
    """Seconds for the whole process of `tables export`, and of `tables import`."""
    command = [str(environments.ours() / "fudgenotation"), "tables"]
    with TemporaryDirectory(dir=data.parent) as folder:
        file = f"{folder}/table"
        steps = (
            ["export", table.id, file, f"--data={data}"],
            ["import", file, f"--data={folder}/data"],
        )
        return [
            _seconds(partial(subprocess.run, [*command, *step], check=True, capture_output=True))
            for step in steps
        ]


def run(seed: int) -> None:
    rng = Random(seed)
    with load.data_folder(3) as (data, tables), load.bridge(data) as bridge:
        report.header("New text, usual size / ten times", "Library", "Piped line", "Socket", "POST")
        for feature in FEATURES:
            sizes = [uvloop.run(_feature(feature, n, rng, bridge.port, tables[0])) for n in (1, 10)]
            cells = (" / ".join(map(report.duration, both)) for both in zip(*sizes, strict=True))
            report.row(feature.title, *cells)
        report.header("History", "Replay", "JSON Lines", "CSV", "Export", "Import")
        for table, rolls in zip(tables[1:], (1_000, 10_000), strict=True):
            times = uvloop.run(_history(bridge.port, table, rolls)) + _transfer(data, table)
            report.row(f"{rolls:,} rolls", *map(report.duration, times))

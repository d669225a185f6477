"""Rolls and start-up, beside d20 and rpg-dice-roller, on dice that all three read."""

import json
import re
import subprocess
import time
from pathlib import Path
from random import Random

from . import environments, report

HERE = Path(__file__).parent
ROUNDS = 7


def expression(rng: Random, most_terms: int = 3) -> str:
    """A pool, sometimes with a modifier, and then some numbers and pools, half of them labelled."""
    text = f"{rng.randint(1, 6)}d{rng.choice([4, 6, 8, 10, 12, 20, 100])}"
    if rng.random() < 0.25:
        text += rng.choice(["kh1", "kl1", "kh3", "ro1"])
    for _ in range(rng.randint(0, most_terms)):
        pool = f"{rng.randint(1, 4)}d{rng.choice([4, 6, 8])}"
        text += rng.choice("+-") + (pool if rng.random() < 0.25 else str(rng.randint(1, 99)))
        if rng.random() < 0.5:
            text += f"[{rng.choice(['time', 'cond', 'fire', 'sneak attack'])}]"
    return text


def _seconds_each(command: list[object], texts: list[str], as_line: bool, folder: Path) -> float:
    given = json.dumps([texts, as_line])
    return float(subprocess.check_output([*map(str, command)], input=given, text=True, cwd=folder))


def _both(texts: list[str], as_line: bool = True) -> tuple[float, float]:
    """Our best time and d20's, over rounds that take turns in fresh processes."""
    script = HERE / "time_rolls.py"
    sides = ((environments.ours(), "fudgenotation"), (environments.d20(), "d20"))
    rounds = [
        [
            _seconds_each([at / "python", "-P", script, name], texts, as_line, at)
            for at, name in sides
        ]
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    return ours, theirs


def _process_seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, command)], check=True, capture_output=True, cwd=environments.HOME)
    return time.perf_counter() - start


def run(seed: int) -> None:
    rng = Random(seed)
    new = list(dict.fromkeys(expression(rng) for _ in range(6000)))
    long = [expression(rng, 30) for _ in range(1000)]
    macros = [expression(rng) for _ in range(100)] * 300
    pools = [f"500d{rng.choice([6, 10, 20, 100])}" for _ in range(200)]
    for work, texts, as_line, target in (
        ("New text to a chat line", new, True, "3×"),
        ("The same, with ten times the terms", long, True, ""),
        ("A repeated macro to a chat line", macros, True, "5×"),
        ("500 dice to a total", pools, False, "5×"),
    ):
        ours, theirs = _both(texts, as_line)
        report.faster(work, ours, "d20", theirs, target)

    unlabelled = list(dict.fromkeys(re.sub(r"\[.*?\]", "", t).replace("ro1", "ro=1") for t in new))
    node = ["node", HERE / "time_rolls.js"]
    theirs = _seconds_each(node, unlabelled, True, environments.rpg_dice_roller())
    ours, _ = _both([text.replace("ro=1", "ro1") for text in unlabelled])
    report.faster("New text without labels", ours, "rpg-dice-roller", theirs, "")

    starts = [
        (
            _process_seconds(environments.ours() / "fudgenotation", "roll", expression(rng)),
            _process_seconds(environments.d20() / "python", "-c", "import d20"),
        )
        for _ in range(2 * ROUNDS)
    ]
    ours, theirs = map(min, zip(*starts, strict=True))
    report.as_long("`fudgenotation roll`, whole process", ours, "`import d20`", theirs, "1×")

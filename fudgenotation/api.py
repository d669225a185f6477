"""The library's verbs."""

import os
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from . import inline
from .dice.roll import roll_action
from .dice.source import GivenFaces, Source
from .errors import RulesetError
from .results.result import Result
from .rules.action import Action
from .rules.bind import bind
from .rules.names import NO_NAMES, Definitions, index
from .rulesets import SHIPPED, Ruleset, resolve

if TYPE_CHECKING:
    from .probability import Odds


def roll(
    text: str,
    *,
    rules: str | Ruleset = "fudge",
    names: Definitions | None = None,
    luck_points: int | None = None,
    faces: Iterable[int] | None = None,
    rng: Random | None = None,
) -> Result:
    """Rolls one expression. Raises `NotationError`.

    `luck_points` is the actor's pool. Dice come from `faces`, else `rng`, else the system.
    """
    action = bind(text, rules, index(names) if names else NO_NAMES)
    if faces is None:
        return roll_action(action, Source(rng), luck_points)
    given = GivenFaces(faces)
    result = roll_action(action, given, luck_points)
    given.finish(text)
    return result


def expand(
    text: str,
    *,
    rules: str | Ruleset = "fudge",
    names: Definitions | None = None,
    luck_points: int | None = None,
    faces: Iterable[int] | None = None,
    rng: Random | None = None,
) -> list[inline.Piece]:
    """Rolls each `[[expression]]` in running text; they share the faces, pool and limits."""
    source = Source(rng) if faces is None else GivenFaces(faces)
    pool = luck_points

    def perform(action: Action) -> Result:
        nonlocal pool
        result = roll_action(action, source, pool)
        if pool is not None:
            pool -= result.luck_points
        return result

    pieces = inline.pieces(text, resolve(rules), index(names), perform)
    if isinstance(source, GivenFaces):
        source.finish(text)
    return pieces


def odds(
    text: str,
    *,
    rules: str | Ruleset = "fudge",
    names: Definitions | None = None,
    luck_points: int | None = None,
) -> "Odds":
    """The exact odds of what `roll` would do. Raises `NotationError`."""
    from . import probability  # this and the export load on first use, so a roll starts sooner

    return probability.odds(text, resolve(rules), index(names), luck_points)


def export_roll20(
    text: str, *, rules: str | Ruleset = "fudge", names: Definitions | None = None
) -> str:
    """A native Roll20 macro with the same odds. Raises `NotationError`."""
    from . import roll20

    return roll20.macro(text, resolve(rules), index(names))


def load_ruleset(source: str | os.PathLike[str]) -> Ruleset:
    """The shipped ruleset of that name, or the one in that TOML file. Raises `RulesetError`."""
    if isinstance(source, str) and source in SHIPPED:
        return resolve(source)
    from .rulesets.file import read_ruleset  # loads pydantic, which a plain roll does without

    path = Path(source)
    try:
        return read_ruleset(path.read_text(encoding="utf-8-sig"), path.stem)
    except OSError as error:
        cause = f"{error.strerror}. Rules are fudge, fate or a TOML file."
    except UnicodeDecodeError:
        cause = "This file is not UTF-8. Save it again with that encoding."
    except RulesetError as error:
        cause = str(error)
    raise RulesetError(f"{path}: {cause}")

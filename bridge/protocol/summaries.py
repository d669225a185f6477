"""What clients are told of a table: its rules, names, pools and seats."""

from functools import lru_cache

from fudgenotation.errors import nearest
from fudgenotation.results.record import Record
from fudgenotation.rulesets import Ruleset

from .fields import Scope


class Rung(Record):
    """A value, the word that results use for it, and every word that stands for it."""

    value: int
    word: str
    words: list[str]


class CommaWord(Record):
    """A word such as `rushed`."""

    word: str
    factor: str
    value: int


class Rules(Record):
    """What a client needs of the ruleset to offer its words."""

    name: str
    dice: str
    luck_point_cap: int
    ladder: list[Rung]
    comma_words: list[CommaWord]


@lru_cache(maxsize=32)
def summarise(rules: Ruleset) -> Rules:
    """The summary of `rules`, which every welcome holds."""
    words = rules.ladder_words.values()
    offered: list[CommaWord] = []
    for word, factor, value in rules.comma_words.values():
        alike = [c.word for c in offered if (c.factor, c.value) == (factor, value)]
        if not nearest(word, alike):  # one spelling of favourable is enough
            offered.append(CommaWord(word, factor, value))
    return Rules(
        name=rules.name,
        dice=rules.dice,
        luck_point_cap=rules.luck_point_cap,
        ladder=[
            Rung(value, word, [w for w, v in words if v == value])
            for value, word in enumerate(rules.levels, rules.lowest)
        ],
        comma_words=offered,
    )


class TableInfo(Record):
    """Which table this is."""

    id: str
    title: str


class NameInfo(Record):
    """A saved name."""

    name: str
    text: str
    scope: Scope


class PoolInfo(Record):
    """A pool of points. Its player is not told the numbers of a hidden one."""

    points: int | None
    size: int | None
    hidden: bool


class SeatInfo(Record):
    """A player's seat, as the GM sees it. It is `used` once it has rolled or saved anything."""

    name: str
    online: bool
    pool: PoolInfo | None
    hides_pool: bool
    modifier: int
    used: bool


class KnockInfo(Record):
    """Someone who asks for the seat called `name`. They were told the same `number`."""

    id: str
    name: str
    number: int


class Links(Record):
    """Each role's link."""

    gm: str
    player: str
    overlay: str

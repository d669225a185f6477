"""What each dice modifier does to the faces of a pool."""

from collections.abc import Sequence

from ..results.result import Mark, Pool
from ..rules.pools import DieSides, kept_ranks, matched
from ..tree import KEEPS, REROLLS, Modifier
from .source import Source


def modify(
    faces: tuple[int, ...], sides: DieSides, modifiers: tuple[Modifier, ...], source: Source
) -> Pool:
    """Applies modifiers to a pool's first faces, in written order."""
    dice = _Dice(faces, sides)
    for modifier in modifiers:
        if modifier.kind in KEEPS:
            dice.keep(modifier)
        elif modifier.kind in ("min", "max"):
            dice.bound(modifier)
        elif modifier.kind == "cs":
            dice.count(modifier)
        else:
            dice.roll_further(modifier, source)
    for place, owner in dice.owners.items():
        if dice.marks[owner] in ("dropped", "rerolled"):
            dice.marks[place] = dice.marks[owner]
    return Pool(sides, tuple(dice.faces), tuple(dice.values), tuple(dice.marks))


class _Dice:
    """A pool while its modifiers apply. A die is known by its place in the order rolled."""

    __slots__ = ("faces", "live", "marks", "owners", "sides", "values")

    def __init__(self, faces: tuple[int, ...], sides: DieSides) -> None:
        self.sides = sides
        self.faces = [*faces]
        self.values = [*faces]
        self.marks: list[Mark | None] = [None] * len(faces)
        self.live = [*range(len(faces))]
        self.owners: dict[int, int] = {}  # the die to which each compounded roll was added

    def keep(self, modifier: Modifier) -> None:
        live, values, marks = self.live, self.values, self.marks
        live.sort(key=values.__getitem__)
        ranks = kept_ranks(modifier, len(live))
        for place in live[: ranks.start] + live[ranks.stop :]:
            values[place], marks[place] = 0, "dropped"
        self.live = live[ranks]

    def bound(self, modifier: Modifier) -> None:
        values, bound, raises = self.values, modifier.number or 0, modifier.kind == "min"
        for place in self.live:
            if values[place] < bound if raises else values[place] > bound:
                values[place], self.marks[place] = bound, "adjusted"

    def count(self, modifier: Modifier) -> None:
        first, last = matched(modifier, self.sides)
        for place in self.live:
            hit = first <= self.values[place] <= last
            self.values[place], self.marks[place] = (1, "counted") if hit else (0, None)

    def roll_further(self, modifier: Modifier, source: Source) -> None:
        """Rolls one more die for each that matches, in rounds, unless the modifier says once."""
        kind, values, marks = modifier.kind, self.values, self.marks
        first, last = matched(modifier, self.sides)
        before = len(values)
        fresh: Sequence[int] = self.live
        while hits := [place for place in fresh if first <= values[place] <= last]:
            more = source.draw_further(len(hits), self.sides)
            fresh = range(len(values), len(values) + len(hits))
            self.faces += more
            values += more
            marks += [None] * len(hits)
            for place in hits:
                if kind in REROLLS:
                    values[place], marks[place] = 0, "rerolled"
                else:
                    marks[place] = "exploded"
            if kind == "!!":
                for new, old in zip(fresh, hits, strict=True):
                    self.owners[new] = self.owners.get(old, old)
            elif kind in ("ro", "!o"):
                break
        if kind == "!!":
            for place, owner in self.owners.items():
                values[owner] += values[place]
                values[place], marks[place] = 0, "compounded"
        elif len(values) > before:
            places = (*self.live, *range(before, len(values)))
            self.live = [place for place in places if marks[place] != "rerolled"]

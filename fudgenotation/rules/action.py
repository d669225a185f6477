"""A bound action: all that is left to do once every rule that needs no dice has been applied.

Rolling, odds and exports all start from this, so they cannot disagree about the rules.
Actions are cached and shared, so nothing changes one after `bind` returns it.
"""

from typing import Literal, NamedTuple

from msgspec import Struct, json

from .. import tree
from ..errors import NotationError, Span
from ..results.result import Factor
from ..rulesets import Ruleset
from ..text import counted
from ..tree import Modifier
from .arithmetic import Number


class Dice(NamedTuple):
    """A pool. Where its count and sides are numbers, `pools.check` has accepted them."""

    number: "Formula"
    sides: "Formula | Literal['F']"
    modifiers: tuple[Modifier, ...]


class Chain(NamedTuple):
    """`first`, then each of `arithmetic.OPERATORS` with its operand, from left to right."""

    first: "Formula"
    steps: "tuple[tuple[str, Formula], ...]"


class Function(NamedTuple):
    """One of `arithmetic.FUNCTIONS`."""

    name: str
    argument: "Formula"


class Group(NamedTuple):
    """The sum of the members that the keep and drop modifiers leave."""

    members: "tuple[Formula, ...]"
    modifiers: tuple[Modifier, ...]


# Whatever holds no dice is worked out to a number, so the four classes always hold dice.
Formula = Number | Dice | Chain | Function | Group


class Part(Struct, gc=False):
    """A term before its dice are rolled. While binding, `text` starts with its sign."""

    factor: Factor
    label: str | None
    formula: Formula
    text: str
    span: Span
    # When arithmetic has folded several factors into this part, what each of them adds.
    inside: tuple[tuple[Factor, Formula], ...] = ()
    # The level of a `with` or `despite` trait, until its side has weighed them all.
    trait: Number | None = None
    # The `~lp` or the task that this part stands for, until the action has taken it.
    special: tree.LuckPoints | tree.Task | None = None


class LuckPoints(NamedTuple):
    """The actor's `~2lp`, or `~lp` when `asked` is None."""

    asked: int | None
    span: Span


class Action(Struct, gc=False):
    """The sides' parts, and all about the result that does not depend on the dice."""

    text: str
    rules: Ruleset
    actor: list[Part]
    target: list[Part] | None
    luck_points: LuckPoints | None
    opposed: bool
    worded: bool
    fatigue: int
    notes: list[str]
    task: str | None
    comment: str | None
    names_used: tuple[str, ...]

    @property
    def rolls_dice(self) -> bool:
        """Whether the actor rolls at least one die."""
        from .factors import rolls_dice

        return any(map(rolls_dice, self.actor))

    @property
    def rolls_usual_dice(self) -> bool:
        """Whether the actor has the ruleset's usual dice, added or subtracted plainly."""
        from .bind import bind

        usual = [part.formula for part in bind("~", self.rules).actor]
        own = [part.formula for part in self.actor]
        opposite = [f.argument if isinstance(f, Function) and f.name == "-" else 0 for f in own]
        return any(all(f in side for f in usual) for side in (own, opposite))

    @property
    def largest(self) -> float:
        """A bound on the size of any total or margin."""
        from .formulas import reach

        parts = (*self.actor, *(self.target or ()))
        return self.rules.luck_point_cap + sum(max(map(abs, reach(p.formula))) for p in parts)

    @property
    def weight(self) -> int:
        """An upper estimate of the bytes of its result's JSON, dice aside."""
        parts = (*self.actor, *(self.target or ()))
        texts = [self.text, self.comment, self.task, *self.notes, *(part.text for part in parts)]
        return 1000 + 150 * len(parts) + 3 * len(json.encode(texts))

    def spend(self, margin: int | None, pool: int | None, clip: bool = False) -> int:
        """The luck points that the actor spends, given the margin without them."""
        if self.luck_points is None:
            return 0
        asked, span = self.luck_points
        if asked is None:
            needed = self.rules.winning_margin(self.opposed) - (margin or 0)
            return max(0, min(needed, self.rules.luck_point_cap, needed if pool is None else pool))
        if pool is not None and asked > max(pool, 0):
            if clip:
                return max(pool, 0)
            message = f"That takes {counted(asked, 'luck point')}, and the pool holds {pool}."
            hint = "Write ~lp to spend what is left, or ~ to roll."
            raise NotationError("not_enough_luck_points", message, span, hint)
        return asked

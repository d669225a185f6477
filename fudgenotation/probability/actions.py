"""The odds of a whole action: both sides, luck points and verdicts."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate
from typing import cast

from .. import limits
from ..dice.source import too_many_dice
from ..errors import NotationError
from ..results.result import Verdict
from ..rules.action import Action
from ..rules.arithmetic import checked
from ..rules.bind import bind
from ..rules.names import Names
from ..rulesets import Ruleset
from .answer import Odds
from .plan import Plan
from .planner import plan_side
from .work import WORK, Meter, TooMuchWork, fraction_work, product_work

Totals = dict[int, int]
_WORST_FIRST = list(Verdict)


def odds(
    text: str, rules: Ruleset, names: Names, luck_pool: int | None = None, budget: int = WORK
) -> Odds:
    """The exact odds of `text`. Raises `TooMuchWork` if they would cost more than `budget`."""
    action = bind(text, rules, names)
    meter = Meter(budget)
    try:
        answer = _odds_of(action, luck_pool, meter)
        if answer.target is not None and not meter.dice:
            margin = min(answer.ways) - answer.target
            answer.short_by = max(0, rules.winning_margin(action.opposed) - margin)
            answer.with_luck = _with_luck(action, names, meter)
    except NotationError as error:
        raise (error.at((0, len(text))) if error.span == (0, 0) else error) from None
    return answer


def _with_luck(action: Action, names: Names, meter: Meter) -> Fraction | None:
    meter.charge(100)
    try:
        return _odds_of(bind(action.text, action.rules, names, ("~",)), None, meter).success
    except TooMuchWork:
        raise
    except NotationError:
        return None  # the task excludes luck, or luck points have taken its place


def _odds_of(action: Action, luck_pool: int | None, meter: Meter) -> Odds:
    actor = plan_side(action.actor, meter)
    target = plan_side(action.target, meter) if action.target else None
    if meter.dice > limits.DICE:
        raise too_many_dice()
    _charge_answer(action, actor, target, meter)

    ways, out_of = _totals(actor), actor.out_of
    against = _totals(target) if target else {}
    by_verdict: dict[Verdict, int] = {}
    if action.luck_points:
        ways, by_verdict = _spend(action, min(ways), against, luck_pool)
        out_of = sum(ways.values())
    elif against:
        by_verdict = _contest(action, ways, against)
    checked(max(-min(ways), max(ways)))

    cut = meter.cuts > 0
    answer = Odds(action.text, action.rules, action.worded, action.opposed, ways, out_of, cut)
    if against:
        checked(max(-min(against), max(against)))
        pairs = sum(by_verdict.values())
        answer.verdicts = {v: Fraction(n, pairs) for v in _WORST_FIRST if (n := by_verdict.get(v))}
        answer.target = min(against) if len(against) == 1 else None
    return answer


def _charge_answer(action: Action, actor: Plan, target: Plan | None, meter: Meter) -> None:
    """Charges for the verdicts, the fractions and the report, whether or not they are read."""
    rows, bits = actor.size, actor.bits
    if target:
        meter.charge(target.size * (3 + target.bits * 0.001))
        meter.charge(rows * 3 * (0.5 + product_work(bits, target.bits)))
        meter.charge(8 * fraction_work(bits + target.bits))
        if action.luck_points:
            rows, bits = min(target.size, action.rules.luck_point_cap + 1), target.bits
    meter.charge(150 + (rows + 8) * (6 + 2 * fraction_work(bits)))


def _totals(side: Plan) -> Totals:
    return cast(Totals, dict(sorted(side.run().items())))


def _spend(
    action: Action, total: int, against: Totals, luck_pool: int | None
) -> tuple[Totals, dict[Verdict, int]]:
    """An actor who spends luck points has no dice, so the target's total settles everything."""
    if not against:
        return {total + action.spend(None, luck_pool): 1}, {}
    ways: Totals = {}
    by_verdict: dict[Verdict, int] = {}
    for other, other_ways in against.items():
        final = total + action.spend(total - other, luck_pool)
        checked(final - other)
        verdict = action.rules.verdict(final - other, action.opposed)
        ways[final] = ways.get(final, 0) + other_ways
        by_verdict[verdict] = by_verdict.get(verdict, 0) + other_ways
    return ways, by_verdict


def _contest(action: Action, ways: Totals, against: Totals) -> dict[Verdict, int]:
    """A wider margin never does worse, so each verdict is a range of margins."""
    margins = range(min(ways) - max(against), max(ways) - min(against) + 1)
    checked(max(-margins[0], margins[-1]))

    def rank(margin: int) -> int:
        return _WORST_FIRST.index(action.rules.verdict(margin, action.opposed))

    others, up_to = list(against), [0, *accumulate(against.values())]
    by_verdict: dict[Verdict, int] = {}
    better = 0
    while margins:
        best = rank(margins[-1])
        least = margins[bisect_left(margins, best, key=rank) if best else 0]
        or_better = sum([n * up_to[bisect_right(others, t - least)] for t, n in ways.items()])
        by_verdict[_WORST_FIRST[best]], better = or_better - better, or_better
        margins = range(margins.start, least)
    return by_verdict

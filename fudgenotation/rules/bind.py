"""Binds a text to a ruleset and names: every rule that needs no dice is applied here, once."""

from msgspec.structs import replace

from .. import tree
from ..errors import NotationError
from ..results.result import Amendment
from ..rulesets import Ruleset, resolve
from ..syntax.parser import parse
from . import amending, finishing, hints
from .action import Action
from .names import NO_NAMES, Budget, Cost, Names
from .scope import Scope
from .sides import Reader, Reading

_NEED_A_LEAD = {tree.CommaWord, tree.CommaAmount, tree.TimeMultiple, tree.Support, tree.Hindrance}


class _Recent:
    """Actions that were bound lately. It holds some 3 MiB, and then starts afresh.

    Most texts come only once, as each draft of a line does, and must not push the others out. So
    once a quarter of the room is used, a text is kept only when it comes again.
    """

    ROOM = 3 * 2**20

    def __init__(self) -> None:
        self.actions: dict[tuple[object, ...], tuple[Action, Cost]] = {}
        self.seen: set[int] = set()
        self.used = 0  # in bytes, generously

    def offer(self, key: tuple[object, ...], action: Action, cost: Cost) -> None:
        if self.used > self.ROOM:
            self.clear()
        if self.used > self.ROOM // 4 and (mark := hash(key)) not in self.seen:
            self.seen.add(mark)
            self.used += 200
            return
        characters, terms = cost
        characters += len(action.text) + sum(len(change.text) for change in action.amendments)
        size = 1_000 + 700 * terms + 20 * characters
        if size < self.ROOM // 16:
            self.actions[key] = action, cost
            self.used += size

    def clear(self) -> None:
        self.actions.clear()
        self.seen.clear()
        self.used = 0


recent = _Recent()


def bind(
    text: str,
    rules: str | Ruleset,
    names: Names = NO_NAMES,
    amendments: tuple[Amendment, ...] = (),
    budget: Budget | None = None,
) -> Action:
    """The action that `text` means, with each of `amendments` applied in turn.

    The texts of one request can share a `budget`.
    """
    key = (text, rules, names.identity, amendments)
    if (found := recent.actions.get(key)) and (budget is None or budget.pay(found[1])):
        return found[0]
    budget = budget or Budget()
    characters, terms = budget.characters, budget.terms
    scope = Scope(resolve(rules), names, budget)
    try:
        action = bind_with(Reader(scope), text, amendments)
    except NotationError as error:
        raise _tried(error, text, amendments, scope) from None
    recent.offer(key, action, (characters - budget.characters, terms - budget.terms))
    return action


def _tried(
    error: NotationError, text: str, amendments: tuple[Amendment, ...], scope: Scope
) -> NotationError:
    """`error`, with its hint tried on what was typed last: the text or its newest amendment."""

    def attempt(mended: str, budget: Budget) -> Action:
        reader = Reader(Scope(scope.rules, scope.names, budget))
        if not amendments:
            return bind_with(reader, mended)
        return bind_with(reader, text, (*amendments[:-1], replace(amendments[-1], text=mended)))

    return hints.tried(error, amendments[-1].text if amendments else text, scope.budget, attempt)


def bind_with(reader: Reader, text: str, amendments: tuple[Amendment, ...] = ()) -> Action:
    """`bind` for a reader that leaves some names unknown."""
    try:
        reading = _read(reader, text)
        if not amendments:
            return finishing.finish(text, reading, reader)
    except NotationError as error:
        raise error.placed((0, len(text))) from None
    return _amended(reader, text, reading, amendments)


def _read(reader: Reader, text: str) -> Reading:
    expression = parse(text, reader.scope)
    if type(first := expression.actor.terms[0]) in _NEED_A_LEAD:
        example = f"{reader.rules.usual_word(1)} {first}".replace(" ,", ",")
        hint = f"Start with the actor's trait, as in {example}."
        raise NotationError("syntax", "This needs something before it.", first.span, hint)
    reading = reader.expression(expression)
    if reading.target or reader.rules.always_roll:
        finishing.add_usual_dice(reading, (0, len(text)), reader)
    return reading


def _amended(
    reader: Reader, text: str, reading: Reading, amendments: tuple[Amendment, ...]
) -> Action:
    """A refusal from here points into the newest amendment, since that is what was typed."""
    whole = (0, len(amendments[-1].text))
    try:
        for amendment in amendments:
            further_points = amending.amend(reading, amendment, reader)
    except NotationError as error:
        raise (error.placed(whole) if error.span[1] <= whole[1] else error.at(whole)) from None
    try:
        action = finishing.finish(text, reading, reader)
    except NotationError as error:
        raise NotationError(error.code, error.message, whole, error.hint) from None
    return replace(action, amendments=amendments, further_points=further_points)


def parse_among(text: str, rules: str | Ruleset, names: Names = NO_NAMES) -> tree.Expression:
    """The syntax tree of `text`, in which each known name is one word, whatever it holds."""
    return parse(text, Scope(resolve(rules), names, Budget()))


def own_side(text: str, rules: str | Ruleset, names: Names = NO_NAMES) -> str:
    """The actor's half of `text` with the `~` that belongs to it, and no target or comment."""
    scope = Scope(resolve(rules), names, Budget())
    expression = parse(text, scope)
    moved = Reader(scope, "undefined").expression(expression).moved
    actor = replace(expression.actor, terms=(*expression.actor.terms, *moved))
    return str(tree.Expression(expression.span, actor, None, None, expression.actor_character))

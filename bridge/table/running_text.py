"""Rolls the `[[expressions]]` in running text."""

from fudgenotation.errors import NotationError
from fudgenotation.inline import Piece, pieces
from fudgenotation.results.result import Result
from fudgenotation.rules.action import Action

from .. import limits
from ..protocol.answers import Problem
from ..protocol.fields import Visibility
from . import disclosure, lines
from .asker import Asker, Effects, tell
from .records import Recipe
from .turn import Turn


def roll(asker: Asker, text: str, asked: Visibility) -> Effects:
    """Each roll carries the text that leads up to it, and the last one the rest."""
    if "[[" not in text:
        return tell("")
    asker = asker.without_secret_foes()
    turn, names = Turn(asker), asker.names()

    def perform(action: Action) -> Result:
        return turn.perform(turn.prepared(action, names, Recipe(asked)), asker.output.source)

    found = pieces(text, asker.table.rules, names, perform, budget=asker.output.budget)
    errors = [piece.error for piece in found if piece.error]
    if errors and (not turn.ledger.entries or asker.is_previewing):
        raise errors[0]
    if not turn.ledger.entries:
        return tell("")
    rolls = (entry.whole for entry in turn.ledger.entries)
    between = ""
    for piece in found:
        if piece.result:
            made = next(rolls)
            made.before, between = between, ""
        else:
            _refuse_showing(asker, piece)
            between += piece.text
    made.after = between
    return turn.ledger.effects(tuple(map(Problem.of, errors[: limits.ROLLS_A_REQUEST])))


def _refuse_showing(asker: Asker, piece: Piece) -> None:
    """A roll that was not understood is shown as text, unless it may have held a secret."""
    if "[[" not in piece.text and "]]" not in piece.text:
        return
    has_secrets = asker.is_gm and disclosure.has_secrets(asker.table)
    if has_secrets or lines.sounds_private(piece.text.lstrip("[ ")):
        raise piece.error or NotationError("syntax", "These brackets are not a pair.", piece.span)

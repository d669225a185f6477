"""Results as one line of chat, outcome first."""

import re
from typing import TYPE_CHECKING

from ..text import MINUS, counted, one_line

if TYPE_CHECKING:
    from .result import Outcome, Pool, Result, Term

FACES_SHOWN = 100  # of one pool; the rest are in the result, but no chat has room for them
_fudge_face = {-1: MINUS, 0: "0", 1: "+"}.__getitem__
_UNMARKED = [f"[{' '.join(['%s'] * count)}]" for count in range(FACES_SHOWN + 1)]
_MARKED = {
    None: "%s",
    "dropped": "(%s)",
    "rerolled": "(%s)",
    "exploded": "%s!",
    "counted": "%s*",
    "adjusted": "%s→{}",
}
_MARKUP = r"[\\`*_~|<>\[\]&$]|:(?=\S)"
_LINKS = r"(?<=@)|(?<=:)(?=/)|(?<=#)(?=\w)|(?<=\.)(?=[^\W\d_])"


def line(result: "Result") -> str:
    """`Great vs Fair: success by 2 · Good +1 time −1 cond [+ + 0 −]`."""
    text = result.word or result.total
    how = _terms(result.actor.terms)
    if target := result.target:
        against = target.word or str(target.total)
        by = f" by {abs(result.margin)}" if result.margin else ""
        text = f"{text} vs {against}: {str(result.verdict).replace('_', ' ')}{by}"
        detail = _terms(target.terms)
        if result.task:
            how = f"{how} vs {result.task} ({detail})"
        elif detail != against:
            how = f"{how} vs {detail}"
    text = f"{text} · {how}"
    if result.fatigue:
        text += f" · costs {result.fatigue} fatigue"
    if result.luck_points:
        text += f" · {counted(result.luck_points, 'luck point')}"
    if not result.rolled:
        text += " · no roll"
    if result.notes:
        text += " · " + " · ".join(result.notes)
    return one_line(f"{text} # {result.comment}" if result.comment else text)


def outcome_line(outcome: "Outcome") -> str:
    """`Great: success`."""
    text = outcome.word or str(outcome.total)
    if outcome.verdict:
        text += f": {outcome.verdict.replace('_', ' ')}"
    return one_line(f"{text} # {outcome.comment}" if outcome.comment else text)


def markdown(text: str, outcome: str) -> str:
    """A chat line with the `outcome` that starts it in bold, and all the rest inert."""
    return f"**{escape_markdown(outcome)}**{escape_markdown(text.removeprefix(outcome))}"


def escape_markdown(text: str) -> str:
    """`text` such that it formats nothing, links nowhere and mentions nobody."""
    # Chats find mentions and bare links after unescaping, so a zero-width space must part those.
    return re.sub(_MARKUP, r"\\\g<0>", re.sub(_LINKS, "\u200b", one_line(text)))


def _terms(terms: "list[Term]") -> str:
    pieces = []
    for term in terms:
        if term.text:
            pieces.append(term.text)
        for pool in term.dice:
            faces = pool.faces
            if pool.values is not faces or len(faces) > FACES_SHOWN:
                pieces.append(_marked(pool))
            elif faces:
                shown = faces if type(pool.sides) is int else tuple(map(_fudge_face, faces))
                pieces.append(_UNMARKED[len(faces)] % shown)
    return " ".join(pieces)


def _marked(pool: "Pool") -> str:
    faces = pool.faces[:FACES_SHOWN]
    forms = [*map(_MARKED.__getitem__, pool.marks[:FACES_SHOWN])]
    if "adjusted" in pool.marks:
        forms = [form.format(value) for form, value in zip(forms, pool.values, strict=False)]
    if len(pool.faces) > FACES_SHOWN:
        forms.append(f"and {len(pool.faces) - FACES_SHOWN:,} more")
    shown = tuple(map(_fudge_face, faces)) if pool.sides == "F" else faces
    return f"[{' '.join(forms)}]" % shown

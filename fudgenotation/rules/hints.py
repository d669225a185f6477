"""Words the refusal of a word that means nothing where it stands."""

from .. import tree
from ..errors import NotationError, nearest
from ..rulesets import Ruleset
from ..syntax.diagnosis import COMMENT_HINT
from ..text import fold, one_line, quoted
from .names import Budget, Names

_LONGEST_PREFIX = 8  # words; bounds the search for a known word at the start of a long run


def unknown_word(
    node: tree.Word | tree.Name | tree.CommaWord, rules: Ruleset, names: Names, budget: Budget
) -> NotationError:
    """The error for `node`, with the likeliest fix as its hint."""
    text, key = node.text, fold(node.text)
    start, end = node.span
    if isinstance(node, tree.Value) and node.label is not None:
        end -= len(node.label) + 2
    commas = {key: word for key, (word, _, _) in rules.comma_words.items()}
    known = {key: name for key, (name, _) in names.by_key.items()}
    if not isinstance(node, tree.Name):
        known |= {key: word for key, (word, _) in rules.ladder_words.items()}

    if isinstance(node, tree.CommaWord):
        what = "is no comma word"
        elsewhere = f"Write +{text} to add it." if key in known else None
        fallback = f"The comma words are: {', '.join(commas.values()) or 'none'}."
        known = commas
    elif isinstance(node, tree.Word):
        what = "is no ladder word or name"
        elsewhere = f"Put a comma before it: Good, {text}." if key in commas else None
        fallback = f"The ladder is {', '.join(rules.levels)}."
    else:
        what, elsewhere, fallback = "is no name here", None, None

    # Comparing with every name is the costliest step, so a line full of typos runs out of hints.
    budget.left -= len(known)
    meant = nearest(key, known) if budget.left > 0 else None
    words = text.split()
    if not (meant and len(known[meant].split()) == len(words)):
        for count in range(min(len(words) - 1, _LONGEST_PREFIX), 0, -1):
            if fold("".join(words[:count])) in known:
                rest = " ".join(words[count:])
                hint = f"Put a comma before {rest}." if fold(rest) in commas else COMMENT_HINT
                message = f"{quoted(rest)} follows a complete expression."
                return NotationError("syntax", message, (end - len(rest), end), hint)
    advice = elsewhere or (f"Did you mean {known[meant]}?" if meant else fallback)
    message = f"{quoted(text)} {what}."
    return NotationError("unknown_name", message, (start, end), advice and one_line(advice))

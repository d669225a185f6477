"""Completes the last word of a line that is being typed, from what the asker may know."""

import re
from collections.abc import Iterable

from fudgenotation import tree
from fudgenotation.rulesets import Ruleset
from fudgenotation.syntax.parser import is_word
from fudgenotation.text import fold, plain

from .asker import Asker

_MOST = 25
_LONGEST_LINE = 200
# All that stands before the last value of a line.
_BOUNDARY = re.compile(r".*([,:=+*/(~&?\]-]|\[\[|\b(?:vs|versus|with|despite)\s)", re.I | re.S)
_FREE_TEXT = re.compile(r"#|(?<!\[)\[[^][]*$")  # a comment, or a label that is still open


def complete(asker: Asker, text: str) -> list[str]:
    """Whole lines that `text` may be the start of, the likeliest first."""
    rules = asker.table.rules
    names = [_written(name, rules) for name, _ in asker.names().by_key.values()]
    return _lines(text, rules, names)


def at_a_new_table(text: str, rules: Ruleset) -> list[str]:
    """As `complete`, where nothing is saved yet."""
    return _lines(text, rules, [])


def _written(name: str, rules: Ruleset) -> str:
    is_plain = is_word(name) and fold(name) not in rules.ladder_words
    return name if is_plain else str(tree.Name((0, 0), None, name))


def _lines(text: str, rules: Ruleset, names: list[str]) -> list[str]:
    source = plain(text)
    if len(text) > _LONGEST_LINE or _FREE_TEXT.search(source):
        return []
    boundary = _BOUNDARY.match(source)
    start = boundary.end() if boundary else 0
    if boundary and boundary[1] == ",":
        words = [*rules.action_words, *(word for word, _, _ in rules.offered_comma_words)]
    else:
        words = [*names, *reversed(rules.levels)]
    return _with_each(text, source, start, words)[:_MOST]


def _key(word: str) -> str:
    return fold(word).strip("@{}")


def _with_each(text: str, source: str, start: int, words: Iterable[str]) -> list[str]:
    """`text` with each word that fits from `start` on, or after a command's words there."""
    by_key = {_key(word): word for word in words}
    places = [start + word.start() for word in re.finditer(r"\S+", source[start:])]
    for place in places or [len(text)]:
        if _key(source[start:place]) in by_key:
            break
        typed = _key(source[place:])
        # Those that start with it come before those that hold it, as Lockpicking holds "pick".
        fitting = [key for key in by_key if key.startswith(typed)]
        fitting += [key for key in by_key if len(typed) > 2 and typed in key[1:]]
        if fitting:
            return [text[:place] + by_key[key] for key in dict.fromkeys(fitting)]
    return []

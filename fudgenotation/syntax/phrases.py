"""Known names that the grammar alone would cut apart, such as `Fast-talk` or `Club/Mace`."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterable
from typing import Literal, Protocol

from ..text import fold

RESERVED = frozenset({"vs", "versus", "with", "despite", "df", "difficulty"})
# A name may end wherever one of these does.
_PIECE = re.compile(r"\s*(?:\d+\.\d+|(?:[\w']|[^\x00-\x7f])+|\S)", re.ASCII)


class Phrases:
    """Those of some names that are more than plain words, and the characters that start them."""

    __slots__ = ("initials", "keys")

    def __init__(self, names: Iterable[str]) -> None:
        self.keys = sorted(fold(name) for name in names if _is_phrase(name))
        self.initials = frozenset(form for key in self.keys for form in (key[0], key[0].upper()))

    def longest(self, source: str, start: int) -> int:
        """The end of the longest one that stands in `source` at `start`; 0 if none does."""
        keys, typed, end = self.keys, "", 0
        while piece := _PIECE.match(source, start):
            typed, start = typed + fold(piece[0]), piece.end()
            place = bisect_left(keys, typed)
            if place == len(keys) or not keys[place].startswith(typed):
                break
            if keys[place] == typed:
                end = start
        return end


def _is_phrase(name: str) -> bool:
    words = name.lower().split()
    if "".join(words).isalpha() and RESERVED.isdisjoint(words):
        return False
    return any(map(str.isalpha, fold(name)))  # so that no name changes what 1+1 means


class Vocabulary(Protocol):
    """What the parser asks of a ruleset and names. A tree holds none of the answers' meaning."""

    initials: Container[str]  # each ASCII character that may start a phrase or a character's name

    def character_end(self, source: str, start: int) -> int:
        """The end of the known character's name and colon at `start`; 0 if there is none."""

    def phrase_end(self, source: str, start: int, character: str | None, target: bool) -> int:
        """As `Phrases.longest`, on a side that is the target or not, and names that character."""

    def role_of(self, word: str) -> Literal["value", "comma word"] | None:
        """What `word` is known as."""

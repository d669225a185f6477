"""Checks what a layout offers as traits, and makes a sheet of those that can be rolled."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from ..errors import NotationError, nearest
from ..limits import EXPRESSION_LENGTH
from ..results.record import Record
from ..rules.bind import bind
from ..rules.names import Names
from ..rulesets import Ruleset
from ..text import one_line, quoted
from . import limits, words
from .levels import levels_of

# `@Sword`, `, hurt`, `(Will+1)*2`, `max(`, `-Will`, or a task with its title.
_STARTS_AS_NOTATION = re.compile(
    r"[@{~,]|[-+] ?[^\W\d]|\(+\w+ ?[-+*/&]|(?:min|max|floor|ceil|round|abs)\(|[^(]*\([^()]*;"
)
# Dates, ranges and `3/5` are arithmetic to the parser, but not to their writer.
_FIGURES = re.compile(r"\d[-\d /.,:%]*")
_MOST_GUESSES = 10  # looking for the word that a slip stands for is slow


class Sheet(Record):
    """One character's traits.

    `names` suits `names=` and `characters=`. `skipped` has the lines, or the parts of lines, that
    held no trait, and `notes` says why where it is not plain to see.
    """

    name: str | None
    names: dict[str, str | int]
    skipped: list[str]
    notes: list[str]


class Line(NamedTuple):
    """A line of the source as typed, or what stands for one in an export."""

    number: int
    text: str


class Entry(Struct, gc=False):
    """What may be a trait. `text` is the part of the line that says so."""

    line: Line
    text: str
    name: str
    value: str


class Draft:
    """What a layout found for one character, before any of it is checked."""

    def __init__(
        self, name: str | None = None, title: Line | None = None, certain: bool = False
    ) -> None:
        self.name = name if name and words.is_name(name) else None
        self.title = title
        self.certain = certain  # whether the source says that this is a character, not a section
        self.entries: list[Entry] = []
        self.leftovers: list[tuple[Line, str]] = []
        self.notes: list[str] = []

    def skip(self, line: Line, part: str | None = None) -> None:
        """Reports a line, or a part of it."""
        self.leftovers.append((line, part or line.text))

    def absorb(self, other: "Draft") -> None:
        """Takes over all of `other`, whose title then names nobody and is reported."""
        self.entries += other.entries
        self.leftovers += other.leftovers
        self.notes += other.notes
        if other.title:
            self.skip(other.title, other.name)

    def give_up(self, *notes: str) -> None:
        """Reports every entry instead of reading it."""
        self.leftovers += [(entry.line, entry.text) for entry in self.entries]
        self.entries = []
        self.notes += notes

    def keys(self) -> set[str]:
        """The folded names of the entries."""
        return {words.key(entry.name) for entry in self.entries}


class Reader:
    """The rules and the budget under which one text is read."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.levels = levels_of(rules)
        self.budget = limits.Budget()
        # Each may be a trait of its own (`ODF: +4`) or part of one (`Sword: Good, odf 5`).
        self.factors = {key for key, kind in rules.measures.items() if kind != "minimum"}
        self._known_values: dict[str, str | int] = {}
        self._guesses = 0

    def finish(self, draft: Draft) -> Sheet:
        """The sheet for `draft`. Of two traits with one name, the first counts."""
        entries = sorted(draft.entries, key=lambda entry: entry.line.number)
        first_words = cache(lambda: {words.first(entry.name).lower() for entry in entries})
        read: dict[str, tuple[Entry, str | int]] = {}
        formulas: dict[str, tuple[Entry, str | int]] = {}
        leftovers, notes = [*draft.leftovers], [*draft.notes]

        def refuse(entry: Entry, reason: object = None) -> None:
            leftovers.append((entry.line, entry.text))
            if reason:
                notes.append(f"{quoted(entry.name)}: {reason}")

        for entry in entries:
            if short := words.SPELLED_OUT.get(key := words.key(entry.name)):
                entry.name, key = short, short.lower()
            try:
                value = self._value(entry, first_words) if words.is_name(entry.name) else None
            except NotationError as error:
                refuse(entry, error)
                continue
            if value is None or not key:
                refuse(entry, self._slip(entry.value))
            elif key in self.levels.main_words:
                refuse(entry, "A level cannot name a trait.")
            elif key in read:
                refuse(entry, f"It is here more than once. The first counts: {read[key][1]}.")
            else:
                read[key] = entry, value
                if key in self.rules.ladder_words:
                    hint = f"Write @{{{entry.name}}} for the trait."
                    notes.append(f"{quoted(entry.name)} is also a word of the ladder. {hint}")
                if entry.value not in self._known_values:
                    formulas[key] = entry, value
        if len(read) > limits.TRAITS:
            raise limits.past(f"A character has at most {limits.TRAITS} traits.")
        if formulas:
            names = Names((entry.name, value) for entry, value in read.values())
            for key, (entry, value) in formulas.items():
                if fault := self._fault(entry, value, names):
                    refuse(entry, fault)
                    del read[key]

        skipped = _skipped(leftovers, {entry.line for entry, _ in read.values()})
        traits = {entry.name: value for entry, value in read.values()}
        return Sheet(draft.name, traits, skipped, list(dict.fromkeys(notes)))

    def _value(self, entry: Entry, first_words: Callable[[], set[str]]) -> str | int | None:
        """The entry's value, or None for prose. Unless it is known, it is still to be bound."""
        text = entry.value
        if text in self._known_values:
            return self._known_values[text]
        if len(text) > EXPRESSION_LENGTH:
            return None
        value = self.levels.settle(text)
        if self.levels.whole(text) and (
            value != text or words.key(text) in self.rules.ladder_words
        ):
            self._known_values[text] = value
            return value
        if _FIGURES.fullmatch(text):
            return None
        if _STARTS_AS_NOTATION.match(text) or self.levels.starts_formula(text):
            return value
        # `Weapon: Sword` describes, where `Parry = Sword` and `Parry: Sword-1` define.
        defines = "=" in entry.text or re.search(r"[-+*&,~]|\b(?:vs|with|despite)\b", text)
        return (
            value
            if defines and text[:1].isalpha() and words.first(text).lower() in first_words()
            else None
        )

    def _fault(self, entry: Entry, value: str | int, names: Names) -> NotationError | None:
        """Why the entry cannot be rolled, if it cannot."""
        if entry.value in self._known_values:
            return None
        self.budget.notation.charge(len(entry.value) + 10)
        name = f"@{{{entry.name}}}"
        is_task = ";" in entry.value and not re.search(r"\bvs\b", entry.value, re.IGNORECASE)
        try:
            used = bind(f"0 vs {name}" if is_task else name, self.rules, names).names_used
        except NotationError as error:
            if is_task and error.code == "factor_not_allowed":
                return None
            # A refusal may have read every name, and compared each with an unknown word.
            self.budget.notation.charge(100 + 4 * len(names.by_key))
            message = error.message.removeprefix(f"In {quoted(entry.name)}: ")
            return NotationError(error.code, message, hint=error.hint)
        if len(used) == 1:
            self._known_values[entry.value] = value
        else:
            self.budget.notation.charge(sum(len(names.by_key[key][1]) + 5 for key in used))
        return None

    def _slip(self, value: str) -> str | None:
        if not value.isalpha() or len(value) > 20 or self._guesses == _MOST_GUESSES:
            return None
        self._guesses += 1
        alike = (w for w in self.rules.levels if w[0].lower() == value[0].lower())
        word = nearest(value.capitalize(), alike)
        return word and f"{quoted(value)} is not on the ladder. Did you mean {word}?"


def _skipped(leftovers: Iterable[tuple[Line, str]], with_traits: set[Line]) -> list[str]:
    """Each line that gave no trait, once and whole, and what is left of the others."""
    parts = ((line, part if line in with_traits else line.text) for line, part in leftovers)
    ordered = sorted(dict.fromkeys(parts), key=lambda part: part[0].number)
    return [one_line(text).strip() for _, text in ordered]

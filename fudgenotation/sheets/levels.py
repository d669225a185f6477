"""The ways in which sheets print a level: `Good`, `+3`, `Good (+3)`, `Good +3`, `Great (4)`."""

import re
from functools import lru_cache
from unicodedata import normalize

from ..errors import NotationError
from ..rulesets import SHIPPED, Ruleset, resolve
from ..text import fold, plain, quoted, signed

_NUMBER = r"[+-]?\d{1,9}(?:[.,]0+)?(?![\d.]\d|\d)"
_SIGNED = r"(?:[+-]\d{1,9}|0)(?!\d)"
_COST = r"(?: ?(?:\(\d{1,3}\)|\[\d{1,3}\]))?"
_LETTERS = re.compile(r"\w+")
_SIGNS_OF_A_VALUE = re.compile(r"[\d:=]")
_VALUE = re.compile(rf"(^\d+|(?<![\d.,]){_SIGNED})")


class Levels:
    """The patterns for one ruleset's ladder. They expect plain text with single spaces."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        words = [plain(word) for word, _ in rules.ladder_words.values()]
        spellings = sorted({normalize(form, w) for w in words for form in ("NFC", "NFD")}, key=len)
        word = rf"(?i:{'|'.join(map(re.escape, reversed(spellings)))})(?!\w)"
        worded = rf"{word}(?: ?\( ?{_SIGNED} ?\)| ?\[{_SIGNED}\]| {_SIGNED})?{_COST}"
        numbered = rf"{_NUMBER}(?: ?\({word}\)| {word})?"
        enclosed = rf'\((?:{worded}|{_NUMBER})\)(?: {word})?|[\["](?:{word}|{_SIGNED})[\]"]'
        level = rf"(?:{worded}|{numbered}|{enclosed})"
        # The first column. Professional and Master are words of the ladder, but also of names.
        self.main_words = frozenset(map(fold, rules.levels))
        self._word = re.compile(word)
        self._words = {part for word in spellings for part in _LETTERS.findall(word.lower())}
        self._head = re.compile(rf"{level}(?=,(?!\d)|$)")
        self.whole = re.compile(level).fullmatch
        self.start = re.compile(level).match
        # Most lines of most sheets: `- **Stealth:** Good`, with nothing else to weigh.
        self.simple_line = re.compile(
            r" *+(?:[-*•] )?(?:\*\*)?([^\W\d_]++(?:[ '/-][^\W\d_]++){0,4}+)"
            rf"(?::\*\*|\*\*:|:| ?=| ?\.{{2,}}+) *+({level}) *+"
        ).fullmatch
        # `Good-1[dark]` or `2d6`, but not `Good things come`, `1,200` or `10 ft`.
        self.starts_formula = re.compile(
            rf"{level} ?(?:[-+*&~\[#]|,(?!\d)|(?:vs|with|despite)\b)|[-+]?\d*[dD][\dfF%(]"
        ).match
        # `Fight +2`, `Stealth Good`. In `Guard-1`, the hyphen is part of a name.
        self.after_name = re.compile(rf"(?: |(?<=\w)(?=[+(]))({level})$").search
        # `Good (+3) Fight`, `+3 Fight`. A bare word will not do: `Poor Eyesight` is a fault.
        self.before_name = re.compile(
            rf"({word}(?: ?\({_SIGNED}\)| {_SIGNED})|{_SIGNED}(?: \(?{word}\)?)?) (?=[^\W\d])"
        ).match
        self.with_remark = re.compile(rf"({level}) (?:\(([^()]+)\){_COST}|- ([^\W\d].*))").fullmatch
        # The gaps in `Strength: Good Agility: Fair` and in `Fight +2 / Shoot +1`.
        self.run_on = re.compile(
            rf"(: {level}| {worded}(?= /|\. )| [+-]\d+)\.? (?:/ )?"
            r"(?!(?:vs|versus|with|despite)\b)"
            rf"(?=[^\W\d][^:+\t]{{0,40}}(?::| [+-]\d)|(?<=[/.] )[^\W\d])"
        )

    def may_be_in(self, text: str) -> bool:
        """A quick test that spares prose the slower ones."""
        if _SIGNS_OF_A_VALUE.search(text):
            return True
        return not self._words.isdisjoint(_LETTERS.findall(text.lower()))

    def is_value(self, text: str) -> bool:
        """Whether `text` is a level, or notation that starts with one."""
        return bool(self.whole(text) or self.starts_formula(text))

    def settle(self, value: str) -> str | int:
        """`value` as notation, with its level in one spelling. Refuses two levels that disagree."""
        if not (head := self._head.match(value)):
            return value
        level, rest = head[0], value[head.end() :]
        if not (found := self._word.search(level)):
            number = int(re.split("[.,]", level.strip('()[]"'))[0])
            if number and level[0] == "(" and level[1].isdigit():
                message = f"{level} may be a cost, a level, or a spreadsheet's minus."
                raise NotationError("syntax", message, hint=f"Write +{number} or -{number}.")
            return f"{number}{rest}" if rest else number
        if not (rung := self.rules.ladder_words.get(fold(found[0]))):
            return value
        word, worth = rung
        beside = _VALUE.search(level.replace(found[0], ""))
        # An unsigned number in brackets is what the level cost, and a cost may be 0.
        if beside is None or int(beside[1]) == worth or level.endswith(("(0)", "[0]")):
            return word + rest
        number = int(beside[1])
        if level == f"{found[0]} {beside[1]}" and self._leaves_the_ladder(worth, number):
            return f"{word}{number:+}{rest}"
        meant = signed(worth) if worth else 0
        message = f"{quoted(level)} disagrees with the ladder, where {word} is {meant}."
        agreeing = (n for n in SHIPPED if resolve(n).ladder_words.get(fold(word)) == (word, number))
        if ruleset := next(agreeing, None):
            raise NotationError("syntax", message, hint=f"It agrees under the {ruleset} rules.")
        raise NotationError("syntax", message, hint=f"For a sum, write {word}{number:+}.")

    def _leaves_the_ladder(self, worth: int, step: int) -> bool:
        """`Legendary +2` is how a level past the end is written."""
        return step != 0 and worth == (self.rules.highest if step > 0 else self.rules.lowest)


levels_of = lru_cache(maxsize=32)(Levels)

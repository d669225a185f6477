"""Finds the traits on one line of text."""

import re
from collections import Counter
from typing import Literal

from msgspec import Struct

from ..limits import EXPRESSION_LENGTH
from . import limits, words
from .draft import Candidate, Line, SheetDraft
from .markup import first_piece, pieces_of
from .reader import SheetReader

_PAIR = re.compile(r"((?:[^:= ]++| (?![:=]|- \D))++) ?(?::|=|- ) ?(.*)")
_BRACKETED_BLOCK = re.compile(r"([^():]{1,60}+)(?<= )\((?=.*[,:])((?:[^()]++|\([^()]*+\))*+)\)\.?")
_INNER_SECTION = re.compile(r"(?<=[,;.:] )(?:Attributes|Skills|Approaches): ")
_SENTENCE_END = re.compile(r"\.(?<=[a-z]{3}\.)(?<!\b[A-Z][a-z]{3}\.) (?=[A-Z])")  # not `Capt. Vane`
_TIME_MULTIPLE = re.compile(r"[\d.]+ ?[x*] ?time")
_BETWEEN_NAMES = re.compile(" and | / ")
_MOOK = re.compile(r"^\w+ \(([+-]\d)\) at:")  # Fate Accelerated's `Skilled (+2) at: Sneaking`

# How surely a piece is a trait: by its punctuation, by its level alone, or by a bare number.
Evidence = Literal["marked", "level", "number"]


class Trait(Struct, gc=False):
    """A name and a value on a line."""

    text: str
    name: str
    value: str
    evidence: Evidence


class Found(Struct, gc=False):
    """What a line holds. `label` is what stands before its traits, as in `Guard: Sword Good`."""

    traits: list[Trait]
    leftovers: list[str]
    label: str | None = None

    def add_to(self, draft: SheetDraft, line: Line) -> None:
        """Puts the traits and what is left into `draft`."""
        draft.candidates += [
            Candidate(line, trait.text, trait.name, trait.value) for trait in self.traits
        ]
        for part in self.leftovers if self.traits else [line.text]:
            draft.skip(line, part)


class LineReader:
    """Reads lines that `unmarked` has cleaned."""

    def __init__(self, reader: SheetReader) -> None:
        self.levels = reader.levels
        self.rules = reader.rules
        self.budget = reader.budget
        self.factors = reader.factors

    def read(self, text: str) -> Found:
        """The traits on a line, and what is left of it."""
        if not self.levels.may_be_in(text):
            return Found([], [])
        if (block := _BRACKETED_BLOCK.fullmatch(text)) and self._starts_traits(block[2]):
            text = f"{block[1].strip()}: {block[2]}"
        text = _MOOK.sub(r"\1:", text) if " at:" in text else text
        if ". " in text or text.count(":") > 1:
            text = _SENTENCE_END.sub("\t", _INNER_SECTION.sub("", text))
        label = None
        pair = _PAIR.fullmatch(text)
        if pair and self._is_label(pair):
            label, text = pair[1], pair[2]
        text = self.levels.run_on.sub(lambda gap: f"{gap[1]}\t", text, count=limits.ITEMS)
        pieces = pieces_of(text.removesuffix("."))
        self.budget.items.charge(max(0, len(pieces) - 1))
        found = self._traits(pieces, text)
        if not label and found.traits and found.leftovers[:1] == pieces[:1]:
            if len(found.traits) == 1 and text.startswith(f"{pieces[0]}, "):
                return Found([], [])  # `Climbing, Swimming: Good` may be one trait or two
            if words.is_phrase(pieces[0]):
                label = found.leftovers.pop(0)
        if not label and self._opens_with_a_description(found):
            first = found.traits.pop(0)
            label = first.name
            found.leftovers.insert(0, first.value)
        found.label = label
        self._join_factors(found)
        return found

    def _opens_with_a_description(self, found: Found) -> bool:
        """Whether the line is like `Guard: a bored man. Sword Fair, Bow Poor`."""
        if len(found.traits) < 3 or self.levels.is_value(found.traits[0].value):
            return False
        first, *others = (trait.evidence == "marked" for trait in found.traits)
        return first and not any(others) and words.is_phrase(found.traits[0].value)

    def _is_label(self, pair: re.Match[str]) -> bool:
        name = pair[1]
        if pair.string[pair.end(1) : pair.start(2)].strip() == "=" or re.search("[,;\t]", name):
            return False
        return not self.levels.whole(name) and self._starts_traits(pair[2])

    def _is_named_like_a_level(self, piece: str) -> bool:
        """`Great Axe Good` starts with a level, and is a trait all the same."""
        trait = None if self.levels.is_value(piece) or ":" in piece else self._trait(piece)
        return trait is not None and trait.evidence == "level"

    def _starts_traits(self, text: str) -> bool:
        """Whether `text` is more traits, as after `Guard:`, and not one value."""
        first = first_piece(text).removesuffix(".")
        if self.levels.start(first):
            return self._group(first) is not None or self._is_named_like_a_level(first)
        if run_on := self.levels.run_on.search(first):
            first = first[: run_on.end(1)]
        trait = self._trait(first)
        if trait is None or not self.levels.whole(trait.value):
            return False
        # `Sneak: Stealth+1` is a formula, and `Guard: Fight+2, Shoot+1` is not.
        return first != trait.name + trait.value or ("," in text and text.count("+") > 1)

    def _traits(self, pieces: list[str], text: str) -> Found:
        """Each piece is a trait, a level or a name that awaits the other, or more of a value."""
        found = Found([], [])
        is_prose = ", " in text  # as against cells, whose commas have no space after them
        group = None  # the level that the names in `Good (+3): Athletics, Fight` share
        last = None  # the trait that the previous piece ended
        waiting: str | None = None  # the previous piece, if its level may be the next
        for piece in pieces:
            name, waiting, trait = waiting, None, None
            if self.levels.whole(level := piece.removesuffix(":")):
                if name:
                    found.leftovers.pop()
                    evidence: Evidence = "level" if is_prose else "marked"
                    trait = Trait(f"{name} {level}", name.removesuffix(":"), level, evidence)
                elif last and not group:
                    trait = self._second_level(found.traits.pop(), level)
                elif group and not last and self.levels.whole(f"{group} {level}"):
                    group = f"{group} {level}"
                else:
                    group = level
            elif name and self.levels.starts_formula(piece):
                found.leftovers.pop()
                trait = Trait(f"{name} {piece}", name.removesuffix(":"), piece, "marked")
            elif last and not group and self._continues(last, piece):
                last.text, last.value = f"{last.text}, {piece}", f"{last.value}, {piece}"
                continue
            elif grouped := self._group(piece):
                group = grouped[0]
                trait = self._members(grouped[1], group, found)
            elif trait := self._trait(piece):
                group = None
                if name and _qualifies(trait, name) and is_prose:
                    found.leftovers.pop()
                    trait.name, trait.text = f"{name}, {trait.name}", f"{name}, {piece}"
                self._take_remark(trait, found)
            elif group:
                trait = self._members(piece, group, found)
            else:
                found.leftovers.append(piece)
                waiting = piece if words.is_name(piece.removesuffix(":")) else None
            if last := trait:
                found.traits.append(trait)
        return found

    def _trait(self, piece: str) -> Trait | None:
        if pair := _PAIR.fullmatch(piece):
            return Trait(piece, pair[1], pair[2], "marked") if pair[2] else None
        if len(piece) > 100 or not (level := self.levels.after_name(piece)):
            return None
        name, value = piece[: level.start()], level[1]
        if not words.is_phrase(name) or self.levels.is_value(name):
            return None
        if value.strip("()").isdigit() and value != "0":
            return Trait(piece, name, value, "number")
        # `Guild Master` and `food smells good` end in ladder words too.
        if value[-1].isalpha() and value[0].isalpha():
            if words.key(value) not in self.levels.main_words:
                return None
            if value.islower() and " " in name:
                return Trait(piece, name, value, "number")
        return Trait(piece, name, value, "level")

    def _group(self, piece: str) -> tuple[str, str] | None:
        """The level and the first name of `Good: Athletics` or `Good (+3) Athletics`."""
        if not self.levels.start(piece):
            return None
        if (pair := _PAIR.fullmatch(piece)) and self.levels.whole(pair[1]):
            return None if self.levels.is_value(pair[2]) else (pair[1], pair[2])
        if not pair and (level := self.levels.before_name(piece)):
            name = piece[level.end() :]
            if not name[0].islower() and not self.levels.whole(name):
                return level[1], name
        return None

    def _members(self, piece: str, level: str, found: Found) -> Trait | None:
        """Adds the names in `Clever and Quick`, but for the last, which it returns."""
        names = _BETWEEN_NAMES.split(piece.removeprefix("and "))
        if not all(map(words.is_phrase, names)) or (names[0][0].islower() and level[0].isupper()):
            found.leftovers.append(piece)
            return None
        self.budget.items.charge(len(names) - 1)
        *others, last = (Trait(f"{level}: {name}", name, level, "marked") for name in names)
        found.traits += others
        return last

    def _second_level(self, trait: Trait, cell: str) -> Trait:
        """A word's value or cost may follow it in a cell. Any other pair is left to be refused."""
        joined = f"{trait.value} ({cell})"
        value = joined if self.levels.whole(joined) else ""
        return Trait(f"{trait.text} {cell}", trait.name, value, trait.evidence)

    def _continues(self, trait: Trait, piece: str) -> bool:
        """Whether `piece` is one more comma word of the value before it."""
        if len(trait.value) > EXPRESSION_LENGTH:
            return False
        word = words.first(piece)
        if words.key(word) in self.factors and self._trait(piece):
            return False  # `_join_factors` decides, when it can see the whole line
        if words.key(piece) in self.rules.after_comma or _TIME_MULTIPLE.match(piece):
            return True
        starts = (word, " ".join(piece.split(" ", 2)[:2]))
        if not any(words.key(start) in self.rules.after_comma for start in starts):
            return False
        # `Sneaky +3, Careful +2` is two approaches, and `Attack: Good` is a trait.
        own = self._trait(piece)
        return own is None or (word.islower() and ":" not in piece and not trait.name.islower())

    def _take_remark(self, trait: Trait, found: Found) -> None:
        """Takes the bracket off `Good (left hand)` or `Good (odf 5)`."""
        if self.levels.whole(trait.value) or not (remark := self.levels.with_remark(trait.value)):
            return
        trait.value, text = remark[1], remark[2] or remark[3]
        if words.key(words.first(text)) in self.factors:
            trait.value += f", {text}"
        else:
            found.leftovers.append(f"{trait.name}: {text}")

    def _join_factors(self, found: Found) -> None:
        """Makes `odf 5` part of the trait before it, unless it is the character's own `ODF`."""
        if len(found.traits) < 2:
            return
        factors = Counter(t.name.lower() for t in found.traits if self._is_factor(t))
        lone = len(found.traits) - factors.total() == 1 and not found.label
        kept: list[Trait] = []
        for trait in found.traits:
            belongs = lone or trait.name.islower() or factors[trait.name.lower()] > 1
            if kept and self._is_factor(trait) and not self._is_factor(kept[-1]) and belongs:
                kept[-1].text += f", {trait.text}"
                kept[-1].value += f", {trait.text}"
            else:
                kept.append(trait)
        found.traits = kept

    def _is_factor(self, trait: Trait) -> bool:
        return words.key(trait.name) in self.factors and not trait.value[:1].isalpha()


def _qualifies(trait: Trait, name: str) -> bool:
    """Whether `name` is the start of the trait's name, as in `Sword, two-handed: Good`."""
    return trait.evidence == "marked" and trait.name[0].islower() and name[0].isupper()

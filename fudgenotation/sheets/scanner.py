"""Cuts a text into blocks: what stands under each line that may be a character's name."""

import re
from typing import Literal

from . import tables, words
from .draft import Candidate, Line, SheetDraft
from .lines import Found, LineReader
from .markup import (
    BOLD,
    PLAIN,
    RULE,
    heading,
    in_plain_characters,
    is_listed,
    lines_of,
    pieces_of,
    unmarked,
)
from .reader import SheetReader

# Below every heading come stat blocks, and below those, labels inside a list of traits.
STAT_BLOCK, LABEL = PLAIN + 1, PLAIN + 2

_GAP = re.compile(r"\s{2,}|[^\S ]")
_NAME_LINE = re.compile(r"([^\W\d][\w ]{1,14}?) ?(?::|=| - |[,;|\t])[ ,;|\t]*([^\t|;]+)(.*)")
_AFTER_A_NAME = re.compile(r": | - |, |\t")
_CELLS = re.compile(r"[\t|;]|,\S")


class Block(SheetDraft):
    """A title, and what follows it up to the next."""

    def __init__(self, name: str | None = None, title: Line | None = None, depth: int = 0) -> None:
        super().__init__(name, title)
        self.depth = depth
        self.starts_paragraph = False
        self.has_sections = False
        self.children: list[Block] = []


class Scanner:
    """Goes through the lines once, and hangs each block under `root` or a block above it."""

    def __init__(self, text: str, reader: SheetReader) -> None:
        self._typed = lines_of(text, reader.budget)
        self._plain = list(map(in_plain_characters, self._typed))
        self._reader = reader
        self._line_reader = LineReader(reader)
        self._tables = tables.Finder(self._typed, self._plain, reader)
        self._reserved = words.CHARACTER_LABELS | reader.levels.main_words
        self.root = Block()
        self._open = [self.root]  # the block that takes the next line, after those above it
        self._section: words.Section | None = None
        self._section_depth = 0
        self._double_spaced = False
        self._level: str | None = None  # the level that heads the names on the next lines
        self._previous: Literal["gap", "title", "section", "traits", "prose"] = "gap"
        # `Sneak: Stealth +1` is a stat block, unless Stealth turns out to be a trait already.
        self._doubtful: dict[Block, list[tuple[Block, Candidate]]] = {}

        place = 0
        while place < len(self._plain):
            if self._simple_line(place):
                place += 1
            elif table := self._tables.at(place, self._section in ("prose", "gear")):
                drafts, place = table
                self._table(drafts)
            else:
                self._line(Line(place, self._typed[place]))
                place += 1
        self._settle_doubts()

    def _simple_line(self, place: int) -> bool:
        """Takes a name and its level where `_line` would, in a fraction of the time."""
        if self._section in ("prose", "gear"):
            return False
        if not (simple := self._reader.levels.simple_line(self._plain[place])):
            return False
        name, level = simple.groups()
        if words.describes(name) or words.key(name) in self._reserved:
            return False
        self._level = None
        line = Line(place, self._typed[place])
        block = self._continued(line) or self._open[-1]
        block.candidates.append(Candidate(line, f"{name}: {level}", name, level))
        self._previous = "traits"
        return True

    def _line(self, line: Line) -> None:
        text = _GAP.sub("\t", self._plain[line.number].strip()).strip(" \t,;|")
        if RULE.fullmatch(text):
            self._gap()
            return
        self._reader.budget.other_lines.charge(1)
        below = self._plain[line.number + 1 : line.number + 2] if self._previous == "gap" else []
        depth, title = heading(text, "".join(below))
        cleaned = unmarked(title)
        if self._under_a_level(line, cleaned, depth):
            return
        if self._states_a_name(line, cleaned, depth) or self._starts_section(line, cleaned, depth):
            return
        found = self._line_reader.read(cleaned)
        if self._believable(found, depth):
            self._traits(line, cleaned, found)
        elif name := self._title(cleaned, depth, is_listed(text)):
            self._start(name, line, depth or PLAIN)
        else:
            if 0 < depth <= self._section_depth:
                self._section = None
            self._open[-1].skip(line)
            self._previous = "prose"

    def _under_a_level(self, line: Line, text: str, depth: int) -> bool:
        """Takes a level that stands as a heading, or a line of names below one."""
        level, self._level = self._level, None
        if self._reader.levels.whole(text.removesuffix(":")):
            # After a name, a bare level may as well be that name's.
            if depth or level or text.endswith(":") or self._previous == "section":
                self._level, self._previous = text.removesuffix(":"), "section"
        elif level and not depth and self._previous != "gap" and ":" not in text:
            found = self._line_reader.read(f"{level}: {text}")
            is_section = words.section(text) and words.key(text) not in words.COMMON_TRAITS
            if found.traits and not found.leftovers and not is_section:
                self._traits(line, text, found)
                self._level = level
        return self._level is not None

    def _gap(self) -> None:
        """A blank line ends a section with a plain heading, unless every line has one after it."""
        if self._previous == "section":
            self._double_spaced = True
            return
        self._previous = "gap"
        awaits_traits = self._double_spaced and not self._open[-1].candidates
        if self._section_depth >= BOLD and not awaits_traits:
            self._section = None

    def _close(self, depth: int) -> None:
        while self._open[-1].depth >= depth:
            self._open.pop()

    def _start(self, name: str, line: Line, depth: int) -> Block:
        self._close(depth)
        block = self._add(name, line, depth)
        self._open.append(block)
        self._section, self._previous = None, "title"
        return block

    def _add(self, name: str | None, line: Line | None, depth: int) -> Block:
        block = Block(name, line, depth)
        block.starts_paragraph = self._previous in ("gap", "section")
        self._open[-1].children.append(block)
        return block

    def _states_a_name(self, line: Line, text: str, depth: int) -> bool:
        """Takes a line such as `Name: Kor`."""
        named = _NAME_LINE.fullmatch(text)
        if not named or words.key(named[1]) not in words.CHARACTER_LABELS:
            return False
        name, *others = pieces_of(named[2]) or [""]
        if not words.is_name(name) or words.is_label(name) or self._reader.levels.whole(name):
            return False
        block = self._start(name, line, depth or PLAIN)
        block.certain = True
        if rest := ", ".join([*others, *pieces_of(named[3])]):
            found = self._line_reader.read(rest)
            found.add_to(block, Line(line.number, rest))
        return True

    def _starts_section(self, line: Line, text: str, depth: int) -> bool:
        """Takes a line such as `Skills (30 levels)`, or `Attributes   Skills` above two columns."""
        titles, _, remark = text.partition("(")
        sections = words.sections(titles.rstrip(": ")) if len(text) < 100 else []
        if not sections or (remark and self._is_rated(remark.removesuffix(")"))):
            return False
        self._section = sections[0] if len(sections) == 1 else "traits"
        self._section_depth, self._previous = depth or PLAIN, "section"
        self._double_spaced = False
        block = self._open[-1]
        if self._section == "cast":
            self._close(self._section_depth)
        else:
            # In `# Kor`, `## Warcraft`, `## Skills`, the skills are Kor's.
            is_over = depth < block.depth or (depth == block.depth and bool(block.candidates))
            if len(self._open) > 2 and depth and is_over and not block.has_sections:
                self._open.pop()
            self._open[-1].has_sections = True
        if remark:
            self._open[-1].skip(line)
        return True

    def _is_rated(self, remark: str) -> bool:
        return bool(self._reader.levels.whole(remark) or self._line_reader.read(remark).traits)

    def _believable(self, found: Found, depth: int) -> bool:
        """Whether the line holds traits, given where it stands."""
        traits = found.traits
        if not traits:
            return False
        labelled = words.section(found.label) if found.label else None
        if found.label and words.key(found.label) == "name":
            return False
        if labelled in ("prose", "gear") or (not found.label and words.describes(traits[0].name)):
            return False
        if self._section in ("prose", "gear") and not depth and labelled != "traits":
            if all(words.key(trait.name) in self._reader.factors for trait in traits):
                return not found.label
            # The +2 of a sword among the gear is not its owner's skill.
            fits = self._section == "prose" or traits[0].value[:1].isalpha()
            return fits and not found.label and traits[0].evidence == "marked"
        if any(trait.evidence == "marked" for trait in traits):
            return True
        if 0 < depth < BOLD or len(found.leftovers) > len(traits) + bool(found.label):
            return False
        return (
            traits[0].evidence == "level"
            or len(traits) > 1
            or (labelled if found.label else self._section) == "traits"
            or words.key(traits[0].name) in words.COMMON_TRAITS
        )

    def _traits(self, line: Line, text: str, found: Found) -> None:
        block = owner = self._open[-1]
        if not found.label:
            block = self._continued(line) or owner
        elif words.section(found.label):
            owner.has_sections = True
        elif words.is_name(found.label):
            block = self._add(found.label, line, LABEL if self._section == "traits" else STAT_BLOCK)
            if len(found.traits) == 1 and found.traits[0].value[:1] in ("+", "-"):
                whole = Candidate(line, text, found.label, text.partition(": ")[2])
                self._doubtful.setdefault(owner, []).append((block, whole))
        else:
            owner.skip(line, found.label)
        found.add_to(block, line)
        self._previous = "traits"

    def _continued(self, line: Line) -> Block | None:
        """The stat block that runs on into this line."""
        owner = self._open[-1]
        if self._previous != "traits" or owner.candidates or not owner.children:
            return None
        block = owner.children[-1]
        runs_on = (
            line.text[0].isspace() or words.key(words.first(line.text)) in self._reader.factors
        )
        return (
            block if runs_on and block.depth == STAT_BLOCK and len(block.candidates) > 1 else None
        )

    def _title(self, text: str, depth: int, listed: bool) -> str | None:
        """The name in a line that may start a character: `Kor` in `Kor, a barbarian`."""
        in_section = self._section not in (None, "cast")
        if in_section and (depth or PLAIN) > self._section_depth:
            return None
        text = text.removesuffix(":")
        name = _AFTER_A_NAME.split(text, maxsplit=1)[0].strip('"')
        if depth:
            return name if words.is_name(name) else None
        if self._section in ("prose", "gear") or self._previous in ("title", "prose"):
            return None
        if (in_section and self._previous == "section") or ":" in text or _CELLS.search(text):
            return None
        if listed and self._previous == "traits" and self._open[-1].depth != PLAIN:
            return None
        is_title = words.is_phrase(name) and not name[0].islower() and not text.endswith(".")
        return name if is_title and not self._reader.levels.whole(name) else None

    def _table(self, drafts: list[SheetDraft]) -> None:
        for draft in drafts:
            block = self._open[-1]
            if draft.certain:
                block = self._add(draft.name, draft.title, STAT_BLOCK)
                block.certain, draft.title = True, None
            block.absorb(draft)
        self._previous = "traits"

    def _settle_doubts(self) -> None:
        for owner, doubts in self._doubtful.items():
            keys = owner.keys()
            for block, candidate in doubts:
                if words.key(block.candidates[0].name) in keys:
                    owner.candidates.append(candidate)
                    block.candidates, block.title = [], None

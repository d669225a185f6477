"""Cuts a text into blocks: what stands under each line that may be a character's name."""

import re
import unicodedata

from ..text import fold, plain
from . import tables, words
from .draft import Draft, Entry, Line, Reader
from .lines import Found, LineReader, pieces_of, unmarked

# Markdown's headings have the depths 1 to 6, and these come below them.
BOLD, PLAIN, LABEL = 7, 8, 9

_QUOTED_CELL = re.compile(r'(?<![^\t,;\n])"(?:[^"]|"")*+"(?![^\t,;\n])')
_GAP = re.compile(r"\s{2,}|[^\S ]")
_RULE = re.compile(r"[\W_]*")
_HEADING = re.compile(r"(#{1,6})[ \t]?([^#].*)")
_DECORATED = re.compile(
    r"(?:\*\*|__|[=-]{2,}|\[)[ =-]*+([^*_=\[\]]+?)[ =-]*(?:\*\*|__|[=-]{2}|\]):?"
)
_NAME_LINE = re.compile(r"([^\W\d][\w ]{1,14}?) ?(?::|=| - |[,;|\t])[ ,;|\t]*([^\t|;]+)(.*)")


class Block(Draft):
    """A title, and what follows it up to the next."""

    def __init__(self, name: str | None = None, title: Line | None = None, depth: int = 0) -> None:
        super().__init__(name, title)
        self.depth = depth
        self.has_sections = False
        self.children: list[Block] = []
        self.groups: list[Block] = []


class Scanner:
    """Goes through the lines once. The first of its `blocks` has what stands under no title."""

    def __init__(self, text: str, reader: Reader) -> None:
        text = "\n".join(text.encode(errors="replace").decode().splitlines())
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
        reader.budget.charge_items(text.count("\n"))
        self._typed = text.split("\n")
        self._plain = unicodedata.normalize("NFC", plain(text)).replace("\0", " ").split("\n")
        self._reader = reader
        self._lines = LineReader(reader)
        self.blocks = [Block()]
        self._block = self.blocks[0]
        self._section: words.Section | None = None
        self._section_depth = 0
        self._previous = "gap"  # or "title", "section", "traits" or "prose"
        # `Sneak: Stealth +1` is a stat block, unless Stealth turns out to be a trait already.
        self._doubtful: list[tuple[Block, Block, Entry]] = []

        place = 0
        while place < len(self._plain):
            place = self._table(place) or self._line(place)
        self._settle_doubts()

    def _line(self, place: int) -> int:
        line = Line(place, self._typed[place])
        text = _GAP.sub("\t", self._plain[place].strip()).strip(" \t,;|")
        if _RULE.fullmatch(text):
            self._gap()
            return place + 1
        depth = self._underlined(place)
        if heading := _HEADING.fullmatch(text):
            depth, text = len(heading[1]), heading[2].rstrip("# ")
        elif len(text) < 100 and (decorated := _DECORATED.fullmatch(text)):
            depth, text = depth or BOLD, decorated[1]
        listed = text[:2] in ("- ", "* ", "+ ", "• ")
        text = unmarked(text)
        if not self._names_a_character(line, text, depth):
            found = self._lines.read(text)
            if self._believable(found, depth):
                self._traits(line, text, found)
            else:
                self._other(line, text, depth, listed)
        return place + 1

    def _underlined(self, place: int) -> int:
        below = self._plain[place + 1].strip() if place + 1 < len(self._plain) else ""
        if len(below) < 3 or below.strip(below[0]) or ":" in self._plain[place].rstrip(": "):
            return 0
        return {"=": 1, "-": 2}.get(below[0], 0) if self._previous == "gap" else 0

    def _gap(self) -> None:
        if self._previous != "section":
            self._previous = "gap"
            if self._section_depth >= BOLD:
                self._section = None

    def _names_a_character(self, line: Line, text: str, depth: int) -> bool:
        """Takes a line such as `Name: Kor`."""
        if (
            not (named := _NAME_LINE.fullmatch(text))
            or fold(named[1]) not in words.CHARACTER_LABELS
        ):
            return False
        name, *others = pieces_of(named[2]) or [""]
        if not words.is_name(name) or self._reader.levels.whole(name):
            return False
        if fold(name) not in words.LEVEL_LABELS:
            self._open(name, line, depth or PLAIN).certain = True
            if rest := ", ".join([*others, *pieces_of(named[3])]):
                found = self._lines.read(rest)
                self._block.entries += found.entries(line)
                for part in found.leftovers if found.traits else [rest]:
                    self._block.skip(Line(line.number, part))
        return True

    def _believable(self, found: Found, depth: int) -> bool:
        """Whether the line holds traits, given where it stands."""
        traits = found.traits
        if not traits or words.section(found.label or "") in ("prose", "gear"):
            return False
        if (
            not found.label
            and words.section(traits[0].name) == "prose"
            and _describes(traits[0].name)
        ):
            return False
        if all(trait.name.lower() in words.DAMAGE_FACTORS for trait in traits):
            return True
        in_words = self._section in ("prose", "gear") and not depth
        if in_words and found.label:
            return words.section(found.label) == "traits"
        if self._section == "gear" and not any(trait.value[:1].isalpha() for trait in traits):
            return False  # the +2 of a sword is not the skill of its owner
        if any(trait.evidence == "marked" for trait in traits):
            return True
        if in_words or 0 < depth < BOLD or len(found.leftovers) > len(traits):
            return False
        among_traits = self._section == "traits" and not found.label
        among_traits |= words.section(found.label or "") == "traits"
        known = fold(traits[0].name) in words.COMMON_TRAITS
        return traits[0].evidence == "level" or len(traits) > 1 or among_traits or known

    def _traits(self, line: Line, text: str, found: Found) -> None:
        block = self._block
        under_traits = self._section == "traits"
        if found.label and words.section(found.label):
            block.has_sections = True
        elif found.label and not under_traits and words.is_name(found.label):
            block = Block(found.label, line, LABEL)
            self.blocks.append(block)
        elif found.label:
            block = Block(found.label, line, LABEL + 1)
            self.blocks.append(block)
        if block is not self._block and len(found.traits) == 1 and found.traits[0].value[0] in "+-":
            whole = Entry(line, text, block.name or "", text.partition(": ")[2])
            self._doubtful.append((self._block, block, whole))
        block.entries += found.entries(line)
        for part in found.leftovers:
            block.skip(line, part)
        self._previous = "traits"

    def _other(self, line: Line, text: str, depth: int, listed: bool) -> None:
        """Takes a heading, a name or prose."""
        title = text.removesuffix(":").strip('"')
        titles = pieces_of(title) if len(title) < 100 else []
        sections = [words.section(part) for part in titles if words.is_name(part)]
        if sections and len(sections) == len(titles) and all(sections):
            self._section = sections[0] if len(sections) == 1 else None
            self._section_depth, self._previous = depth or PLAIN, "section"
            self._block.has_sections |= self._section != "cast"
            if self._section == "cast":
                self._block = self.blocks[0]
        elif name := self._title(title, depth, listed and not text.endswith(":")):
            self._open(name, line, depth or PLAIN)
        else:
            if 0 < depth <= self._section_depth:
                self._section = None
            self._block.skip(line)
            self._previous = "prose"

    def _title(self, text: str, depth: int, listed: bool) -> str | None:
        """The name in a line that may start a character: `Kor` in `Kor, a barbarian`."""
        if self._section not in (None, "cast") and (depth or PLAIN) > self._section_depth:
            return None
        if depth:
            name = re.split(r": | - |, |\t", text)[0]
            return name if words.is_name(name) else None
        if self._section in ("prose", "gear") or self._previous in ("title", "prose"):
            return None
        if self._previous == "section" and self._section != "cast":
            return None
        if listed and self._previous == "traits" and self._block.depth != PLAIN:
            return None
        name = re.split(r" - |, ", text)[0]
        is_title = words.is_phrase(name) and not name[0].islower() and not text.endswith(".")
        return name if is_title and not self._reader.levels.whole(name) else None

    def _open(self, name: str, line: Line, depth: int) -> Block:
        self._block = Block(name, line, depth)
        self.blocks.append(self._block)
        self._section, self._previous = None, "title"
        return self._block

    def _table(self, start: int) -> int | None:
        """Takes a table whose header is this line, and gives the place after it."""
        if not (delimiter := tables.delimiter_of(self._plain[start])) or ": " in self._plain[start]:
            return None
        self._reader.budget.charge_items(
            self._plain[start].count(delimiter.replace(" ", "  ")) // 4
        )
        header = self._row(start, delimiter)
        if not tables.is_header(header.cells, self._reader):
            return None
        rows, end, after_gap = [], start + 1, False
        for place in range(start + 1, len(self._plain)):
            text = self._plain[place]
            if _RULE.fullmatch(text):
                after_gap |= not text.strip()
                continue
            if delimiter.replace(" ", "  ") not in text:
                break
            row = self._row(place, delimiter)
            if after_gap and (delimiter == "|" or len(row.cells) != len(header.cells)):
                break
            if (after_gap or not rows) and tables.is_header(row.cells, self._reader):
                if not any(map(self._reader.levels.start, row.cells)):
                    break
            rows.append(row)
            end, after_gap = place + 1, False
        drafts = tables.read(header, rows, self._reader) if rows else None
        if drafts is None:
            return None
        for draft in drafts:
            block = self._block
            if draft.certain:
                block = Block(draft.name, None, LABEL)
                block.certain = True
                self.blocks.append(block)
                block.title, draft.title = draft.title, None
            block.absorb(draft)
        self._previous = "traits"
        return end

    def _row(self, place: int, delimiter: str) -> tables.Row:
        line = Line(place, self._typed[place])
        return tables.Row(line, tables.cells_of(self._plain[place], delimiter))

    def _settle_doubts(self) -> None:
        keys = {owner: owner.keys() for owner in {owner for owner, _, _ in self._doubtful}}
        for owner, block, entry in self._doubtful:
            if fold(block.entries[0].name) in keys[owner]:
                owner.entries.append(entry)
                block.entries, block.title = [], None


def _describes(name: str) -> bool:
    """`Trouble: Poor` is an aspect, but History and Tactics are skills as well as headings."""
    return fold(name) not in ("history", "tactics", "appearance", "personality")

"""Tables with a header row: from Markdown, a spreadsheet's cells, or CSV."""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from ..errors import NotationError
from ..text import quoted
from . import words
from .draft import Candidate, Line, SheetDraft
from .markup import RULE, is_listed, unmarked
from .reader import SheetReader

_BLANK = re.compile(r"[-?.]*|n/a", re.IGNORECASE)
_ROW_NUMBERS = ("#", "id", "no", "no.", "")
_GAP = re.compile(r" {2,}")


class Row(NamedTuple):
    """A line, and its cells."""

    line: Line
    cells: list[str]


class Finder:
    """Finds the tables among a text's lines, which it has as typed and in plain characters."""

    def __init__(self, typed: list[str], plain: list[str], reader: SheetReader) -> None:
        self._typed, self._plain = typed, plain
        self._reader = reader
        self._searched = 0  # no line is tried as a row twice

    def at(self, start: int, among_prose: bool) -> tuple[list[SheetDraft], int] | None:
        """The characters of the table whose header is this line, and the line after it."""
        text = self._plain[start]
        delimiter = _delimiter(text)
        if not delimiter or start < self._searched or ": " in text or is_listed(text):
            return None
        if not self._may_head_a_table(start, delimiter):
            return None
        header = self._row(start, delimiter)
        if not self._is_header(header) or not (rows := self._rows_under(header, delimiter)):
            return None
        self._searched = end = rows[-1].line.number + 1
        describes = among_prose or words.section(header.cells[0]) in ("prose", "gear")
        if describes and not any(map(words.is_label, header.cells)):
            rest = SheetDraft()  # a table of weapons or wounds
            for row in (header, *rows):
                rest.skip(row.line)
            return [rest], end
        drafts = _read(header, rows, self._reader)
        return None if drafts is None else (drafts, end)

    def _may_head_a_table(self, start: int, delimiter: str) -> bool:
        """A quick test that spares most prose the cutting into cells."""
        text = self._plain[start]
        below = "".join(self._plain[start + 1 : start + 3])
        is_terse = delimiter not in ",;" or text.count(" ") <= 2 * text.count(delimiter) + 2
        return is_terse and delimiter in below

    def _rows_under(self, header: Row, delimiter: str) -> list[Row]:
        rows: list[Row] = []
        after_gap = False
        for place in range(header.line.number + 1, len(self._plain)):
            text = self._plain[place]
            if RULE.fullmatch(text):
                after_gap |= not text.strip()
                continue
            if delimiter not in text:
                break
            row = self._row(place, delimiter)
            if after_gap and len(row.cells) != len(header.cells):
                break
            may_head = after_gap or not rows or any(map(words.is_label, row.cells))
            if may_head and self._is_header(row) and not self._fills(row, header):
                break
            rows.append(row)
            after_gap = False
        self._searched = rows[-1].line.number if rows else 0
        while rows and sum(map(bool, rows[-1].cells)) == 1:
            rows.pop()  # it may be the title of the next table
        return rows

    def _fills(self, row: Row, header: Row) -> bool:
        """Whether a row of words is data, as `Role, Guard, Thief` is under `Name, Kor, Robin`."""
        labels = words.CHARACTER_LABELS | words.TRAIT_LABELS
        if row.cells == header.cells or words.key(row.cells[0]) in labels:
            return False
        corner = words.key(header.cells[0])
        return len(row.cells) == len(header.cells) > 2 and (not corner or corner in labels)

    def _row(self, place: int, delimiter: str) -> Row:
        text = self._plain[place]
        self._reader.budget.cells.charge(text.count(delimiter))
        if delimiter == "  ":
            cells = _GAP.split(text)
        elif delimiter == "|":
            cells = text.strip().removeprefix("|").removesuffix("|").split("|")
        else:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        return Row(Line(place, self._typed[place]), list(map(_cleaned, cells)))

    def _is_header(self, row: Row) -> bool:
        levels = self._reader.levels
        titles = [cell for cell in row.cells if cell and cell != "#"]
        self._reader.budget.items.charge(len(titles) // 2)
        if len(titles) < 2 or not all(map(words.is_name, titles)):
            return False
        if any(levels.is_value(title) or levels.before_name(title) for title in titles):
            return False
        # `Guard 1` may head a column, but `Wolf, Bite Good, Run Great` is a stat block.
        ends = (levels.after_name(title) for title in titles)
        return sum(bool(end and not end[1].isdigit()) for end in ends) * 2 < len(titles)


def _delimiter(text: str) -> str | None:
    """What separates the cells, if `text` is a header. Two spaces stand for any gap."""
    for delimiter in "\t|":
        if delimiter in text:
            return delimiter
    if "," in text or ";" in text:
        return max(",;", key=text.count)
    return "  " if "  " in text.strip() else None


def _cleaned(cell: str) -> str:
    if not cell or cell.isalnum():
        return cell
    return unmarked(" ".join(cell.split())).removesuffix(":")


def _read(header: Row, rows: list[Row], reader: SheetReader) -> list[SheetDraft] | None:
    """A draft for each character, with no name if the table gives none.

    None means that the header says nothing of the rows, which then speak for themselves.
    """
    width = max(len(row.cells) for row in (header, *rows))
    for row in (header, *rows):
        reader.budget.cells.charge(width - len(row.cells))
        row.cells.extend([""] * (width - len(row.cells)))
    keys = [words.key(cell) for cell in header.cells]
    columns = [[*filter(None, cells)] for cells in zip(*(row.cells for row in rows), strict=True)]
    reader.budget.items.charge(sum(map(len, columns)) - len(rows))
    rated = [any(map(reader.levels.is_value, column)) for column in columns]
    if not any(rated):
        return None
    if _lists_traits(keys, columns, reader):
        return _listed(keys, rows, reader)

    # The edge is the column that names the rows.
    edge = next(
        chain(
            (i for i, key in enumerate(keys) if key in words.CHARACTER_LABELS),
            (i for i, key in enumerate(keys) if key in words.TRAIT_LABELS),
            (i for i, key in enumerate(keys) if columns[i] and key != "#"),
            [0],
        )
    )
    by_trait, by_character = keys[edge] in words.TRAIT_LABELS, keys[edge] in words.CHARACTER_LABELS
    if all(map(reader.levels.is_value, columns[edge])) and not by_character:
        return [_by_row(header, rows[0])] if len(rows) == 1 and keys[edge] else None
    if any(
        is_rated and not key
        for is_rated, key in zip(rated[edge + 1 :], keys[edge + 1 :], strict=True)
    ):
        return None

    across = _common(key for i, key in enumerate(keys) if i != edge)
    down = _common(map(words.key, columns[edge]))
    if by_trait or across <= down:
        if sum(rated) == 1 and (not by_character or width == 2):
            return None
        if by_trait or across < down:
            return _by_columns(header, rows, edge, rated)
        if not by_character:
            message = f"It is unclear whether {quoted(columns[edge][0])} is a character or a trait."
            hint = "Write Name above a column of characters, or Trait above a column of traits."
            raise NotationError("syntax", message, hint=hint)
    return [_by_row(header, row, edge) for row in rows]


def _lists_traits(keys: list[str], columns: list[list[str]], reader: SheetReader) -> bool:
    """Whether the column called Level rates traits, and is not one trait in a grid."""
    if words.LEVEL_LABELS.isdisjoint(keys) or _common(set(keys) - reader.factors - {"weapon"}):
        return False
    worded = {
        key
        for key, column in zip(keys, columns, strict=True)
        if any(cell[0].isalpha() and reader.levels.whole(cell) for cell in column)
    }
    return not worded or bool(worded & words.LEVEL_LABELS or words.TRAIT_LABELS.intersection(keys))


def _common(keys: Iterable[str]) -> int:
    return len(words.COMMON_TRAITS.intersection(keys))


def _listed(keys: list[str], rows: list[Row], reader: SheetReader) -> list[SheetDraft] | None:
    """A row for each trait, under `Skill, Level`, or `Character, Skill, Level`."""
    levels = [i for i, key in enumerate(keys) if key in words.LEVEL_LABELS]
    names = [i for i, key in enumerate(keys) if key in words.TRAIT_LABELS]
    names = names or [i for i, key in enumerate(keys) if key == "name"] or [max(levels[0] - 1, 0)]
    if levels[0] <= names[0] and (levels[0] == names[0] or keys[names[0]].endswith("s")):
        return None  # under `Rating, Skills`, a row is one step of a Fate pyramid
    pairs = dict(zip(names, levels, strict=False)) if len(names) == len(levels) else {}
    for level in () if pairs else levels:
        pairs.setdefault(max((i for i in names if i < level), default=names[0]), level)
    owners = (i for i, key in enumerate(keys) if key in words.CHARACTER_LABELS and i not in pairs)
    owner = next(owners, None)
    factors = [
        column for column, key in enumerate(keys) if key in reader.factors and column not in pairs
    ]

    drafts: dict[str, SheetDraft] = {}
    who = ""
    for line, cells in rows:
        who = who if owner is None else cells[owner] or who
        if (draft := drafts.get(words.key(who))) is None:
            draft = drafts[words.key(who)] = SheetDraft(who, certain=bool(who))
        more = "".join(f", {keys[i]} {cells[i]}" for i in factors if not _BLANK.fullmatch(cells[i]))
        for name, level in pairs.items():
            if not _BLANK.fullmatch(cells[level]):
                _add(draft, line, cells[name], cells[level] + more)
            elif cells[name] and not words.section(cells[name]):
                draft.skip(line, cells[name])
        if not any(cells[name] or cells[level] for name, level in pairs.items()):
            draft.skip(line)
    return list(drafts.values())


def _by_row(header: Row, row: Row, edge: int | None = None) -> SheetDraft:
    """The character of one row, whose name is at `edge` if the table has names."""
    draft = SheetDraft() if edge is None else SheetDraft(row.cells[edge], row.line, certain=True)
    if words.key(draft.name or "") in words.TOTALS:
        return SheetDraft(title=row.line)
    for column, (title, cell) in enumerate(zip(header.cells, row.cells, strict=True)):
        if column != edge and words.key(title) not in _ROW_NUMBERS:
            _add(draft, row.line, title, cell)
    return draft


def _by_columns(header: Row, rows: list[Row], edge: int, rated: list[bool]) -> list[SheetDraft]:
    """A character for each column that has levels, after a draft for what is left."""
    rest = SheetDraft()
    drafts = [rest]
    for column, name in enumerate(header.cells):
        if column == edge or words.key(name) in _ROW_NUMBERS:
            continue
        draft = SheetDraft(name, certain=True)
        for line, cells in rows:
            part = Line(line.number, f"{cells[edge]}: {cells[column]}")
            _add(draft, part, cells[edge], cells[column])
        if rated[column] and words.key(name) not in words.TOTALS:
            drafts.append(draft)
        else:
            draft.give_up()
            rest.absorb(draft)
    for line, cells in rows:
        if sum(map(bool, cells)) == 1 and cells[edge] and not words.section(cells[edge]):
            rest.skip(line)
    return drafts


def _add(draft: SheetDraft, line: Line, name: str, value: str) -> None:
    if _BLANK.fullmatch(value):
        return
    if words.describes(name):
        draft.skip(line, f"{name}: {value}")
    else:
        draft.candidates.append(Candidate(line, f"{name}: {value}", name, value))

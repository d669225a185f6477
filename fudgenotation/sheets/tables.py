"""Tables with a header row: from Markdown, a spreadsheet's cells, or CSV."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import NotationError
from ..text import fold, quoted
from . import words
from .draft import Draft, Entry, Line, Reader
from .lines import unmarked

_BLANK = re.compile(r"[-?.]*|n/a", re.IGNORECASE)
_GAP = re.compile(r" {2,}")


class Row(NamedTuple):
    """A line, and its cells."""

    line: Line
    cells: list[str]


def delimiter_of(text: str) -> str | None:
    """What separates the cells, if `text` is a header. A space stands for a gap of several."""
    for delimiter in "\t|":
        if delimiter in text:
            return delimiter
    if "," in text or ";" in text:
        return max(",;", key=text.count)
    return " " if "  " in text.strip() else None


def cells_of(text: str, delimiter: str) -> list[str]:
    """The cells of one line, without markup."""
    if delimiter == " ":
        cells = _GAP.split(text)
    elif delimiter == "|":
        cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell if cell.isalnum() else unmarked(" ".join(cell.split())) for cell in cells]


def is_header(cells: list[str], reader: Reader) -> bool:
    """Whether a row holds only titles."""
    titles = [cell.removesuffix(":") for cell in cells if cell]
    return len(titles) > 1 and all(
        (words.is_name(title) or title == "#") and not reader.levels.whole(title)
        for title in titles
    )


def read(header: Row, rows: list[Row], reader: Reader) -> list[Draft] | None:
    """A draft for each character, with no name if the table gives none.

    None means that the header says nothing of the rows, which then speak for themselves.
    """
    width = max(len(row.cells) for row in (header, *rows))
    reader.budget.charge_items(width * len(rows))
    header.cells[:] = (cell.removesuffix(":") for cell in header.cells)
    for row in (header, *rows):
        row.cells.extend([""] * (width - len(row.cells)))
    keys = [fold(cell) for cell in header.cells]
    rated = [any(reader.levels.start(row.cells[i]) for row in rows) for i in range(width)]
    if not any(rated):
        return None

    common = words.COMMON_TRAITS - words.DAMAGE_FACTORS
    if words.LEVEL_LABELS.intersection(keys) and len(common.intersection(keys)) == 0:
        return _listed(keys, rows)

    labelled = (i for i, key in enumerate(keys) if key in words.CHARACTER_LABELS)
    named = (i for i in range(width) if any(row.cells[i] for row in rows))
    edge = next(labelled, next(named))
    if all(reader.levels.start(row.cells[edge]) for row in rows) and keys[edge] != "name":
        return [_character(None, header.cells, rows[0])] if len(rows) == 1 and keys[edge] else None
    if any(rated[i] and not keys[i] for i in range(edge + 1, width)):
        return None

    across = _common(keys[edge + 1 :])
    down = _common(fold(row.cells[edge]) for row in rows)
    by_trait = keys[edge] in words.TRAIT_LABELS
    by_character = keys[edge] in words.CHARACTER_LABELS
    if across > down and not by_trait:
        return _by_rows(header, rows, edge)
    if sum(rated) == 1 and (not by_character or width == 2):
        return None
    if by_trait or down > across:
        return _by_columns(header, rows, edge, rated)
    if by_character:
        return _by_rows(header, rows, edge)
    message = f"It is unclear whether {quoted(rows[0].cells[edge])} is a character or a trait."
    hint = "Write Name above a column of characters, or Trait above a column of traits."
    raise NotationError("syntax", message, hint=hint)


def _common(keys: Iterable[str]) -> int:
    return len(words.COMMON_TRAITS.intersection(keys))


def _listed(keys: list[str], rows: list[Row]) -> list[Draft]:
    """A row for each trait, under `Skill, Level`, or `Character, Skill, Level`."""
    pairs: dict[int, int] = {}  # from each column of names to its column of levels
    name = None
    for column, key in enumerate(keys):
        if key in words.TRAIT_LABELS or key == "name":
            name = column
        elif key in words.LEVEL_LABELS and column:
            pairs.setdefault(column - 1 if name is None else name, column)
    first_level = next(column for column, key in enumerate(keys) if key in words.LEVEL_LABELS)
    pairs = pairs or {1 if name is None else name: first_level}
    owners = (i for i, key in enumerate(keys) if key in words.CHARACTER_LABELS and i not in pairs)
    owner = next(owners, None)
    factors = [column for column, key in enumerate(keys) if key in words.DAMAGE_FACTORS]

    drafts: dict[str, Draft] = {}
    who = ""
    for line, cells in rows:
        who = who if owner is None else cells[owner] or who
        if (draft := drafts.get(fold(who))) is None:
            draft = drafts[fold(who)] = Draft(who or None)
            draft.certain = bool(who)
        extra = "".join(f", {keys[i]} {cells[i]}" for i in factors if re.search(r"\d", cells[i]))
        for name, level in pairs.items():
            if cells[level]:
                text = f"{cells[name]}: {cells[level]}"
                draft.entries.append(Entry(line, text, cells[name], cells[level] + extra))
            elif cells[name] and not words.section(cells[name]):
                draft.skip(line, cells[name])
        if not any(cells[name] or cells[level] for name, level in pairs.items()):
            draft.skip(line)
    return list(drafts.values())


def _by_rows(header: Row, rows: list[Row], edge: int) -> list[Draft]:
    titles = [
        "" if column <= edge and _is_index(title) else title
        for column, title in enumerate(header.cells)
    ]
    return [
        _character(row.cells[edge], titles, row, edge) for row in rows if row.cells != header.cells
    ]


def _is_index(title: str) -> bool:
    return fold(title) in ("#", "id", "no", "no.")


def _character(name: str | None, titles: list[str], row: Row, edge: int = -1) -> Draft:
    draft = Draft(name or None, row.line if name else None)
    draft.certain = name is not None
    for column, (title, cell) in enumerate(zip(titles, row.cells, strict=True)):
        if column != edge and (title or column > edge):
            _add(draft, row.line, title, cell)
    return draft


def _by_columns(header: Row, rows: list[Row], edge: int, rated: list[bool]) -> list[Draft]:
    drafts = [Draft()]
    for column, name in enumerate(header.cells):
        if column != edge:
            draft = Draft(name) if rated[column] and column > edge else drafts[0]
            for line, cells in rows:
                part = Line(line.number, f"{cells[edge]}: {cells[column]}")
                if draft.name:
                    _add(draft, part, cells[edge], cells[column])
                elif cells[column] and column > edge:
                    draft.skip(part)
            if draft.name:
                draft.certain = True
                drafts.append(draft)
    for line, cells in rows:
        if not any(cells[edge + 1 :]) and not words.section(cells[edge]):
            drafts[0].skip(line)
    return drafts


def _add(draft: Draft, line: Line, name: str, value: str) -> None:
    if _BLANK.fullmatch(value):
        return
    if words.section(name) == "prose":
        draft.skip(line, f"{name}: {value}")
    else:
        draft.entries.append(Entry(line, f"{name}: {value}", name, value))

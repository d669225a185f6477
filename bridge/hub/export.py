"""History as files, from the rolls as one viewer sees them."""

import csv
import io
from collections.abc import Iterable

from ..protocol.rolls import Roll

_ROLL = ("at", "by", "speaker", "visibility")
_RESULT = (
    "text",
    "total",
    "word",
    "verdict",
    "margin",
    "fatigue",
    "luck_points",
    "comment",
    "line",
)
_REST = ("amendment", "physical", "id", "amends")
# The mark makes Excel read UTF-8.
CSV_HEADER = "\ufeff" + ",".join((*_ROLL, *_RESULT, *_REST)) + "\r\n"


def json_lines(rolls: Iterable[Roll]) -> str:
    """One roll a line."""
    text = "".join(f"{roll.to_json()}\n" for roll in rolls)
    for separator in "\x85\u2028\u2029":  # legal in JSON, but some readers end a line there
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell


def csv_rows(rolls: Iterable[Roll]) -> str:
    """One roll a row, under `CSV_HEADER`. What the viewer may not see is empty."""
    output = io.StringIO()
    # Quoted text also stays in one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    for roll in (each.to_dict() for each in rolls):
        result = roll["result"] or {}
        cells = [*map(roll.get, _ROLL), *map(result.get, _RESULT), *map(roll.get, _REST)]
        writer.writerow(map(_inert, cells))
    return output.getvalue()

"""The dress that text comes in: lines, headings, bullets, emphasis, leaders and quotes."""

import re

from ..text import plain
from .limits import Budget

# Markdown's headings have the depths 1 to 6. A line in bold and a plain line come below them.
BOLD, PLAIN = 7, 8

RULE = re.compile(r'[-=_*~#|:+,;.>"\s─-╿]*+')
_QUOTED_CELL = re.compile(r'"(?<![^\t,;\n]")(?:[^"]++|"")*+"(?![^\t,;\n])')
_LONG_DASH = re.compile(r"—(?<=[\w)]—)(?=[^\W\d]|\+)")
_HASHES = re.compile(r"(#{1,6})[ \t]?([^#,;|\t].*)")
_DECORATED = re.compile(
    r"(?:\*\*|__|[=-]{2}|\[)[ =-]*+([^*_=\[\]]+?)[ =-]*(?:\*\*|__|[=-]{2}|\]):?"
)
_BULLET = re.compile(r"(?:(?:[-*+>·○■]|\d{1,2}[.)])[ \t]|[•◦▪‣●][ \t]?){1,4}(?:\[[ xX]\] )?")
_BOLD_LEAD = re.compile(r"^(?:\*\*|__)([^*_:]++)(?:\*\*|__) (?![-:=(.])")
_EMPHASIS = re.compile(r"[*_](?<![\w)].)([^*_]++)[*_](?![\w(])")
_MARKUP = re.compile(r"\*\*+|__(?<!___)(?!_)|`|</?[a-z]++(?: [^<>]*+)?/?>|\\(?=[-+*_.#()\[\]|&])")
_LEADER = re.compile(r"\.(?: ?[.…])++|…(?: ?[.…])*+|___+|--+>?|->|→")
_AFTER_A_COLON = re.compile(r":(?:[ \t]?:)*+[ \t]?")
_AROUND_A_SIGN = re.compile(r"\t([-=])[ \t]| ([-=])\t|\t(=)|(=)\t")
_PIECE = re.compile(
    r'"(?:[^"]++|"")*+"(?![^,;|\t])'
    r"|(?:[^,;|\t•·(\[{]++|\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}"
    r"|[(\[{]|(?:(?<=[:; \t]\d)|(?<=[:; \t][-+\d]\d)),(?=\d))++"  # `1,200` stays whole
)


def lines_of(text: str, budget: Budget) -> list[str]:
    """The lines of `text`. A spreadsheet's quoted cell stays on one, even if it holds breaks."""
    text = "\n".join(text.encode(errors="replace").decode().splitlines())
    text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    budget.items.charge(text.count("\n") + 1)
    return text.split("\n")


def in_plain_characters(line: str) -> str:
    """`plain`, except that the long dash of `Bow—Fair` does not become a hyphen."""
    return line if line.isascii() else plain(_LONG_DASH.sub(" - ", line))


def heading(text: str, below: str) -> tuple[int, str]:
    """The depth of a heading and its title, or 0 and the text of any other line."""
    if hashes := _HASHES.fullmatch(text):
        return len(hashes[1]), hashes[2].rstrip("# ")
    below = below.strip()
    if len(below) > 2 and not below.strip(below[0]) and below[0] in "=-" and ": " not in text:
        return (1 if below[0] == "=" else 2), text
    if len(text) < 100 and (decorated := _DECORATED.fullmatch(text)):
        return BOLD, decorated[1]
    return 0, text


def is_listed(text: str) -> bool:
    """Whether a line is an item of a list, and not the head of one."""
    return _BULLET.match(text) is not None and not text.endswith(":")


def unmarked(text: str) -> str:
    """`text` without bullets and emphasis, and with a colon for any leader of dots or dashes."""
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\1", _MARKUP.sub("", _BOLD_LEAD.sub(r"\1: ", text)))
    elif "`" in text or "<" in text or "\\" in text:
        text = _MARKUP.sub("", text)
    if "\t" in text:
        text = _AROUND_A_SIGN.sub(r" \1\2\3\4 ", text)
    text = _LEADER.sub(":", text).replace(" :", ":").replace("\t:", ":")
    return _AFTER_A_COLON.sub(": ", text).strip()


def pieces_of(text: str) -> list[str]:
    """`text` cut at commas and other separators, except inside brackets and quotes."""
    return [piece for piece in map(_unquoted, _PIECE.findall(text)) if piece]


def first_piece(text: str) -> str:
    """What `pieces_of` would give first."""
    piece = _PIECE.match(text)
    return _unquoted(piece[0]) if piece else ""


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == '"' == cell[-1]:
        return cell[1:-1].replace('""', '"').strip()
    return cell

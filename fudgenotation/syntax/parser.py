"""Runs the grammar's LALR table over the text.

Each token is the first terminal that matches among those that the present state accepts, as in
Lark's contextual lexer. Lark itself is not loaded: it would take longer than a whole roll.
"""

import re
from typing import Any

from .. import limits, tree
from ..errors import NotationError, Span
from ..text import fold, plain, visible_places
from .builder import Token
from .diagnosis import diagnose
from .phrases import RESERVED, Vocabulary
from .table import State, start_states

_AS_TYPED = frozenset({"LABEL", "COMMENT"})
_OPENERS = frozenset({"OPEN", "OPEN_GROUP", "FUNCTION", "DICE_OPEN"})
_CLOSERS = frozenset({"CLOSE", "CLOSE_GROUP"})
_NOTABLE = _OPENERS | _CLOSERS | {"CHARACTER", "VS"}
_HALF_CHARACTER = "[\ud800-\udfff]"
_SPACES = " \t\n\r\f\v"
_END = Token("$END", "", (0, 0))


def parse(text: str, vocabulary: Vocabulary | None = None) -> tree.Expression:
    """The syntax tree of `text`. Raises `NotationError`."""
    expression: tree.Expression = read("start", text, vocabulary)
    return expression


def parse_amendment(text: str, vocabulary: Vocabulary, target: bool) -> tree.Amendment:
    """The syntax tree of what is added to the actor or the `target`. Raises `NotationError`."""
    amendment: tree.Amendment = read("amendment", text, vocabulary, target)
    return amendment


def read(
    rule: str,
    text: str,
    vocabulary: Vocabulary | None = None,
    target: bool = False,
    tokens: list[Token] | None = None,
) -> Any:
    """The node that one of the grammar's starting rules makes. `tokens` collects what is read."""
    source, places = _source(text)
    initials = vocabulary.initials if vocabulary else ()
    state = start_states()[rule]
    states: list[State] = [state]
    items: list[Any] = []
    opened: list[Token] = []
    tokens = [] if tokens is None else tokens
    character = None
    position, length = 0, len(source)
    while True:
        if position < length:
            match = state.match(source, position)
            kind = match.lastgroup
            start, end = span = match.span(kind)
            if ((first := source[start]) in initials or first > "\x7f") and vocabulary:
                if "CHARACTER" in state.moves and (
                    known := vocabulary.character_end(source, start)
                ):
                    if kind != "TITLE":
                        kind, end = "CHARACTER", known
                elif "WORD" in state.moves:
                    known = vocabulary.phrase_end(source, start, character, target)
                    if known > end:
                        kind, end = "WORD", known
                span = start, end
            if places:
                span = places[start], places[end]
            typed = text[span[0] : span[1]] if kind in _AS_TYPED else source[start:end]
            token = Token(kind, typed, span)
        else:
            token, kind = _END, "$END"

        move: Any = state.moves.get(kind)
        while type(move) is tuple:
            made, size, build = move
            node = build(items[-size:])
            if made == rule:
                return node
            del states[-size:], items[-size:]
            items.append(node)
            state = states[-1].moves[made]  # type: ignore[assignment]
            states.append(state)
            move = state.moves.get(kind)
        if move is None:
            raise diagnose(plain(text), tokens, opened[-1] if opened else None, vocabulary)
        state, position = move, end
        states.append(state)
        items.append(token)
        tokens.append(token)

        if kind in _NOTABLE:
            if kind in _OPENERS:
                opened.append(token)
                _check_nesting(len(opened), span)
            elif kind in _CLOSERS:
                opened.pop()
            elif kind == "VS":
                character, target = None, True
            else:
                character = token.text[:-1]


def _source(text: str) -> tuple[str, list[int]]:
    """The text to cut into tokens and, if any were skipped, each character's place in `text`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"An expression holds at most {limits.EXPRESSION_LENGTH:,} characters."
        raise NotationError("limit", message, (limits.EXPRESSION_LENGTH, len(text)))
    if text.isascii():
        return text.rstrip(_SPACES), []
    if broken := re.search(_HALF_CHARACTER, text):
        raise NotationError("syntax", "This character is damaged.", broken.span(), "Retype it.")
    source, places = plain(text), visible_places(text)
    if len(places) == len(text):
        return source.rstrip(_SPACES), []
    visible = "".join([source[place] for place in places])
    return visible.rstrip(_SPACES), [*places, len(text)]


def _check_nesting(depth: int, span: Span) -> None:
    if depth > limits.NESTING:
        raise NotationError("limit", f"Brackets nest at most {limits.NESTING} deep.", span)


def is_word(text: str) -> bool:
    """Whether the grammar alone reads `text` as one bare word, wherever a word may stand."""
    try:
        terms = parse(f"0+{text}").actor.terms
    except NotationError:
        return False
    match terms:
        case [_, tree.Addend(value=tree.Word(text=word, label=None))]:
            return fold(word) == fold(text)
    return False


def is_name(text: str) -> bool:
    """Whether `text`, once it is known as a name, can be typed bare. Any name works in `@{…}`."""
    key = fold(text)
    if key in RESERVED - {"difficulty"} or not any(map(str.isalpha, key)):
        return False
    tokens: list[Token] = []
    try:
        read("start", text, tokens=tokens)
    except NotationError:
        return True
    return len(tokens) > 1 or tokens[0].type == "WORD"

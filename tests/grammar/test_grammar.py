"""The table is the grammar's, and our parser runs it as Lark's own would."""

import traceback

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lark import UnexpectedInput

import fudgenotation as fn
from fudgenotation.grammar import compiler
from fudgenotation.syntax.parser import read
from fudgenotation.text import plain, visible_places
from tests.strategies import expressions, noise

scripts = st.lists(
    st.sampled_from(
        [*"剣éǅKſ٣²’：＋（）\u00a0\x1c\x85 +:(1)'", "तलवार", "vs", "with", "d6", "df", "@"]
    ),
    max_size=8,
).map("".join)


@pytest.fixture(scope="module")
def stock():
    """Strict mode fails on a shift/reduce conflict, and on terminals that collide."""
    return compiler.stock_parser(strict=True)


def test_the_table_is_current():
    table = compiler.TABLE.read_text(encoding="utf-8")
    assert table == compiler.table_json(), "Run python -m fudgenotation.grammar"


def test_the_grammar_alone_reads_the_example(stock):
    tree = stock.parse("Good+1[time]-1[cond] vs Fair ~4dF", "start")
    words = tree.scan_values(lambda token: token.type in ("WORD", "DICE"))
    assert list(words) == ["Good", "Fair", "4dF"]


def larks_tokens(stock, text, start):
    """The tokens that Lark's parser takes, and whether they are all of the text."""
    parser, taken = stock.parse_interactive(text, start), []
    try:
        for token in parser.lexer_thread.lex(parser.parser_state):
            parser.feed_token(token)
            taken.append((token.type, (token.start_pos, token.end_pos)))
        parser.feed_eof()
    except UnexpectedInput:
        return taken, False
    return taken, True


@settings(max_examples=600)
@given(
    text=st.lists(expressions | noise | scripts, min_size=1, max_size=2).map("".join),
    start=st.sampled_from(compiler.STARTS),
)
def test_our_parser_reads_the_tokens_that_larks_own_does(stock, text, start):
    text = "".join(text[place] for place in visible_places(text))[:1000].rstrip()
    theirs, accepted = larks_tokens(stock, plain(text), start)
    tokens, refused_by_a_node = [], False
    try:
        read(start, text, tokens=tokens)
        assert accepted
    except fn.NotationError as error:
        # Building a node may refuse what the grammar takes, such as 3d6x10. That stops us early.
        refused_by_a_node = traceback.extract_tb(error.__traceback__)[-1].name != "read"
        assert refused_by_a_node or not accepted
    ours = [(token.type, token.span) for token in tokens]
    assert ours == (theirs[: len(ours)] if refused_by_a_node else theirs)

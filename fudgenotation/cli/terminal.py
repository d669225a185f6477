"""Reading from the terminal, and lining text up on it."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import click


@contextmanager
def standard_input(prompt: str) -> Iterator[TextIO]:
    """The input, after a prompt for someone who is about to type it."""
    if sys.stdin is None:
        raise click.ClickException("The input is closed.")
    if sys.stdin.isatty():
        click.echo(prompt, err=True)
    try:
        yield sys.stdin
    except UnicodeDecodeError:
        raise click.ClickException("The input is not UTF-8. Save it with that encoding.") from None


def width(text: str) -> int:
    """How many columns `text` takes."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(c) in ("Mn", "Cf") for c in text)


def padded(text: str, columns: int) -> str:
    """`text`, with spaces after it up to that width."""
    return text + " " * (columns - width(text))

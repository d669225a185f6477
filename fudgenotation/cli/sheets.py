"""Sheets on the command line: the sheet command, and the files of --sheet."""

from pathlib import Path

import click

from ..errors import NotationError
from ..rulesets import Ruleset
from ..sheets import Roster, Sheet, limits, read_sheet, read_sheets
from ..text import counted, one_line, signed
from . import options
from .terminal import padded, standard_input, width


def _text(file: str) -> str:
    enough = limits.EXPORT_LENGTH + 1  # to be refused, without reading all of a huge file
    if file == "-":
        with standard_input("Paste a sheet, then press Ctrl-D (on Windows, Ctrl-Z).") as stream:
            return stream.read(enough)
    try:
        with Path(file).expanduser().open(encoding="utf-8-sig") as stream:
            return stream.read(enough)
    except OSError as error:
        cause = f"{error.strerror}."
    except UnicodeDecodeError:
        cause = "This file is not UTF-8 text. Save it again with that encoding."
    raise click.ClickException(f"{one_line(file)}: {cause}")


def read_file(file: str, rules: Ruleset, one: bool = False) -> Roster:
    """The characters in a file. If it holds a single one, that one need have no name."""
    text = _text(file)
    try:
        if not one and len((roster := read_sheets(text, rules=rules)).characters) > 1:
            return roster
        return Roster([read_sheet(text, rules=rules)], [], [])
    except NotationError as error:
        raise click.ClickException(f"{one_line(file)}: {error}") from None


def _show_traits(sheet: Sheet) -> None:
    click.secho(
        f"{one_line(sheet.name or 'No name')}: {counted(len(sheet.names), 'trait')}", bold=True
    )
    columns = max(map(width, sheet.names), default=0)
    for name, value in sheet.names.items():
        shown = signed(value) if value and isinstance(value, int) else value
        click.echo(one_line(f"  {padded(name, columns)}  {shown}"))


def _show_skipped(read: Sheet | Roster, title: str) -> None:
    for heading, lines in ((title, read.skipped), ("Notes", read.notes)):
        if lines:
            click.secho(f"{heading}:", fg="yellow")
            click.echo("\n".join(f"  {one_line(line)}" for line in lines))


@click.command()
@click.argument("file")
@options.rules
@options.as_json
def sheet(file: str, rules: Ruleset, as_json: bool) -> None:
    """Show what is read from a character sheet, and what is skipped.

    FILE is text, Markdown, CSV, or an export of Fari or Foundry; - is standard input. It may hold
    many characters.
    """
    roster = read_file(file, rules)
    if as_json:
        click.echo(roster.to_json())
    else:
        for place, character in enumerate(roster.characters):
            click.echo("\n" * bool(place), nl=False)
            _show_traits(character)
            _show_skipped(character, "Skipped")
        _show_skipped(roster, "\nSkipped, outside any character")
    if not any(character.names for character in roster.characters):
        raise click.ClickException("No trait was found. Write one a line, as in Stealth: Good.")

"""The command line."""

import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from .. import __version__

_MODULES = {
    **dict.fromkeys(("roll", "odds", "export", "ladder"), "fudgenotation.cli.expressions"),
    "sheet": "fudgenotation.cli.sheets",
    **dict.fromkeys(("serve", "tables"), "fudgenotation.bridge.cli"),
}


class _Commands(click.Group):
    """Imports only the command that runs, so a roll does not wait for the server to load."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            # On Windows, click would take the ~ of luck for a home folder, and * for file names.
            return super().main(*args, **kwargs, windows_expand_args=False)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
            with suppress(OSError):
                click.ClickException(f"Reading or writing failed. {cause or error}.").show()
            # Python would try once more to write what is left, and complain.
            sys.stdout = sys.stderr = None
            sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            getattr(import_module(_MODULES[cmd_name]), cmd_name) if cmd_name in _MODULES else None
        )


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="fudgenotation")
@click.pass_context
def main(context: click.Context) -> None:
    """Fudge dice notation: rolls, odds, and a bridge to your virtual tabletop.

    \b
    Try:
      fudgenotation roll "Good+1[time] vs Fair ~4dF"
      fudgenotation odds "Good vs Great ~"
      fudgenotation serve --open
    """
    if sys.stdout is None and context.invoked_subcommand != "serve":
        raise click.ClickException("The output is closed.")
    if os.environ.get("NO_COLOR"):
        context.color = False
    # Windows gives pipes a legacy code page, which has no minus sign.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

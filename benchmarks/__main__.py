"""`python3 run.py benchmark [PART ...] [--seed N]`. Needs Linux, and two idle cores."""

import platform
from importlib import import_module
from secrets import randbelow

import click

from . import report

COMPARED = ("rolls", "odds", "serving", "engine")
USUAL = (*COMPARED, "features", "play", "discord")
ON_REQUEST = ("sheets", "neighbours", "soak", "worst", "fuzz")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(USUAL + ON_REQUEST))
@click.option("--seed", default=lambda: randbelow(10**6), type=int, help="Makes the inputs.")
def main(parts: tuple[str, ...], seed: int) -> None:
    """Prints Markdown tables. The parts that strain the product run only if named."""
    print(f"Seed {seed}, Python {platform.python_version()} on {platform.machine()}")
    parts = parts or USUAL
    if set(parts) & set(COMPARED):
        report.header("Work", "Ours", "Beside", "Ratio", "Target")
    for part in sorted(parts, key=(USUAL + ON_REQUEST).index):
        import_module(f"benchmarks.{part}").run(seed)


if __name__ == "__main__":
    main()

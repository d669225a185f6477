import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from fudgenotation.cli import main

EXAMPLES = Path(__file__).parents[3] / "examples"
KOR, GUARDS = str(EXAMPLES / "kor.md"), str(EXAMPLES / "guards.csv")


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


def test_a_sheet_from_standard_input_with_a_note():
    done = run(
        "sheet", "-", "--rules", "fate", input="Good (+3): Fight\nWill: Graet\x1b[0m\nLore: Fiar"
    )
    assert done.stdout.splitlines() == [
        "No name: 1 trait",
        "  Fight  Good",
        "Skipped:",
        "  Will: Graet [0m",
        "  Lore: Fiar",
        "Notes:",
        '  "Lore": "Fiar" is not on the ladder. Did you mean Fair?',
    ]


@pytest.mark.parametrize(("file", "names"), [(KOR, ["Kor"]), (GUARDS, ["Guard", "Captain"])])
def test_json_has_one_shape_for_one_character_or_many(file, names):
    read = json.loads(run("sheet", file, "--json").stdout)
    assert [character["name"] for character in read["characters"]] == names


def test_a_file_saved_by_excel(tmp_path):
    (tmp_path / "a.csv").write_bytes("\ufeffÉpée;Good\r\n".encode())
    assert run("sheet", str(tmp_path / "a.csv")).stdout == "No name: 1 trait\n  Épée  Good\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("Épée,Good".encode("cp1252"), "not UTF-8"),
        (b"Only prose.", "No trait was found"),
        (b'{"name": ', "damaged at line 1"),
    ],
)
def test_a_file_that_gives_nothing_fails_with_its_cause(content, cause, tmp_path):
    if content:
        (tmp_path / "a").write_bytes(content)
    done = run("sheet", str(tmp_path / "a"))
    assert (done.exit_code, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)

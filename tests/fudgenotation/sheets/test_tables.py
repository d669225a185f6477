"""One character, from a spreadsheet or a Markdown table."""

from pathlib import Path

import pytest

from fudgenotation.sheets import read_sheet

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    "text",
    [
        "Stealth,Good\nBow,-1",
        "Stealth;Good;;\n;;;\nBow;-1,0;;",
        '"Stealth","Good"\n"Bow","-1"',
        "Stealth\tGood\t+1\nBow\t-1.0",
        "Skills,Stealth,Good\nSkills,Bow,-1",
        "Skill,Level\nStealth,Good\nBow,-1",
        "Name,Value\nStealth,Good\nBow,-1",
        "Cost,Level,Skill\n3,Good,Stealth\n1,-1,Bow",
        'Skill,Notes,Rank\nStealth,"In town,\nat night",Good\nBow,,-1',
        "Attribute,Level,,Skill,Level\nStealth,Good,,Bow,-1",
        "Attribute,Level\nStealth,Good\n,\nSkill,Level\nBow,-1",
        "Stealth,Bow\nGood,-1",
        "| Stealth | Bow |\n|:-:|:-:|\n| **Good** | -1 |",
        "ATTRIBUTES        SKILLS\nStealth   Good    Bow   -1",
    ],
)
def test_layouts(text):
    sheet = read_sheet(text)
    assert (sheet.name, sheet.names, sheet.skipped) == (None, {"Stealth": "Good", "Bow": -1}, [])


def test_a_quoted_cell_is_one_name():
    names = read_sheet((SAMPLES / "traits.csv").read_text(encoding="utf-8")).names
    assert names == {
        "Stealth": "Good",
        "Lore, arcane": "Great",
        "Épée": "Fair",
        "Climbing": -1,
        "ODF": 4,
    }


@pytest.mark.parametrize("header", ["", "Skill,Level\n"])
def test_a_cell_may_hold_notation(header):
    names = read_sheet(f'{header}Sword,"Good, rushed"\nAxe,Good+1').names
    assert names == {"Sword": "Good, rushed", "Axe": "Good+1"}


@pytest.mark.parametrize(
    "text",
    [
        "Great (+4)\tFight\t\nGood (+3)\tLore\tWill",
        "+4,Great,Fight\n+3,Good,Lore,Will",
        "| Rating | Skills |\n|---|---|\n| Great (+4) | Fight |\n| Good (+3) | Lore, Will |",
    ],
)
def test_a_fate_pyramid(text):
    sheet = read_sheet(text, rules="fate")
    assert (sheet.names, sheet.skipped) == ({"Fight": "Great", "Lore": "Good", "Will": "Good"}, [])


@pytest.mark.parametrize("text", ["Name,Kor\nSword,Good", "Name,Sword\nKor,Good"])
def test_a_name_in_a_cell(text):
    sheet = read_sheet(text)
    assert (sheet.name, sheet.names, sheet.skipped) == ("Kor", {"Sword": "Good"}, [])


@pytest.mark.parametrize("row", ["Kor,Good,Fair", "Bow,2,3", "Bow,Good,+2", "Bow,(1)", "Bow,#REF!"])
def test_a_row_that_is_unclear_is_reported(row):
    sheet = read_sheet(f"Sword,Good\n{row}")
    assert (sheet.names, sheet.skipped) == ({"Sword": "Good"}, [row])


@pytest.mark.parametrize(
    "rows",
    [
        ["| Weapon | ODF |", "| Longsword | +3 |", "| Dagger | +1 |"],
        ["Equipment", "Name,Damage,Range", "Longsword,+3,0", "Bow,+2,5"],
        ["## Wounds", "| Scratch | Hurt |", "| 3 | 1 |"],
    ],
)
def test_a_table_of_gear_or_wounds_holds_no_traits(rows):
    sheet = read_sheet("\n".join(["Sword: Good", *rows]))
    assert (sheet.names, sheet.skipped[-1]) == ({"Sword": "Good"}, rows[-1])

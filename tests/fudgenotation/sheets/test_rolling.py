"""What is read can be rolled, and means what the sheet meant."""

import pytest

import fudgenotation as fn

NAMES = [
    "Fast-talk",
    "Alchemy (Magical)",
    "Strategy & Tactics",
    "Club/Mace",
    "Familiarity with Ships",
    "Sword, two-handed",
    "Thieves’ Cant",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", ["{}", "@{{{}}}", "Kor: {}"])
def test_real_names(name, form):
    names = fn.read_sheet(f"Will: Poor\n{name}: Great").names
    given = {"names": names, "characters": {"Kor": names}}
    assert fn.roll(f"{form.format(name)} vs Fair", **given).margin == 2


@pytest.mark.parametrize("name", NAMES[:5])
def test_real_names_in_a_formula(name):
    assert fn.roll("Trick", names=fn.read_sheet(f"{name}: Great\nTrick: {name}+1").names).total == 3


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sword: Good, odf 5", {"Sword": "Good, odf 5"}),
        ("Sword: Good (+1), ODF: 5", {"Sword": "Good, ODF: 5"}),
        ("Sword: Good (odf 5)", {"Sword": "Good, odf 5"}),
        ("Sword: Good, odf5, ddf (1+1), attack", {"Sword": "Good, odf5, ddf (1+1), attack"}),
        ("Bow: Good, minimum Fair, odf 2", {"Bow": "Good, minimum Fair, odf 2"}),
        ("Sword: Good, odf 5, Will: Fair", {"Sword": "Good, odf 5", "Will": "Fair"}),
        ("Axe Good, ODF +5, Bow Fair, ODF +2", {"Axe": "Good, ODF +5", "Bow": "Fair, ODF +2"}),
        ("Sword: Good, Will: Fair, ODF: +4", {"Sword": "Good", "Will": "Fair", "ODF": 4}),
        ("Guard: Sword Good, ODF +4", {"Sword": "Good", "ODF": 4}),
        ("Sword: Good, Armor: 2, Attack: Fair", {"Sword": "Good", "Armor": 2, "Attack": "Fair"}),
        ('Sword,"Good, odf 5"', {"Sword": "Good, odf 5"}),
        ("Weapon,Level,ODF\nAxe,Good,5\nFist,Fair,", {"Axe": "Good, odf 5", "Fist": "Fair"}),
    ],
)
def test_a_damage_factor_is_a_traits_or_the_characters(text, names):
    sheet = fn.read_sheet(text)
    assert (sheet.names, sheet.skipped) == (names, [])


def test_fates_damage_factors():
    sheet = fn.read_sheet("Fight: Fair +2, Weapon:2\nWill +1, Lore +1, Armour 1", rules="fate")
    assert sheet.names == {"Fight": "Fair, Weapon: 2", "Will": 1, "Lore": 1, "Armour": 1}


def test_a_blow_between_two_pasted_characters():
    roster = fn.read_sheets("Kor: Sword Good, odf 5\nCaptain: Sword Good, ODF +4, DDF +1")
    characters = {sheet.name: sheet.names for sheet in roster.characters}
    faces = [1, 1, 0, 0, 0, 0, 0, 0]
    harm = fn.roll("Kor: Sword vs Captain: Sword ~", characters=characters, faces=faces).harm
    assert (harm.to, harm.damage, harm.level) == ("target", 6, "Very Hurt")

from pathlib import Path

import pytest

import fudgenotation as fn
from fudgenotation.rulesets.shipped import SHIPPED, shipped_settings
from fudgenotation.rulesets.file import validate

FRENCH = (Path(__file__).parents[3] / "examples" / "french.toml").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    def load(source, encoding="utf-8", name="house"):
        path = tmp_path / f"{name}.toml"
        path.write_bytes(source.encode(encoding))
        return fn.load_ruleset(path)

    return load


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_rulesets_are_valid(name):
    assert fn.Ruleset(validate(shipped_settings(name))).stances == fn.load_ruleset(name).stances


@pytest.mark.parametrize("saved", [FRENCH, "\ufeff" + FRENCH.replace("\n", "\r\n")])
def test_the_french_ladder_as_any_editor_saves_it(load, saved):
    result = fn.roll("TRE\u0300S  bon, blessé, rushed vs médiocre", rules=load(saved))
    assert (result.word, result.margin, result.ruleset) == ("Moyen", 1, "Fudge en français")


def test_a_ladder_replaces_the_one_that_it_extends(load):
    with pytest.raises(fn.NotationError, match="Good"):
        fn.roll("Good", rules=load(FRENCH))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Good vs Fair", 2),
        ("Good ~0dF", 0),
        ("Good ~1lp", 0),
        ("2+2", 2),
        ("2d6+1", 2),
        ("1d6", 1),
        ("Good vs (1; capability)", 0),
    ],
)
def test_always_roll_adds_the_usual_dice_where_luck_is_open(load, text, dice):
    rules = load('extends = "fudge"\nalways_roll = true\ndice = "d6-d6"')
    assert len(fn.roll(text, rules=rules).faces) == dice


def test_a_file_cannot_pass_for_a_shipped_ruleset(load):
    assert load('extends = "Fate"', name="fudge").name == "fudge (own)"


LADDER = "[ladder]\nlowest = 0\nlevel = "


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (LADDER + '["Bon", "BON"]', 'ladder.level: "BON" stands for both 0 and 1'),
        (LADDER + '["d6"]', "could not read"),
        (LADDER + '["with"]', "could not read"),
        (LADDER + '["A"]\ncolumns = {Task = ["B", "C"]}', "ladder.columns.Task: 2 words for 1"),
        (LADDER + '["A"]\naliases = {a = 1}', "ladder.aliases"),
        ('name = "x"', "ladder: field required"),
        ('name = "fate"\nextends = "fate"', "name: fudge and fate are taken"),
        ('extends = "gurps"', "extends: 'gurps' is not a shipped ruleset"),
        ('extends = "fudge"\nalways_rol = true', "always_rol: unknown key"),
        ('extends = "fudge"\nalways_roll = "yes"', "always_roll: input should be a valid boolean"),
        ('extends = "fudge"\ndice = "3d6"', "dice: Luck must be able to be bad"),
        ('extends = "fudge"\ndice = "~"', "dice: write the dice alone"),
        ('extends = "fudge"\n[time]\nhurt = 1', 'time: "hurt" stands for both'),
        ('extends = "fudge"\n[support]\ncap = 1.5', "support.cap: a cap is a whole number"),
        ("name = “x”", "not valid TOML: Invalid value (at line 1"),
    ],
)
def test_a_wrong_file_is_refused_with_its_key_and_cause(load, source, says):
    with pytest.raises(fn.RulesetError) as refusal:
        load(source)
    assert says in str(refusal.value)
    assert "house.toml" in str(refusal.value)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(load, encoding):
    with pytest.raises(fn.RulesetError, match="not UTF-8"):
        load(FRENCH, encoding)

import pickle

import pytest

import fudgenotation as fn

NAMES = {
    "Lockpicking": "Good",
    "Broken": "Good+",
    "Attack": "Good vs Fair ~",
    "Door": "(Great; capability)",
    "Careful climb": "Good, careful",
}


@pytest.mark.parametrize(
    ("text", "code", "points_at", "says"),
    [
        ("Graet vs Fair", "unknown_name", "Graet", "Did you mean Great?"),
        ("Lokpicking[x]", "unknown_name", "Lokpicking", "Did you mean Lockpicking?"),
        ("Very hrad", "unknown_name", "Very hrad", "Very hard"),
        ("Good, rushd", "unknown_name", "rushd", "Did you mean rushed?"),
        ("Good+rushed", "unknown_name", "rushed", "comma"),
        ("@Good", "unknown_name", "@Good", "no name"),
        ("Good vs (Fair; tiem)", "unknown_name", "tiem", "Did you mean time?"),
        ("Good rushed", "syntax", "rushed", "comma"),
        ("Good vs Fair climbing the wall", "syntax", "climbing the wall", "#"),
        ("4dF+3 climbing the wall", "syntax", "climbing the wall", "#"),
        ("Good vs Fair 4dF", "syntax", "4dF", "~4dF"),
        ("Good vs (Fair) dF", "syntax", "dF", "~"),
        ("Good vs Fair, rushed", "syntax", "rushed", "Good, rushed vs Fair"),
        ("Good 1", "syntax", "1", "+1"),
        ("Good+", "syntax", "+", "missing"),
        ("Good+[cond]", "syntax", "+", "+1[cond]"),
        ("Good+1[time", "syntax", "[time", "]"),
        ("(Good+1 vs Fair", "syntax", "(", "never closed"),
        ("Good)", "syntax", ")", "closes nothing"),
        ("Good vs Fair vs Poor", "syntax", "vs", "only one vs"),
        ("Good vs ~", "syntax", "~", "target is missing"),
        ("Great+1 & Good", "syntax", "&", "(Climb+1) & Swim"),
        ("4d6>5", "syntax", ">5", '"cs>=5" to count as Roll20 does, or "vs 6"'),
        ("4d6foo", "syntax", "4d6foo", "kh"),
        ("1+d20adv", "syntax", "d20adv", "kh"),
        ("Good+1(time)", "syntax", "(", "square brackets"),
        ("2d6 x2", "syntax", "x2", "*2"),
        ("4d6 d6", "syntax", "d6", "+d6"),
        ("d6min-d6", "syntax", "d6min", "2d6min3"),
        ("4d6cs>4!", "syntax", "4d6cs>4!", "cs last"),
        ("floor(1, 2)", "syntax", "floor(1, 2)", "one value"),
        (", hurt", "syntax", "hurt", "Good, hurt"),
        ("Good, 0.5x time", "syntax", "0.5x time", "start at 1x"),
        ("Good+1d4[effort]", "syntax", "1d4[effort]", "not rolled"),
        ("Good despite (Fair ~)", "syntax", "despite (Fair ~)", "does not roll"),
        ("1[\ud800]", "syntax", "\ud800", "damaged"),
        ("1+Broken", "syntax", "Broken", 'In "Broken"'),
        ("1+Attack", "syntax", "Attack", "stand first"),
        ("Attack vs Good", "syntax", "Good", "already has a target"),
        ("Door", "syntax", "Door", "only be a target"),
        ("Good vs 2+Door", "syntax", "Door", "only be a target"),
        ("Good vs Fair rushed", "syntax", "rushed", "before vs"),
        ("Good vs Fair, attack", "syntax", "attack", "Good, attack vs Fair"),
        ("Good ~ vs Fair ~, minimum Fair", "syntax", "minimum Fair", "before vs"),
        ("Good, odf 1d6", "syntax", "odf 1d6", "no dice"),
        ("Good, odf (1/2)", "syntax", "odf (1/2)", "whole number"),
        ("Good, odf", "syntax", "odf", "odf 2"),
        ("Good, weapon 2", "unknown_name", "weapon", "fate ruleset"),
        ("Average", "unknown_name", "Average", "fate ruleset"),
        ("Attack ~", "syntax", "~", "one ~"),
        ("Careful climb, rushed", "syntax", "rushed", "one amount of time"),
        ("Good vs 2*Door", "syntax", "Door", "only be a target"),
        ("Careful climb vs Door", "factor_not_allowed", "Careful climb", "Door takes no time"),
        ("Good ~3d6", "bad_luck", "~3d6", "+3d6"),
        ("Good ~2", "bad_luck", "~2", "~2lp"),
        ("Good ~ vs Fair ~1lp", "bad_luck", "~1lp", "Only the actor"),
        ("2+1/(1-1)", "math", "+1/(1-1)", "zero"),
        ("1+(1d1-2)d6", "math", "(1d1-2)d6", "-1 dice"),
        ("(1/2)d6", "math", "(1/2)d6", "1/2 dice"),
    ],
)
def test_a_refusal_points_at_the_cause_and_names_the_fix(text, code, points_at, says):
    with pytest.raises(fn.NotationError) as refusal:
        fn.roll(text, names=NAMES)
    error = refusal.value
    assert (error.code, text[slice(*error.span)]) == (code, points_at)
    assert says in str(error)
    assert error.__cause__ is None
    assert error.__context__ is None or error.__suppress_context__


def test_a_refusal_is_a_value_error_that_survives_pickling():
    with pytest.raises(ValueError, match="Graet") as refusal:
        fn.roll("Graet")
    assert pickle.loads(pickle.dumps(refusal.value)).to_dict() == refusal.value.to_dict()

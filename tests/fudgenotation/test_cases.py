import json
from functools import reduce
from pathlib import Path

import pytest

import fudgenotation as fn

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['about']}: {case['text']}")
def test_worked_example(case):
    options = {
        key: case[key]
        for key in ("faces", "names", "rules", "luck_points", "characters")
        if key in case
    }
    if "error" in case:
        with pytest.raises(fn.NotationError) as refusal:
            fn.roll(case["text"], **options)
        assert refusal.value.code == case["error"]
    else:
        result = fn.roll(case["text"], **options)
        for shape, step in ((result, getattr), (result.to_dict(), dict.get)):
            found = {path: reduce(step, path.split("."), shape) for path in case["expect"]}
            assert found == case["expect"]

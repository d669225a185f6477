"""Coverage-guided fuzzing of the parser, the chat lines and the message decoder, with atheris.

Anything but one of our own refusals ends the run, and prints the input.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

SECONDS = 180  # for each target
WORDS = [
    *("Good", "Very hard", " vs ", " with ", " despite ", "~", "~lp", "~2lp", "4dF", "d6", "d%"),
    *("kh", "dl", "rr", "ro", "!", "cs>=", "min", "max(", "round(", "[time]", "[effort]", "@{"),
    *(", hurt", ", 2x time", "(Good; capability, ", "luck required", "effort needs time", " & "),
    *("Sneak", "Attack", "Door", "Troll", "[[", "]]", "/f ", "/f? ", "/br ", "mystery ", "3x "),
    *("again", "amend ", "set ", "unset ", "table ", "luck Eddie 2 hidden", "9007199254740992"),
]
NAMES = {"Sneak": "Good-1[cond], hurt", "Attack": "Sneak vs Fair ~", "Door": "(Great; effort)"}
MESSAGES = [
    {"type": "roll", "id": "a", "text": "4dF", "faces": [1, 0, 0, 1], "visibility": "mystery"},
    {"type": "chat", "text": "A", "names": {"A": 1, "B": "A"}, "speaker": "x", "bare": True},
    {"type": "set_pool", "seat": "Eddie", "size": 3, "points": 1, "hidden": True},
    {"type": "set_name", "name": "A", "text": "1", "scope": "secret"},
    {"type": "replace_token", "role": "player", "seat": "Robin"},
    {"type": "parse", "text": "1.5"},
]


def run(seed: int) -> None:
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "atheris"], check=True)
    lines = [f"Good+1[time] vs {word}" for word in WORDS] + [f"/f {word}" for word in WORDS]
    for target, seeds in (
        ("parser", lines),
        ("chat", lines),
        ("decoder", map(json.dumps, MESSAGES)),
    ):
        with tempfile.TemporaryDirectory() as folder:
            for number, text in enumerate(seeds):
                Path(folder, str(number)).write_text(text)
            words = Path(folder, "words")
            words.write_text("".join(f'"{word}"\n' for word in WORDS))
            flags = [f"-seed={seed}", f"-max_total_time={SECONDS}", f"-dict={words}"]
            flags += ["-max_len=200", "-timeout=5", f"-artifact_prefix={folder}/"]
            command = [sys.executable, "-m", "benchmarks.fuzz", target, folder, *flags]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            sys.exit(done.stdout[-3000:] + done.stderr[-700:])
        print(f"{target}: {done.stderr.splitlines()[-1]}", flush=True)


def _fuzz(target: str) -> None:
    import atheris

    with atheris.instrument_imports(include=["fudgenotation"]):
        import fudgenotation as fn
        from fudgenotation import probability
        from fudgenotation.arguments import names_of
        from fudgenotation.bridge.protocol import requests
        from tests.bridge.tabletop import Tabletop

    def parser(data: bytes) -> None:
        text = data.decode(errors="replace")
        try:
            tree = fn.parse(text)
            try:
                assert fn.parse(str(tree)) == tree
            except fn.NotationError as error:
                raise AssertionError("the canonical text does not parse") from error
            result = fn.roll(text, names=NAMES)
            result.markdown(), result.to_json()
            odds = probability.odds(text, fn.load_ruleset("fudge"), names_of(NAMES), None, 20_000)
            assert odds.cut or result.total in odds.distribution
            odds.to_json(), fn.export_roll20(text, names=NAMES)
        except fn.NotationError as error:
            assert 0 <= error.span[0] <= error.span[1] <= len(text)

    def chat(data: bytes) -> None:
        top = Tabletop()
        top.chat("GM", "/f set secret Troll = Great")
        top.chat("Eddie", "/f Fair ~1lp vs Good")
        for line in data.decode(errors="replace").split("\n")[:3]:
            for who in ("GM", "Eddie"):
                top.chat(who, line, names=NAMES, bare=len(line) % 2 == 0)

    def decoder(data: bytes) -> None:
        requests.id_of(data)
        Tabletop().send("GM", data)

    atheris.Setup([sys.argv[0], *sys.argv[2:]], locals()[target])
    atheris.Fuzz()


if __name__ == "__main__":
    _fuzz(sys.argv[1])

"""An answer as plain lines of chat, for tools that show text and nothing else."""

from typing import Any


def roll_line(roll: dict[str, Any]) -> str:
    """A roll, as far as its view goes."""
    return str(roll["result"]["line"]) if roll["result"] else "Rolled blind: only the GM sees it."


def _problem_line(problem: dict[str, Any]) -> str:
    return f"{problem['message']} {problem['hint'] or ''}".strip()


def answer_text(answer: dict[str, Any]) -> str:
    """The answer to a chat line."""
    match answer["type"]:
        case "result":
            rolls = map(roll_line, (answer["roll"], *answer["more"]))
            return "\n".join((*rolls, *map(_problem_line, answer["errors"])))
        case "odds":
            return str(answer["odds"]["line"])
        case "error":
            return _problem_line(answer["error"])
    return str(answer["text"])

"""Writes bridge/web/protocol.d.ts from the schema: `python -m scripts.protocol_types`."""

import json
from pathlib import Path
from typing import Any

from fudgenotation.bridge.protocol.schema import protocol_schema

Schema = dict[str, Any]

PATH = Path(__file__).parent.parent / "bridge" / "web" / "protocol.d.ts"
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}
# JavaScript has one namespace for all of these, and `Error` and `History` are taken in it.
_RENAMED = {
    "Error": "ErrorAnswer",
    "History-Output": "HistoryAnswer",
    "State-Output": "State",
    "Problem": "BridgeProblem",
    "Pool": "DicePool",
    "OddsReport": "Odds",
    "PoolInfo": "LuckPool",
    "SeatInfo": "Seat",
    "NameInfo": "SavedName",
}
_HEAD = """\
// The bridge's messages. docs/protocol.md says what they mean.
// Made from the schema by `python -m scripts.protocol_types`, so change the models instead.

export * from "./client-types.js";

export type Role = Welcome["role"];
export type Visibility = LimitedRoll["visibility"];
export type Scope = SavedName["scope"];
export type Factor = Term["factor"];
export type Mark = NonNullable<DicePool["marks"][number]>;
export type Names = NonNullable<RollRequest["names"]>;

/** Either view of a roll. Tell a whole result from an outcome by `"actor" in result`. */
export type Roll = Omit<LimitedRoll, "result"> &
  Partial<Omit<WholeRoll, keyof LimitedRoll>> & { result: Result | Outcome | null };

export type Answer = Exclude<Extract<BridgeMessage, { id: string }>, Welcome | ErrorAnswer>;
"""


class _Writer:
    def __init__(self, schema: Schema) -> None:
        self.definitions: dict[str, Schema] = dict(schema["$defs"])
        self.requests = self.definitions.pop("Request")["discriminator"]["mapping"]
        self.answers = self.definitions.pop("Answer")["discriminator"]["mapping"]
        self.answers_to: dict[str, list[str]] = schema["x-answers"]

    def name(self, reference: str) -> str:
        name = reference.rpartition("/")[2]
        if f"#/$defs/{name}" in self.requests.values():
            return f"{name.removesuffix('-Input')}Request"
        return _RENAMED.get(name, name).replace("-", "")

    def type(self, schema: Schema) -> str:
        match schema:
            case {"$ref": reference}:
                return self.name(reference)
            case {"anyOf": options}:
                either = " | ".join(dict.fromkeys(map(self.type, options)))
                return either.replace("WholeRoll | LimitedRoll", "Roll")
            case {"const": value}:
                return json.dumps(value)
            case {"enum": values}:
                return " | ".join(map(json.dumps, values))
            case {"prefixItems": items}:
                return f"[{', '.join(map(self.type, items))}]"
            case {"items": item}:
                return f"Array<{self.type(item)}>"
            case {"propertyNames": {"$ref": keys}, "additionalProperties": value}:
                return f"Partial<Record<{self.name(keys)}, {self.type(value)}>>"
            case {"type": "object", "additionalProperties": dict(value)}:
                return f"Record<string, {self.type(value)}>"
            case {"type": "object"}:
                return "Record<string, unknown>"
        return _PLAIN.get(schema["type"], schema["type"])

    def declaration(self, name: str, schema: Schema) -> str:
        about = " ".join(schema.get("description", "").split())
        start = f"/** {about} */\n" * bool(about)
        if "properties" not in schema:
            return f"{start}export type {self.name(name)} = {self.type(schema)};\n"
        if "type" in schema["properties"] and "id" in schema["properties"]:
            # The JavaScript client gives each request an id, and a string.
            schema = schema | {"properties": schema["properties"] | {"id": {"type": "string"}}}
        required = {"type", *schema.get("required", ())}
        if f"#/$defs/{name}" in self.answers.values():
            required.add("id")
        members = "".join(
            f"  {key}{'?' * (key not in required)}: {self.type(member)};\n"
            for key, member in schema["properties"].items()
        )
        return f"{start}export interface {self.name(name)} {{\n{members}}}\n"

    def union(self, name: str, references: list[str]) -> str:
        members = "".join(f"\n  | {self.name(each)}" for each in references)
        return f"export type {name} ={members};\n"

    def text(self) -> str:
        asked = {kind: model for kind, model in self.requests.items() if kind != "hello"}
        answers = "".join(
            f"  {kind}: {' | '.join(self.name(self.answers[a]) for a in self.answers_to[kind])};\n"
            for kind in asked
        )
        return "\n".join(
            [
                _HEAD,
                self.union("Request", [*asked.values()]),
                self.union("BridgeMessage", [*self.answers.values()]),
                f"/** The answer to each request. */\nexport interface Answers {{\n{answers}}}\n",
                *(self.declaration(*each) for each in sorted(self.definitions.items())),
            ]
        )


def declarations() -> str:
    """The text of protocol.d.ts."""
    return _Writer(protocol_schema()).text()


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8", newline="\n")

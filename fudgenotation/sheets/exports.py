"""JSON: the exports of Fari and of Foundry's Fudge and Fate systems, and plain maps of traits."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from ..errors import NotationError
from ..text import plain, quoted
from . import words
from .draft import Candidate, Line, SheetDraft
from .reader import SheetReader

_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_START_OF_AN_EXPORT = re.compile(r'^ *\{\r?\n\s*"', re.MULTILINE)
_BETWEEN = re.compile(r"[\s,]*")
_FARI_LAYOUT = ("pages", "rows", "columns", "sections", "left", "right", "blocks")
_FAIR = {"Fudge": 0, "Fate": 2}  # each game's number for Fair, which tells their ladders apart


def is_json(text: str) -> bool:
    """Whether `text` starts as an object or a list of them, perhaps after a stray line."""
    return bool(_START.match(text) or _START_OF_AN_EXPORT.search(text[:200]))


def read(text: str, reader: SheetReader) -> tuple[SheetDraft, list[SheetDraft]]:
    """What belongs to no character, and a draft for each."""
    rest, drafts = SheetDraft(), []
    places = count()
    for document in _documents(text, reader):
        for name, data in _characters(document):
            reader.budget.items.charge(1)
            export = _Export(name, places, reader)
            if export.read(data):
                drafts.append(export.draft)
            else:
                rest.skip(Line(next(places), _text(name) or "(not a character)"))
    if not drafts:
        hint = "Export an actor of fudge-rpg, fate-core-official or FateX, or a Fari character."
        raise NotationError("syntax", "This JSON holds no character that can be read.", hint=hint)
    return rest, drafts


def _documents(text: str, reader: SheetReader) -> Iterator[Any]:
    """Each JSON value in `text`, since exports may be pasted one after another."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    place = 0
    while (place := _BETWEEN.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        reader.budget.items.charge(1)
        try:
            document, place = decoder.raw_decode(text, place)
        except NotationError:
            raise
        except json.JSONDecodeError as error:
            message = f"This JSON is damaged at line {error.lineno}, column {error.colno}."
            hint = "Copy all of the export, and nothing else."
            raise NotationError("syntax", message, hint=hint) from None
        except (RecursionError, ValueError):
            message = "This JSON is nested too deeply, or has a number that is too long."
            raise NotationError("limit", message) from None
        yield document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                message = f"This JSON gives {quoted(_text(key))} more than once in one object."
                raise NotationError("syntax", message, hint="Keep one of them.")
            seen.add(key)
    return data


def _characters(document: Any) -> Iterator[tuple[Any, Any]]:
    """The name and the data of each thing that may be a character."""
    if isinstance(document, dict) and isinstance(document.get("characters"), list):
        document = document["characters"]
    if isinstance(document, list):
        yield from ((_get(data, "name"), data) for data in document)
    elif isinstance(document, dict) and all(isinstance(v, dict) for v in document.values()):
        sections = any(words.section(key[:100]) for key in document) or "system" in document
        yield from [(None, document)] if sections or not document else document.items()
    else:
        yield _get(document, "name"), document


def _get(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(value: Any) -> str:
    """A name or a value as one line of text. Lists, objects and nothing give none."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return " ".join(str(value)[:2000].encode(errors="replace").decode().split())


class _Export:
    """Fills one character's draft."""

    def __init__(self, name: Any, places: Iterator[int], reader: SheetReader) -> None:
        # In a roll, a colon ends a character's name.
        self.draft = SheetDraft(_text(name).replace(":", ""), certain=True)
        self._places = places
        self._reader = reader

    def read(self, data: Any) -> bool:
        """Whether `data` is a character."""
        if not isinstance(data, dict):
            return False
        if "pages" in data:
            self._fari(data)
        elif "items" in data and ("system" in data or "data" in data):
            self._foundry(data)
        elif "fariType" in data or "stressTracks" in data:  # before Fari had pages
            for skill in self._each(data.get("skills")):
                self._add(_get(skill, "name"), _get(skill, "value"))
        elif "system" in data:
            self._foundry(data)
        else:
            self._map(data.get("names", data))
        return bool(self.draft.candidates)

    def _each(self, values: Any) -> list[Any]:
        if not isinstance(values, list | dict):
            return []
        self._reader.budget.items.charge(len(values))
        return values if isinstance(values, list) else list(values.values())

    def _add(self, name: Any, value: Any) -> None:
        name, value = _text(name).removesuffix(":"), _text(value)
        line = Line(next(self._places), f"{name}: {value}" if value else name)
        self.draft.candidates.append(Candidate(line, f"{name} = {value}", name, plain(value)))

    def _skip(self, *parts: Any) -> None:
        if text := ": ".join(filter(None, map(_text, parts))):
            self.draft.skip(Line(next(self._places), text))

    def _fari(self, data: dict[str, Any]) -> None:
        """Skills are blocks, at a depth that differs between versions."""
        unread: list[Any] = [data]
        while unread:
            node = unread.pop()
            if isinstance(node, list):
                unread += reversed(self._each(node))
            elif (kind := _get(node, "type")) in ("Skill", "Numeric"):
                self._add(node.get("label"), node.get("value"))
            elif kind == "Text":
                self._skip(node.get("label"))
            elif isinstance(node, dict):
                unread += [node[key] for key in reversed(_FARI_LAYOUT) if key in node]

    def _foundry(self, actor: dict[str, Any]) -> None:
        game = None
        for skill in self._each(_get(_system(actor), "skills")):  # fate-core-official
            self._add(_get(skill, "name"), _get(skill, "rank"))
            game = "Fate"
        for item in self._each(actor.get("items")):
            kind, name, system = _get(item, "type"), _get(item, "name"), _system(item)
            if kind == "attributeset":  # fudge-rpg
                for attribute in self._each(system.get("attributes")):
                    self._add(_get(attribute, "name"), _get(attribute, "level"))
                game = "Fudge"
            elif kind == "skill" and "rank" in system:  # FateX
                self._add(name, system["rank"])
                game = "Fate"
            elif kind == "skill":  # fudge-rpg
                self._add(name, system.get("level"))
                game = "Fudge"
            elif kind != "traitladder":
                self._skip(name)
        _, fair = self._reader.rules.ladder_words.get("fair", ("", None))
        if game and fair not in (None, _FAIR[game]):
            self.draft.notes.append(
                f"These numbers are from {game}, where Fair is {_FAIR[game]}. "
                f"Under these rules it is {fair}."
            )

    def _map(self, data: Any, inner: bool = False) -> None:
        """`{"Stealth": "Good"}`, also under `skills` or `attributes`, as a map or a list."""
        keys = data if isinstance(data, dict) else [None] * len(self._each(data))
        for key, value in zip(keys, self._each(data), strict=True):
            if key is None or (inner and isinstance(value, dict)):
                levels = (_get(value, label) for label in ("level", "rank", "rating", "value"))
                level = next((level for level in levels if level is not None), None)
                self._add(_get(value, "name") or key or value, level)
            elif isinstance(value, dict | list):
                if not inner and words.section(key[:100]) == "traits":
                    self._map(value, inner=True)
                else:
                    self._skip(key)
            elif inner or key != "name":
                self._add(key, value)


def _system(document: Any) -> dict[str, Any]:
    """A Foundry document's own fields, which were under `data` before version 10."""
    system = _get(document, "system") or _get(document, "data")
    return system if isinstance(system, dict) else {}

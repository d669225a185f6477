"""Saving and forgetting names."""

from fudgenotation import tree
from fudgenotation.errors import NotationError
from fudgenotation.syntax.parser import is_word, parse
from fudgenotation.text import fold, one_line, plain, quoted

from .. import limits
from ..protocol import requests
from ..protocol.fields import NAME_LENGTH, Scope, likeness
from ..protocol.refusal import Refusal
from .asker import Asker, Effects, tell
from .records import TABLE, Dropped, SavedName
from .state import Table


def bare_name(typed: str) -> str:
    """A name without the `@` and braces that may stand around it. Raises `Refusal`."""
    name = " ".join(plain(typed).split()).removeprefix("@")
    name = name[1:-1].strip() if name.startswith("{") and name.endswith("}") else name
    if not likeness(name) or len(name) > NAME_LENGTH or name != one_line(name) or {*name} & {*"{}"}:
        raise Refusal("bad_request", f"A name has 1 to {NAME_LENGTH} characters, and no braces.")
    return name


def _owner(asker: Asker, scope: Scope) -> int:
    if scope == "seat":
        return asker.seat.id
    hint = f'If "{scope}" is part of the name, give it a capital letter.'
    asker.must_be_gm("set the table's names", hint)
    return TABLE


def _saved(asker: Asker, key: requests.NameKey) -> SavedName | None:
    return asker.table.names.get(_owner(asker, key.scope), {}).get(fold(bare_name(key.name)))


def set_name(asker: Asker, request: requests.SetName) -> Effects:
    """Saves a name. Its text may use names that come later."""
    table = asker.table
    owner = _owner(asker, request.scope)
    saved = SavedName(owner, bare_name(request.name), request.text.strip(), request.scope)
    earlier = [_saved(asker, key) for key in (request, request.replaces) if key]
    if saved.scope == "secret":  # the GM's own name would win over it, and is shown when rolled
        earlier.append(_saved(asker, requests.NameKey(name=request.name)))
    replaced = [old for old in dict.fromkeys(earlier) if old]
    held = table.names.get(owner, {})
    if len(held) - sum(old.owner == owner for old in replaced) >= limits.NAMES:
        raise Refusal("limit", f"At most {limits.NAMES} names are kept.", "Unset one first.")
    parse(request.text)
    _refuse_showing_a_secret(table, saved, replaced)

    said = [_line(saved)]
    said += [f"It replaces {_line(old)}" for old in replaced if old != saved]
    if not is_word(saved.name) or fold(saved.name) in table.rules.ladder_words:
        said.append(f"Write it as {tree.Name((0, 0), None, saved.name)}")
    text = ". ".join(said) + "." * (len(said) > 1)
    # A name that only gets a new text keeps its place in the list.
    gone = [old for old in replaced if (old.name, old.scope) != (saved.name, saved.scope)]
    return tell(text, *map(Dropped, gone), saved)


def _mentions(text: str) -> set[str]:
    try:
        nodes = tree.walk(parse(text))
    except NotationError:
        return set()
    return {fold(node.text) for node in nodes if isinstance(node, tree.Word | tree.Name)}


def _refuse_showing_a_secret(table: Table, saved: SavedName, replaced: list[SavedName]) -> None:
    """Players read the text of the table's names, so none may hold a secret one."""
    others = [name for name in table.names.get(TABLE, {}).values() if name not in replaced]
    if saved.scope == "table":
        used = _mentions(saved.text)
        clashes = [(saved, o) for o in others if o.scope == "secret" and fold(o.name) in used]
    elif saved.scope == "secret":
        key = fold(saved.name)
        shown = (other for other in others if other.scope == "table" and key in fold(other.text))
        clashes = [(other, saved) for other in shown if key in _mentions(other.text)]
    else:
        return
    for shared, secret in clashes[:1]:
        message = f"Players can read {quoted(shared.name)}, and it holds {quoted(secret.name)}."
        raise Refusal("bad_request", message, "Make both secret, or neither.")


def unset_name(asker: Asker, request: requests.UnsetName) -> Effects:
    """Forgets a name."""
    saved = _saved(asker, request)
    if saved is None:
        whose = "You have" if request.scope == "seat" else "The table has"
        hint = "The GM unsets a table's name with /f unset table NAME."
        raise Refusal("bad_request", f"{whose} no name {quoted(bare_name(request.name))}.", hint)
    return tell(f"{saved.name} is forgotten.", Dropped(saved))


def _line(saved: SavedName) -> str:
    scope = "" if saved.scope == "seat" else f" ({saved.scope})"
    return one_line(f"{saved.name}{scope} = {saved.text}")


def describe_names(asker: Asker) -> Effects:
    """The names that a seat can use."""
    lines = "\n".join(map(_line, asker.table.saved_names(asker.seat)))
    return tell(lines or "No names yet. Save one with /f set Lockpicking = Good.")

"""Decides which titles in a text are characters, and which are sections or groups of them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..text import fold
from .draft import Draft, Reader
from .markup import PLAIN
from .scanner import LABEL, STAT_BLOCK, Block, Scanner


def read(text: str, reader: Reader) -> tuple[Draft, list[Draft]]:
    """What stands outside any character, and a draft for each. The first has the text's title."""
    root = Scanner(text, reader).root
    _gather_paragraphs(root)
    # A title that comes up under several others is a section that each of them has.
    titles = Counter(key for block in _below(root) for key in set(map(_key, block.children)))
    sections = {key for key, count in titles.items() if count > 1}
    characters: list[Draft] = []
    for block in root.children:
        _collect(block, root, characters, sections)
    return root, characters


def are_several(drafts: Sequence[Draft]) -> bool:
    """Whether these must be different characters, and cannot be the sections of one."""
    return sum(draft.certain for draft in drafts) > 1 or _share_traits(drafts)


def as_one(rest: Draft, drafts: list[Draft]) -> Draft:
    """One character from all of a text. Its name is the one stated, or else the first title."""
    first_trait = min((entry.line for entry in rest.entries), default=None)
    stated = (draft for draft in drafts if draft.certain)
    leading = (d for d in (rest, *drafts) if d.title and (not first_trait or d.title < first_trait))
    named = next(stated, None) or next(leading, Draft())
    whole = Draft(named.name)
    for draft in (rest, *drafts):
        whole.absorb(draft)
    whole.leftovers = [part for part in whole.leftovers if part != (named.title, named.name)]
    return whole


def _key(block: Block) -> str:
    return fold(block.name or "")


def _below(block: Block) -> Iterator[Block]:
    for child in block.children:
        yield child
        yield from _below(child)


def _gather_paragraphs(parent: Block) -> None:
    """Where blank lines set characters apart, a plain title between them is a lesser one."""
    for child in parent.children:
        _gather_paragraphs(child)
    plain = [child for child in parent.children if child.depth == PLAIN and _has_traits(child)]
    if sum(child.starts_paragraph for child in plain) > 1 or any(child.certain for child in plain):
        kept: list[Block] = []
        for child in parent.children:
            lesser = child.depth == PLAIN and not child.starts_paragraph and not child.certain
            (kept[-1].children if kept and lesser else kept).append(child)
        parent.children = kept


def _collect(block: Block, rest: Draft, characters: list[Draft], sections: set[str]) -> None:
    """Adds the characters in `block` to `characters`, and all else in it to `rest`."""
    members = []
    # Two places may each have a Guard, but then those in one place have traits in common.
    alike = bool(block.children) and _share_traits([block, *block.children])
    for child in block.children:
        if _has_traits(child) and (child.certain or alike or _key(child) not in sections):
            members.append(child)
        else:
            _flatten(child, block)
    if members and not _are_characters(members, block):
        for child in members:
            _flatten(child, block)
        members = []
    if block.entries or (block.certain and not members):
        characters.append(block)
    else:
        rest.absorb(block)
        if members and not characters and not rest.title:
            rest.name, rest.title = block.name, block.title
    for child in members:
        _collect(child, rest, characters, sections)


def _are_characters(children: list[Block], parent: Block) -> bool:
    if any(child.certain for child in children) or _share_traits([parent, *children]):
        return True
    if parent.certain or all(child.depth == LABEL for child in children):
        return False
    if any(child.has_sections and child.depth < PLAIN for child in children):
        return True
    if parent.entries or parent.has_sections:
        apart = (child.depth == STAT_BLOCK and child.starts_paragraph for child in children)
        return parent.depth == PLAIN and any(apart)
    return len(children) > 1 or children[0].depth == STAT_BLOCK


def _has_traits(block: Block) -> bool:
    return bool(block.entries) or block.certain or any(map(_has_traits, block.children))


def _flatten(block: Block, into: Draft) -> None:
    for part in (block, *_below(block)):
        into.absorb(part)


def _share_traits(drafts: Sequence[Draft]) -> bool:
    keys = [draft.keys() for draft in drafts]
    return sum(map(len, keys)) > len(set().union(*keys))

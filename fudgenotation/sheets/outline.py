"""Decides which titles in a text are characters, and which are sections or groups of them."""

from collections import Counter
from collections.abc import Sequence

from ..text import fold
from .draft import Draft, Reader
from .scanner import LABEL, Block, Scanner


def read(text: str, reader: Reader) -> tuple[Draft, list[Draft]]:
    """What stands under no name, and a draft for each character."""
    root, *blocks = Scanner(text, reader).blocks
    _nest(root, blocks)
    # A title that comes up under several others is a section that each of them has.
    titles = Counter(
        key for block in blocks for key in {fold(child.name or "") for child in block.children}
    )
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
    named = next((draft for draft in drafts if draft.certain), None)
    if not named and drafts and (first := drafts[0]).title:
        titles = [draft.title for draft in drafts if draft.title]
        before = any(entry.line.number < first.title.number for entry in rest.entries)
        groups = {group for group in getattr(rest, "groups", [])}
        if groups:
            return _merged(min(groups, key=lambda g: g.title), rest, drafts)
        named = None if before or not titles else first
    return _merged(named, rest, drafts)


def _merged(named: Draft | None, rest: Draft, drafts: list[Draft]) -> Draft:
    whole = Draft(named and named.name)
    for draft in (rest, *drafts):
        whole.absorb(draft)
    if named:
        whole.leftovers = [part for part in whole.leftovers if part != (named.title, named.name)]
    return whole


def _nest(root: Block, blocks: list[Block]) -> None:
    open_blocks = [root]
    for block in blocks:
        while open_blocks[-1].depth >= block.depth or (
            block.depth > LABEL == open_blocks[-1].depth
        ):
            open_blocks.pop()
        open_blocks[-1].children.append(block)
        open_blocks.append(block)


def _collect(block: Block, rest: Draft, characters: list[Draft], sections: set[str]) -> None:
    """Adds the characters in `block` to `characters`, and all else in it to `rest`."""
    own = []
    for child in block.children:
        if not _has_traits(child) or (not child.certain and fold(child.name or "") in sections):
            _flatten(child, block)
        else:
            own.append(child)
    if own and not _are_characters(own, block):
        for child in own:
            _flatten(child, block)
        own = []
    if block.entries or (block.certain and not own):
        characters.append(block)
    else:
        rest.absorb(block)
        if own and isinstance(rest, Block):
            rest.groups.append(block)
    for child in own:
        _collect(child, rest, characters, sections)


def _are_characters(children: list[Block], parent: Block) -> bool:
    if any(child.certain for child in children) or _share_traits([parent, *children]):
        return True
    if parent.certain or all(child.depth > LABEL for child in children):
        return False
    if any(child.has_sections for child in children):
        return True
    if parent.entries:
        return any(child.depth == LABEL and len(child.entries) > 1 for child in children)
    return len(children) > 1 or children[0].depth == LABEL


def _has_traits(block: Block) -> bool:
    return bool(block.entries) or block.certain or any(map(_has_traits, block.children))


def _flatten(block: Block, into: Draft) -> None:
    into.absorb(block)
    for child in block.children:
        _flatten(child, into)


def _share_traits(drafts: Sequence[Draft]) -> bool:
    keys = [draft.keys() for draft in drafts]
    return sum(map(len, keys)) > len(set().union(*keys))

"""Decides which titles in a text are characters, and which are sections or groups of them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..text import fold
from .draft import SheetDraft
from .markup import PLAIN
from .reader import SheetReader
from .scanner import LABEL, STAT_BLOCK, Block, Scanner

_MOST_SECTIONS = 8  # more titles than this under one heading are a cast


def read(text: str, reader: SheetReader) -> tuple[SheetDraft, list[SheetDraft]]:
    """What stands outside any character, and a draft for each. The first has the text's title."""
    root = Scanner(text, reader).root
    _gather_paragraphs(root)
    outline = _Outline(root)
    for block in root.children:
        outline.collect(block)
    return root, outline.characters


def are_several(drafts: Sequence[SheetDraft]) -> bool:
    """Whether these must be different characters, and cannot be the sections of one."""
    return sum(draft.certain for draft in drafts) > 1 or _overlap([d.keys() for d in drafts])


def as_one(rest: SheetDraft, drafts: list[SheetDraft]) -> SheetDraft:
    """One character from all of a text. Its name is the one stated, or else the first title."""
    first_trait = min((candidate.line for candidate in rest.candidates), default=None)
    stated = (draft for draft in drafts if draft.certain)
    leading = (d for d in (rest, *drafts) if d.title and (not first_trait or d.title < first_trait))
    named = next(stated, None) or next(leading, SheetDraft())
    whole = SheetDraft(named.name)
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


class _Outline:
    """Sorts blocks into characters. All that belongs to none goes to the root."""

    def __init__(self, root: Block) -> None:
        self.characters: list[SheetDraft] = []
        self._root = root
        parents = [block for block in _below(root) if block.children]
        # A title that comes up under several others is a section that each of them has.
        titles = Counter(key for block in parents for key in set(map(_key, block.children)))
        self._sections = {key for key, count in titles.items() if count > 1}
        self._groups: set[Block] = set()
        self._find_groups(root)
        self._depths_of_characters = {
            child.depth
            for block in parents
            for child in block.children
            if child.depth < PLAIN and (block in self._groups or child.has_sections)
        }

    def _find_groups(self, block: Block) -> set[str]:
        """Notes the blocks that must hold several characters, and gives the traits in `block`."""
        keys = [block.keys(), *map(self._find_groups, block.children)]
        if _overlap(keys) or any(c.certain or c in self._groups for c in block.children):
            self._groups.add(block)
        return set().union(*keys)

    def collect(self, block: Block) -> None:
        """Finds the characters in `block`, which may itself be one."""
        members = self._members(block)
        for child in block.children:
            if child not in members:
                for part in (child, *_below(child)):
                    block.absorb(part)
        if block.candidates or (block.certain and not members):
            self.characters.append(block)
        else:
            self._root.absorb(block)
            if members and not self.characters and not self._root.title:
                self._root.name, self._root.title = block.name, block.title
        for child in block.children:
            if child in members:
                self.collect(child)

    def _members(self, parent: Block) -> set[Block]:
        """The children that are characters, or groups of them, and not sections of `parent`."""
        children = set(filter(_has_traits, parent.children))
        if parent in self._groups:
            return children
        children = {c for c in children if c.depth != LABEL and _key(c) not in self._sections}
        if parent.certain:
            return set()
        blocks = [child for child in children if child.depth == STAT_BLOCK]
        if parent.candidates or parent.has_sections:
            stand_apart = parent.depth == PLAIN and any(b.starts_paragraph for b in blocks)
            return children if stand_apart else set()
        depths = {child.depth for child in children}
        is_cast = blocks or depths & self._depths_of_characters or len(children) > _MOST_SECTIONS
        return children if is_cast else set()


def _has_traits(block: Block) -> bool:
    return bool(block.candidates) or block.certain or any(map(_has_traits, block.children))


def _overlap(keys: list[set[str]]) -> bool:
    """One character has no trait twice, so titles with a trait in common are different ones."""
    return len(keys) > 1 and sum(map(len, keys)) > len(set().union(*keys))

"""The words by which sheets are laid out, whatever the ruleset."""

import re
from typing import Literal

from ..text import fold
from . import limits

# What stands under a heading: rated traits, sentences, things, or whole characters.
Section = Literal["traits", "prose", "gear", "cast"]


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split(",")))


# Known by their last word, so that "Combat skills" and "Gifts & Faults" are headings too.
_ENDINGS: dict[Section, frozenset[str]] = {
    "traits": _keys(
        "attribute, attributes, skill, skills, trait, traits, approach, approaches, abilities,"
        "stats, statistics, characteristics, powers, spells, professions, factors, pyramid, macros,"
        "attributs, compétences, fertigkeiten, atributos, habilidades, perícias, abilità"
    ),
    "prose": _keys(
        "gift, gifts, fault, faults, flaws, quirks, aspect, aspects, stunt, stunts, extras, note,"
        "notes, description, background, backstory, history, biography, personality, concept,"
        "trouble, consequences, wounds, advantages, disadvantages, goals, relationships, quote,"
        "dons, défauts, aspekte, aspectos, dones, defectos"
    ),
    "gear": _keys("equipment, gear, inventory, possessions, items, weapons"),
    "cast": _keys("npcs, pcs, characters, cast, roster, party, foes, enemies, monsters, sheet"),
}
_TITLES: dict[Section, frozenset[str]] = {
    "traits": _keys(
        "combat, social, physical, mental, knowledge, magic, athletic, covert, outdoor, technical,"
        "scholarly, body, mind, other, misc, miscellaneous, damage, melee, ranged, lore, stealth,"
        "offense, offence, defense, defence, languages, vitals, primary, secondary, derived"
    ),
    "prose": _keys("stress, appearance, alignment, story, bio, player, genre, campaign, tactics"),
    "gear": _keys("weapon, armor, armour"),
}
_SECTION_ENDINGS = {word: section for section, words in _ENDINGS.items() for word in words}
_SECTION_TITLES = {word: section for section, words in _TITLES.items() for word in words}

TOTALS = _keys("total, totals, sum")
_NEVER_RATED = (_ENDINGS["prose"] | _TITLES["prose"] | TOTALS) - _keys(
    "history, tactics, appearance, personality, background"
)

CHARACTER_LABELS = _keys("name, character, character name, npc, npc name, pc, who, creature, foe")
TRAIT_LABELS = _ENDINGS["traits"] | _keys("ability, skill name, trait name, stat, power, spell")
LEVEL_LABELS = _keys("level, rank, rating, value, score, bonus, modifier, mod, lvl, skill level")
_LABELS = TRAIT_LABELS | LEVEL_LABELS
SPELLED_OUT = {
    fold(f"{kind} damage factor{remark}"): short
    for kind, short in (("offensive", "ODF"), ("defensive", "DDF"))
    for remark in ("", f"({short})")
}
# These show which edge of a spreadsheet lists traits, and so which lists characters.
COMMON_TRAITS = _keys(
    "strength, agility, dexterity, health, constitution, perception, reasoning, intelligence,"
    "willpower, will, charisma, scale, damage capacity, sword, bow, dodge, brawling, climbing,"
    "stealth, athletics, burglary, contacts, crafts, deceive, drive, empathy, fight, investigate,"
    "lore, notice, physique, provoke, rapport, resources, shoot, careful, clever, flashy,"
    "forceful, quick, sneaky, odf, ddf, weapon, armor, armour"
)

_WORD = re.compile(r"[^\W\d_]*")
_REMARK = re.compile(r"\(.*")
_BETWEEN_TITLES = re.compile(r":?[\t|;,][\t|;, ]*")
_NAME = re.compile(r"(?=.*[^\W\d_])[^\x00-\x1f\x7f-\x9f{}:=|\ufffd]+")
_NOT_IN_A_PHRASE = re.compile(r'[!?+~@"]|\.(?<=[a-z]{4}\.) ')
_ENDS_A_PHRASE = re.compile(r"[\w)'\u0300-\u0dff]")  # the range holds accents and vowel signs
_IN_SENTENCES = _keys("is, are, was, were, has, have, had, gets, looks, feels, seems, he, she, vs")
_NEVER_LAST = _keys(
    "the, a, an, very, not, so, too, of, to, at, in, on, for, by, with, despite, and, or"
)


def key(text: str) -> str:
    """`text` folded, for looking it up. A long text is cut, since it is no word of ours anyway."""
    return fold(text[: limits.NAME_LENGTH + 1])


def first(text: str) -> str:
    """The letters that `text` starts with."""
    return word[0] if (word := _WORD.match(text)) else ""


def section(title: str) -> Section | None:
    """What a heading introduces, or None if it may be a character's name."""
    words = _REMARK.sub("", title).lower().replace("/", " ").split()
    if not 0 < len(words) <= 4 or not _IN_SENTENCES.isdisjoint(words):
        return None
    return _SECTION_ENDINGS.get(key(words[-1])) or _SECTION_TITLES.get("".join(words))


def sections(text: str) -> list[Section]:
    """The sections that a line of headings introduces, or none if it is any other line."""
    found: list[Section] = []
    for title in _BETWEEN_TITLES.split(text):
        if kind := is_name(title) and section(title):
            found.append(kind)
        elif not is_label(title):
            return []
        else:
            found.append("traits")
    return found


def is_label(text: str) -> bool:
    """Whether `text` heads a column of traits or of their levels."""
    return key(text) in _LABELS


def describes(name: str) -> bool:
    """`Trouble: Poor` is an aspect. But History and Tactics are skills, as well as headings."""
    name = name.lower()
    return name in _NEVER_RATED or name.endswith((" aspect", " concept"))


def is_name(text: str) -> bool:
    """Whether `text` can name a trait or a character."""
    return len(text) <= limits.NAME_LENGTH and _NAME.fullmatch(text) is not None


def is_phrase(text: str) -> bool:
    """Whether `text` looks like a name and not a sentence, where no punctuation says so."""
    if text.count(" ") > 4 or not is_name(text) or _NOT_IN_A_PHRASE.search(text):
        return False
    words = text.lower().split(" ")
    is_whole = words[-1] not in _NEVER_LAST or text[-1] == "A"  # Guard A
    return is_whole and _IN_SENTENCES.isdisjoint(words) and bool(_ENDS_A_PHRASE.match(text[-1]))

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
        "stats, statistics, characteristics, powers, spells, professions, factors, pyramid, macros"
    ),
    "prose": _keys(
        "gift, gifts, fault, faults, flaws, quirks, aspect, aspects, stunt, stunts, extras, note,"
        "notes, description, background, backstory, history, biography, personality, concept,"
        "trouble, consequences, wounds, advantages, disadvantages, goals, relationships, quote"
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
    "gear": _keys("armor, armour"),
}
_SECTION_ENDINGS = {word: section for section, words in _ENDINGS.items() for word in words}
_SECTION_TITLES = {word: section for section, words in _TITLES.items() for word in words}

_NEVER_RATED = (_ENDINGS["prose"] | _TITLES["prose"]) - _keys(
    "history, tactics, appearance, personality, background"
)

CHARACTER_LABELS = _keys("name, character, character name, npc, npc name, pc, who, creature, foe")
TRAIT_LABELS = _ENDINGS["traits"] | _keys("ability, skill name, trait name, stat, power, spell")
LEVEL_LABELS = _keys("level, rank, rating, value, score, bonus, modifier, mod, lvl, skill level")
# These may be a trait of their own (`ODF: +4`) or part of one (`Sword: Good, odf 5`).
DAMAGE_FACTORS = _keys("odf, ddf, weapon, armor, armour")
# These show which edge of a spreadsheet lists traits, and so which lists characters.
COMMON_TRAITS = DAMAGE_FACTORS | _keys(
    "strength, agility, dexterity, health, constitution, perception, reasoning, intelligence,"
    "willpower, will, charisma, scale, damage capacity, sword, bow, dodge, brawling, climbing,"
    "stealth, athletics, burglary, contacts, crafts, deceive, drive, empathy, fight, investigate,"
    "lore, notice, physique, provoke, rapport, resources, shoot, careful, clever, flashy,"
    "forceful, quick, sneaky"
)

_REMARK = re.compile(r"\(.*")
_BETWEEN_TITLES = re.compile(r":?[\t|;,][\t|;, ]*")
_NAME = re.compile(r"(?=.*[^\W\d_])[^\x00-\x1f\x7f-\x9f{}:=|\ufffd]+")
_NOT_IN_A_PHRASE = re.compile(
    r"[!?+~@\"]|[a-z]{4}\. |[^\w)'\u0300-\u0dff]$"
    r"|(?:^| )(?:is|are|was|were|am|be|has|have|had|gets?|looks|feels|seems|he|she|it|they|you|vs)"
    r"(?: |$)|(?:^| )(?:the|a|an|very|not|so|too|of|to|at|in|on|for|by|with|despite|and|or)$",
    re.IGNORECASE,
)


def section(title: str) -> Section | None:
    """What a heading introduces, or None if it may be a character's name."""
    words = _REMARK.sub("", title).lower().replace("/", " ").split()
    if not 0 < len(words) <= 4:
        return None
    return _SECTION_ENDINGS.get(words[-1]) or _SECTION_TITLES.get("".join(words))


def sections(text: str) -> list[Section]:
    """The sections that a line of headings introduces, or none if it is any other line."""
    found: list[Section] = []
    for title in _BETWEEN_TITLES.split(text):
        if kind := section(title) if is_phrase(title) else None:
            found.append(kind)
        elif not is_label(title):
            return []
        else:
            found.append("traits")
    return found


def is_label(text: str) -> bool:
    """Whether `text` heads a column of traits or of their levels."""
    return fold(text) in TRAIT_LABELS or fold(text) in LEVEL_LABELS


def describes(name: str) -> bool:
    """`Trouble: Poor` is an aspect. But History and Tactics are skills, as well as headings."""
    key = name.lower()
    return key in _NEVER_RATED or key.endswith((" aspect", " concept"))


def is_name(text: str) -> bool:
    """Whether `text` can name a trait or a character."""
    return len(text) <= limits.NAME_LENGTH and _NAME.fullmatch(text) is not None


def is_phrase(text: str) -> bool:
    """Whether `text` looks like a name and not a sentence, where no punctuation says so."""
    return text.count(" ") < 5 and is_name(text) and not _NOT_IN_A_PHRASE.search(text)

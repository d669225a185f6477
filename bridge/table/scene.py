"""The names and characters that one roll read, kept so that it can be bound again."""

from msgspec import Struct
from msgspec.structs import replace

from fudgenotation.rules.action import Action
from fudgenotation.rules.names import Character, Names, Rival
from fudgenotation.text import fold


class Scene(Struct, frozen=True, omit_defaults=True):
    """Each character holds only the traits that were read, with its wounds as they were then."""

    names: dict[str, str] = {}
    characters: tuple[Character, ...] = ()
    playing: str | None = None
    foe: str | None = None
    last: Rival | None = None

    @classmethod
    def of(cls, action: Action, names: Names) -> "Scene":
        """What `action` read of `names`."""
        if not (action.names_used or names.last or any(action.characters)):
            return EMPTY
        playing, foe = (each.name if each else None for each in (names.playing, names.foe))
        read: dict[str, dict[str, str | int]] = {
            fold(name): {} for name in (*action.characters, playing) if name
        }
        if names.last and action.characters[1] != action.characters[0]:
            read.pop(fold(names.last.character or ""), None)
        for owner, key in action.traits_used:
            name, text = names.characters[owner].traits.by_key[key]
            read.setdefault(owner, {})[name] = text
        return cls(
            dict(names.by_key[key] for key in action.names_used),
            tuple(
                replace(names.characters[key], names=traits)
                for key, traits in read.items()
                if key in names.characters
            ),
            playing,
            foe if foe and fold(foe) in read else None,
            names.last,
        )

    def over(self, present: Names) -> Names:
        """This scene, and of the `present` names and traits, those that it did not read."""
        sheets = dict(present.characters)
        read = set(map(fold, self.names))
        for then in self.characters:
            now = sheets.get(fold(then.name), then).traits.by_key
            added = dict(now[key] for key in now.keys() - read - then.traits.by_key.keys())
            sheets[fold(then.name)] = replace(then, names={**added, **then.names})
        names = present.under(self.names)
        return names.among(sheets, playing=self.playing, foe=self.foe, last=self.last)

    def as_character(self, name: str | None, roller: str) -> Character:
        """The character called `name`, or else one called `roller`, with these names as traits.

        A side looks its words up on its character first, so then no other name can stand in.
        """
        own = (each for each in self.characters if name and fold(each.name) == fold(name))
        actor = next(own, Character(roller, {}))
        return replace(actor, names={**self.names, **actor.names})

    def with_actor(self, actor: Character) -> "Scene":
        """This scene as the other side of a roll by `actor`."""
        return replace(self, characters=(*self.characters, actor), playing=actor.name)


EMPTY = Scene()

"""The whole of a roll, of which its roller may know only a part.

A player's text is first bound as the player knows it, and only that can be refused. The whole
action is bound afterwards, with the GM's side and the hidden modifier, and is never refused for
the sake of a secret.
"""

from msgspec.structs import replace

from fudgenotation.errors import NotationError
from fudgenotation.results.result import Amendment
from fudgenotation.rules.action import Action
from fudgenotation.rules.bind import bind
from fudgenotation.rules.names import NO_NAMES, Names

from ..protocol.refusal import Refusal
from .records import Recipe


def whole_names(recipe: Recipe, roller: str) -> Names:
    """All that the roll reads, secrets included."""
    scene = recipe.scene
    if recipe.other_side:
        actor = scene.as_character(scene.playing, roller)
        scene = recipe.other_side.with_actor(actor)
    elif recipe.rival:
        scene = replace(scene, last=recipe.rival)
    return scene.over(NO_NAMES)


def whole_action(
    known: Action, text: str, amendments: tuple[Amendment, ...], recipe: Recipe, roller: str
) -> Action:
    """The action of `text` with all of `amendments`, of which the roller wrote the last `known`."""
    action = known
    if (text, amendments) != (known.text, known.amendments) or recipe.other_side or recipe.rival:
        action = _bind(known, text, amendments, recipe, whole_names(recipe, roller))
        # Everyone sees a comment, so it must not come out of a secret.
        action = replace(action, comment=known.comment) if recipe.secret else action
    return replace(action, notes=(*action.notes, *recipe.notes)) if recipe.notes else action


def _bind(
    known: Action, text: str, amendments: tuple[Amendment, ...], recipe: Recipe, names: Names
) -> Action:
    try:
        return bind(text, known.rules, names, amendments)
    except NotationError as error:
        if not (recipe.secret or amendments[:-1] != known.amendments[:-1]):
            raise
        cause = error.message
    # What the roller added does not suit what they cannot see, as effort on a secret task that
    # takes none. It adds nothing and costs the same, and only the GM is told.
    try:
        action = bind(text, known.rules, names, (*amendments[:-1], _in_vain(known)))
    except NotationError:
        raise Refusal("bad_request", "This cannot be rolled.", "Tell the GM.") from None
    return replace(action, notes=(*action.notes, f"in vain: {cause}"))


def _in_vain(known: Action) -> Amendment:
    points = sum(newest.points for newest in known.amendments[-1:])
    if known.further_points:
        points += known.further_points.asked or 0
    return Amendment("+0", points=points)


def hidden(modifier: int) -> tuple[Amendment, ...]:
    """A seat's hidden modifier as a term, unless it is 0."""
    return (Amendment(f"{modifier:+}[hidden]"),) if modifier else ()

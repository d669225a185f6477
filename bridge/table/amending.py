"""Changes a roll's result: further terms, a point's bonus, or new dice for the actor."""

from msgspec.structs import replace

from fudgenotation.dice.amend import amended_result
from fudgenotation.errors import NotationError
from fudgenotation.results.result import Amendment, SideName
from fudgenotation.rules.action import Action, too_few_points
from fudgenotation.rules.bind import bind
from fudgenotation.rules.names import Names
from fudgenotation.text import fold, one_line

from .. import limits
from ..protocol import play
from ..protocol.refusal import Refusal, unplaced
from . import casting, disclosure, finding, truth, versions
from .asker import Asker, Effects, tell
from .disclosure import Concealment
from .ledger import Ledger
from .records import Entry, Recipe
from .scene import Scene
from .turn import remembering


def amend(asker: Asker, request: play.Amend) -> Effects:
    """Adds terms, or for the actor, another difficulty or a first `~`."""
    entry = _chosen(asker, request, request.side)
    if not asker.is_gm and (entry.seat != asker.seat.id or request.side == "target"):
        raise Refusal("forbidden", "Only the GM adds to another's roll, or to a target.")
    shown = entry.whole.visibility
    wish = request.named_visibility or asker.given.visibility
    if shown in disclosure.FOR_EVERYONE and disclosure.narrower(shown, wish) != shown:
        hint = f"To add to it all the same, write /f {shown} amend."
        raise Refusal("bad_request", "Everyone would hear of this, as they did of the roll.", hint)
    return _change(asker, entry, Amendment(request.text, request.side))


def spend(asker: Asker, request: play.Spend) -> Effects:
    """Buys the ruleset's bonus for one side, or new dice for the actor."""
    rules = asker.table.rules
    if request.reroll and not rules.point_rerolls:
        hint = f"/f spend gives {rules.point_bonus:+}, and /f again makes a new roll."
        raise Refusal("bad_luck", f"Under these rules, a {rules.point_name} buys no reroll.", hint)
    if request.reroll and request.side == "target":
        hint = "To reroll a defence, roll it yourself with vs last."
        raise Refusal("bad_luck", "Only the side that made the roll can roll it again.", hint)
    entry = _chosen(asker, request, request.side)
    if not may_spend(asker, entry, request.side):
        raise Refusal("forbidden", "That side of the roll is not yours.")
    label = one_line(request.label).translate(str.maketrans("[]", "()")).strip()
    if request.free:
        label = f"free: {label}".removesuffix(": ")
    elif not label or rules.factor_of_label(label):  # such as "effort", which would tire
        label = f"{rules.point_name}: {label}".removesuffix(": ")
    text = label if request.reroll else f"{rules.point_bonus:+}[{label}]"
    try:
        bought = Amendment(text, request.side, 0 if request.free else 1, request.reroll)
        return _change(asker, entry, bought)
    except NotationError as error:
        raise unplaced(error) from None


def may_spend(asker: Asker, entry: Entry, side: SideName) -> bool:
    """A player spends on their own roll, or against one in which their character is the target."""
    if asker.is_gm or side == "actor":
        return asker.is_gm or entry.seat == asker.seat.id
    return entry.recipe is not None and asker.owns(entry.recipe.target)


def may_try_luck(asker: Asker, entry: Entry) -> bool:
    """Whether the roller could still add `~`."""
    recipe, hiding = finding.recipe_of(entry), Concealment(entry.whole.visibility, False)
    try:
        _as_known(asker, entry, Amendment("~"), recipe, hiding)
    except (NotationError, Refusal):
        return False
    return True


def _chosen(asker: Asker, request: play.Revision, side: SideName) -> Entry:
    if side == "actor" or request.seat:
        return versions.last_roll(asker, request.seat)

    def is_opposed(entry: Entry) -> bool:
        has_target = entry.whole.result.target is not None
        return entry.seat != asker.seat.id and has_target and may_spend(asker, entry, "target")

    return finding.meant(asker, is_opposed, "Nobody has rolled against you.")


def _change(asker: Asker, entry: Entry, amendment: Amendment) -> Effects:
    recipe, ledger = versions.open_recipe(entry), Ledger(asker)
    if asker.given.roll not in (None, entry.whole.id):  # so a double tap pays once
        raise Refusal("bad_request", "That roll has changed since.", "Use its newest card.")
    if recipe.taken is not None:
        raise Refusal("bad_request", "The wound of that roll is taken.", "/f undo strikes both.")
    if entry.whole.result.ruleset != asker.table.rules.name:
        raise Refusal("bad_request", "That roll was made under other rules.", "Roll it again.")
    if recipe.changes >= limits.AMENDMENTS:
        raise Refusal("limit", f"A roll is amended at most {limits.AMENDMENTS} times.")
    old, payer, roller = entry.whole, ledger.own_seat, ledger.seat(entry.seat)
    is_own = entry.seat == payer.id
    hiding = Concealment(old.visibility, entry.limited is not None)
    amendments = old.result.amendments

    # What another adds to a roll that its roller knows only in part stays unknown to the roller.
    if is_own or not (hiding.veiled or recipe.own_text is not None):
        may_get_modifier = not (recipe.has_dice or recipe.has_modifier)  # new luck must cover it
        known, recipe, hiding = _as_known(asker, entry, amendment, recipe, hiding)
        if roller and may_get_modifier:
            modifier = disclosure.hidden_modifier(known, asker.table, roller, hiding)
            amendments += truth.hidden(modifier or 0)
            recipe = replace(recipe, has_modifier=modifier is not None)
    else:
        names = truth.whole_names(recipe, old.by)
        known = bind(old.result.text, asker.table.rules, names, (*amendments, amendment))
        known = replace(known, comment=old.result.comment, fatigue=recipe.fatigue)
    if amendment.points and payer.pool:
        if payer.hides_pool:
            hiding = disclosure.veil(hiding)
            amendment = amendment if payer.pool.points else Amendment("+0", amendment.side)
        elif not payer.pool.points:
            raise too_few_points(amendment.points, 0, asker.table.rules)
    pool = roller.pool.points if roller and roller.pool else None
    if known.further_points and known.further_points.asked and not (roller and roller.hides_pool):
        known.spend(known.further_points, (0, None), pool)  # refuses more than the pool holds
    asker.output.count(known)
    if asker.is_previewing:
        return tell("")

    action = truth.whole_action(known, old.result.text, (*amendments, amendment), recipe, old.by)
    on_actor = amendment.points if amendment.side == "actor" else 0
    available = None if pool is None else pool + on_actor  # the payer may be someone else
    result = amended_result(action, old.result, asker.output.source, available, clip=True)
    recipe = ledger.charge(recipe, payer.id, amendment.points)
    recipe = ledger.charge(
        recipe, entry.seat, result.luck_points - old.result.luck_points - on_actor
    )
    recipe = ledger.tire(replace(recipe, changes=recipe.changes + 1), known.fatigue)

    wanted = known.amendments[-1]
    roll = versions.next_version(asker, old, "reroll" if wanted.reroll else "amend")
    roll.visibility, roll.result = hiding.visibility, result
    roll.amendment = None if wanted.reroll else wanted.text
    roll.physical = old.physical and not wanted.reroll
    ledger.add(roll, hiding.veiled, remembering(recipe, action, result), entry)
    return ledger.effects()


def _as_known(
    asker: Asker, entry: Entry, amendment: Amendment, recipe: Recipe, hiding: Concealment
) -> tuple[Action, Recipe, Concealment]:
    """Binds the amended roll as its roller knows it, which makes every refusal."""
    table, is_own = asker.table, entry.seat == asker.seat.id
    roller = asker.seat if is_own else table.seats.get(entry.seat)
    present = asker.without_secret_foes().names() if is_own else table.shared_names()
    names = recipe.scene.over(present)
    text = recipe.own_text or entry.whole.result.text
    try:
        known = bind(text, table.rules, names, (*recipe.amendments, amendment), asker.output.budget)
    except NotationError as error:
        word = fold(amendment.text[slice(*error.span)]).strip("@{}")
        if is_own or error.code != "unknown_name" or word not in asker.names().by_key:
            raise
        hint = f"{entry.whole.by} reads this roll, so it takes no name that is yours alone."
        raise NotationError(error.code, error.message, error.span, hint) from None
    if is_own and asker.is_gm:
        figures = {"actor": recipe.actor, "target": recipe.target}
        recipe = replace(casting.cast(asker, known, names, recipe), **figures)
        if hiding.visibility in disclosure.FOR_EVERYONE and _adds_a_secret(asker, known, names):
            hiding = Concealment("gm", True)  # the two outcomes would differ by the secret
        if recipe.secret:
            known = replace(known, comment=entry.whole.result.comment)
    else:
        notes = casting.stand_ins(asker, known, names) if is_own else recipe.notes
        recipe = replace(recipe, scene=Scene.of(known, names), notes=notes)
        recipe = replace(recipe, amendments=known.amendments, has_dice=known.rolls_dice)
    if roller:
        hiding = disclosure.conceal(known, table, roller, hiding, recipe.secret)
    return known, recipe, hiding


def _adds_a_secret(asker: Asker, known: Action, names: Names) -> bool:
    """Whether the newest amendment, taken by itself, reads a secret name or trait."""
    newest = known.amendments[-1]
    if newest.reroll:
        return False
    who = known.characters[newest.side == "target"]
    names = names.among(names.characters, playing=who)
    cast = asker.cast()
    try:
        alone = bind("0 vs 0", known.rules, names, (Amendment(newest.text),))
    except NotationError:
        return True
    implicit = bind("0 vs 0", known.rules, names).traits_used
    traits = (owner for owner, key in alone.traits_used if (owner, key) not in implicit)
    return any(owner not in cast or cast[owner].scope == "secret" for owner in traits) or bool(
        disclosure.secrets_among(alone.names_used, asker.table, asker.seat)
    )

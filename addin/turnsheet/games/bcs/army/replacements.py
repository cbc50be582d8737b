"""Spending a replacement step on a unit."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action
from turnsheet.engine.memo import while_the_same
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import AMONG, PLAYER, UNIT
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY, Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.effects import PointsLeft, Replaced
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, Player, called


def pool_of(unit: Unit) -> str:
    return w.AV if unit.av else w.NON_AV


def is_offered(army: Army, unit: Unit) -> bool:
    """Tell whether a unit is offered replacements. HQs and Combat Trains are not, though they can be given a step."""
    return not army.is_hq(unit) and type_of(unit.name, army.charts.unit_types).replaceable


def why_no_replacement(army: Army, unit: Unit) -> str:
    """Return the rule that keeps a unit from taking a step now, or ''."""
    state, charts = army.state, army.charts
    if not unit.in_game:
        return f"{unit.name} cannot take replacements: its status is '{unit.status}'."
    if unit.heavy and not charts.heavy_replaceable:
        rule = charts.title.rule_numbers.heavy_tanks
        return f"{unit.name} is a Heavy Tank unit, and those take no replacements ({rule})."
    if not unit.steps_lost:
        if unit.strength is None:
            return f"{unit.name} has no step to make up, unless you give it a higher printed strength."
        return f"{unit.name} is at full strength."
    if unit.status == IN_PLAY and army.is_cut_off(unit.formation):
        return f"{unit.name} takes no replacement while the supply route of {unit.formation} is cut."
    if unit.replaced_on == state.turn and unit.replaced >= charts.steps_per_unit:
        return f"{unit.name} has had its replacement: a unit takes {counted(charts.steps_per_unit, 'step')} a turn."
    if state.pools_of(unit.owner).left.get(pool_of(unit), 0) < 1:
        first = " None are rolled on a game's first turn." if state.turn == 1 else ""
        return f"No {pool_of(unit)} replacements are left this turn.{first}"
    return ""


@while_the_same(lambda army: (army.state, army.charts))  # the Turn sheet asks this for many of its parts
def due_a_step(army: Army) -> list[Unit]:
    """Return the units that can take a step now, and could have as the turn began."""
    short = (unit for unit in army.units if unit.steps_lost and army.state.turn)
    able = (unit for unit in short if is_offered(army, unit) and not why_no_replacement(army, unit))
    return [unit for unit in able if _could_at_dawn(army, unit)]


def _could_at_dawn(army: Army, unit: Unit) -> bool:
    if unit.status == IN_PLAY and army.formation_id(unit.formation) in army.state.cut_off_at_dawn:
        return False
    taken = unit.replaced if unit.replaced_on == army.state.turn else 0
    return unit.short_when_counted + army.at_dawn(unit).down > taken


def replace_steps(
    move: BcsMove, unit: Sequence[str] = (), formation: str | None = None, all: bool = False, player: str | None = None
) -> None:
    if bool(unit) == all:
        raise Malformed("Name the units, or give --all, but not both." if all else "Name the units, or give --all.")
    if all and formation:
        raise Malformed("--all is for a whole side, and takes no --formation.")
    if all:
        _replace_all(move, called(move.charts.players, player) if player else FIRST)
    for each in unit:
        _replace_step(move, each, formation)


REPLACE_STEPS = Action(
    "replace",
    "give units a replacement step each",
    replace_steps,
    args=(
        replace(UNIT, many=True, required=False),
        AMONG,
        switch("all", "every unit that can take one, from each pool that covers them all"),
        replace(PLAYER, help="with --all: which player, if not the first"),
    ),
)


def offer_replace_all(army: Army, player: Player) -> Iterator[Offer]:
    due = _due_by_pool(army, player)
    covered = [pool for pool, units in due.items() if len(units) <= army.state.pools_of(player).left[pool]]
    if covered:
        which = "" if len(covered) == len(due) else f" {covered[0]}"
        label = f"Replace all{which} ({sum(len(due[pool]) for pool in covered)})"
        yield Offer(label, REPLACE_STEPS.name, {"all": True, "player": army.player(player)})


def _due_by_pool(army: Army, player: Player) -> dict[str, list[Unit]]:
    due: dict[str, list[Unit]] = {}
    for unit in due_a_step(army):
        if unit.owner == player:
            due.setdefault(pool_of(unit), []).append(unit)
    return due


def _replace_all(move: BcsMove, player: Player) -> None:
    need_a_turn(move)
    army = Army(move)
    if not (due := _due_by_pool(army, player)):
        why = (
            "None are rolled on a game's first turn"
            if move.state.turn == 1
            else "A step needs a loss from an earlier turn, and a point in its pool"
        )
        move.notes.append(f"No {army.player(player)} unit can take a replacement. {why}.")
    for pool, units in due.items():
        if len(units) <= (left := army.state.pools_of(player).left[pool]):
            for unit in units:
                _replace_step(move, unit.name, None)
        else:
            move.hints.append(
                f"The {pool} pool is left as it is: it has {counted(left, 'step')} for {len(units)} units. "
                f"Choose among {listed((unit.name for unit in units), 'and')}."
            )


def offer_replacement(army: Army, units: Sequence[str]) -> Iterator[Offer]:
    """Offer a step for those of these units that can take one. If only other units can, the offer asks which."""
    short = [unit.name for unit in due_a_step(army)]
    if able := [name for name in units if name in short]:
        who = able[0] if len(able) == 1 else counted(len(able), "unit")
        yield Offer(f"Replace {who}", REPLACE_STEPS.name, {"unit": able})
    elif short:
        yield Offer("Replace", REPLACE_STEPS.name, needs="unit")


def _replace_step(move: BcsMove, unit: str, formation: str | None) -> None:
    need_a_turn(move)
    army, turn = Army(move), move.state.turn
    found = army.find(unit, formation)
    if reason := why_no_replacement(army, found):
        raise Illegal(reason)
    if not is_offered(army, found):
        move.notes.append(f"{found.name} is of a type that takes no replacements. If this was a slip, undo it.")
    elif move.state.progress and not _could_at_dawn(army, found):
        move.notes.append("Replacements are taken at the start of a turn, before its activations.")
    if found.status == DESTROYED and found.place == IN_PLAY and army.is_cut_off(found.formation):
        move.notes.append(f"{found.name} waits off the map until the supply route of {found.formation} is whole.")
    taken = found.replaced if found.replaced_on == turn else 0
    after = replace(found, down=found.down - 1, replaced_on=turn, replaced=taken + 1, back=None)
    pool = pool_of(found)
    left = move.state.pools_of(found.owner).left[pool] - 1
    verb = "is rebuilt with" if found.status == DESTROYED else "takes"
    sentence = f"{found.label} {verb} 1 {pool} step; {left} left in the pool."
    effects = [*army.changes(found, after), PointsLeft(found.owner, pool, left), Replaced(army.unit_id(found.name))]
    move.log(EventKind.REPLACEMENT, sentence, *effects, unit=found.name, value=1)

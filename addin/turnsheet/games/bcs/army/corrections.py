"""Setting any part of a unit by hand, for rules that the player has and Turnsheet has not."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.errors import Illegal, Malformed, counted
from turnsheet.games.bcs.arguments import AMONG, UNIT, UNIT_DETAILS, day_parser
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.losses import paid_off, said_not_heavy, settle_death
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import DESTROYED, DUE, IN_PLAY, STATUSES, WITHDRAWN, Unit
from turnsheet.games.bcs.effects import FormationNamed, StepsLost
from turnsheet.games.bcs.players import Player, called
from turnsheet.tables.dates import short
from turnsheet.tables.values import choice, whole

CLEARABLE = {"formation": "", "strength": None, "note": ""}


def correct(
    move: BcsMove,
    unit: str,
    formation: str | None = None,
    assign: str | None = None,
    strength: int | None = None,
    lost: int | None = None,
    steps: int | None = None,
    av: bool | None = None,
    heavy: bool | None = None,
    status: str | None = None,
    returns: date | None = None,
    note: str | None = None,
    clear: Sequence[str] = (),
    player: str | None = None,
) -> None:
    """Set any part of a unit's state, whatever the rules say."""
    army = Army(move)
    before = army.find(unit, formation)
    owner = called(move.charts.players, player) if player else before.owner
    if owner != before.owner:
        _change_sides(move, before, owner, with_formation=not assign and "formation" not in clear)
        army = Army(move)
        before = army.unit(before.name)
    given: dict[str, Any] = {
        "formation": assign and army.spell_formation(assign, move.notes, owner),
        "strength": strength,
        "av": av,
        "not_av": None if av is None else not av,
        "heavy": heavy,
        "note": note,
    }
    fields: dict[str, Any] = {field: CLEARABLE[field] for field in clear}
    fields |= {field: value for field, value in given.items() if value is not None}
    after = _with_status(_with_count(replace(before, **fields), lost, steps), status, next(iter(army.surges_away), ""))
    after = _with_return(army, after, returns)
    answer = said_not_heavy(army, after) if heavy is False else []
    if after == before:
        if answer:
            sentence = f"{before.name} is no Heavy Tank unit."
            move.log(CommonKind.CORRECTION, sentence, *army.changes(before, before), *answer, unit=before.name)
        return
    effects = army.changes(before, after, fix=after.place != before.place) + answer
    counts_as_lost = before.status == IN_PLAY or (lost is not None and before.in_game)
    if counts_as_lost and after.down != before.down:
        effects.append(StepsLost(army.formation_id(after.formation), after.down - before.down, after.owner))
        effects += paid_off(army, after, after.down - before.down)
    sentence = f"{before.name} is edited: {_differences(army, before, after)}."
    public = _without_the_note(army, before, after)
    move.log(CommonKind.CORRECTION, sentence, *effects, unit=before.name, public=public)
    if after.away_with and not before.away_with:
        move.notes.append(
            f"{after.name} is now away with {after.away_with}. If its return list has rows, add this unit there."
        )
    settle_death(move, before, after)


CORRECT = Action(
    "correct",
    "set any part of a unit's state",
    correct,
    args=(
        UNIT,
        AMONG,
        Arg("assign", "the formation that it joins"),
        Arg("strength", "its printed strength", steps),
        Arg("lost", "its steps lost", whole(0, 99)),
        Arg("steps", "its steps left", whole(0, 99)),
        Arg("status", "its status, such as 'in play'", choice(*STATUSES)),
        Arg("returns", "the date on which a dead Heavy Tank unit returns", parse_by=day_parser),
        *UNIT_DETAILS,
        Arg("clear", "formation, strength or note: what to empty", choice(*CLEARABLE), many=True),
    ),
    dice=("heavy",),
)


def _change_sides(move: BcsMove, unit: Unit, owner: Player, with_formation: bool) -> None:
    """Give the other player a unit that was entered for the wrong one. A formation goes over as a whole."""
    army = Army(move)
    formation = unit.formation if with_formation else ""
    units = army.formations[formation] if formation else [unit]
    if listed := next((each for each in units if each.name in army.charts.units), None):
        raise Illegal(f"{listed.name} is in the {army.player(unit.owner)} Order of Arrival, so it is that player's.")
    effects = [effect for each in units for effect in army.changes(each, replace(each, owner=owner))]
    if formation:
        effects.append(FormationNamed(army.formation_id(formation), formation, owner))
    name = formation or unit.name
    move.log(CommonKind.CORRECTION, f"{name} is the {army.player(owner)} player's.", *effects, unit=name)


def set_status(
    move: BcsMove, status: str, units: Sequence[str] = (), formation: Sequence[str] = (), all: bool = False
) -> None:
    army = Army(move)
    if not (units or formation or all):
        raise Malformed("Name the units, or give --formation or --all.")
    chosen = [army.find(name) for name in units]
    chosen += [unit for name in formation for unit in army.formations[army.find_formation(name)]]
    if all:
        chosen += [unit for unit in army.units if unit.place == IN_PLAY]
    for name in dict.fromkeys(unit.name for unit in chosen):
        correct(move, name, status=status)


SET_STATUS = Action(
    "set-status",
    "give many units one status",
    set_status,
    args=(
        operand("status", "such as removed, or 'in play'", choice(*STATUSES)),
        Arg("units", "their names", positional=True, many=True),
        Arg("formation", "every unit of this formation", many=True),
        switch("all", "every unit that is in play"),
    ),
)


def _with_count(unit: Unit, lost: int | None, steps: int | None) -> Unit:
    if lost is not None:
        unit = replace(unit, down=lost - unit.short_when_counted)
    if steps is not None:
        unit = unit.with_steps(steps)
    if unit.steps is None:
        return replace(unit, down=max(unit.down, 0))
    if unit.steps < 0:
        raise Illegal(f"{unit.name} has only {counted(unit.steps + unit.steps_lost, 'step')} to lose.")
    if unit.strength is not None and unit.steps > unit.strength:
        raise Illegal(f"{unit.name} cannot have {unit.steps} steps left with a printed strength of {unit.strength}.")
    return unit.with_steps(0) if unit.steps == 0 else unit


def _with_status(unit: Unit, status: str | None, surge_away: str) -> Unit:
    """Return the unit with this status. One that is withdrawn while a surge is away counts as having left with it."""
    if status == DESTROYED:
        return replace(unit, place=unit.place if unit.in_game else IN_PLAY).with_steps(0)
    if status and status != unit.place:
        unit = replace(unit, place=status, away_with=surge_away if status == WITHDRAWN else "")
    if unit.steps == 0 and (status in (IN_PLAY, WITHDRAWN) or unit.place == DUE):
        raise Illegal(f"{unit.name} cannot be {unit.place} with no steps left. Give it at least one.")
    return unit


def _with_return(army: Army, unit: Unit, returns: date | None) -> Unit:
    dead_heavy = unit.heavy and unit.status == DESTROYED
    if returns is None:
        return unit if dead_heavy else replace(unit, back=None)
    if not dead_heavy:
        raise Illegal(f"Only a destroyed Heavy Tank unit has a return date to set, and {unit.name} is not one.")
    if returns <= army.today:
        raise Illegal(f"A return must come after {short(army.today)}.")
    return replace(unit, back=army.calendar.turn_of(returns))


def _without_the_note(army: Army, before: Unit, after: Unit) -> str | None:
    """Return what another player is told of an edit, or None if it leaves the private note alone."""
    if after.note == before.note:
        return None
    rest = replace(after, note=before.note)
    return "" if rest == before else f"{before.name} is edited: {_differences(army, before, rest)}."


def _differences(army: Army, before: Unit, after: Unit) -> str:
    def described(unit: Unit) -> dict[str, object]:
        return {
            "status": unit.status,
            "formation": unit.formation,
            "strength": unit.strength,
            "steps left": unit.steps,
            "steps lost": unit.steps_lost,
            "AV": "yes" if unit.av else "no",
            "Heavy": "yes" if unit.heavy else "no",
            "returns": None if unit.back is None else short(army.calendar.day_of(unit.back)),
            "note": unit.note.rstrip("."),
        }

    old = described(before)
    changed = {name: value for name, value in described(after).items() if value != old[name]}
    if after.not_av and not before.not_av:
        changed["AV"] = "no"
    parts = [f"{name} {'none' if value in (None, '') else value}" for name, value in changed.items()]
    return ", ".join(parts) or "its record"

"""Adding the player's own units, and manual corrections."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from turnsheet.core import limits, names
from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, Malformed, counted, listed, located
from turnsheet.core.shared import LOG
from turnsheet.core.tables import Row, Table
from turnsheet.core.values import choice, fold, quoted, text, yes_no
from turnsheet.games.pls import schedule
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import FROM_CHARTS, Army, PlsMove, changes, need_a_turn
from turnsheet.games.pls.losses import roll_if_dead_heavy
from turnsheet.games.pls.unit import Unit

ROSTER_COLUMNS = ("Unit", "Formation", "Steps", "AV", "Heavy")
CLEARABLE = {"formation": "", "strength": None, "note": ""}
_LONGEST_NAME = 80
_MADE_A_DATE = re.compile(r"[0-9]{1,2}[-.][^\W\d]{3,5}\.?|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")


def add(
    move: PlsMove,
    name: str,
    formation: str | None = None,
    steps: int | None = None,
    av: bool | None = None,
    heavy: bool | None = None,
    note: str | None = None,
) -> None:
    """A new unit is in play. A known one only has its details filled in."""
    army = Army(move)
    if known := names.exact(name, army.names):
        own = army.unit(known).formation
        if formation and own and army.spell_formation(formation, move.notes) != own:
            raise Illegal(
                f"{known} is already in {own}. To move it, change its Formation on the OOB sheet. "
                "Another unit needs another name."
            )
        correct(move, known, assign=None if own else formation, strength=steps, av=av, heavy=heavy, note=note)
        return
    _check_limit(len(army.names) + 1)
    if len(name) > _LONGEST_NAME:
        raise Malformed(f"A unit's name has at most {_LONGEST_NAME} characters.")
    formation = army.spell_formation(formation, move.notes) if formation else None
    av = move.charts.type_of(name)[1] if av is None else av
    unit = Unit(name, formation or "", w.IN_PLAY, av, bool(heavy), steps, note=note or "")
    facts = [w.AV if av else w.NON_AV, *["Heavy"] * unit.heavy, *([counted(steps, "step")] if steps else [])]
    sentence = f"{unit.label} is added: {', '.join(facts)}."
    move.log("added", sentence, unit=name, value=steps, set=changes(Unit(name), unit, FROM_CHARTS))
    if alike := names.alike(name, move.charts.units):
        move.notes.append(f"{name} is a new unit. If you meant {listed(alike)}, undo and give the whole name.")


def _check_limit(units: int) -> None:
    if units > limits.UNITS:
        raise Illegal(f"A game has a limit of {limits.UNITS:,} units.")


def roster_args(row: Row, known: bool) -> dict[str, Any]:
    """A roster's Steps is the printed strength. The OOB, and its export, call that Strength."""
    name = row.get("Unit", text)
    if fold(name) in ("total", "sum"):
        raise Malformed("This looks like a total and not a unit. Take the row out, or move it.", row.where("Unit"))
    if not known and not any(map(str.isalnum, name)):
        raise Malformed(
            f"{quoted(name)} has no letter or digit, so it is no unit. Take the row out.", row.where("Unit")
        )
    exported = bool(fold(row["Strength"]) or (known and row["Status"] and row.table.position("Strength") is not None))
    return {
        "name": name,
        "formation": row.maybe("Formation", text),
        "steps": row.maybe("Strength" if exported else "Steps", schedule.steps),
        "av": row.maybe("AV", yes_no),
        "heavy": row.maybe("Heavy", yes_no),
        "note": row.maybe("Note", text),
    }


def import_roster(move: PlsMove, roster: Table) -> None:
    if all(roster.position(column) is not None for column in LOG.headings):
        raise Malformed(f"{roster.title} is an exported log, and no roster. 'turnsheet restore' makes a game of it.")
    present = [column for column in ROSTER_COLUMNS if roster.position(column) is not None]
    rows = roster.keyed(present, text)
    if not rows:
        raise Malformed(f"{roster.title} lists no units.", roster.where(0))
    known = {fold(name) for name in Army(move).names}
    _check_limit(len(known | {fold(name) for name in rows}))
    for name, row in rows.items():
        with located(row.where("Unit")):
            if _MADE_A_DATE.fullmatch(fold(name)):
                move.notes.append(
                    f"{row.where('Unit')}: {name} looks like a date. A spreadsheet makes one of a name such as 4/3. "
                    "If it did, undo, and mend the roster."
                )
            add(move, **roster_args(row, fold(name) in known))
    if absent := [column for column in ROSTER_COLUMNS if column not in present]:
        move.notes.append(f"{roster.title} has no column called {listed(absent)}, so none was read.")


def correct(
    move: PlsMove,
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
) -> None:
    """Set any part of a unit's state, whatever the rules say."""
    army = Army(move)
    before = army.find(unit, formation)
    given: dict[str, Any] = {
        "formation": assign and army.spell_formation(assign, move.notes),
        "strength": strength,
        "av": av,
        "heavy": heavy,
        "note": note,
    }
    fields: dict[str, Any] = {field: CLEARABLE[field] for field in clear}
    fields |= {field: value for field, value in given.items() if value is not None}
    after = _with_status(_with_count(before._replace(**fields), lost, steps), status, army.konrad_is_away)
    after = _with_return(army, after, returns)
    if after == before:
        return
    tally = after.down - before.down if before.status == w.IN_PLAY or (lost is not None and before.in_game) else 0
    move.log(
        "correction",
        f"{before.name} is edited: {_differences(army, before, after)}.",
        unit=before.name,
        set=changes(before, after, FROM_CHARTS if after.place != before.place else ()),
        tally=[after.formation, tally] if tally else None,
    )
    if after.with_konrad and not before.with_konrad:
        move.notes.append(
            f"{after.name} is now away with {w.KONRAD}. If its return list has rows, add this unit there."
        )
    roll_if_dead_heavy(move, after)


def _with_count(unit: Unit, lost: int | None, steps: int | None) -> Unit:
    if lost is not None:
        # Steps lost count from the printed strength when it is known, and the mark may be lower.
        unit = unit._replace(down=lost - (unit.strength - unit.mark if unit.strength and unit.mark else 0))
    if steps is not None:
        unit = unit.with_steps(steps)
    if unit.steps is None:
        return unit._replace(down=max(unit.down, 0))
    if unit.steps < 0:
        raise Illegal(f"{unit.name} has only {counted(unit.steps + unit.steps_lost, 'step')} to lose.")
    if unit.strength is not None and unit.steps > unit.strength:
        raise Illegal(f"{unit.name} cannot have {unit.steps} steps left with a printed strength of {unit.strength}.")
    return unit.with_steps(0) if unit.steps == 0 else unit


def _with_status(unit: Unit, status: str | None, konrad_is_away: bool) -> Unit:
    if status == w.DESTROYED:
        return unit._replace(place=unit.place if unit.in_game else w.IN_PLAY).with_steps(0)
    if status and status != unit.place:
        unit = unit._replace(place=status, with_konrad=konrad_is_away and status == w.WITHDRAWN)
    if unit.steps == 0 and (status in (w.IN_PLAY, w.WITHDRAWN) or unit.place == w.DUE):
        raise Illegal(f"{unit.name} cannot be {unit.place} with no steps left. Give it at least one.")
    return unit


def _with_return(army: Army, unit: Unit, returns: date | None) -> Unit:
    dead_heavy = unit.heavy and unit.status == w.DESTROYED
    if returns is None:
        return unit if dead_heavy else unit._replace(back=None)
    if not dead_heavy:
        raise Illegal(f"Only a destroyed Heavy Tank unit has a return date to set, and {unit.name} is not one.")
    if returns <= army.today:
        raise Illegal(f"A return must come after {short(army.today)}.")
    return unit._replace(back=army.turn_of(returns))


def _differences(army: Army, before: Unit, after: Unit) -> str:
    def facts(unit: Unit) -> dict[str, object]:
        return {
            "status": unit.status,
            "formation": unit.formation,
            "strength": unit.strength,
            "steps left": unit.steps,
            "steps lost": unit.steps_lost,
            "AV": "yes" if unit.av else "no",
            "Heavy": "yes" if unit.heavy else "no",
            "returns": None if unit.back is None else short(army.day_of(unit.back)),
            "note": unit.note.rstrip("."),
        }

    old = facts(before)
    changed = {name: value for name, value in facts(after).items() if value != old[name]}
    parts = [f"{name} {'none' if value in (None, '') else value}" for name, value in changed.items()]
    return ", ".join(parts) or "its record"


def set_pool(move: PlsMove, pool: str, points: int) -> None:
    need_a_turn(move)
    pool = pool.replace("_", "-")
    name = names.resolve(pool, w.POOLS, "pool") if names.fitting(pool, w.POOLS) else choice(*w.POOLS)(pool)
    sentence = f"{name} left is corrected from {move.state.left.get(name, 0)} to {points}."
    move.log("correction", sentence, value=points, left={name: points})


def set_fatigue(move: PlsMove, formation: str, level: str) -> None:
    name = Army(move).find_formation(formation)
    known = level if level in w.FATIGUES else None
    sentence = f"The fatigue of {name} is {known or 'not tracked'}."
    move.log("fatigue", sentence, unit=name, value=known, fatigue={name: known})

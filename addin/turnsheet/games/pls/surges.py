"""Konrad III and 6 Gds Tank Army."""

from collections.abc import Mapping

from turnsheet.core import names
from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, counted, located
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsMove, need_a_turn
from turnsheet.games.pls.arrivals import bring_back, take_off
from turnsheet.games.pls.charts import Listed
from turnsheet.games.pls.state import Declared
from turnsheet.games.pls.unit import Unit

STEPS = KONRAD_EXIT, KONRAD_ENTRY, GUARDS_ENTRY = "konrad-exit", "konrad-entry", "6gta"


def turns_left(army: Army, name: str, turn: int) -> int | None:
    """The turns that a surge runs after this one, or None if it is not running then."""
    entry = army.state.surges.get(name, Declared()).entry
    if entry is None or not entry <= turn < entry + army.charts.surges[name].duration:
        return None
    return entry + army.charts.surges[name].duration - 1 - turn


def points(army: Army, name: str, turn: int) -> Mapping[str, int]:
    if turns_left(army, name, turn) is None:
        return {}
    chart = army.charts.surges[name]
    return chart.on_entry if turn == army.state.surges[name].entry else chart.later


def allot(move: PlsMove, name: str) -> None:
    for pool, number in points(Army(move), name, move.state.turn).items():
        if number:
            sentence = f"{counted(number, f'{pool} allotment')} from {name}."
            move.log("allotment", sentence, unit=name, value=number, give={pool: number})


def declare(move: PlsMove, step: str, side: str | None = None) -> None:
    """A declaration counts for the turn in progress."""
    need_a_turn(move)
    army, turn = Army(move), move.state.turn
    name = w.GUARDS if step == GUARDS_ENTRY else w.KONRAD
    chart, before = move.charts.surges[name], move.state.surges.get(name, Declared())
    if army.start > chart.start_by:
        raise Illegal(f"{name} is only for January games, and this one started on {short(army.start)}.")
    if before.entry is not None or (step == KONRAD_EXIT and before.exit is not None):
        raise Illegal(f"{name} has already been declared, and a surge can be used only once.")
    if army.today < chart.earliest:
        raise Illegal(f"The earliest use of {name} is {short(chart.earliest)}, and it is {short(army.today)}.")
    fixed = chart.side or before.side
    if side and fixed and side != fixed:
        raise Illegal(f"{name} is {w.side_of_line(fixed)} only.")
    side = side or fixed
    if step == KONRAD_EXIT:
        _log(move, name, "has its Exit Turn", Declared(turn, None, side))
        _exit(move)
        return
    if step == KONRAD_ENTRY:
        if before.exit is None:
            raise Illegal(f"{name} needs its Exit Turn before its Entry Turn.")
        if turn < before.exit + chart.turns_away:
            raise Illegal(
                f"The Entry Turn of {name} comes at least {counted(chart.turns_away, 'turn')} after its Exit Turn: "
                f"{short(army.day_of(before.exit + chart.turns_away))} at the earliest."
            )
    if not side:
        raise Illegal(f"{name} needs a side by its Entry Turn: north or south of the Danube Surge Line.")
    _log(move, name, "has its Entry Turn", Declared(before.exit, turn, side))
    allot(move, name)
    if step == KONRAD_ENTRY:
        _enter(move, f"{side} of the Surge Line")


def _log(move: PlsMove, name: str, what: str, declared: Declared) -> None:
    where = f", {w.side_of_line(declared.side)}" if declared.side else ""
    move.log("surge", f"{name} {what}{where}.", unit=name, value=declared.side or None, surge=declared._asdict())


def _look_up(army: Army, row: Listed) -> tuple[str, list[Unit]]:
    """The formation that a row names, if it does, and the units that it stands for."""
    with located(row.where):
        exact_unit = names.exact(row.name, army.names)
        if not exact_unit and names.fitting(row.name, army.formations):
            # A formation's words also fit its HQ and trains, which is no doubt about what is meant.
            strangers = [n for n in names.fitting(row.name, army.names) if army.unit(n).label != n]
            name = names.resolve(row.name, [*army.formations, *strangers], "formation or unit")
        else:
            name = names.resolve(row.name, [*army.names, *army.formations], "formation or unit")
    return (name, army.formations[name]) if name in army.formations else ("", [army.unit(name)])


def _exit(move: PlsMove) -> None:
    for row in move.charts.leaves:
        army = Army(move)
        formation, units = _look_up(army, row)
        if formation and army.formation_status(formation) == w.IN_PLAY:
            move.log("surge", f"{formation} leaves for {w.KONRAD}.", unit=formation, away={formation: w.WITHDRAWN})
        for unit in units:
            if unit.place == w.IN_PLAY:
                take_off(move, unit, unit._replace(place=w.WITHDRAWN, with_konrad=True), w.KONRAD)


def _enter(move: PlsMove, entry: str) -> None:
    army = Army(move)
    away = [name for name, place in army.state.away.items() if place == w.WITHDRAWN]
    left = [unit for unit in army.units if unit.with_konrad]
    returning = {} if move.charts.returns else dict.fromkeys((unit.name for unit in left), "")
    formations = set() if move.charts.returns else set(away)
    singly = {}
    for row in move.charts.returns:
        formation, units = _look_up(army, row)
        with located(row.where):
            joins = army.spell_formation(row.formation, move.notes) if row.formation else ""
        if not formation and not units[0].in_game:
            move.notes.append(f"{row.where}: {units[0].name} does not return: its status is '{units[0].status}'.")
        elif formation:
            returning |= {unit.name: joins for unit in units if unit.with_konrad}
            formations.add(joins or formation)
        else:
            singly[units[0].name] = joins
            formations.add(joins or units[0].formation)
    returning |= singly  # a unit's own row outranks its formation's
    for name in away:
        if name in formations and (hq := army.hq(name)) and hq.with_konrad and hq.name not in returning:
            formations.remove(name)
            move.notes.append(f"A unit returns to {name}, whose HQ does not. If all of it should, undo and list it.")
        place = None if name in formations else w.REMOVED
        sentence = f"{name} does not come back." if place else f"{name} comes back."
        move.log("surge", sentence, unit=name, away={name: place})
    for name, joins in returning.items():
        unit = army.unit(name)
        if unit.place != w.IN_PLAY:
            bring_back(move, unit, joins, entry)
        elif joins and joins != unit.formation:
            move.log("surge", f"{name} joins {joins}.", unit=name, set={"formation": joins})
    for unit in left:
        if unit.name not in returning:
            take_off(move, unit, unit._replace(place=w.REMOVED), "Not on the return list")

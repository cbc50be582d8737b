"""The units that a surge takes off on its Exit Turn, and brings back on its Entry Turn."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from turnsheet.engine.events import Move, effects_of
from turnsheet.errors import Refusal, listed, located
from turnsheet.games.bcs.army import arrivals
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY, REMOVED, WITHDRAWN, Unit
from turnsheet.games.bcs.charts.charts import Listed
from turnsheet.games.bcs.effects import FormationAway
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.state import Away
from turnsheet.tables import names
from turnsheet.tables.values import fold


def take_off(move: BcsMove, surge: str, rows: Iterable[Listed]) -> None:
    for row in rows:
        army = Army(move)
        formation, units = _look_up(army, row)
        if formation and army.formation_status(formation) == IN_PLAY:
            away = FormationAway(army.formation_id(formation), WITHDRAWN, surge)
            move.log(EventKind.SURGE, f"{formation} leaves for {surge}.", *army.naming(formation), away, unit=formation)
        for unit in units:
            if unit.place == IN_PLAY:
                arrivals.take_off(move, unit, replace(unit, place=WITHDRAWN, away_with=surge), surge)


def bring_back(move: BcsMove, surge: str, entry: str) -> None:
    """Bring back what the return list names, and remove the rest for good. With an empty list, all returns."""
    army = Army(move)
    away = [army.formation_name(each) for each, how in army.state.away.items() if how == Away(WITHDRAWN, surge)]
    left = [unit for unit in army.units if unit.away_with == surge]
    returning, formations = _listed_to_return(move, surge)
    # A list of nothing but newcomers says nothing against those that left.
    if not move.charts.surge(surge).returns or (returning and all(army.unit(name).place == DUE for name in returning)):
        returning, formations = dict.fromkeys((unit.name for unit in left), "") | returning, formations | set(away)
    returning |= {order.unit: "" for order in move.charts.orders if fold(order.group) == fold(surge)}
    emptied = _coming_back_empty(army, surge, returning)
    for name in away:
        if name in formations and (hq := army.hq(name)) and hq.away_with == surge and hq.name not in returning:
            formations.remove(name)
            move.notes.append(f"A unit returns to {name}, whose HQ does not. If all of it should, undo and list it.")
        away_no_more = FormationAway(army.formation_id(name), None if name in formations else REMOVED)
        if away_no_more.place:
            move.log(EventKind.SURGE, f"{name} does not come back.", away_no_more, unit=name)
        elif name in emptied:  # it is not removed for good, so that a unit which the player adds brings it into play
            sentence = f"{name} has no unit left, and does not come back."
            move.log(EventKind.SURGE, sentence, away_no_more, unit=name, value=REMOVED)
        else:
            move.log(EventKind.SURGE, f"{name} comes back.", away_no_more, unit=name)
    for name, joins in returning.items():
        unit = army.unit(name)
        if unit.place == DUE:
            arrivals.arrive_with(move, unit, joins, entry)
        elif unit.place == WITHDRAWN:
            arrivals.bring_back(move, unit, joins or _formation_after(army, surge, name), entry)
        elif joins and joins != unit.formation:
            changes = army.changes(unit, replace(unit, formation=joins))
            move.log(EventKind.SURGE, f"{name} joins {joins}.", *changes, unit=name)
    for unit in left:
        if unit.name not in returning:
            arrivals.take_off(move, unit, arrivals.placed(unit, REMOVED), "Not on the return list")


def _coming_back_empty(army: Army, surge: str, returning: Mapping[str, str]) -> set[str]:
    """Return the formations that have no unit left, once those that return have joined their new ones."""
    trial = Move(army.state, army.charts)
    for unit in army.units:
        joins = returning.get(unit.name) or (unit.away_with == surge and _formation_after(army, surge, unit.name))
        if joins:
            trial.log(EventKind.SURGE, "", *Army(trial).changes(unit, replace(unit, formation=joins)))
    return set(filter(Army(trial).is_emptied, army.formations))


def _formation_after(army: Army, surge: str, unit: str) -> str:
    """Return the formation that the Order of Arrival has for a unit once the lead surge has begun, or ''."""
    if surge != army.charts.title.surges.lead:
        return ""
    orders = army.charts.orders
    return next((order.other_formation for order in orders if order.unit == unit and order.other_formation), "")


def not_returning(army: Army, surge: str) -> str:
    """Return who would be removed for good if the surge had its entry now, in a sentence, or ''."""
    trial = Move(army.state, army.charts)
    with suppress(Refusal):  # the entry itself says what is wrong with the list
        bring_back(trial, surge, "")
    then = Army(trial)
    lost = [then.formation_name(each.formation) for each in effects_of(FormationAway, trial.events) if each.place]
    lost += [event.unit for event in trial.events if event.kind == EventKind.REMOVAL]
    return f"The entry of {surge} removes for good what its return list lacks: {listed(lost, 'and')}." if lost else ""


def _listed_to_return(move: BcsMove, surge: str) -> tuple[dict[str, str], set[str]]:
    """Return the formation that each listed unit joins, or '' for its own, and the formations that get a unit back."""
    army = Army(move)
    with_formation: dict[str, str] = {}
    singly, formations = {}, set()
    for row in move.charts.surge(surge).returns:
        formation, units = _look_up(army, row)
        owner = units[0].owner if units else None
        with located(row.where):
            joins = army.spell_formation(row.formation, move.notes, owner) if row.formation else ""
        if formation:
            # One that left comes back as it went, and its reinforcements keep their dates.
            left = [unit for unit in units if unit.away_with == surge]
            was_away = left or army.state.away.get(army.formation_id(formation)) == Away(WITHDRAWN, surge)
            coming = left if was_away else [unit for unit in units if unit.place == DUE]
            with_formation |= {unit.name: joins for unit in coming}
            formations.add(joins or formation)
        elif units[0].in_game or units[0].place == DUE:
            singly[units[0].name] = joins
            formations.add(joins or units[0].formation)
        else:
            move.notes.append(f"{row.where}: {units[0].name} does not return: its status is '{units[0].status}'.")
    return with_formation | singly, formations  # a unit's own row outranks its formation's


def whole_name(army: Army, row: Listed) -> str:
    formation, units = _look_up(army, row)
    return formation or units[0].name


def _look_up(army: Army, row: Listed) -> tuple[str, list[Unit]]:
    """Return the formation that a row names, if it does, and the units that it stands for."""
    with located(row.where):
        if army.means_formation(row.name) and not names.exact(row.name, army.names):
            name = army.find_formation(row.name)
        else:
            name = names.resolve(row.name, [*army.names, *army.formations], "formation or unit")
    return (name, army.formations[name]) if name in army.formations else ("", [army.unit(name)])

"""Adding a formation and its units from one line."""

from collections import Counter
from collections.abc import Sequence

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.typed_cells import first_few
from turnsheet.errors import Illegal, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.corrections import correct
from turnsheet.games.bcs.army.roster import check_limit, enlist
from turnsheet.games.bcs.army.typed_line import read_line
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.army.unit_lists import OF_THE_FORMATION, Item
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.effects import FatigueSet
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.tables import names
from turnsheet.tables.values import fold


def add_formation(move: BcsMove, line: str, steps: int | None = None, player: str | None = None) -> None:
    """Add the line's units in play. One that the game has keeps its losses and its status."""
    items = read_line(line, move.charts)
    owner = called(move.charts.players, player) if player else _owner(Army(move), items)
    for asked in dict.fromkeys(item.formation for item in items):
        _add_list(move, asked, [item for item in items if item.formation == asked], owner, steps)
    move.notes = list(first_few(move.notes))


ADD_FORMATION = Action(
    "add-formation",
    "add a formation and its units, written as the book lists them",
    add_formation,
    args=(
        operand("line", "a formation with its units, such as '96 Inf Div (HQ, II/283, I/287 Inf Bn)'"),
        Arg("steps", "the printed strength of each, but for its HQ and Combat Trains", order_of_arrival.steps),
        Arg("player", "whose it is, if both sides are kept and the formation is new"),
    ),
)


def _owner(army: Army, items: Sequence[Item]) -> Player:
    for item in items:
        if owner := army.owner_by_name(item.formation):
            return owner
    if len(army.players) == 1:
        return FIRST
    what = f"is {items[0].formation}" if items[0].formation else "are these units"
    raise Question(f"Whose {what}, {listed(army.charts.players)}?", "player")


def _add_list(move: BcsMove, asked: str, items: Sequence[Item], owner: Player, steps: int | None) -> None:
    army = Army(move)
    formation = asked and army.spell_formation(asked, move.notes, owner)
    items = _with_own_names(army, [_in_formation(army, item, formation) for item in items], owner, move.notes)
    known = [army.unit(item.name) for item in items if item.name in army.names]
    check_limit(len(army.names) + len(items) - len(known))
    had = [unit for unit in known if not _joins(army, unit, formation)]
    if joining := len(items) - len(had):
        _log_headline(move, formation, items, owner, joining)
    first = len(move.events)
    for item in items:
        _add_unit(move, item, owner, steps)
    if joining:
        move.events[first:] = [event._replace(minor=True) for event in move.events[first:]]
    if had:
        told = (unit.name if unit.status == IN_PLAY else f"{unit.name} ({unit.status})" for unit in had)
        move.notes.append(f"The game already has {listed(told, 'and')}.")
    if joining and formation and (status := Army(move).formation_status(formation)) != IN_PLAY:
        move.notes.append(f"The new units are in play, though the status of {formation} is '{status}'.")


def _in_formation(army: Army, item: Item, formation: str) -> Item:
    """Return the item under its formation's whole name, which its HQ and Combat Trains are called after."""
    name = item.name
    if formation and (part := name.removeprefix(f"{item.formation} ")) in OF_THE_FORMATION:
        hq = army.hq(formation) if part == "HQ" else None
        name = hq.name if hq else f"{formation} {part}"
    return item._replace(name=name, formation=formation)


def _with_own_names(army: Army, items: Sequence[Item], owner: Player, notes: list[str]) -> list[Item]:
    """Return the items with their names as the game has them. A namesake gets brackets, as in a roster."""
    named, times = [], Counter[str]()
    for item in items:
        home = item.formation or (army.player(owner) if len(army.players) > 1 or owner != FIRST else w.INDEPENDENT)
        longer, name = f"{item.name} ({home})", names.exact(item.name, army.names)
        if apart := names.exact(longer, army.names):
            name = apart
        elif name and not _is_that_unit(army, army.unit(name), item, owner):
            notes.append(f"{army.unit(name).label} is another unit, so this one is called {longer}.")
            name = longer
        name = name or item.name
        times[fold(name)] += 1
        if (number := times[fold(name)]) > 1:
            notes.append(f"{name} is listed again, and that one is called {name} ({number}).")
            name = names.exact(f"{name} ({number})", army.names) or f"{name} ({number})"
        named.append(item._replace(name=name))
    return named


def _is_that_unit(army: Army, unit: Unit, item: Item, owner: Player) -> bool:
    if unit.owner != owner:
        return False
    if not unit.formation or _waits_for_set_up(army, unit):
        return True
    if (item.assigned or not item.formation) and army.is_independent(unit):
        return True
    listed_in = {order.formation for order in army.charts.orders if order.unit == unit.name}
    return item.formation in (unit.formation, *listed_in)


def _waits_for_set_up(army: Army, unit: Unit) -> bool:
    return not army.state.turn and unit.name in army.charts.off_the_map and unit.place != IN_PLAY


def _joins(army: Army, unit: Unit, formation: str) -> bool:
    """Tell whether the line gives a unit that the game knows its place on the map, or its first formation."""
    return _waits_for_set_up(army, unit) or bool(formation and not unit.formation and unit.in_game)


def _log_headline(move: BcsMove, formation: str, items: Sequence[Item], owner: Player, number: int) -> None:
    army, units = Army(move), counted(number, "unit")
    if not formation:
        sentence = f"{counted(number, 'independent unit')} {'is' if number == 1 else 'are'} added."
    elif any(unit.in_game for unit in army.formations.get(formation, ())):
        sentence = f"{formation} gets {units} more."
    else:
        sentence = f"{formation} is added, with {units}."
    effects: list[Effect] = army.naming(formation, owner)
    level = next((item.level for item in items if item.level), None)
    if formation and level and army.fatigue(formation) is None:
        effects.append(FatigueSet(army.formation_id(formation), level))
    whose = f"{army.player(owner)}: " if {*army.players, owner} != {FIRST} else ""
    move.log(EventKind.FORMATION, whose + sentence, *effects, unit=formation, player=owner)


def _add_unit(move: BcsMove, item: Item, owner: Player, steps: int | None) -> None:
    army = Army(move)
    has_steps = type_of(item.name, move.charts.unit_types).replaceable and not item.name.endswith(OF_THE_FORMATION)
    strength = steps if has_steps else None
    if strength and item.steps and item.steps > strength:
        raise Illegal(f"{item.name} cannot have {item.steps} steps left with a printed strength of {strength}.")
    if item.name not in army.names:
        player = army.player(owner)
        enlist(move, item.name, item.formation, strength, None, None, None, player, item.steps, item.assigned)
        return
    unit = army.unit(item.name)
    if _waits_for_set_up(army, unit):
        correct(move, unit.name, assign=item.formation or w.INDEPENDENT, status=IN_PLAY, steps=item.steps)
    elif _joins(army, unit, item.formation):
        correct(move, unit.name, assign=item.formation)
    if strength and unit.strength is None:
        correct(move, unit.name, strength=strength)

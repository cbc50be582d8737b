"""Giving a unit or a formation another name, and deleting a unit that was added by mistake."""

from turnsheet.engine.commands import Action
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import CommonKind
from turnsheet.engine.renames import RENAME_ARGS, Renamed, check_new_name
from turnsheet.errors import Illegal
from turnsheet.games.bcs import arguments
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import AMONG
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.charts import chart_names
from turnsheet.games.bcs.effects import (
    FormationNamed,
    HqChosen,
    Rated,
    StepsLost,
    TraitsChanged,
    UnitDeleted,
    UnitNamed,
)
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.schema import FORMATION, UNIT


def rename(move: BcsMove, old: str, new: str, formation: str | None = None, what: str | None = None) -> None:
    army = Army(move)
    if what not in (None, UNIT, FORMATION):
        if what:
            chart_names.rename(move, old, new, what)
    elif what == FORMATION or (not what and not formation and army.means_formation(old)):
        _rename_formation(move, army, army.find_formation(old), new)
    elif (unit := army.find(old, formation)).name != new:
        move.log(EventKind.RENAMED, f"{unit.name} is now called {new}.", *_unit_renamed(army, unit, new), unit=new)


RENAME = Action(
    "rename", "give a unit, a formation or a name in the charts another one", rename, args=(*RENAME_ARGS, AMONG)
)


def _rename_formation(move: BcsMove, army: Army, old: str, new: str) -> None:
    """Rename a formation, and the units that are called after it, such as its HQ."""
    if old == new:
        return
    if w.means_no_formation(new):
        raise Illegal(f"{new} means no formation. To make the units of {old} independent, empty their Formation.")
    check_new_name(renamed := Renamed(FORMATION, old, new), army.formations)
    effects: list[Effect] = [*army.naming(old), renamed]
    for unit in army.formations[old]:
        if unit.name.startswith(f"{old} "):
            effects += _unit_renamed(army, unit, new + unit.name.removeprefix(old))
    effects += [*_hq_chosen(army, old), FormationNamed(army.formation_id(old), new, army.owner(old))]
    move.log(EventKind.RENAMED, f"{old} is now called {new}.", *dict.fromkeys(effects), unit=new)


def _unit_renamed(army: Army, unit: Unit, new: str) -> list[Effect]:
    check_new_name(renamed := Renamed(UNIT, unit.name, new), army.names)
    led = [name for name in army.formations if army.hq(name) == unit]
    effects = [*_settling(army, unit), *(effect for name in led for effect in _hq_chosen(army, name))]
    return [*dict.fromkeys(effects), UnitNamed(army.unit_id(unit.name), new, unit.owner), renamed]


def _settling(army: Army, unit: Unit) -> list[Effect]:
    """Return what the log needs before a unit's name can change: the unit, and whatever is guessed from its name."""
    identity = army.unit_id(unit.name)
    effects = [*army.changes(unit, unit), TraitsChanged(identity, av=unit.av)]
    if unit.name in army.charts.title.assigned:
        effects.append(Rated(identity, assigned=unit.assigned))
    return effects


def _hq_chosen(army: Army, formation: str) -> list[Effect]:
    """Return the effects that tie a formation to its HQ, which is known by its name only until either name changes."""
    if (hq := army.hq(formation)) is None:
        return []
    chosen = HqChosen(army.formation_id(formation), army.unit_id(hq.name))
    return [*army.naming(formation), *_settling(army, hq), chosen]


def delete(move: BcsMove, unit: str, formation: str | None = None) -> None:
    army = Army(move)
    found = army.find(unit, formation)
    if found.name in army.charts.units:
        raise Illegal(listed_by_the_chart(found))
    effects: list[Effect] = [UnitDeleted(army.unit_id(found.name))]
    if found.down > 0:
        effects.append(StepsLost(army.formation_id(found.formation), -found.down, found.owner))
    move.log(CommonKind.DELETED, f"{found.label} is deleted.", *effects, unit=found.name)


DELETE = Action("delete", "delete a unit that was added by mistake", delete, args=(arguments.UNIT, AMONG))


def listed_by_the_chart(unit: Unit) -> str:
    return f"{unit.name} stays listed while the Order of Arrival has it. To take it off the map, make it removed."

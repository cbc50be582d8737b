"""What stands on the table: the units as the state and the charts give them, and how they relate."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any

from turnsheet.engine.effects import Effect, changed_fields
from turnsheet.engine.events import Move, Scene
from turnsheet.errors import Illegal, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.charts import Charts
from turnsheet.games.last_patrol.rules.state import GameChanged, State, Unit, UnitChanged
from turnsheet.saves.identity import Id, new_id
from turnsheet.tables import names

PatrolMove = Move[State, Charts]
PatrolScene = Scene[State, Charts]


class Board:
    """The units as they stand. It reads through to its source, so a move's board is current after each event."""

    def __init__(self, source: PatrolMove | PatrolScene) -> None:
        self._source = source
        self.charts = source.charts
        self.selection = source.selection
        self._known: tuple[State, Mapping[str, Unit]] | None = None

    @property
    def state(self) -> State:
        return self._source.state

    @property
    def _names(self) -> dict[Id, str]:
        if self.state.round:
            return {unit: fields["name"] for unit, fields in self.state.units.items()}
        renamed = {fields["name"]: unit for unit, fields in self.state.units.items() if "name" in fields}
        return {renamed.get(name) or new_id("unit", name, renamed.values()): name for name in self.charts.units}

    def id_of(self, name: str) -> Id:
        return next(unit for unit, known in self._names.items() if known == name)

    @property
    def by_name(self) -> Mapping[str, Unit]:
        """Worked out once for each state, since a click tries dozens of moves."""
        if not self._known or self._known[0] is not self.state:
            self._known = self.state, self._worked_out()
        return self._known[1]

    def _worked_out(self) -> dict[str, Unit]:
        known, units = self._names, {}
        for identity, name in known.items():
            logged = self.state.units.get(identity, {})
            unit = Unit(**logged) if self.state.round else self.charts.units[name]._replace(**logged)
            if listed_as := self.charts.units.get(name):  # only a label, so it follows the chart
                unit = unit._replace(division=listed_as.division)
            # At set-up, the player may since have taken a loaded vehicle off the chart.
            aboard = known.get(unit.aboard, "")
            units[name] = unit._replace(aboard=aboard, next_to=tuple(known[other] for other in unit.next_to))
        return units

    def setting(self, name: str, fields: Mapping[str, Any]) -> UnitChanged:
        """Return the effect that gives a unit these fields."""
        logged = dict(fields)
        if logged.get("aboard"):
            logged["aboard"] = self.id_of(logged["aboard"])
        if "next_to" in logged:
            logged["next_to"] = tuple(map(self.id_of, logged["next_to"]))
        return UnitChanged(self.id_of(name), **logged)

    @property
    def units(self) -> list[Unit]:
        return list(self.by_name.values())

    def find(self, asked: str) -> Unit:
        return self.by_name[names.resolve(asked, self.by_name, "unit")]

    def find_all(self, asked: Iterable[str]) -> list[Unit]:
        return list(dict.fromkeys(map(self.find, asked)))

    def neighbours(self, unit: Unit) -> list[Unit]:
        return [other for other in self.units if other.name in unit.next_to or unit.name in other.next_to]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == vehicle.name]

    def places_for(self, squad: Unit) -> int:
        return self.charts.prisoner_places if squad.side == w.GERMAN else 1

    def free_places(self, vehicle: Unit) -> int:
        return self.charts.places - sum(map(self.places_for, self.passengers(vehicle)))

    def empty_slots(self, squad: Unit) -> int:
        return self.charts.slots - self.charts.types.slots(squad.figures + squad.captives)

    def may_meet(self, one: Unit, other: Unit) -> bool:
        """Tell whether two friends can be side by side. One that is down for the south bank may have crossed untold."""
        return one.position == other.position or (self.state.moves_untold and across_the_river(one, other))

    def with_room(self, giver: Unit) -> list[Unit]:
        """Return the squads that could take in a displaced figure."""
        return [
            squad
            for squad in self.units
            if squad.fighting and not squad.vehicle and squad.name != giver.name
            if squad.side == giver.side and self.may_meet(squad, giver) and self.empty_slots(squad) > 0
        ]

    def officer_near(self, squad: Unit) -> bool:
        """Tell whether another squad's officer could be in this squad's hex."""
        return any(
            self.charts.types.has_officer(other.figures)
            for other in self.units
            if other.fighting and other.name != squad.name and other.side == squad.side and self.may_meet(other, squad)
        )

    def is_led(self, squad: Unit) -> bool:
        """Tell whether an officer is in a squad's hex, be he its own or another squad's."""
        return self.charts.types.has_officer(squad.figures) or (squad.officer_in_hex and self.officer_near(squad))

    def is_moving(self, unit: Unit) -> bool:
        return self.id_of(unit.name) in self.state.moving

    def movement_of(self, vehicle: Unit) -> int:
        return self.charts.movement - self.charts.fire.movement_lost.get(vehicle.condition, 0)

    def holders(self) -> list[Unit]:
        """Return the units that have prisoners: a squad on foot, or the Buffalo that they are in."""
        return list(dict.fromkeys(self.by_name[unit.aboard or unit.name] for unit in self.units if unit.prisoners))

    def check_base(self, squad: Unit) -> None:
        """Refuse a base that no rule allows."""
        if (empty := self.empty_slots(squad)) < 0:
            raise Illegal(
                f"A base has {self.charts.slots} slots, and {squad.name} would need {self.charts.slots - empty}."
            )
        if squad.captives and not squad.figures:
            raise Illegal(f"At least one American must stay on {squad.name}'s base while it holds captives.")


def playing(move: PatrolMove, at_set_up: bool = False) -> Board:
    """Return the board of a game that takes moves."""
    if move.state.winner:
        raise Illegal(f"The game is over: the {move.state.winner}s have won. Undo takes back the last click.")
    if not move.state.round and not at_set_up:
        raise Illegal("The game is still at set-up. Click Next Round to begin round 1.")
    return Board(move)


def in_action_phase(move: PatrolMove, what: str, at_set_up: bool = False) -> Board:
    board = playing(move, at_set_up)
    if move.state.stage not in (w.SET_UP, w.ACTION):
        raise Illegal(f"{what} in the Action Phase, and this round's is over.")
    return board


def while_units_move(move: PatrolMove, at_set_up: bool = False) -> Board:
    return in_action_phase(move, "Units move, load and unload", at_set_up)


def by_side(units: list[Unit]) -> list[list[Unit]]:
    """Return the Americans, and then the Germans."""
    return [[unit for unit in units if unit.side == side] for side in w.SIDES]


def across_the_river(one: Unit, other: Unit) -> bool:
    return {one.position, other.position} == set(w.BANKS)


def named(units: Iterable[Unit]) -> str:
    return listed((unit.name for unit in units), "and")


def named_in_short(units: Sequence[Unit]) -> str:
    """Name one or two units, and count more, so that a button's label has room for them."""
    return named(units) if len(units) < 3 else f"{len(units)} units"


def need_fighting(unit: Unit) -> Unit:
    """Return the unit, or refuse if it is out of play."""
    if unit.condition == w.CAPTURED and unit.aboard:
        raise Illegal(f"{unit.name} is off the map, as a prisoner aboard {unit.aboard}.")
    if not unit.fighting:
        raise Illegal(f"{unit.name} is out of play: it was {unit.condition.lower()}.")
    return unit


def record(
    move: PatrolMove, kind: StrEnum, sentence: str, *changed: Unit, game: GameChanged | None = None, moves: bool = False
) -> None:
    """Log how these units differ from the board's, and any change to the game as a whole.

    A unit that `moves`, leaves the map or changes its position is no longer next to anyone. One that gets a token
    on opportunity fire is fatigued, which is to have been activated.
    """
    board = Board(move)
    before = board.by_name
    after = {**before, **{unit.name: unit for unit in changed}}
    left = {
        unit.name
        for unit in changed
        if before[unit.name].on_map and (moves or not unit.on_map or unit.position != before[unit.name].position)
    }
    effects: list[Effect] = [game] if game else []
    for name, unit in after.items():
        if name in left:
            unit = unit._replace(next_to=(), officer_in_hex=False)
        if unit.activation == w.OP_FIRE and not unit.on_op_fire:
            unit = unit._replace(activation=w.ACTIVATED)
        unit = unit._replace(next_to=tuple(other for other in unit.next_to if other not in left))
        if fields := changed_fields(UnitChanged, before[name], unit):
            effects.append(board.setting(name, fields))
    move.log(kind, sentence, *effects, unit=changed[0].name if changed and kind != EventKind.TIDIED else "")

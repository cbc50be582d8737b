"""What stands on the table: the units as the state and the charts give them, and how they relate."""

from collections.abc import Iterable, Mapping
from typing import Any

from turnsheet.core import names
from turnsheet.core.errors import Illegal
from turnsheet.core.events import Move, Scene
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.charts import Charts
from turnsheet.games.last_patrol.state import State, Unit

PatrolMove = Move[State, Charts]
PatrolScene = Scene[State, Charts]


class Board:
    """It reads through to its source, so a move's board is current after each event."""

    def __init__(self, source: PatrolMove | PatrolScene) -> None:
        self._source = source
        self.charts = source.charts
        self._built_from: Mapping[str, Any] | None = None
        self._by_name: dict[str, Unit] = {}

    @property
    def state(self) -> State:
        return self._source.state

    @property
    def by_name(self) -> Mapping[str, Unit]:
        logged = self.state.units
        if logged is not self._built_from:
            self._built_from = logged
            self._by_name = (
                {name: Unit(**fields) for name, fields in logged.items()} if self.state.round else self._set_up()
            )
        return self._by_name

    def _set_up(self) -> dict[str, Unit]:
        listed = self.charts.units
        units = [unit._replace(**self.state.units.get(name, {})) for name, unit in listed.items()]
        # The player may since have taken a loaded vehicle off the chart.
        return {unit.name: unit if unit.aboard in listed else unit._replace(aboard="") for unit in units}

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

    def officer_near(self, squad: Unit) -> bool:
        """Whether another squad's officer could be in its hex."""
        return any(
            self.charts.types.has_officer(other.figures)
            for other in self.units
            if other.fighting
            and other.name != squad.name
            and (other.side, other.position) == (squad.side, squad.position)
        )

    def check_base(self, squad: Unit) -> None:
        """Refuse a base that no rule allows."""
        if (empty := self.empty_slots(squad)) < 0:
            raise Illegal(
                f"A base has {self.charts.slots} slots, and {squad.name} would need {self.charts.slots - empty}."
            )
        if squad.captives and not squad.figures:
            raise Illegal(f"At least one American must stay on {squad.name}'s base while it holds captives.")


def playing(move: PatrolMove, at_set_up: bool = False) -> Board:
    """The board of a game that takes moves."""
    if move.state.winner:
        raise Illegal(f"The game is over: the {move.state.winner}s have won. Undo takes back the last click.")
    if not move.state.round and not at_set_up:
        raise Illegal("The game is still at set-up. Click Next Turn to begin round 1.")
    return Board(move)


def fighting(unit: Unit) -> Unit:
    if unit.condition == w.CAPTURED and unit.aboard:
        raise Illegal(f"{unit.name} is off the map, as a prisoner aboard {unit.aboard}.")
    if not unit.fighting:
        raise Illegal(f"{unit.name} is out of play: it was {unit.condition.lower()}.")
    return unit


def record(move: PatrolMove, kind: str, sentence: str, *changed: Unit, **game: Any) -> None:
    """Log the fields in which these units differ from the board's, and any fields of the state.

    A unit that leaves the map or changes its position is no longer next to anyone.
    """
    before = Board(move).by_name
    after = {**before, **{unit.name: unit for unit in changed}}
    left = {
        unit.name
        for unit in changed
        if before[unit.name].on_map and (not unit.on_map or unit.position != before[unit.name].position)
    }
    units = {}
    for name, unit in after.items():
        if name in left:
            unit = unit._replace(next_to=(), officer_in_hex=False)
        unit = unit._replace(next_to=tuple(other for other in unit.next_to if other not in left))
        if fields := {key: new for key, new, old in zip(unit._fields, unit, before[name], strict=True) if new != old}:
            units[name] = fields
    move.log(kind, sentence, unit=changed[0].name if changed else "", units=units or None, game=game or None)

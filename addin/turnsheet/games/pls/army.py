"""The units and formations as they stand: the charts' defaults, overlaid with what the log has set."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from turnsheet.core import names
from turnsheet.core.errors import Illegal, Malformed, listed
from turnsheet.core.events import Move, Scene
from turnsheet.core.values import quoted
from turnsheet.games.pls import words as w
from turnsheet.games.pls.charts import Charts
from turnsheet.games.pls.schedule import Order
from turnsheet.games.pls.state import State
from turnsheet.games.pls.unit import Unit

PlsMove = Move[State, Charts]
PlsScene = Scene[State, Charts]


class Army:
    """It keeps the state that it was made with, so make another after logging an event."""

    def __init__(self, game: PlsMove | PlsScene) -> None:
        self.state = game.state
        self.charts = game.charts
        self.start = self.state.start or self.charts.start
        # The first turn logs where everything stands. Until then the start date can still change.
        self._defaults = self.charts.units if self.state.turn else self.charts.units_at_start

    def day_of(self, turn: int) -> date:
        return self.start + timedelta(turn - 1)

    def turn_of(self, day: date) -> int:
        return (day - self.start).days + 1

    @property
    def today(self) -> date:
        """At set-up, the eve of the first turn."""
        return self.day_of(self.state.turn)

    @cached_property
    def names(self) -> dict[str, None]:
        return dict.fromkeys([*self._defaults, *self.state.units])

    def unit(self, name: str) -> Unit:
        default, fields = self._defaults.get(name), self.state.units.get(name)
        if not fields:
            return default or Unit(name)
        # A click makes many armies, and most units are the same in all of them.
        built = self.charts.built.get(name)
        if not built or built[0] is not default or built[1] is not fields:
            unit = Unit._make(map(fields.get, Unit._fields, default or Unit(name)))
            built = self.charts.built[name] = default, fields, unit
        return built[2]

    @cached_property
    def units(self) -> list[Unit]:
        return [self.unit(name) for name in self.names]

    @cached_property
    def formations(self) -> dict[str, list[Unit]]:
        named = [order.formation for order in self.charts.orders]
        found: dict[str, list[Unit]] = {name: [] for name in (*named, *self.state.away, *self.state.fatigue)}
        for unit in self.units:
            found.setdefault(unit.formation, []).append(unit)
        found.pop("", None)
        return found

    def find(self, asked: str, formation: str | None = None) -> Unit:
        if not formation and asked in self.names:
            return self.unit(asked)
        units = self.units
        if formation:
            formation = self.find_formation(formation)
            name = names.exact(asked, self.names)
            units = [unit for unit in self.formations[formation] if name in (None, unit.name)]
            if not names.fitting(asked, [unit.name for unit in units]):
                elsewhere = [self.unit(name).label for name in names.fitting(asked, self.names)]
                if elsewhere:
                    raise Malformed(f"{formation} has no {quoted(asked)}. There is {listed(elsewhere[:8], 'and')}.")
        hints = {unit.name: unit.formation for unit in units}
        return self.unit(names.resolve(asked, hints, "unit", hints))

    def find_formation(self, asked: str) -> str:
        return names.resolve(asked, self.formations, "formation")

    def spell_formation(self, asked: str, notes: list[str]) -> str:
        """A known formation, by its name or first words. Any other makes a new one, with a note if it may be a slip."""
        # Not from self.formations, which is too slow to make for each row of a long roster.
        known = {order.formation for order in self.charts.orders} | {*self.state.away, *self.state.fatigue}
        known.update(fields.get("formation", "") for fields in self.state.units.values())
        if begun := names.begun(asked, known):
            return names.resolve(asked, begun, "formation")
        if alike := names.alike(asked, sorted(known)):
            notes.append(f"{asked} is a new formation. If you meant {listed(alike)}, undo and give that name.")
        return asked

    def hq(self, formation: str) -> Unit | None:
        """The unit that is named after the formation, or after its first words as the book has it: 3 SS Pz HQ."""
        words = formation
        while words:
            if f"{words} HQ" in self.names:
                hq = self.unit(f"{words} HQ")
                if words == formation or hq.formation == formation:
                    return hq
            words = words.rpartition(" ")[0]
        return None

    def leaving(self, order: Order) -> list[Unit]:
        """The units that a Remove or Withdraw row takes. An assigned independent unit is no part of a formation."""
        if order.unit:
            return [self.unit(order.unit)]
        return [unit for unit in self.formations[order.formation] if unit.name not in self.charts.independent]

    @property
    def konrad_is_away(self) -> bool:
        declared = self.state.surges.get(w.KONRAD)
        return declared is not None and declared.entry is None

    def formation_status(self, formation: str) -> str:
        """A formation whose HQ is not listed is in play from the start."""
        hq = self.hq(formation)
        return hq.place if hq else self.state.away.get(formation) or w.IN_PLAY

    def returns(self, unit: Unit) -> date | None:
        if unit.back is not None:
            return self.day_of(unit.back)
        if unit.place != w.WITHDRAWN or unit.steps == 0 or unit.with_konrad:
            return None
        days = (order.day for order in self.charts.orders if order.unit == unit.name and order.action == w.RETURN)
        return min((day for day in days if day and day > self.today), default=None)


def changes(before: Unit, after: Unit, pinned: Iterable[str] = ()) -> dict[str, Any]:
    """The fields for an event to set. Pinned ones are set even if they match the chart's default."""
    pinned = set(pinned)
    return {
        field: new
        for field, old, new in zip(Unit._fields, before, after, strict=True)
        if field != "name" and (old != new or field in pinned)
    }


# What a unit takes from the charts. Once it is on the map, a chart edit must not change these.
FROM_CHARTS = ("formation", "place", "av", "mark", "entry", "arrived")


def need_a_turn(move: PlsMove) -> None:
    if not move.state.turn:
        raise Illegal("The game is still at set-up. Click Next Turn to begin.")

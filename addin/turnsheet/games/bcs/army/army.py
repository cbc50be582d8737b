"""The units and formations as they stand: what the charts list, overlaid with what the log has set.

The rules and the players go by names, and the log goes by identities. An Army translates between the two.
"""

import re
from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from turnsheet.engine.effects import Effect, changed_fields
from turnsheet.engine.events import Move, Scene
from turnsheet.engine.memo import while_the_same
from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY, NEVER, REMOVED, WITHDRAWN, Unit
from turnsheet.games.bcs.army.unit_names import suggests_armour
from turnsheet.games.bcs.charts.charts import Charts, type_of
from turnsheet.games.bcs.effects import Arrived, Departed, FormationNamed, Rated, TraitsChanged, UnitChanged, UnitNamed
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.state import Activation, Away, HqNumbers, Progress, State
from turnsheet.saves.identity import Id, new_id
from turnsheet.tables import names
from turnsheet.tables.values import fold, quoted

BcsMove = Move[State, Charts]
BcsScene = Scene[State, Charts]
# What a unit takes from the charts. Once it is on the map, a chart edit must not change these.
_FROM_CHARTS = ("formation", "place", "counted", "entry", "arrived")
_KINDS = {
    "army", "corps", "korps", "div", "division", "bde", "brig", "brigade", "rgt", "regt", "regiment", "kg",
    "kampfgruppe", "group", "gruppe", "grp", "gp", "tf", "force",
}  # fmt: skip


class Listing(NamedTuple):
    """A unit coming or going."""

    unit: str
    formation: str
    entry: str  # where it arrives, or why it leaves

    def as_json(self) -> dict[str, str | None]:
        return {"unit": self.unit, "formation": self.formation or None, "entry": self.entry}


class Army:
    """The units and formations of one state. It keeps that state, so make another after logging an event."""

    def __init__(self, game: BcsMove | BcsScene) -> None:
        self.state = game.state
        self.charts = game.charts
        self.selection = game.selection
        # The first turn logs where everything stands. Until then the start date can still change.
        self.calendar = replace(self.charts.calendar, start=self.state.start or self.charts.calendar.start)
        self._listed = self.charts.units if self.state.turn else self.charts.units_at_start
        self._hqs: dict[str, Unit | None] = {}

    @property
    def today(self) -> date:
        """The date of this turn. At set-up, it is the eve of the first turn."""
        return self.calendar.day_of(self.state.turn)

    @cached_property
    def names(self) -> dict[str, None]:
        return dict.fromkeys([*self._listed, *self.state.unit_ids])

    def as_listed(self, name: str) -> Unit:
        """Return a unit as the charts have it, without anything that the log says of it."""
        return self._listed.get(name) or Unit(name)

    def unit(self, name: str) -> Unit:
        usual = self.as_listed(name)
        if name not in self.state.unit_ids:
            return usual
        fields = dict(self.state.units[self.state.unit_ids[name]])
        if "formation" in fields:
            fields["formation"] = self.formation_name(fields["formation"])
        unit = replace(usual, **fields)
        return replace(unit, av=True) if self._is_av_after_all(unit) else unit

    def _is_av_after_all(self, unit: Unit) -> bool:
        """Tell whether a unit was only guessed to be Non-AV, and its AV value or its name says otherwise."""
        if unit.av or unit.not_av or (not unit.has_av_on_a_face and not suggests_armour(unit.name)):
            return False
        kind = type_of(unit.name, self.charts.unit_types)
        if kind.name and kind.av:  # the guess was AV, so the No is the player's
            return False
        return kind.av or unit.has_av_on_a_face

    def at_dawn(self, unit: Unit) -> Unit:
        """Return a unit with the steps that it had when this turn began."""
        then = self.state.units_at_dawn.get(self.unit_id(unit.name), {})
        listed = self.as_listed(unit.name)
        return replace(unit, counted=then.get("counted", listed.counted), down=then.get("down", 0))

    def is_due(self, name: str) -> bool:
        """Tell whether a unit has yet to arrive.

        This makes no Unit, since the forecast asks it of each on every turn.
        """
        logged = self.state.units.get(self.state.unit_ids.get(name, ""), {})
        return bool(logged.get("place", self._listed[name].place) == DUE)

    @cached_property
    @while_the_same(
        lambda army: (
            army._listed,
            army.charts.unit_types,
            army.state.units,
            army.state.unit_ids,
            army.state.formations,
        )
    )
    def units(self) -> list[Unit]:
        return [self.unit(name) for name in self.names]

    def units_of(self, formation: str) -> list[Unit]:
        """Return a formation's units, found without making all the others, since the forecast asks this often."""
        ids, logged, wanted = self.state.unit_ids, self.state.units, self.formation_id(formation)
        maybe = (name for name in self.names if name not in ids or logged[ids[name]].get("formation", wanted) == wanted)
        return [unit for unit in map(self.unit, maybe) if unit.formation == formation]

    def tracked_formations(self) -> Collection[Id]:
        """Return the formations of which the log says something, whether or not they have a unit."""
        return [*self.state.away, *self.state.fatigue]

    @cached_property
    def formations(self) -> dict[str, list[Unit]]:
        named = (*self.charts.formations, *map(self.formation_name, self.tracked_formations()))
        found: dict[str, list[Unit]] = {name: [] for name in named}
        for unit in self.units:
            if unit.formation:
                found.setdefault(unit.formation, []).append(unit)
        for name in self.activations:  # it may have lost its last unit since, and still has to finish
            found.setdefault(name, [])
        return found

    def find(self, asked: str, formation: str | None = None) -> Unit:
        """Return the one unit that the player means."""
        if not formation and asked in self.names:
            return self.unit(asked)
        units = self.units
        if formation:
            if self._is_no_formation(formation):
                formation, units = w.INDEPENDENT, list(filter(self.is_independent, units))
            else:
                formation = self.find_formation(formation)
                units = self.formations[formation]
            name = names.exact(asked, self.names)
            units = [unit for unit in units if name in (None, unit.name)]
            if not names.fitting(asked, [unit.name for unit in units]):
                elsewhere = [self.unit(name).label for name in names.fitting(asked, self.names)]
                if elsewhere:
                    raise Malformed(f"{formation} has no {quoted(asked)}. There is {listed(elsewhere[:8], 'and')}.")
        hints = {unit.name: unit.formation for unit in units}
        return self.unit(names.resolve(asked, hints, "unit", hints))

    def find_formation(self, asked: str) -> str:
        if self._is_no_formation(asked):
            raise Illegal(f"{quoted(asked)} stands for the units that have no formation, and this needs a formation.")
        return names.resolve(asked, self.formations, "formation")

    def _is_no_formation(self, asked: str) -> bool:
        """Tell whether these are words such as Independent. A game that a release saved can have one of that name."""
        return w.means_no_formation(asked) and not names.exact(asked, self.formations)

    def means_formation(self, asked: str) -> bool:
        """Tell whether these words name a formation, and no unit but those that are called after it."""
        if names.exact(asked, self.formations) or names.exact(asked, self.names):
            return names.exact(asked, self.formations) is not None
        if not (formations := names.fitting(asked, self.formations)):
            return False
        others = [name for name in names.fitting(asked, self.names) if self.unit(name).label != name]
        return names.resolve(asked, [*formations, *others], "formation or unit") in formations

    def spell_formation(self, asked: str, notes: list[str], player: Player | None = None) -> str:
        """Return the known formation that has this name or these first words.

        Independent and the like give ''. Any other name makes a new formation, with a note if it may be a slip.
        """
        if w.means_no_formation(asked):
            return ""
        # Not from self.formations, which is too slow to make for each row of a long roster.
        logged = {*self.tracked_formations(), *(fields.get("formation", "") for fields in self.state.units.values())}
        known = {*self.charts.formations, *map(self.formation_name, logged)}
        if player and (same := names.exact(asked, known)) and self.owner(same) != player:
            raise Illegal(
                f"{same} is the {self.player(self.owner(same))} player's. "
                f"A {self.player(player)} formation needs another name."
            )
        known = {name for name in known if not player or player == self.owner(name)}
        if begun := meant_by(asked, known):
            return names.resolve(asked, begun, "formation") if begun[1:] else begun[0]
        if alike := names.alike(asked, sorted(known)):
            notes.append(f"{asked} is a new formation. If you meant {listed(alike)}, type that on the OOB sheet.")
        return asked

    def hq(self, formation: str) -> Unit | None:
        """Return the unit that is called after the formation, or after its first words, with HQ at the end."""
        if formation not in self._hqs:
            self._hqs[formation] = self._find_hq(formation)
        return self._hqs[formation]

    def _find_hq(self, formation: str) -> Unit | None:
        if chosen := self.state.hqs.get(self.formation_id(formation)):
            return self.unit(self.state.units[chosen]["name"])
        words = formation
        while words:
            if f"{words} HQ" in self.names:
                hq = self.unit(f"{words} HQ")
                if words == formation or hq.formation == formation:
                    return hq
            words = words.rpartition(" ")[0]
        return None

    def is_hq(self, unit: Unit) -> bool:
        return bool(unit.formation) and unit == self.hq(unit.formation)

    def formation_status(self, formation: str) -> str:
        """Return the status of a formation's HQ. One without is in play until it leaves, or its last unit does."""
        if hq := self.hq(formation):
            return hq.place
        away = self.state.away.get(self.formation_id(formation), Away(None))
        return away.place or (REMOVED if self.is_emptied(formation) else IN_PLAY)

    def is_emptied(self, formation: str) -> bool:
        """Tell whether a formation has had units, and has none left in the game or still to come."""
        units = self.formations.get(formation, [])
        if any(unit.place not in (REMOVED, NEVER) for unit in units):
            return False
        if formation not in self.charts.formations:  # then only a unit can have made it
            return True
        charted = (unit for unit in self.charts.units.values() if unit.formation == formation)
        return any(unit.name not in self.charts.off_the_map for unit in (*units, *charted))

    def owner(self, formation: str) -> Player:
        logged = self.state.formations.get(self.formation_id(formation))
        return logged.owner if logged else self.charts.formations.get(formation, FIRST)

    def owner_by_name(self, asked: str) -> Player | None:
        """Return the player who has the formation that these words stand for, if they leave no doubt."""
        meant = [] if w.means_no_formation(asked) else meant_by(asked, self.formations)
        owners = set(map(self.owner, meant))
        return owners.pop() if len(owners) == 1 else None

    def player(self, player: Player) -> str:
        return self.charts.players[player - 1]

    @cached_property
    def players(self) -> list[Player]:
        """The players whose books are kept. The second's are once they have a chart or a unit."""
        owners = {self.state.units[unit]["owner"] for unit in self.state.unit_ids.values()}
        return sorted(self.charts.players_with_charts | owners)

    def returns(self, unit: Unit) -> date | None:
        """Return the day on which a unit that is off the map is due back."""
        if unit.back is not None:
            return self.calendar.day_of(unit.back)
        if unit.away_with or unit.status != WITHDRAWN:
            return None
        days = (order.day for order in self.charts.orders if order.unit == unit.name and order.action == w.RETURN)
        return min((day for day in days if day and day > self.today), default=None)

    @cached_property
    def former_names(self) -> dict[str, str]:
        """Today's name of each unit that has been renamed, by its former names, folded."""
        once_called = self.state.once_called
        return {old: name for name, unit in self.state.unit_ids.items() for old in once_called.get(unit, ())}

    def former_names_of(self, formation: str) -> frozenset[str]:
        return self.state.once_called.get(self.formation_id(formation), frozenset())

    def formation_now_called(self, asked: str) -> str:
        """Return today's name of the formation that was once called so, unless another has that name now."""
        renamed = (name for name in self._formation_ids if fold(asked) in self.former_names_of(name))
        return asked if names.exact(asked, self.formations) else next(renamed, asked)

    def former_formations(self, unit: str) -> set[str]:
        """Return the formations that a unit has been in, by the log or by the Order of Arrival."""
        logged = map(self.formation_name, self.state.once_in.get(self.unit_id(unit), ()))
        return {*logged, *(order.formation for order in self.charts.orders if order.unit == unit)}

    def unit_id(self, name: str) -> Id:
        return self.state.unit_ids.get(name) or new_id("unit", name, self.state.units)

    @cached_property
    def _formation_ids(self) -> dict[str, Id]:
        return {formation.name: identity for identity, formation in self.state.formations.items()}

    def formation_id(self, name: str) -> Id:
        """Return a formation's identity in the log, or '' for no formation."""
        return name and (self._formation_ids.get(name) or new_id("formation", name, self.state.formations))

    def formation_name(self, formation: Id) -> str:
        return formation and self.state.formations[formation].name

    def listing(self, effect: Arrived | Departed) -> Listing:
        where = effect.entry if isinstance(effect, Arrived) else effect.reason
        return Listing(self.state.units[effect.unit]["name"], self.formation_name(effect.formation), where)

    def owner_of(self, unit: Id) -> Player:
        return int(self.state.units[unit]["owner"])

    def naming(self, formation: str, owner: Player | None = None) -> list[Effect]:
        """Return the effects that the log needs before another can refer to this formation."""
        if not formation or formation in self._formation_ids:
            return []
        return [FormationNamed(self.formation_id(formation), formation, owner or self.owner(formation))]

    def changes(self, before: Unit, after: Unit, fix: bool = False) -> list[Effect]:
        """Return the effects that make `after` of a unit. With `fix`, it also stops following the charts."""
        unit, effects = self.unit_id(before.name), self.naming(after.formation, after.owner)
        if before.name not in self.state.unit_ids or before.owner != after.owner:
            effects.append(UnitNamed(unit, before.name, after.owner))
        if fields := changed_fields(UnitChanged, before, after, _FROM_CHARTS if fix else ()):
            if "formation" in fields:
                fields["formation"] = self.formation_id(after.formation)
            effects.append(UnitChanged(unit, **fields))
        if fields := changed_fields(TraitsChanged, before, after, ("av",) if fix else ()):
            effects.append(TraitsChanged(unit, **fields))
        if fields := changed_fields(Rated, before, after):
            effects.append(Rated(unit, **fields))
        return effects

    def fatigue(self, formation: str) -> str | None:
        return self.state.fatigue.get(self.formation_id(formation))

    def markers(self, formation: str) -> frozenset[str]:
        return self.state.markers.get(self.formation_id(formation), frozenset())

    def marker_called(self, usual: str) -> str:
        """Return today's name of one of the markers that the rules know."""
        return self.state.marker_names.get(usual, usual)

    def has(self, formation: str, *usual: str) -> bool:
        """Tell whether a formation has any of these markers, by the series' names for them."""
        return not self.markers(formation).isdisjoint(map(self.marker_called, usual))

    def is_cut_off(self, formation: str) -> bool:
        return self.state.is_cut_off(self.formation_id(formation))

    def list_of(self, formation: str, player: Player) -> list[Unit]:
        """Return a formation's units, or that player's independent ones that are not assigned."""
        if formation == w.INDEPENDENT and formation not in self.formations:
            return [unit for unit in self.units if not unit.formation and unit.owner == player]
        return self.formations.get(formation, [])

    def is_independent(self, unit: Unit) -> bool:
        return not unit.formation or unit.assigned or unit.name in self.charts.independent

    def hq_numbers(self, formation: str) -> HqNumbers:
        return self.state.hq_numbers.get(self.formation_id(formation), HqNumbers())

    def progress(self, formation: str) -> Progress:
        return self.state.progress.get(self.formation_id(formation), Progress())

    @cached_property
    def in_hand(self) -> str:
        """The formation that was last moved or looked at, or ''."""
        if self.selection.in_hand in self.formations:
            return self.selection.in_hand
        wanted = self.state.in_hand
        return wanted and next((name for name in self.formations if self.formation_id(name) == wanted), "")

    @property
    def under_way(self) -> list[str]:
        """The formations that have begun an activation, and not finished it."""
        unfinished = (name for name in self.activations if self.progress(name).under_way)
        return list(filter(self._can_go_on, unfinished))

    def _can_go_on(self, formation: str) -> bool:
        """One that has lost its HQ or its last unit finishes what it has begun. One that a surge takes off does not."""
        if self.formation_status(formation) == IN_PLAY:
            return True
        return (
            self.progress(formation).begun and not self.state.away.get(self.formation_id(formation), Away(None)).place
        )

    @cached_property
    def moving(self) -> str:
        """The formation that is in the middle of an activation, or ''. Of several, it is the latest."""
        unfinished = self.under_way
        return max(unfinished, key=lambda name: self.formation_id(name) == self.state.last_to_move, default="")

    def need_no_fail(self, formation: str) -> None:
        if self.progress(formation).snafu == w.FAIL and not self.progress(formation).done:
            raise Illegal(f"{formation} has failed its SNAFU, and after a Fail there is no air, artillery or combat.")

    def acting(self, formation: str | None) -> str:
        """Return the formation that is named, or else the one that is moving, or else the one in hand."""
        moving = self.under_way
        return moving[0] if not formation and len(moving) == 1 else self.meant(formation)

    def meant(self, formation: str | None) -> str:
        """Return the formation that the player names, or else the one in hand."""
        if not formation and not self.in_hand:
            raise Malformed("Name the formation.")
        return self.find_formation(formation) if formation else self.in_hand

    @cached_property
    def activations(self) -> dict[str, Activation]:
        """The latest activation in this turn, for each formation that has one."""
        return {self.formation_name(formation): each[-1] for formation, each in self.state.activations.items()}

    @property
    def surges_away(self) -> list[str]:
        """The surges that have had their Exit Turn, and not their Entry Turn."""
        return [name for name, declared in self.state.surges.items() if declared.entry is None]


def is_whole_name(formation: str) -> bool:
    """Tell whether a formation's name says its kind, as KG Oak and 4 Inf Div do, and 4 Inf does not."""
    words = fold(formation).replace(".", " ").split()
    return len(words) > 1 and not _KINDS.isdisjoint(words)


def meant_by(asked: str, formations: Collection[str]) -> list[str]:
    """Return the formation of that name, or else those that start with it.

    A whole name is never folded into a longer one.
    """
    if same := names.exact(asked, formations):
        return [same]
    asked = re.sub(r"(?i)(?<=\d)(?:(?:st|nd|rd|th)\b|\.)", "", asked)  # 3rd Inf Div, or 3. Inf Div
    if same := names.exact(asked, formations):
        return [same]
    return [] if is_whole_name(asked) else names.begun(asked, formations)


def need_a_turn(move: BcsMove) -> None:
    if not move.state.turn:
        raise Illegal("The game is still at set-up. Click Next Turn to begin.")

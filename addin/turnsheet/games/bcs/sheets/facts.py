"""Turns each event into facts, with the player and the formation as they were on that day."""

from collections.abc import Iterator
from fractions import Fraction

from turnsheet.engine.events import NOBODY, CommonKind, Event
from turnsheet.engine.facts import DESTROYED, GIVEN, LOSS, SPENT, Fact
from turnsheet.errors import counted
from turnsheet.games.bcs import effects
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.sheets.deaths import Deaths
from turnsheet.games.bcs.turn.whose import named_by_an_effect
from turnsheet.saves.identity import Id

_ROLLED_FOR = {
    "first": "First player",
    "snafu": w.SNAFU,
    "fatigue": w.FATIGUE,
    "second": w.SECOND_ACTIVATION,
    "heavy": "Heavy Tank",
}
# These belong to the formation that is moving, since they name none.
_OF_AN_ACTIVATION = (EventKind.TABLE, EventKind.ROLL, EventKind.AIR_SPENT)
_SPENDING = (EventKind.AIR_SPENT, EventKind.REPLACEMENT, EventKind.ACTIVATION, EventKind.CANCEL)
# An event of one of these kinds keeps a row of its own, before the rows of the totals that it changes.
_MORE_THAN_A_CHANGE = (EventKind.REPLACEMENT, EventKind.ACTIVATION, EventKind.CANCEL, EventKind.TURN, *CommonKind)
_WITH_AN_AMOUNT = (EventKind.REPLACEMENT, EventKind.ARTY, EventKind.ARTY_ASSIGNED)


class Teller:
    """Goes through the events in their order, and keeps what it needs of the game as it then stood."""

    def __init__(self, army: Army) -> None:
        self.army = army
        self.deaths = Deaths()
        self._formation_of: dict[Id, Id] = {}
        self._owners: dict[Id, Player] = {}
        self._left: dict[tuple[Player, str], int] = {}
        self._moving: Id = ""
        self._during = ""
        self._tables = {table.die: table for table in army.charts.game_tables}
        self._counters = {counter.key: counter.name for counter in army.charts.counters}

    def tell(self, event: Event) -> list[Fact]:
        """Return the facts of the next event. The first tells its sentence."""
        for effect in event.effects:
            self._follow(effect)
        own = self._own_fact(event)
        changes = list(self._changes(event, own))
        deaths = [self._death(own, unit) for unit in self.deaths.follow(self.army, event)]
        if not changes or event.kind in _MORE_THAN_A_CHANGE:
            return [own, *changes, *deaths]
        # An event that is about nothing but its change, such as a loss, takes no second row for that.
        return [changes[0]._replace(further=""), *changes[1:], *deaths]

    def _death(self, own: Fact, unit: Id) -> Fact:
        name = self.army.state.units[unit]["name"]
        return own._replace(
            what=DESTROYED,
            player=self.army.player(self._owners[unit]),
            formation=self._formation_called(self._formation_of.get(unit, "")),
            unit=name,
            pool=self._pool_of(name),
            amount=1,
            result="",
            further=f"{name}: no step is left.",
        )

    def _formation_called(self, formation: Id) -> str:
        return self.army.formation_name(formation) or w.INDEPENDENT

    def _pool_of(self, unit: str) -> str:
        """Return whether a unit is armour, by all that is known of it today."""
        return w.AV if self.army.unit(unit).av else w.NON_AV

    def _own_fact(self, event: Event) -> Fact:
        """Return the fact that says whom the event is about."""
        army = self.army
        unit, formation = self._subject(event)
        player = event.player or self._player_of_an_older_row(event, unit or formation)
        is_the_movers = self._moving and player == self._owners[self._moving]
        if event.kind in _OF_AN_ACTIVATION and is_the_movers and not formation:
            formation = self._moving
        if formation in army.state.formations:
            formation_name = army.formation_name(formation)
        elif formation:  # no effect has named it
            formation_name = event.unit
        else:
            formation_name = w.INDEPENDENT if unit else ""
        return Fact(
            event,
            event.kind,
            army.player(player) if player else "",
            formation_name,
            army.state.units[unit]["name"] if unit else "",
            amount=event.value if event.kind in _WITH_AN_AMOUNT and isinstance(event.value, int) else None,
            result=self._result(event),
            during=self._during,
            rolled_for=self._rolled_for(event),
        )

    def _subject(self, event: Event) -> tuple[Id, Id]:
        """Return the unit and the formation that the event is about. Either may be ''."""
        army = self.army
        if event.unit in army.formations and event.unit not in army.state.unit_ids:
            return "", army.formation_id(event.unit)
        unit, formation = army.state.unit_ids.get(event.unit, ""), ""
        for effect in event.effects:
            unit = unit or getattr(effect, "unit", "")
            if not isinstance(effect, effects.UnitChanged):
                formation = formation or getattr(effect, "formation", "")
        if unit:
            return unit, self._formation_of.get(unit, "")
        return "", formation

    def _player_of_an_older_row(self, event: Event, subject: Id) -> Player:
        """Work out the player for a row of an older log, which records none. A new kind of event needs nothing here."""
        if event.kind == EventKind.TURN:
            return NOBODY
        if event.kind == EventKind.ENTRY_ROLL:
            return FIRST
        if event.kind == EventKind.FIRST_PLAYER and event.roll:
            return int(event.roll.subject)
        table = self._tables.get(event.roll.purpose) if event.roll else None
        if table and len(table.players) == 1:
            return table.players[0]
        if player := named_by_an_effect(event):
            return player
        if event.kind in _OF_AN_ACTIVATION and not subject:
            return self._owners.get(self._moving, NOBODY)
        return self._owners.get(subject, NOBODY)

    def _result(self, event: Event) -> str:
        """Return where a unit arrives or why it leaves, or else the event's value if that is words."""
        for effect in reversed(event.effects):
            if isinstance(effect, effects.Arrived | effects.Departed):
                return self.army.listing(effect).entry
        return event.value if isinstance(event.value, str) else ""

    def _rolled_for(self, event: Event) -> str:
        if not (roll := event.roll):
            return ""
        if table := self._tables.get(roll.purpose):
            return table.name
        if event.kind in (EventKind.TABLE, EventKind.FIGHT):
            return roll.subject or roll.purpose
        return _ROLLED_FOR.get(roll.purpose, event.kind.capitalize())

    def _follow(self, effect: object) -> None:
        """Note what an effect changes of who belongs where, and of who is moving."""
        match effect:
            case effects.UnitChanged(unit, str(formation)):
                self._formation_of[unit] = formation
            case effects.UnitNamed(identity, _, owner) | effects.FormationNamed(identity, _, owner):
                self._owners[identity] = owner
            case effects.TurnBegan():
                self._left, self._moving, self._during = {}, "", ""
            case effects.Progressed(formation):
                if effect.begun is True or (effect.done is True and formation != self._moving):
                    side, name = self.army.player(self._owners[formation]), self.army.formation_name(formation)
                    self._moving, self._during = formation, f"{side}: {name}"
                if effect.done is True:
                    self._moving = ""

    def _changes(self, event: Event, own: Fact) -> Iterator[Fact]:
        """Yield a fact for each total that the event changes: steps, a pool or a counter."""
        army = self.army

        def changed(what: str, player: Player, pool: str, amount: int | float, words: str) -> Fact:
            whose = army.player(player) if player else ""
            return own._replace(what=what, player=whose, pool=pool, amount=amount, result="", further=f"{words}.")

        for effect in event.effects:
            match effect:
                case effects.StepsLost(formation, steps, player):
                    words = f"{own.unit}: {counted(abs(steps), 'step')} {'lost' if steps > 0 else 'not lost after all'}"
                    lost = changed(LOSS, player, self._pool_of(own.unit), steps, words)
                    yield lost._replace(formation=self._formation_called(formation))
                case effects.PointsGiven(player, pool, points):
                    self._left[player, pool] = self._left.get((player, pool), 0) + points
                    yield changed(GIVEN, player, pool, points, f"{pool}: {points} given")
                case effects.PointsLeft(player, pool, points):
                    change, self._left[player, pool] = points - self._left.get((player, pool), 0), points
                    if event.kind in _SPENDING:
                        words = f"{pool}: {abs(change)} {'spent' if change < 0 else 'given back'}"
                        yield changed(SPENT, player, pool, -change, words)
                    elif change and pool in w.POOLS:
                        what = "kept" if event.kind == EventKind.TURN else "adjusted"
                        yield changed(what, player, pool, change, f"{pool}: {change} {what}")
                case effects.Progressed(formation) if event.kind == EventKind.ARTY_SPENT:
                    yield changed(SPENT, self._owners[formation], w.ARTY, int(event.value or 0), "")
                case effects.Counted(counter, player, by):
                    name, change_by = self._counters.get((counter, player), counter), Fraction(by)
                    amount = int(change_by) if change_by.denominator == 1 else float(change_by)
                    yield changed(EventKind.COUNTER.value, player, name, amount, f"{name}: {change_by} added")

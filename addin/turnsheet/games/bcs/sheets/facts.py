"""What each event says in figures, with the player and the formation as they were on that day."""

from collections.abc import Iterator
from fractions import Fraction

from turnsheet.engine.dice import Roll
from turnsheet.engine.events import CommonKind, Event
from turnsheet.engine.facts import GIVEN, LOSS, SPENT, Fact
from turnsheet.errors import counted
from turnsheet.games.bcs import effects
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, Player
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
_WITH_AN_AMOUNT = (EventKind.REPLACEMENT, EventKind.ARTY, EventKind.ARTY_ASSIGNED)


def facts(scene: BcsScene) -> list[Fact]:
    teller = Teller(Army(scene))
    return [fact for event in scene.events for fact in teller.tell(event)]


class Teller:
    """Goes through the events in their order, and keeps what it needs of the game as it then stood."""

    def __init__(self, army: Army) -> None:
        self.army = army
        self._formation_of: dict[Id, Id] = {}
        self._owners: dict[Id, Player] = {}
        self._left: dict[tuple[Player, str], int] = {}
        self._moving: Id = ""
        self._during = ""
        self._tables = {table.die: table for table in army.charts.game_tables}
        self._counters = {counter.key: counter.name for counter in army.charts.counters}

    def tell(self, event: Event) -> Iterator[Fact]:
        own = self._subject(event)
        figures = list(self._figures(event, own))
        # An event that is about nothing but its figure, such as a loss, takes no second row for that.
        if figures and event.kind not in (*_SPENDING[1:], *CommonKind, EventKind.TURN):
            own = figures.pop(0)._replace(further="")
        yield own
        yield from figures

    def _subject(self, event: Event) -> Fact:
        """The fact that says whom the event is about."""
        army, result = self.army, event.value
        unit, formation, player = "", "", 0
        for effect in event.effects:
            self._follow(effect)
            unit = unit or getattr(effect, "unit", "")
            player = player or getattr(effect, "player", 0)
            if not isinstance(effect, effects.UnitChanged):
                formation = formation or getattr(effect, "formation", "")
            if isinstance(effect, effects.Arrived | effects.Departed):
                result = army.listing(effect).entry
        if event.unit in army.formations and event.unit not in army.state.unit_ids:
            unit, formation = "", army.formation_id(event.unit)
        elif unit := army.state.unit_ids.get(event.unit, unit):
            formation = self._formation_of.get(unit, "")
        table = self._tables.get(event.roll.purpose) if event.roll else None
        if table and len(table.players) == 1:
            player = table.players[0]
        if event.kind in _OF_AN_ACTIVATION and self._moving and player in (0, self._owners[self._moving]):
            formation = formation or self._moving
        if event.kind == EventKind.FIRST_PLAYER and event.roll:
            player = int(event.roll.subject)
        if event.kind == EventKind.ENTRY_ROLL:
            player = FIRST
        player = player or self._owners.get(unit or formation, 0)
        known = army.state.formations
        return Fact(
            event,
            event.kind,
            army.player(player) if player and event.kind != EventKind.TURN else "",
            known[formation].name if formation in known else event.unit if formation else "",
            army.state.units[unit]["name"] if unit else "",
            amount=event.value if event.kind in _WITH_AN_AMOUNT and isinstance(event.value, int) else None,
            result=result if isinstance(result, str) else "",
            during=self._during,
            rolled_for=table.name if table else _rolled_for(event, event.roll) if event.roll else "",
        )

    def _follow(self, effect: object) -> None:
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

    def _figures(self, event: Event, own: Fact) -> Iterator[Fact]:
        """A fact for each sum that the event changes."""
        army = self.army

        def figure(what: str, player: Player, pool: str, amount: int | float, words: str) -> Fact:
            whose = army.player(player) if player else ""
            return own._replace(what=what, player=whose, pool=pool, amount=amount, result="", further=f"{words}.")

        for effect in event.effects:
            match effect:
                case effects.StepsLost(formation, steps, player):
                    words = f"{own.unit}: {counted(abs(steps), 'step')} {'lost' if steps > 0 else 'not lost after all'}"
                    yield figure(LOSS, player, "", steps, words)._replace(formation=army.formation_name(formation))
                case effects.PointsGiven(player, pool, points):
                    self._left[player, pool] = self._left.get((player, pool), 0) + points
                    yield figure(GIVEN, player, pool, points, f"{pool}: {points} given")
                case effects.PointsLeft(player, pool, points):
                    change, self._left[player, pool] = points - self._left.get((player, pool), 0), points
                    if event.kind in _SPENDING:
                        words = f"{pool}: {abs(change)} {'spent' if change < 0 else 'given back'}"
                        yield figure(SPENT, player, pool, -change, words)
                    elif change and pool in w.POOLS:
                        what = "kept" if event.kind == EventKind.TURN else "adjusted"
                        yield figure(what, player, pool, change, f"{pool}: {change} {what}")
                case effects.Progressed(formation) if event.kind == EventKind.ARTY_SPENT:
                    yield figure(SPENT, self._owners[formation], w.ARTY, int(event.value or 0), "")
                case effects.Counted(counter, player, by):
                    name, change_by = self._counters.get((counter, player), counter), Fraction(by)
                    amount = int(change_by) if change_by.denominator == 1 else float(change_by)
                    yield figure(EventKind.COUNTER.value, player, name, amount, f"{name}: {change_by} added")


def _rolled_for(event: Event, roll: Roll) -> str:
    if event.kind in (EventKind.TABLE, EventKind.FIGHT):
        return roll.subject or roll.purpose
    return _ROLLED_FOR.get(roll.purpose, event.kind.capitalize())

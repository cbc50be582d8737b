"""What the series adds to the Order of Arrival: fatigue, Arty Points, and the Heavy Tanks that return."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from turnsheet.engine.effects import Effect
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import fatigue
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.bcs.rules.state import ArtyAdded
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.campaign import arrivals as campaign
from turnsheet.games.campaign.entry_rolls import EntryRolls
from turnsheet.games.campaign.order_of_arrival import RETURN, Order
from turnsheet.games.campaign.unit import IN_PLAY, REMOVED, WITHDRAWN

HEAVY_ENTRY = "As a Reinforcement"


class Arrivals(campaign.Arrivals[Unit]):
    move: BcsMove

    def army(self) -> Army:
        return Army(self.move)

    def entry_rolls(self) -> EntryRolls:
        return EntryRolls(self, self.move.charts.title.entry_die.name)

    def own_order(self, order: Order) -> None:
        if order.action == w.REST:
            fatigue.rest(self.move, order.formation, order.amount, order.level or w.FATIGUES[0])
        else:
            sentence = f"{self.move.charts.whose(order.player)}Add {counted(order.amount, 'Arty Point')}."
            self.move.log("arty", sentence, ArtyAdded(order.player, order.amount), value=order.amount)

    def on_arrival(self, order: Order, unit: Unit) -> Sequence[Effect]:
        return fatigue.effects(self.army(), unit.formation, order.level) if order.level and unit.formation else ()

    def placed(self, unit: Unit, place: str) -> Unit:
        """Only a withdrawn unit is away with a surge, and a removed one is not due back."""
        away_with = unit.away_with if place == WITHDRAWN else ""
        return replace(unit, place=place, away_with=away_with, back=None if place == REMOVED else unit.back)

    def leaves_from(self, order: Order) -> str:
        return order.other_formation if self.move.charts.title.surges.lead in self.move.state.surges else ""

    def after_removals(self, orders: Sequence[Order]) -> None:
        army = self.army()
        for fields in army.state.units.values():
            if fields.get("back") is not None and fields["back"] <= army.state.turn:
                self._return_heavy(army.unit(fields["name"]), orders)

    def _return_heavy(self, unit: Unit, orders: Sequence[Order]) -> None:
        move = self.move
        most = move.charts.heavy_steps or 1  # the chart may have been emptied since the roll
        steps = min(most, unit.strength or most)
        changes = self.army().changes(unit, replace(unit.with_steps(steps), back=None))
        sentence = f"{unit.label} is back with {counted(steps, 'step')}"
        if unit.place == IN_PLAY:
            listing = self.arrived(unit, HEAVY_ENTRY, extra=True)
            move.log("arrival", f"{sentence}.", *changes, listing, unit=unit.name, value=steps)
        elif any(order.action == RETURN and order.unit == unit.name for order in orders):
            move.log("heavy return", f"{sentence}.", *changes, unit=unit.name, value=steps)
        else:
            move.log("reminder", f"{sentence}, but stays withdrawn for now.", *changes, unit=unit.name)


def set_group(move: BcsMove, group: str, outcome: str, on: date | None = None) -> None:
    Arrivals(move).entry_rolls().settle(group, outcome, on)

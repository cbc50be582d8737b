"""The attack that the picked units can make, with all that the players have said of it on the card."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from turnsheet.errors import Refusal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.attack import Attack
from turnsheet.games.last_patrol.rules.board import Board
from turnsheet.games.last_patrol.rules.figures import spelled, without
from turnsheet.games.last_patrol.rules.movement import would_have_crossed
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import picks

HIGHER, MOVING, GUN_ALONE = "Higher ground", "On the move", "Machine gun alone"


class Aim:
    def __init__(self, board: Board, firers: list[Unit], target: Unit) -> None:
        self.board, self.firers, self.target = board, firers, target
        self.guns = board.charts.types.machine_guns(firers[0].figures)
        self.cover = board.selection.numbers.get(picks.cover_of(target), 0)
        self.ranges = self._ranges()
        self.at = self._range()

    @classmethod
    def of(cls, board: Board) -> Self | None:
        """Return the aim of the picked units at the one that was clicked on last."""
        targets = picks.last_side(board)
        firers = [unit for unit in picks.units(board) if unit not in targets]
        if board.state.stage != w.ACTION or not firers or len(targets) > 1:
            return None

        def strength(unit: Unit) -> int:
            with suppress(Refusal):
                return Attack(board, targets[0], [unit], hexes=2).dice
            return 0

        # The strongest leads, since the others count half.
        return cls(board, sorted(firers, key=strength, reverse=True), targets[0])

    def _ranges(self) -> dict[str, Sequence[int]]:
        """Return the hexes at each range that there is. With no attack that is open, there is none."""
        for at in w.RANGES:
            with suppress(Refusal):
                return Attack(self.board, self.target, self.firers, **self._terms(at)).ranges
        return {}

    def _range(self) -> str:
        """Return the range that was clicked on. Until then it is close only for units that are known to be adjacent."""
        selection = self.board.selection
        are_adjacent = set(self.firers) <= set(self.board.neighbours(self.target))
        were_far = picks.long_range_of([*self.firers, self.target]) in selection.numbers
        usual = w.CLOSE if are_adjacent else w.LONG if were_far else w.NORMAL_RANGE
        wanted = (selection.asking.get(picks.RANGE), usual, w.NORMAL_RANGE, w.LONG, w.CLOSE)
        return next((at for at in wanted if at in self.ranges), w.NORMAL_RANGE)

    def _terms(self, at: str) -> dict[str, Any]:
        """Return the arguments that the card gives. A squad on the move fires without its machine gun."""
        lead, selection = self.firers[0], self.board.selection
        terms: dict[str, Any] = {
            "at": at,
            "cover": self.cover,
            "modifier": selection.numbers.get(picks.MODIFIER, 0),
            "higher": HIGHER in selection.ticks,
            "moving": MOVING in selection.ticks,
            "crossed": at == w.CLOSE and bool(self.crossing),
        }
        if self.guns and (terms["moving"] or self.board.is_moving(lead)):
            terms["only"] = spelled(without(lead.figures, self.guns))
        elif self.guns and GUN_ALONE in selection.ticks:
            terms["only"] = spelled(self.guns)
        return {name: value for name, value in terms.items() if value}

    @property
    def crossing(self) -> list[Unit]:
        """The squads that are down for the south bank, and must have crossed if they are next to the enemy."""
        return would_have_crossed([self.target, *self.firers])

    @property
    def units(self) -> dict[str, Any]:
        return {"target": self.target.name, "by": picks.names(self.firers)}

    def arguments(self, suppress: bool) -> dict[str, Any]:
        """Return those of the command `fire`."""
        return {**self.units, **self._terms(self.at), **({"suppress": True} if suppress else {})}

    def attack(self, suppress: bool) -> Attack:
        """Return the attack, or refuse it as the command would."""
        return Attack(self.board, self.target, self.firers, suppress=suppress, **self._terms(self.at))

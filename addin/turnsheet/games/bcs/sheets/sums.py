"""The facts added up, for the turn track, the graphs and the formulas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from turnsheet.engine.facts import LOSS, REPLACEMENT, SPENT, Fact, dice_of
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import PLAYERS, Player

LOST, REPLACED, _AIR_SPENT, _ARTY_SPENT, _ALLOTMENTS_SPENT = t.TURN_SUMS
LUCK = "Luck"
_SPENT_FROM = {w.AIR: _AIR_SPENT, w.ARTY: _ARTY_SPENT, **dict.fromkeys(w.ALLOTMENTS, _ALLOTMENTS_SPENT)}


class Sums:
    def __init__(self, army: Army) -> None:
        self._players = {army.player(player): player for player in PLAYERS}
        self._by_turn: dict[tuple[Player | None, int, str], float] = defaultdict(int)
        self._rolls_seen: set[str] = set()
        self.losses: Counter[tuple[str, int]] = Counter()  # by formation and turn
        self.side_losses: Counter[tuple[str, str, int]] = Counter()  # by player, pool and turn
        self.unit_losses: Counter[tuple[str, int]] = Counter()  # by unit and turn
        self.spent: Counter[tuple[str, str]] = Counter()  # by player and pool

    def add(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if not fact.amount:
                continue
            if fact.what == LOSS:
                self._count(fact, LOST, fact.amount)
                steps, turn = int(fact.amount), fact.event.turn
                self.losses[fact.formation, turn] += steps
                self.side_losses[fact.player, fact.pool, turn] += steps
                self.unit_losses[fact.unit, turn] += steps
            elif fact.what == REPLACEMENT:
                self._count(fact, REPLACED, fact.amount)
            elif fact.what == SPENT:
                self._count(fact, _SPENT_FROM.get(fact.pool, ""), fact.amount)
                self.spent[fact.player, fact.pool] += int(fact.amount)
        for die in dice_of(facts, self._rolls_seen):
            if die.face:
                average = (die.sides + 1) / 2
                self._count(die.fact, LUCK, die.face - average)

    def _count(self, fact: Fact, heading: str, amount: float) -> None:
        self._by_turn[self._players.get(fact.player), fact.event.turn, heading] += amount

    def of(self, player: Player, turns: Iterable[int], heading: str) -> float:
        """Return a player's total over these turns, under one of the TURN_SUMS or LUCK."""
        return sum(self._by_turn.get((player, turn, heading), 0) for turn in turns)

"""The facts added up, for the turn track, the graphs and the formulas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from turnsheet.engine.facts import LOSS, REPLACEMENT, SPENT, Fact, dice_of
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import PLAYERS, Player

LOST, REPLACED, *_SPENT = t.TURN_SUMS
LUCK = "Luck"
_SPENT_FROM = {w.AIR: _SPENT[0], w.ARTY: _SPENT[1], **dict.fromkeys(w.ALLOTMENTS, _SPENT[2])}


class Sums:
    def __init__(self, army: Army) -> None:
        self._players = {army.player(player): player for player in PLAYERS}
        self._by_turn: dict[tuple[Player | None, int, str], float] = defaultdict(int)
        self._rolls_seen: set[str] = set()
        self.losses: Counter[tuple[str, int]] = Counter()  # by formation and turn
        self.spent: Counter[tuple[str, str]] = Counter()  # by player and pool

    def add(self, facts: Sequence[Fact]) -> None:
        for fact, figure, amount in _figures(facts, self._rolls_seen):
            self._by_turn[self._players.get(fact.player), fact.event.turn, figure] += amount
            if fact.what == LOSS and figure == LOST:
                self.losses[fact.formation or w.INDEPENDENT, fact.event.turn] += int(amount)
            elif fact.what == SPENT and figure != LUCK:
                self.spent[fact.player, fact.pool] += int(amount)

    def of(self, player: Player, turns: Iterable[int], figure: str) -> float:
        return sum(self._by_turn.get((player, turn, figure), 0) for turn in turns)


def _figures(facts: Sequence[Fact], rolls_seen: set[str]) -> Iterator[tuple[Fact, str, float]]:
    names = {LOSS: LOST, REPLACEMENT: REPLACED}
    for fact in facts:
        if fact.amount and (fact.what in names or fact.what == SPENT):
            yield fact, names.get(fact.what) or _SPENT_FROM.get(fact.pool, ""), fact.amount
    yield from ((die.fact, LUCK, die.face - (die.sides + 1) / 2) for die in dice_of(facts, rolls_seen) if die.face)

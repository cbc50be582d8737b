"""Each side's losses, replacements and luck, by formation and by turn."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

import pandas

from turnsheet.engine.facts import LOSS, REPLACEMENT, Fact, dice_of

_FIGURES = ["Lost", "Replaced", "Dice", "Luck"]
_NO_FORMATION = "No formation"


def of_each_side(
    facts: Sequence[Fact], heading: Callable[[int, date | None], str]
) -> Iterator[tuple[str, list[pandas.DataFrame]]]:
    """Each player's name, with a table by formation and one by turn. Each ends with its sum."""

    def row(fact: Fact, **figures: float) -> dict[str, object]:
        turn = heading(fact.event.turn, fact.event.day)
        return {"Player": fact.player, "Formation": fact.formation or _NO_FORMATION, "Turn": turn, **figures}

    rows = [row(fact, Lost=fact.amount or 0) for fact in facts if fact.what == LOSS]
    rows += [row(fact, Replaced=fact.amount or 0) for fact in facts if fact.what == REPLACEMENT]
    rows += [row(die.fact, Dice=1, Luck=die.face - (die.sides + 1) / 2) for die in dice_of(facts) if die.face]
    every = pandas.DataFrame(rows, columns=["Player", "Formation", "Turn", *_FIGURES]).fillna(0)
    turns = list(dict.fromkeys(heading(fact.event.turn, fact.event.day) for fact in facts))
    figures = [name for name in _FIGURES if name != "Replaced" or every[name].any()]
    for player, own in every[every["Player"] != ""].groupby("Player"):
        by_formation = own.groupby("Formation")[figures].sum().sort_values("Lost", ascending=False, kind="stable")
        by_turn = own.groupby("Turn")[figures].sum().reindex(turns).dropna()
        yield str(player), [_with_its_sum(by_formation), _with_its_sum(by_turn)]


def _with_its_sum(table: pandas.DataFrame) -> pandas.DataFrame:
    total = table.sum().to_frame("In all").T
    return pandas.concat([table, total]).reset_index(names=str(table.index.name))

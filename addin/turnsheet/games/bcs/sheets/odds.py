"""The odds in the middle of the Activation screen: those of each fight, or of the SNAFU roll that is next."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from turnsheet.errors import Question, Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import snafu, supply
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import barrage
from turnsheet.games.bcs.fights.fight import Fight
from turnsheet.games.bcs.fights.results import Result
from turnsheet.games.bcs.sheets.fight_offers import Matchup
from turnsheet.screens.content import Line, Toned

_OF_A_FIGHT = ("Fight", "Net", "You lose", "They lose", "They retreat")
_NONE = "-"


class Odds(NamedTuple):
    headings: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    reasons: tuple[str, ...] = ()  # sentences on how the figures come about, or why there are none


def percent(chance: Fraction | int) -> str:
    return f"{float(chance):.0%}" if chance else _NONE


def of_the_snafu(army: Army, formation: str) -> Odds:
    if not formation or w.SNAFU not in army.charts.roll_tables:
        return Odds()
    army = supply.prepared(army, formation)
    items, chances = snafu.items(army, formation), snafu.odds(army, formation)
    line = Line((formation, f"{sum(items.values()):+}", *(percent(chances.get(result, 0)) for result in w.SNAFUS)))
    reasons = [", ".join(f"{item} {value:+}" for item, value in items.items())]
    markers = (marker for marker in army.charts.markers if marker in army.markers(formation))
    reasons += (snafu.why_it_does_not_count(army, formation, marker) for marker in markers)
    if not army.fatigue(formation):
        reasons.append(f"Its fatigue counts as {w.FATIGUES[1]} until you type it on the Formations sheet")
    return Odds(
        (w.SNAFU, "Net", *w.SNAFUS), (line,), tuple(f"{each[0].upper()}{each[1:]}." for each in reasons if each)
    )


def of_the_fights(matchup: Matchup) -> Odds:
    lines: list[Line] = []
    reasons: dict[str, list[str]] = {}  # the fights that each is for
    hint = []
    if matchup.unit and matchup.has_a_target:
        for how in (w.ATTACK, w.SHOCK, w.ENGAGEMENT):
            try:
                fight = matchup.fight(how)
                lines.append(_line_of(fight))
                reason = f"{fight.sum or 'your own sum'}."
            except Question:
                reason = f"the button asks for {'the values on the counters' if matchup.targets else 'your sum'}."
            except Refusal as refusal:
                reason = refusal.cause
            reasons.setdefault(reason, []).append(how)
    else:
        hint.append(
            "The odds show here once the units are picked. For a stack, hold Ctrl, and start with the one that leads."
        )
    if matchup.has_a_target and w.BARRAGE in matchup.army.charts.roll_tables:
        for table in (w.BARRAGE, w.BY_FIRE):
            rows = _barrage_rows(matchup, table)
            chances = (matchup.army.charts.roll_tables[table].odds(row).get(w.STEP_LOSS, 0) for row in rows)
            lines.append(
                Line((f"{table}, each die", None, _NONE, Toned(", ".join(map(percent, chances)), "good"), _NONE))
            )
            reasons.setdefault(f"{listed(rows, 'and')}.", []).append(table)
    told = (f"{listed(fights, 'and')}: {reason}" for reason, fights in reasons.items())
    return Odds(_OF_A_FIGHT, tuple(lines), (*hint, *told))


def _line_of(fight: Fight) -> Line:
    """Return a fight's chances. That of a loss is the chance of at least one step."""
    odds = fight.odds()

    def chance(happens: Callable[[Result], object]) -> str:
        return percent(Fraction(sum(ways for result, ways in odds.items() if happens(result)), odds.total()))

    you_lose = chance(lambda result: result.own)
    they_lose = chance(lambda result: result.enemy or result.each)
    if any(result.dropped for result in odds):
        they_give_way = f"{chance(lambda result: result.dropped)} drops"
    else:
        they_give_way = chance(lambda result: result.retreat)
    return Line(
        (fight.how, f"{fight.net:+}", Toned(you_lose, "bad"), Toned(they_lose, "good"), Toned(they_give_way, "good"))
    )


def _barrage_rows(matchup: Matchup, table: str) -> list[str]:
    aimed: list[Unit | None] = [*matchup.targets] or [None]
    return list(dict.fromkeys(barrage.row_for(matchup.army, table, unit, frozenset(matchup.ticks)) for unit in aimed))

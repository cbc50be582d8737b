"""What the remaining turns hold, in words and for the outlook command."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from turnsheet.engine.commands import Query
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import PLAYER
from turnsheet.games.bcs.army.army import Army, BcsScene, Listing
from turnsheet.games.bcs.army.arrivals import HEAVY_ENTRY
from turnsheet.games.bcs.army.entry_rolls import arrival_odds
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.roll_tables.odds_ahead import Foreseen
from turnsheet.games.bcs.roll_tables.rolling import tables_now
from turnsheet.games.bcs.roll_tables.tables import GAP, Result, Spread
from turnsheet.games.bcs.sheets.reminders import running_surges
from turnsheet.games.bcs.sheets.status import iso
from turnsheet.games.bcs.turn.amounts import amount, shown
from turnsheet.games.bcs.turn.forecast import Day, coming, entry_dates

_KEYS = {w.AIR: "air", w.AV: "av", w.NON_AV: "non_av"}


def in_short(arrivals: list[Listing], removals: list[Listing], notes: Iterable[str]) -> str:
    """Return a day in one cell."""
    return ". ".join(in_parts(arrivals, removals, notes))


def in_parts(arrivals: list[Listing], removals: list[Listing], notes: Iterable[str]) -> list[str]:
    """Return what a day brings. Several units of a formation go by its name and their number."""

    def named(listings: list[Listing]) -> str:
        formations: dict[str, list[str]] = {}
        for listing in listings:
            formations.setdefault(listing.formation or listing.unit, []).append(listing.unit)
        brief = (units[0] if len(units) == 1 else f"{name} ({len(units)})" for name, units in formations.items())
        return ", ".join(brief)

    parts = {
        "Arrive": [listing for listing in arrivals if listing.entry != HEAVY_ENTRY],
        "Heavy Tanks return": [listing for listing in arrivals if listing.entry == HEAVY_ENTRY],
        "Leave": removals,
    }
    return [*(f"{verb}: {named(listings)}" for verb, listings in parts.items() if listings), *notes]


def summary(army: Army, day: Day, player: Player) -> str:
    return ". ".join(foreseen(army, day, player))


def foreseen(army: Army, day: Day, player: Player) -> list[str]:
    missing = [] if day.allotments else ["The Activations chart has no row for this day"]
    own = (roll for roll in day.rolls if roll.table.own and roll.table.players[0] == player)
    tables = (_in_odds(roll) for roll in own if roll.output.pool not in _KEYS or GAP in roll.odds)
    return in_parts(day.arrivals, day.removals, [*day.notes, *running_surges(army, day.turn), *missing, *tables])


def _in_odds(roll: Foreseen) -> str:
    name = roll.output.name if roll.output.name == roll.table.name else f"{roll.table.name}, {roll.output.name}"
    if all(isinstance(result, int) or (roll.output.pool and amount(result) is not None) for result in roll.odds):
        return f"{name}: {float(roll.spread.expected):.1f} ({roll.spread.range})"
    return f"{name}: {_chances(roll.odds)}"


def _chances(odds: Mapping[Result, Fraction]) -> str:
    """Return the odds in words. A fraction that is too long to read becomes a percentage."""

    def spelled(chance: Fraction) -> str:
        return "" if chance == 1 else f" {chance}" if chance.denominator < 100 else f" {float(chance):.0%}"

    return ", ".join(f"{result}{spelled(chance)}" for result, chance in odds.items() if chance)


def _totals(army: Army, days: list[Day], player: Player) -> dict[str, Spread]:
    """Return what each pool can still get.

    An air chart is given for each weather, and as a weather table would have it.
    """
    totals: dict[str, Spread] = {}
    for table in army.charts.game_tables:
        if table.players == (player,) and table.chosen_by == w.WEATHER and not table.own:
            rows = table.periods[0].rows
            totals |= {f"Air, {weather}": Spread.of(rows.odds(weather)).times(len(days)) for weather in rows.columns}
    tables = (table for table in army.charts.game_tables if table.from_turn and player in table.players)
    pools = dict.fromkeys(output.pool for table in tables for output in table.outputs.values() if output.pool)
    if totals and w.WEATHER not in army.charts.driven:
        del pools[w.AIR]
    return totals | {pool: Spread.summed(day.spread(pool) for day in days) for pool in pools}


def _on_demand(army: Army) -> Iterator[str]:
    now = tables_now(army.state, army.charts)
    for name in dict.fromkeys(table.name for table in army.charts.game_tables if not table.from_turn):
        if not (rows := now.get(name)):
            continue
        for column in [rows.usual] if rows.usual else rows.columns:
            which = f", {column}" if len(rows.columns) > 1 else ""
            yield f"{name}{which}, if rolled now: {_chances(rows.odds(column))}"


def _expecting(name: str, total: Spread) -> str:
    return f"{name}: expect {float(total.expected):.1f} more, {total.range}"


def _odds(army: Army) -> dict[str, Fraction | None]:
    by_day = {group.title: arrival_odds(army, group) for group in army.charts.groups.values()}
    return {title: None if odds is None else sum(odds.values(), Fraction(0)) for title, odds in by_day.items()}


def _in_words(chance: Fraction | None) -> str:
    words: dict[Fraction | int | None, str] = {None: "yours to set", 0: "never", 1: "certain"}
    return words.get(chance, str(chance))


def ahead(army: Army, days: Mapping[Player, list[Day]]) -> Iterator[str]:
    """Yield what can still be rolled, and the odds of the groups."""
    if not days[FIRST]:
        yield "No turns remain."
    else:
        for player in army.players:
            for name, total in _totals(army, days[player], player).items():
                yield army.charts.whose(player) + _expecting(name, total)
    yield from _on_demand(army)
    yield from (f"{title}: {_in_words(chance)}" for title, chance in _odds(army).items())


def _tables_as_json(day: Day) -> dict[str, dict[str, dict[str, str]]]:
    tables: dict[str, dict[str, dict[str, str]]] = {}
    for roll in (roll for roll in day.rolls if roll.table.own):
        odds = {str(result): str(chance) for result, chance in roll.odds.items()}
        tables.setdefault(roll.table.name, {})[roll.output.name] = odds
    return tables


def outlook(scene: BcsScene, player: str | None = None) -> tuple[dict[str, Any], list[str]]:
    army, words = Army(scene), scene.charts.title.surges
    whose = called(scene.charts.players, player) if player else FIRST
    days, odds, entries = coming(army)[whose], _odds(army), entry_dates(army, words.lead)
    totals = _totals(army, days, whose)

    def spread(roll: Spread) -> dict[str, Any]:
        return {"expected": str(roll.expected), "least": shown(roll.least), "most": shown(roll.most)}

    values = {
        "weather": army.state.weather,
        "turns": [
            {
                "turn": day.turn,
                "date": iso(day.day),
                "allotments": day.allotments and {pool.lower(): points for pool, points in day.allotments.items()},
                **{key: spread(day.spread(pool)) for pool, key in _KEYS.items()},
                "tables": _tables_as_json(day),
                "arty_added": day.arty,
                "arrivals": [listing.as_json() for listing in day.arrivals],
                "removals": [listing.as_json() for listing in day.removals],
                "notes": day.notes + running_surges(army, day.turn),
            }
            for day in days
        ],
        "totals": {name: spread(total) for name, total in totals.items()},
        "odds": {title: None if chance is None else str(chance) for title, chance in odds.items()},
        words.short.lower(): [
            {"entry": iso(entry), "exit_by": iso(by), "surge": number} for entry, by, number in entries
        ],
    }
    lines = []
    for day in days:
        points = ", ".join(f"{number} {pool}" for pool, number in (day.allotments or {}).items() if number)
        lines.append(f"{day.day}  " + ". ".join(filter(None, (points, summary(army, day, whose)))))
    lines += [*(_expecting(name, total) for name, total in totals.items()), *_on_demand(army)]
    lines += [f"{title}: {_in_words(chance)}" for title, chance in odds.items()]
    lines += [f"{words.lead} entry on {entry}, exit by {by}: {number} Surge" for entry, by, number in entries]
    return values, lines


OUTLOOK = Query("outlook", "show what the remaining turns hold", outlook, args=(PLAYER,))

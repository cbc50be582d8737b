"""The Outlook sheet, and the outlook command."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.rules.arrivals import HEAVY_ENTRY
from turnsheet.games.bcs.rules.forecast import Day, coming, entry_dates
from turnsheet.games.bcs.sheets.status import iso, running_surges
from turnsheet.games.campaign.army import Listing
from turnsheet.games.campaign.entry_rolls import arrival_odds
from turnsheet.games.campaign.roll_tables import Spread
from turnsheet.tables.table import Cells

_KEYS = {w.AIR: "air", w.AV: "av", w.NON_AV: "non_av"}


def in_short(arrivals: list[Listing], removals: list[Listing], notes: Iterable[str]) -> str:
    """A day in one cell. Several units of a formation go by its name and their number."""

    def named(listings: list[Listing]) -> str:
        formations: dict[str, list[str]] = {}
        for listing in listings:
            formations.setdefault(listing.formation or listing.unit, []).append(listing.unit)
        return ", ".join(
            units[0] if len(units) == 1 else f"{name} ({len(units)})" for name, units in formations.items()
        )

    parts = {
        "Arrive": [listing for listing in arrivals if listing.entry != HEAVY_ENTRY],
        "Heavy Tanks return": [listing for listing in arrivals if listing.entry == HEAVY_ENTRY],
        "Leave": removals,
    }
    return ". ".join([*(f"{verb}: {named(listings)}" for verb, listings in parts.items() if listings), *notes])


def summary(army: Army, day: Day) -> str:
    missing = [] if day.allotments else ["The Activations chart has no row for this day"]
    return in_short(day.arrivals, day.removals, [*day.notes, *running_surges(army, day.turn), *missing])


def _rolls(army: Army, turn: int) -> dict[str, Spread]:
    """In the present weather. The first turn has no replacements."""
    charts = army.charts
    pools = {pool: Spread.of(charts.replacements[pool]) if turn > 1 else Spread() for pool in (w.AV, w.NON_AV)}
    return {w.AIR: Spread.of(charts.air[army.state.weather]), **pools}


def _totals(army: Army, days: list[Day]) -> dict[str, Spread]:
    charts, with_replacements = army.charts, sum(day.turn > 1 for day in days)
    return {f"Air, {weather}": Spread.of(charts.air[weather]).times(len(days)) for weather in w.WEATHERS} | {
        pool: Spread.of(charts.replacements[pool]).times(with_replacements) for pool in (w.AV, w.NON_AV)
    }


def _odds(army: Army) -> dict[str, Fraction | None]:
    by_day = {group.title: arrival_odds(army, group) for group in army.charts.groups.values()}
    return {title: None if odds is None else sum(odds.values(), Fraction(0)) for title, odds in by_day.items()}


def _in_words(chance: Fraction | None) -> str:
    words: dict[Fraction | int | None, str] = {None: "yours to set", 0: "never", 1: "certain"}
    return words.get(chance, str(chance))


def views(army: Army, days: list[Day]) -> Views:
    title = army.charts.title
    turns: list[Cells] = [
        (
            day.day,
            *((day.allotments or {}).get(pool) for pool in w.ALLOTMENTS),
            *(
                cell
                for roll in _rolls(army, day.turn).values()
                for cell in (round(float(roll.expected), 4), roll.range)
            ),
            summary(army, day),
        )
        for day in days
    ]
    return {
        t.OUTLOOK.name: turns or [(*[None] * (len(t.OUTLOOK.columns) - 1), "No turns remain.")],
        t.EXPECTED.name: [
            (name, round(float(total.expected), 4), total.range) for name, total in _totals(army, days).items()
        ],
        t.ODDS.name: [
            (title, _in_words(chance), None if chance is None else round(float(chance), 6))
            for title, chance in _odds(army).items()
        ],
        t.TitleTables(title).entry_dates.name: entry_dates(army, title.surges.lead),
    }


def outlook(scene: BcsScene) -> tuple[dict[str, Any], list[str]]:
    army, words = Army(scene), scene.charts.title.surges
    days, odds, entries = coming(army), _odds(army), entry_dates(army, words.lead)
    totals = _totals(army, days)

    def spread(roll: Spread) -> dict[str, Any]:
        return {"expected": str(roll.expected), "least": roll.least, "most": roll.most}

    values = {
        "weather": army.state.weather,
        "turns": [
            {
                "turn": day.turn,
                "date": iso(day.day),
                "allotments": day.allotments and {pool.lower(): points for pool, points in day.allotments.items()},
                **{_KEYS[pool]: spread(roll) for pool, roll in _rolls(army, day.turn).items()},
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
        lines.append(f"{day.day}  " + ". ".join(filter(None, (points, summary(army, day)))))
    lines += [f"{name}: expect {float(total.expected):.1f} more, {total.range}" for name, total in totals.items()]
    lines += [f"{title}: {_in_words(chance)}" for title, chance in odds.items()]
    lines += [f"{words.lead} entry on {entry}, exit by {by}: {number} Surge" for entry, by, number in entries]
    return values, lines

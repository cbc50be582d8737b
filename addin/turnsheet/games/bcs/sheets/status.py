"""Where the game stands: for `turnsheet status`, and for the sheets that show this turn."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import surges
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.sheets.history import Played, history
from turnsheet.games.campaign.army import Listing
from turnsheet.games.campaign.entry_rolls import arrival_odds
from turnsheet.games.campaign.unit import STATUSES
from turnsheet.tables.dates import full, short


def heading(turn: int, day: date | None) -> str:
    return f"Turn {turn}, {full(day)}" if day else "Set-up"


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def grouped(listings: Iterable[Listing]) -> dict[tuple[str, str], list[str]]:
    """Units by entry area and formation. Under its formation, an HQ is just "HQ"."""
    areas: dict[str, dict[str, list[str]]] = {}
    for unit, formation, entry in listings:
        name = unit.removeprefix(f"{formation} ") if formation else unit
        areas.setdefault(entry, {}).setdefault(formation, []).append(name)
    return {(entry, formation): units for entry, area in areas.items() for formation, units in area.items()}


def running_surges(army: Army, turn: int) -> list[str]:
    notes = []
    for name, declared in army.state.surges.items():
        if (left := surges.turns_left(army, name, turn)) is not None:
            rest = f"{counted(left, 'turn')} left" if left else "last turn"
            notes.append(f"{name} ({declared.side.lower()}): {rest}")
    return notes


def reminders(army: Army, played: Played) -> list[str]:
    state = army.state
    notes = played.reminders + [f"{note}." for note in running_surges(army, state.turn)]
    if state.turn and state.trafficability == "Poor":
        notes.append("Poor Trafficability halves Truck allowances. A Partial SNAFU does not halve them again.")
    for surge in army.surges_away:
        soonest = army.calendar.day_of((state.surges[surge].exit or 0) + army.charts.surge(surge).turns_away)
        notes.append(f"{surge} can have its Entry Turn from {short(soonest)}.")
    unset = [group.title for group in army.charts.groups.values() if arrival_odds(army, group) is None]
    if unset:
        notes.append(
            f"{listed(unset, 'and')} rolled before this game's start. Set the result on the Corrections sheet."
        )
    for group in army.charts.groups.values() if not state.turn else ():
        if (
            group.name not in state.groups
            and group.first
            and group.last
            and group.first < army.calendar.start <= group.last
        ):
            notes.append(
                f"{group.title} began to roll before this game's start. If it has arrived, set that on the "
                "Corrections sheet now. Otherwise it rolls on the days that remain."
            )
    if state.turn and army.today == army.calendar.end:
        notes.append("This is the last turn.")
    return notes


def status(scene: BcsScene) -> tuple[dict[str, Any], list[str]]:
    army, state = Army(scene), scene.state
    played = history(army, scene.events)[state.turn]
    activations, players = army.activations, scene.charts.title.players
    values = {
        "game": scene.charts.title.name,
        "turn": state.turn,
        "date": iso(state.day),
        "weather": state.weather,
        "trafficability": state.trafficability,
        **_pools(army.pools.given),
        "left": _pools(army.pools.left),
        "arty_added": played.arty,
        "arrivals": [listing.as_json() for listing in played.arrivals],
        "removals": [listing.as_json() for listing in played.removals],
        "reminders": reminders(army, played),
        "units": [
            {
                "unit": unit.name,
                "formation": unit.formation or None,
                "status": unit.status,
                "steps": unit.steps,
                "steps_lost": unit.steps_lost,
                "returns": iso(army.returns(unit)),
                "strength": unit.strength,
                "av": unit.av,
                "heavy": unit.heavy,
                "note": unit.note or None,
                "player": players[unit.owner - 1],
            }
            for unit in army.units
        ],
        "formations": [
            {
                "formation": name,
                "status": army.formation_status(name),
                "fatigue": army.fatigue(name),
                "activation": activations[name].type if name in activations else None,
                "player": players[army.owner(name) - 1],
            }
            for name in army.formations
        ],
    }
    return values, _lines(army, played, values["reminders"])


def _pools(points: Mapping[str, int]) -> dict[str, Any]:
    return {
        "air": points.get(w.AIR, 0),
        "replacements": {"av": points.get(w.AV, 0), "non_av": points.get(w.NON_AV, 0)},
        "allotments": {pool.lower(): points.get(pool, 0) for pool in w.ALLOTMENTS},
    }


def _lines(army: Army, played: Played, notes: list[str]) -> list[str]:
    state, (given, left) = army.state, army.pools
    if state.turn:
        lines = [f"Turn {state.turn}, {iso(state.day)}: {state.weather} weather, {state.trafficability} trafficability"]
    else:
        lines = [f"Set-up. The first turn is {army.calendar.start}"]
    for pool in w.POOLS:
        if given.get(pool) or left.get(pool) or pool in played.dice:
            die = f" (die {played.dice[pool]})" if pool in played.dice else ""
            lines.append(f"{pool}: {given.get(pool, 0)}{die}, {left.get(pool, 0)} left")
    if played.arty:
        lines.append(f"Arty Points added: {played.arty}")
    for verb, listings in (("Arrive", played.arrivals), ("Leave", played.removals)):
        for (entry, formation), units in grouped(listings).items():
            lines.append(f"{verb} ({entry}): {f'{formation}: ' if formation else ''}{', '.join(units)}")
    statuses = [unit.status for unit in army.units]
    tally = ", ".join(f"{statuses.count(word)} {word}" for word in STATUSES if word in statuses)
    return [*lines, *notes, f"Units: {tally}"]

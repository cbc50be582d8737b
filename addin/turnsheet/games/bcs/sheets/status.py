"""Where the game stands: for `turnsheet status`, and for the sheets that show this turn."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import arty, order_of_play, surge_units, surges
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.sheets import activation_sheet
from turnsheet.games.bcs.sheets.history import Played, history
from turnsheet.games.campaign.army import Listing
from turnsheet.games.campaign.entry_rolls import arrival_odds
from turnsheet.games.campaign.players import FIRST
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
    notes = played.reminders + [f"{note}." for note in running_surges(army, state.turn)] + _going(army)
    for surge in army.surges_away:
        notes.append(f"{surge} can have its Entry Turn from {_soonest_entry(army, surge)}.")
        notes += filter(None, [surge_units.not_returning(army, surge)])
    return notes + _standing_reminders(army)


def reminders_in_short(army: Army, played: Played) -> list[str]:
    """For the sheets: each surge has one line."""
    told = [sentence for news in played.surge_news.values() for sentence in news]
    lines = [_surge_line(army, name, played.surge_news.get(name, [])) for name in army.state.surges]
    lines += [surge_units.not_returning(army, name) for name in army.surges_away]
    others = [sentence for sentence in played.reminders if sentence not in told]
    return [*others, *filter(None, lines), *_going(army), *_standing_reminders(army)]


def _surge_line(army: Army, name: str, news: list[str]) -> str:
    declared, turn = army.state.surges[name], army.state.turn
    if declared.entry is None:
        parts = ["Exit Turn" if declared.exit == turn else "away", f"entry from {_soonest_entry(army, name)}"]
    elif (left := surges.turns_left(army, name, turn)) is not None:
        parts = ["Entry Turn"] * (declared.entry == turn) + [f"{counted(left, 'turn')} left" if left else "last turn"]
    else:
        return ""
    moves = [sentence.removesuffix(f" for {name}.").rstrip(".") for sentence in news if not sentence.startswith(name)]
    return f"{name}{f' ({declared.side.lower()})' if declared.side else ''}: {'; '.join([', '.join(parts), *moves])}."


def _soonest_entry(army: Army, surge: str) -> str:
    return short(army.calendar.day_of((army.state.surges[surge].exit or 0) + army.charts.surge(surge).turns_away))


def open_surges(army: Army) -> dict[str, date]:
    """The earliest date of each surge that this game can still declare."""
    charts = army.charts.surges.items()
    found = ((name, chart.earliest) for name, chart in charts if army.calendar.start <= chart.start_by)
    return {name: day for name, day in sorted(found, key=lambda pair: pair[1]) if name not in army.state.surges}


def _going(army: Army) -> list[str]:
    poor = army.state.turn and army.state.trafficability == "Poor"
    return ["Poor Trafficability halves Truck allowances. A Partial SNAFU does not halve them again."] * bool(poor)


def _standing_reminders(army: Army) -> list[str]:
    state = army.state
    opening = (name for name, day in open_surges(army).items() if state.turn and day == army.today)
    notes = [f"{name} can be declared from today." for name in opening]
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
        "arty": {"pool": arty.pool(army, FIRST), "unassigned": arty.unassigned(army, FIRST)},
        "first_player": state.first_player and army.player(state.first_player),
        "go": (go := order_of_play.whose_go(army)) and army.player(go),
        "in_hand": army.in_hand or None,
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
                "snafu": army.progress(name).snafu,
                "done": army.progress(name).done,
                "markers": sorted(army.markers(name)),
                "arty": arty.whole(army, name),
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
    if arty.pool(army, FIRST):
        lines.append(activation_sheet.arty_pool(army))
    if state.first_player or army.in_hand:
        lines += [activation_sheet.whose_go(army), activation_sheet.in_hand(army)]
    for verb, listings in (("Arrive", played.arrivals), ("Leave", played.removals)):
        for (entry, formation), units in grouped(listings).items():
            lines.append(f"{verb} ({entry}): {f'{formation}: ' if formation else ''}{', '.join(units)}")
    statuses = [unit.status for unit in army.units]
    tally = ", ".join(f"{statuses.count(word)} {word}" for word in STATUSES if word in statuses)
    return [*lines, *notes, f"Units: {tally}"]

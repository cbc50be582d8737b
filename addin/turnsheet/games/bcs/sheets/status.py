"""Where the game stands: for `turnsheet status`, and for the sheets that show this turn."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, order_of_play
from turnsheet.games.bcs.army.army import Army, BcsScene, Listing
from turnsheet.games.bcs.army.face import Face
from turnsheet.games.bcs.army.unit import STATUSES
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.games.bcs.sheets.reminders import reminders
from turnsheet.games.bcs.sheets.stages import stage
from turnsheet.games.bcs.state import State
from turnsheet.games.bcs.turn.amounts import mixed, shown
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.tables.dates import full


def heading(turn: int, day: date | None) -> str:
    return f"Turn {turn}, {full(day)}" if day else "Set-up"


def iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def grouped(listings: Iterable[Listing]) -> dict[tuple[str, str], list[str]]:
    """Unit by entry area and formation. Under its formation, an HQ is just "HQ"."""
    areas: dict[str, dict[str, list[str]]] = {}
    for unit, formation, entry in listings:
        name = unit.removeprefix(f"{formation} ") if formation else unit
        areas.setdefault(entry, {}).setdefault(formation, []).append(name)
    return {(entry, formation): units for entry, area in areas.items() for formation, units in area.items()}


def players(scene: BcsScene) -> list[str]:
    army = Army(scene)
    return list(map(army.player, army.players))


def conditions(state: State) -> str:
    others = (f"{value} {name.lower()}" for name, value in state.conditions.items() if name not in w.CONDITIONS)
    return ", ".join([f"{state.weather} weather, {state.trafficability} trafficability", *others])


def _for_player(army: Army, played: Played, player: Player) -> dict[str, Any]:
    state, (given, left) = army.state, army.state.pools_of(player)
    own = (table for table in army.charts.game_tables if table.own and player in table.players)
    counters = (counter for counter in army.charts.counters if player in counter.players)
    return {
        "game": army.charts.title.name,
        "turn": state.turn,
        "date": iso(state.day),
        "weather": state.weather,
        "trafficability": state.trafficability,
        **_pools(given),
        "left": _pools(left),
        "arty_added": played.arty,
        "arty": {"pool": arty.pool(army, player), "unassigned": arty.unassigned(army, player)},
        "rolled": {table.name: dict(state.rolled[table.die]) for table in own if table.die in state.rolled},
        "counters": {counter.name: shown(value_of(state, counter)) for counter in counters},
        "first_player": state.first_player and army.player(state.first_player),
        "go": (go := order_of_play.whose_go(army)) and army.player(go),
        "in_hand": army.in_hand or None,
        "arrivals": [listing.as_json() for listing in played.arrivals],
        "removals": [listing.as_json() for listing in played.removals],
        "reminders": reminders(army, played),
    }


def status(scene: BcsScene) -> tuple[dict[str, Any], list[str]]:
    army = Army(scene)
    activations = army.activations
    turns = past_of(army, scene.events).turns
    played = {player: turns[player][scene.state.turn] for player in PLAYERS}
    values = {
        **_for_player(army, played[FIRST], FIRST),
        "players": {army.player(player): _for_player(army, played[player], player) for player in PLAYERS},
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
                "player": army.player(unit.owner),
                **_printed(unit.up),
                "face": unit.face.lower(),
                "faces": {face.lower(): _printed(unit.values(face)) for face in w.COUNTER_FACES},
                "support": unit.in_support,
                "independent": army.is_independent(unit),
            }
            for unit in army.units
        ],
        "formations": [
            {
                "formation": name,
                "status": army.formation_status(name),
                "fatigue": army.fatigue(name),
                "activation": activations[name].type if name in activations else None,
                "player": army.player(army.owner(name)),
                "snafu": army.progress(name).snafu,
                "done": army.progress(name).done,
                "markers": sorted(army.markers(name)),
                "arty": arty.whole(army, name),
                "supply": w.CUT if army.is_cut_off(name) else w.WHOLE,
            }
            for name in army.formations
        ],
    }
    return values, _lines(army, played, values["reminders"])


def _printed(face: Face) -> dict[str, Any]:
    return {"ar": face.ar, "av_value": face.av, "range": face.range, "traits": list(face.traits)}


def _pools(points: Mapping[str, int]) -> dict[str, Any]:
    return {
        "air": points.get(w.AIR, 0),
        "replacements": {"av": points.get(w.AV, 0), "non_av": points.get(w.NON_AV, 0)},
        "allotments": {pool.lower(): points.get(pool, 0) for pool in w.ALLOTMENTS},
    }


def _lines(army: Army, played: Mapping[Player, Played], notes: list[str]) -> list[str]:
    state = army.state
    if state.turn:
        lines = [f"Turn {state.turn}, {iso(state.day)}: {conditions(state)}", *played[FIRST].tables]
    else:
        lines = [f"Set-up. The first turn is {army.calendar.start}"]
    for player in army.players:
        lines += (whose(army, player) + line for line in _players_lines(army, played[player], player))
    lines += [f"{counter.title}: {mixed(value_of(state, counter))}" for counter in army.charts.counters]
    if state.first_player or state.progress:
        lines += [f"{whose_go(army)}.", stage(army).prompt]
    lines += notes
    for player in army.players:
        statuses = [unit.status for unit in army.units if unit.owner == player]
        tally = ", ".join(f"{statuses.count(word)} {word}" for word in STATUSES if word in statuses)
        lines.append(f"{whose(army, player)}Units: {tally or 'none'}")
    return lines


def arty_pool(army: Army, player: Player) -> str:
    return f"Arty pool: {arty.pool(army, player)}, of which {arty.unassigned(army, player)} can be assigned."


def whose_go(army: Army) -> str:
    if not army.state.turn:
        return ""
    if army.moving:
        return f"{army.player(army.owner(army.moving))} is moving"
    if (go := order_of_play.whose_go(army)) is None:
        return "Orders Phase" if army.state.activating else ""
    if not order_of_play.may_try_a_second(army) and not picks.side_to_move(army):
        return "End of the turn"
    return f"{army.player(go)} to move"


def whose(army: Army, player: Player) -> str:
    return f"{army.player(player)}: " if len(army.players) > 1 else ""


def _players_lines(army: Army, played: Played, player: Player) -> Iterator[str]:
    given, left = army.state.pools_of(player)
    for pool in w.POOLS:
        if given.get(pool) or left.get(pool) or pool in played.dice:
            die = f" (die {played.dice[pool]})" if pool in played.dice else ""
            yield f"{pool}: {given.get(pool, 0)}{die}, {left.get(pool, 0)} left"
    if played.arty:
        yield f"Arty Points added: {played.arty}"
    if arty.pool(army, player):
        yield arty_pool(army, player)
    for verb, listings in (("Arrive", played.arrivals), ("Leave", played.removals)):
        for (entry, formation), units in grouped(listings).items():
            yield f"{verb} ({entry}): {f'{formation}: ' if formation else ''}{', '.join(units)}"

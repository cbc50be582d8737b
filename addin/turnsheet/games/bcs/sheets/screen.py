"""The band's words, and what stands between the two sides' lists: the odds, the ticks and the small moves."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer, Screen, ticked
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, order_of_play, snafu, supply
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.players import PLAYERS, Player, opponent
from turnsheet.games.bcs.sheets import fight_offers, picks
from turnsheet.games.bcs.sheets.fight_offers import Matchup
from turnsheet.games.bcs.turn.amounts import mixed
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.tables import band
from turnsheet.tables.dates import full

ODDS = tuple(f"odds_{number}" for number in range(1, 5))
TICKS = tuple(f"tick_{number}" for number in range(1, 27))
SMALL_MOVES = band.SMALL_MOVES[:5]
PANEL, NAMES, AIR = "panel", ("first_name", "second_name"), ("first_air", "second_air")
_DID = {w.OBJECTIVE: "Placed an objective", w.ENGAGED: "Has engaged", w.ATTACKED: "Has attacked"}


def screen(army: Army) -> Screen:
    progress = army.progress(army.moving)
    can_fight = progress.begun and progress.snafu != w.FAIL
    matchup = Matchup(army) if can_fight else None
    if matchup and (matchup.unit or matchup.targets):
        heading, ticks = "What the map shows", list(fight_offers.ticks(matchup))
    else:
        heading, ticks = _markers(army)
    causes = w.CAUSES[w.CAUSES.index(progress.cause) + 1 :] if progress.cause else w.CAUSES
    ticks += (ticked(_DID[each], each in army.selection.ticks, "tick", name=each) for each in causes if can_fight)
    counters = (f"{counter.title} {mixed(value_of(army.state, counter))}" for counter in army.charts.counters)
    words = {
        band.TODAY: _today(army),
        band.GO: whose_go(army),
        band.FIRST_HAS: _has(army, PLAYERS[0]),
        band.SECOND_HAS: _has(army, PLAYERS[1]),
        band.COUNTERS: ", ".join(counters),
        PANEL: heading,
        **dict(zip(NAMES, army.charts.players, strict=True)),
        **dict(zip(ODDS, fight_offers.odds(matchup) if matchup else _snafu_odds(army), strict=False)),
    }
    buttons = dict(zip(TICKS, ticks, strict=False))
    for name, player in zip(AIR, PLAYERS, strict=True):
        failed = army.owner(army.moving) == player and progress.snafu == w.FAIL
        if army.state.pools_of(player).left.get(w.AIR) and not failed:
            buttons[name] = Offer("Spend an air point", "air", {"player": army.player(player)})
    return Screen(words, buttons, list(_small_moves(army)))


def _today(army: Army) -> str:
    state = army.state
    if not state.turn:
        return f"{army.charts.own_title or army.charts.title.title}: set-up"
    return f"{full(army.today)}, turn {state.turn}:  {state.weather} weather, {state.trafficability} trafficability"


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


def _has(army: Army, player: Player) -> str:
    given, left = army.state.pools_of(player)
    points = [f"{left.get(pool, 0)} {pool}" for pool in w.ALLOTMENTS if left.get(pool) or given.get(pool)]
    points += [counted(left.get(w.AIR, 0), "air point")] if w.AIR in given or w.AIR in left else []
    points += [f"{left[pool]} {pool}" for pool in (w.AV, w.NON_AV) if left.get(pool)]
    if army.moving and army.owner(army.moving) == player and (whole := arty.whole(army, army.moving)):
        points.append(f"Arty {arty.left(army, army.moving, army.progress(army.moving).snafu)} of {whole}")
    elif (free := arty.unassigned(army, player)) > 0:
        points.append(f"{free} Arty to assign")
    stopped = ", and has stopped" if player in army.state.stopped else ""
    return f"{army.player(player)}{' has ' if points else ''}{', '.join(points)}{stopped}"


def _markers(army: Army) -> tuple[str, list[Offer]]:
    """Those of the formation that the player has last clicked on, or else of the one whose go it is."""
    name = next(iter(picks.formations(army)[-1:]), "") or army.moving or picks.about_to_roll(army)
    if not name:
        return "Click on a formation to see its markers", []
    cut, on = army.is_cut_off(name), army.markers(name)
    ticks = [ticked("Supply route cut", cut, "supply", formation=name, route=w.WHOLE if cut else w.CUT)]
    hidden = {*map(army.marker_called, (w.TRAINS_OFF, *w.MSR_BLOCKED))}  # they follow from the route
    if supply.why_no_prepared_defense(army, name):
        hidden.add(army.marker_called(w.PREPARED))
    for marker in (marker for marker in army.charts.markers if marker in on or marker not in hidden):
        ticks.append(ticked(marker, marker in on, "marker", formation=name, name=marker, off=marker in on))
    return f"Markers of {name}", ticks


def _snafu_odds(army: Army) -> Iterator[str]:
    if not (name := picks.about_to_roll(army)) or w.SNAFU not in army.charts.roll_tables:
        return
    army = supply.prepared(army, name)
    items = snafu.items(army, name)
    chances = "  |  ".join(f"{result} {chance * 36}/36" for result, chance in snafu.odds(army, name).items())
    spelled = ", ".join(f"{item} {value:+}" for item, value in items.items())
    yield f"SNAFU {sum(items.values()):+} for {name} ({spelled}):  {chances}"
    idle = [snafu.why_it_does_not_count(army, name, each) for each in army.charts.markers if each in army.markers(name)]
    if not army.fatigue(name):
        idle.append(f"Its fatigue counts as {w.FATIGUES[1]} until you type it under All formations")
    yield " ".join(f"{caveat}." for caveat in idle if caveat)


def _small_moves(army: Army) -> Iterator[Offer]:
    """A loss for the unit that is picked on each side, and then what can befall the picked ones now."""
    if army.state.turn:
        for unit in (each for player in PLAYERS for each in picks.in_play(army, player)[-1:]):
            yield Offer(f"{unit.name} loses a step", "lose", {"unit": unit.name})
    if army.moving:
        enemy = opponent(army.owner(army.moving))
        named = [*(unit.formation for unit in picks.in_play(army, enemy)), *picks.formations(army)[::-1]]
        for name in [name for name in named if name and army.owner(name) == enemy][:1]:
            yield Offer(f"{name} is Spoiled", "spoil", {"formation": name})
        return
    finished = army.formation_name(army.state.last_to_move)
    if units := [
        unit.name for unit in picks.units(army) if finished and unit.formation == finished and unit.status == IN_PLAY
    ]:
        causes = {
            "No Safe Path": ["no_path"],
            "Outside Command Radius": ["out_of_radius"],
            "Both": ["no_path", "out_of_radius"],
        }
        for words, args in causes.items():
            yield Offer(f"Isolated: {words}", "isolate", {"units": units} | dict.fromkeys(args, True))

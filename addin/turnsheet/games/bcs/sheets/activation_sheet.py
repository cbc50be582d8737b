"""What the Activation sheet shows."""

import textwrap
from collections.abc import Iterator, Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.rules import Views
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, order_of_play, snafu
from turnsheet.games.bcs.activation.fatigue import level_of
from turnsheet.games.bcs.activation.stages import stage
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.roll_tables.tables import HIGHEST, LOWEST, Band
from turnsheet.games.bcs.sheets import trackers
from turnsheet.tables.dates import short
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES

ON = "x"
_RESULT_WIDTH = 40  # characters
_ROLLS = (EventKind.TABLE, EventKind.ROLL)


def views(army: Army, events: Sequence[Event]) -> Views:
    return {
        t.NOW.name: [(_turn(army),), (stage(army).prompt,), (_latest(army, events),)],
        trackers.LINE_UP.name: list(trackers.line_up(army)),
        t.UNITS_IN_HAND.name: list(_units(army)),
        t.MODIFIERS.name: list(modifiers(army)),
        t.FIGHTS.name: list(_fights(army)),
    }


def whose_go(army: Army) -> str:
    if (player := order_of_play.whose_go(army)) is None:
        return "Orders Phase."
    go, other = f"{army.player(player)} to move", opponent(player)
    if not order_of_play.has_an_activation_left(army, other):
        over = not order_of_play.has_an_activation_left(army, player)
        return "No activation is left." if over else f"{go}: {army.player(other)} has no activation left."
    return f"{go}{'' if player in army.players else f', and then {army.player(other)}'}."


def _turn(army: Army) -> str:
    if not army.state.turn:
        return "Set-up."
    parts = [f"{short(army.today)}.", whose_go(army)]
    for player in army.players:
        given, left = army.state.pools_of(player)
        points = [f"{left.get(pool, 0)} {pool}" for pool in w.ALLOTMENTS if left.get(pool) or given.get(pool)]
        if w.AIR in given or w.AIR in left:
            points.append(counted(left.get(w.AIR, 0), "air point"))
        if arty_points := arty.pool(army, player):
            points.append(f"{arty.unassigned(army, player)} of {arty_points} Arty Points to assign")
        if points:
            parts.append(f"{army.player(player)} has {', '.join(points)}.")
    return "   ".join(parts)


def arty_pool(army: Army, player: Player) -> str:
    return f"Arty pool: {arty.pool(army, player)}, of which {arty.unassigned(army, player)} can be assigned."


def _latest(army: Army, events: Sequence[Event]) -> str | None:
    """The last thing that happened in this turn. A marker that comes off with a roll does not hide that roll."""
    recent = [event for event in events[-20:] if event.turn == army.state.turn and not event.minor][-3:]
    if len(recent) == 3 and {event.kind for event in recent} == {EventKind.FIRST_PLAYER}:
        return " ".join(event.sentence for event in recent)
    shown = recent[-2:] if recent and recent[-1].kind in (EventKind.MARKER, EventKind.HEAVY_ROLL) else recent[-1:]
    started = army.in_hand or army.activations or army.state.first_player or (shown and shown[-1].kind in _ROLLS)
    return " ".join(event.sentence for event in shown) if started else None


def _units(army: Army) -> Iterator[Cells]:
    units = [unit for unit in army.formations.get(army.in_hand, ()) if unit.place == IN_PLAY]
    for unit in units:
        yield unit.name, "dead" if unit.status == DESTROYED else unit.steps, unit.steps_lost or None
    if army.in_hand and not units:
        yield "Add its units on the OOB sheet.", None, None


def modifiers(army: Army) -> Iterator[Cells]:
    """The formation with its fatigue, each marker, and the game's own modifier."""
    if w.SNAFU not in army.charts.roll_tables:
        return
    if not (name := army.in_hand):
        yield from ((label, None, None) for label in ("None in hand", *army.charts.markers, snafu.OWN_MODIFIER))
        return
    yield name, army.fatigue(name), f"{level_of(army, name).snafu:+}" if army.fatigue(name) else "?"
    counting, own = snafu.counting(army, name), army.figures(name).modifier
    for label, marker in army.charts.markers.items():
        effect = (f"{counting[label]:+}" if marker.at_best == w.FULL else marker.at_best) if label in counting else None
        yield label, ON if label in army.markers(name) else None, effect
    yield snafu.OWN_MODIFIER, f"{own:+}" if own else None, f"{own:+}" if own else None


def _fights(army: Army) -> Iterator[Cells]:
    """The rows of the fighting tables, beside which formulas give the odds. Those of a Barrage are for one die."""
    tables = army.charts.roll_tables
    if w.COMBAT in tables:
        yield from _bands(tables[w.COMBAT].columns[w.RESULT])
    for target, bands in tables[w.ENGAGEMENT].columns.items() if w.ENGAGEMENT in tables else ():
        yield None, None, f"{w.ENGAGEMENT} against {target}"
        yield from _bands(bands)
    if w.BARRAGE in tables:
        yield "Barr.", "Fire", f"{w.BARRAGE}, per die: select a target"
        for target in tables[w.BARRAGE].columns:
            chances = (tables[name].odds(target).get(w.STEP_LOSS, 0) for name in (w.BARRAGE, w.BY_FIRE))
            yield *(f"{chance * len(FACES)}/{len(FACES)}" for chance in chances), target
    if own := {table.name: str(table.dice) for table in army.charts.game_tables if not table.from_turn}:
        yield None, None, t.OWN_HEADING
        yield from ((dice, None, name) for name, dice in own.items())


def _bands(bands: Sequence[Band]) -> Iterator[Cells]:
    for band in bands:
        first, *more = textwrap.wrap(str(band.result), _RESULT_WIDTH, subsequent_indent="   ")
        yield None if band.low == LOWEST else band.low, None if band.high == HIGHEST else band.high, first
        yield from ((None, None, line) for line in more)

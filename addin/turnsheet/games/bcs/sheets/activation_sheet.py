"""What the Activation sheet shows."""

import textwrap
from collections.abc import Iterator, Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.rules import Views
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, finishing, order_of_play, snafu
from turnsheet.games.bcs.activation.fatigue import level_of
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY
from turnsheet.games.bcs.charts import series_schemas as s
from turnsheet.games.bcs.players import Player, opponent
from turnsheet.games.bcs.roll_tables.tables import HIGHEST, LOWEST, Band
from turnsheet.tables.dates import short
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES

ON = "x"
_RESULT_WIDTH = 40  # characters
_ROLLS = ("table", "roll")  # the kinds of event


def views(army: Army, events: Sequence[Event]) -> Views:
    return {
        s.NOW.name: [(_turn(army),), (in_hand(army),), (_latest(army, events),)],
        s.LINE_UP.name: list(line_up(army)),
        s.UNITS_IN_HAND.name: list(_units(army)),
        s.MODIFIERS.name: list(modifiers(army)),
        s.FIGHTS.name: list(_fights(army)),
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
        return (
            "Set-up. Type each formation's fatigue and the figures on its HQ. Then click Next Turn on the Turn sheet."
        )
    parts = [f"{short(army.today)}.", whose_go(army)]
    for player in army.players:
        given, left = army.state.pools_of(player)
        points = [f"{left.get(pool, 0)} {pool}" for pool in w.ALLOTMENTS if left.get(pool) or given.get(pool)]
        points += [counted(left.get(w.AIR, 0), "air point")] * (w.AIR in given or w.AIR in left)
        points += [f"{arty.unassigned(army, player)} of {arty.pool(army, player)} Arty Points to assign"] * bool(
            arty.pool(army, player)
        )
        parts += [f"{army.player(player)} has {', '.join(points)}."] * bool(points)
    return "   ".join(parts)


def arty_pool(army: Army, player: Player) -> str:
    return f"Arty pool: {arty.pool(army, player)}, of which {arty.unassigned(army, player)} can be assigned."


def in_hand(army: Army) -> str:
    """Where the formation in hand stands, and what to do next."""
    if not (name := army.in_hand):
        if army.state.turn and order_of_play.whose_go(army) is None:
            if not any(map(army.charts.has_allotments, army.players)):
                return "Click First Player."
            return "Select formations, and click Primary or Surge to designate them. Then click First Player."
        return "Select a formation, and click Activate. To see its markers and odds first, click Prepare."
    progress = army.progress(name)
    if progress.done:
        if reason := finishing.why_no_second(army, name):
            return f"{name} is done{'' if progress.last else f', with no second activation: {reason}'}."
        return f"{name} is done, and may try for a second activation{_second_odds(army, name)}: click Second."
    if progress.snafu == w.FAIL:
        flip = "" if finishing.why_no_recovery(army, name) else ", or Recover for a Failure Flip"
        return f"{name}: Fail SNAFU, with {snafu.allows(army, name, w.FAIL)}. Click Done{flip}."
    if progress.snafu:
        allowed = snafu.allows(army, name, progress.snafu)
        return f"{name}: {progress.snafu} SNAFU, with {allowed}. What did it do? Finish with a Done button."
    if w.SNAFU not in army.charts.roll_tables:
        return f"{name}: {'finish with a Done button' if progress.begun else 'click Activate'}."
    chances = ", ".join(f"{result} {chance * 36}/36" for result, chance in snafu.odds(army, name).items())
    points = f" {counted(arty.whole(army, name), 'Arty Point')}." if arty.whole(army, name) else ""
    idle = [snafu.why_it_does_not_count(army, name, each) for each in army.charts.markers if each in army.markers(name)]
    idle += [] if army.fatigue(name) else [f"Its fatigue is not given, and counts as {w.FATIGUES[1]}"]
    return (
        f"{name}{', second activation' if progress.second else ''}. "
        f"SNAFU {sum(snafu.items(army, name).values()):+}: {chances}.{points} Click Activate."
        + "".join(f" {caveat}." for caveat in idle if caveat)
    )


def _second_odds(army: Army, formation: str) -> str:
    needs, bonus = army.figures(formation).second_on, level_of(army, formation).second or 0
    return f" ({sum(face + bonus >= needs for face in FACES)}/{len(FACES)})" if needs else ""


def _latest(army: Army, events: Sequence[Event]) -> str | None:
    """The last thing that happened in this turn. A marker that comes off with a roll does not hide that roll."""
    recent = [event for event in events[-20:] if event.turn == army.state.turn and not event.minor][-3:]
    if len(recent) == 3 and {event.kind for event in recent} == {"first player"}:
        return " ".join(event.sentence for event in recent)
    shown = recent[-2:] if len(recent) > 1 and recent[-1].kind in ("marker", "heavy roll") else recent[-1:]
    started = army.in_hand or army.activations or army.state.first_player or (shown and shown[-1].kind in _ROLLS)
    return " ".join(event.sentence for event in shown) if started else None


def state_of(army: Army, formation: str) -> str:
    progress = army.progress(formation)
    if progress.done:
        return s.DONE
    if formation == army.in_hand:
        return s.IN_HAND
    if progress.under_way:
        return s.UNFINISHED
    return s.DESIGNATED if formation in army.activations else s.AVAILABLE


def line_up(army: Army) -> Iterator[Cells]:
    activations = army.activations
    first, listed = order_of_play.shown_player(army), set()
    for name in sorted(army.formations, key=lambda name: army.owner(name) != first):
        if name in activations or army.formation_status(name) == IN_PLAY:
            if len(army.players) > 1 and army.owner(name) not in listed:
                listed.add(army.owner(name))
                yield army.player(army.owner(name)).upper(), *[None] * (len(s.LINE_UP.columns) - 1)
            figures = army.figures(name)
            yield (
                name,
                state_of(army, name) + (" 2" if army.progress(name).second else ""),
                activations[name].type if name in activations else None,
                army.fatigue(name),
                *(number or None for number in (figures.hq_arty, figures.assigned_arty, figures.second_on)),
            )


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
    """Formulas beside the rows give the odds at the modifier that is typed. Those of a Barrage are for one die."""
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
        yield None, None, s.OWN_HEADING
        yield from ((dice, None, name) for name, dice in own.items())


def _bands(bands: Sequence[Band]) -> Iterator[Cells]:
    for band in bands:
        first, *more = textwrap.wrap(str(band.result), _RESULT_WIDTH, subsequent_indent="   ")
        yield None if band.low == LOWEST else band.low, None if band.high == HIGHEST else band.high, first
        yield from ((None, None, line) for line in more)

"""Each side's lists on the Activation screen: its formations, and the units of one of them."""

from collections.abc import Collection, Iterator

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.replacements import is_offered
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.fights import who_may_fight
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.sheets.pips import pips
from turnsheet.screens.blocks import Heading, Listing
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone

SIDE_TONES: dict[Player, Tone] = {FIRST: "side 1", SECOND: "side 2"}
# The markers that change what a formation can do. The card has all of them.
_SIGNS = {w.PREPARED: "PD", w.MIXED: "Mixed", w.GHOST: "Ghost", w.MSR_BLOCKED[0]: "B1", w.MSR_BLOCKED[1]: "B2"}
_LINES = 20

_FORMATION_COLUMNS = (
    Heading("Formation", follows=True),
    Heading("State", 4, centred=True, tones=("good", "info"), follows=True),
    Heading("Fat", 2, centred=True, follows=True),
)
_UNIT_COLUMNS = (Heading("Unit", follows=True), Heading("Steps", 5, follows=True))
FORMATIONS = {
    side: Listing(name, _FORMATION_COLUMNS, True, rows=_LINES, width=13) for side, name in picks.FORMATION_LISTS.items()
}
UNITS = {side: Listing(name, _UNIT_COLUMNS, True, rows=_LINES, width=12) for side, name in picks.UNIT_LISTS.items()}


def showing(army: Army, also_picked: Collection[Unit]) -> Showing:
    words: dict[str, str | Toned] = {}
    lines = {}
    for player, tone in SIDE_TONES.items():
        formations, units = FORMATIONS[player], UNITS[player]
        lines[formations.name] = list(_formations(army, player))
        lines[units.name] = list(_units(army, player, also_picked))
        if lines[formations.name]:
            words |= {formations.part(0, 0): Toned(army.player(player), tone), formations.part(0, 1): "State"}
            words |= {formations.part(0, 2): "Fat", units.part(0, 1): "Steps"}
            words[units.part(0, 0)] = Toned(picks.shown(army, player) or "Units", tone)
    return Showing(words, lines)


def _formations(army: Army, player: Player) -> Iterator[Line]:
    shown = picks.shown(army, player)
    for name in picks.listed(army, player):
        is_real = name in army.formations  # the independent units are listed as one more
        tone: Tone = "plain"
        if name in army.selection.formations:
            tone = "picked"
        elif is_real and army.progress(name).done:
            tone = "quiet"
        fatigue = army.fatigue(name) if is_real else None
        state = _state(army, name, tone) if is_real else None
        yield Line((name, state, fatigue and fatigue.removeprefix("Fat-")[:2]), name, tone, is_current=name == shown)


def _state(army: Army, formation: str, tone: Tone) -> Toned:
    """Return how far a formation has come in this turn, and the marker that matters most."""
    progress, activation = army.progress(formation), army.activations.get(formation)
    signs = [sign for marker, sign in reversed(_SIGNS.items()) if army.has(formation, marker)]
    if army.is_cut_off(formation) and not army.has(formation, *w.MSR_BLOCKED):
        signs.insert(0, "Cut")
    if progress.done:
        return Toned(" ".join(["done", *signs[:1]]), tone)
    if progress.under_way:
        return Toned("moving", tone if tone == "picked" else "good")
    if activation:
        return Toned(activation.type, tone if tone == "picked" else "info")
    return Toned(" ".join(signs[:2]), tone)


def _units(army: Army, player: Player, also_picked: Collection[Unit]) -> Iterator[Line]:
    if not (formation := picks.shown(army, player)):
        return
    for unit in army.list_of(formation, player):
        if unit.place != IN_PLAY:
            continue
        has_steps = is_offered(army, unit)  # unlike an HQ, which is called after its formation
        name = unit.name if has_steps else unit.name.removeprefix(f"{formation} ")
        name += " *" if unit.formation and army.is_independent(unit) else ""  # it is only assigned
        stance = "Spt" if unit.in_support else "Mv" if unit.face == w.MOVE else ""
        line = unit_line(army, unit, name, f"{pips(unit) if has_steps or unit.steps_lost else ''} {stance}".strip())
        if unit in also_picked:
            line = line._replace(tone="picked", is_current=True)
        elif line.tone == "plain" and army.moving and _has_fought_out(army, unit):
            line = line._replace(tone="quiet")
        yield line


def _has_fought_out(army: Army, unit: Unit) -> bool:
    can_only_fire = not unit.up.has_arrow
    return who_may_fight.is_finished(army, unit) or (can_only_fire and not who_may_fight.fire_events_left(army, unit))


def unit_line(army: Army, unit: Unit, *cells: str | int | Toned | None) -> Line:
    is_picked = unit.name in army.selection.units
    return Line(cells, unit.name, "picked" if is_picked else "plain", is_current=is_picked)

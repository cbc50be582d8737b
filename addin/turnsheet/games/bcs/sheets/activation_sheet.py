"""The Activation screen: each side's formations and units, and between them the result, the odds and the ticks."""

from collections.abc import Iterator

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.replacements import is_offered
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.sheets import odds, picks, ticks
from turnsheet.games.bcs.sheets.fight_offers import Matchup
from turnsheet.games.bcs.sheets.pips import pips
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Entries, Heading, Label, Listing, Paragraph, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Tone
from turnsheet.screens.screen import Screen

SIDE_TONES: dict[Player, Tone] = {FIRST: "side 1", SECOND: "side 2"}
_SIGNS = {w.PREPARED: "PD", w.COORDINATION: "Co", w.MIXED: "Mx", w.MSR_BLOCKED[0]: "B1", w.MSR_BLOCKED[1]: "B2"}
_LINES = 21

_FORMATION_COLUMNS = (
    Heading("Formation", follows=True),
    Heading("State", 4, centred=True, tones=("good", "info")),
    Heading("Fat", 2, centred=True),
)
_UNIT_COLUMNS = (
    Heading("Unit", follows=True),
    Heading("Steps", 3, centred=True),
    Heading("AR · AV", 3, centred=True),
)
FORMATIONS = {
    each: Listing(name, _FORMATION_COLUMNS, True, rows=_LINES) for each, name in picks.FORMATION_LISTS.items()
}
UNITS = {each: Listing(name, _UNIT_COLUMNS, True, rows=_LINES) for each, name in picks.UNIT_LISTS.items()}
ODDS = Listing(
    "Odds",
    (
        Heading("Fight", follows=True),
        Heading("Net", 2, centred=True, follows=True),
        Heading("You lose", 4, centred=True, tones=("bad",), follows=True),
        Heading("They lose", 4, centred=True, tones=("good",), follows=True),
        Heading("They retreat", 5, centred=True, tones=("good",), follows=True),
    ),
    has_pages=False,
    rows=5,
)
REASONS = Paragraph("reasons", rows=3)
TICKS_FOR = Label("panel", "heading", tones=("plain",))
TICKS = Buttons("tick", "tick", (1, 1, 1), down=7)
SMALL_MOVES = Buttons("small", "small move", (1, 1), down=2)

SCREEN = Screen(
    "Activation",
    stack(
        top.FOR_PLAY,
        top.WHAT_EACH_SIDE_HAS,
        beside(
            beside(FORMATIONS[FIRST], UNITS[FIRST], width=26),
            stack(
                top.LastClick(top.LAST_CLICK, rows=4),
                ODDS,
                REASONS,
                beside(TICKS_FOR, Entries(t.NEXT_ROLL, 5, width=10)),
                TICKS,
                SMALL_MOVES,
            ),
            beside(UNITS[SECOND], FORMATIONS[SECOND], width=26),
            gap=1,
        ),
    ),
    frozen_rows=top.FOR_PLAY.height,
)


def showing(army: Army) -> Showing:
    progress = army.progress(army.moving)
    matchup = Matchup(army) if progress.begun and progress.snafu != w.FAIL else None
    chances = odds.of_the_fights(matchup) if matchup else odds.of_the_snafu(army, picks.about_to_roll(army))
    heading, to_tick = ticks.offered(army, matchup)
    words: dict[str, str | Toned] = {TICKS_FOR.name: heading, REASONS.name: " ".join(chances.reasons)}
    words |= {ODDS.part(0, column): each for column, each in enumerate(chances.headings)}
    lines = {ODDS.name: list(chances.lines)}
    for player, tone in SIDE_TONES.items():
        words[FORMATIONS[player].part(0, 0)] = Toned(army.player(player), tone)
        words[UNITS[player].part(0, 0)] = Toned(picks.shown(army, player) or "Units", tone)
        lines[FORMATIONS[player].name] = list(_formations(army, player))
        lines[UNITS[player].name] = list(_units(army, player))
    return Showing(words, lines, {TICKS.name: to_tick}, {SMALL_MOVES.name: list(ticks.small_moves(army))})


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
    """Return how far a formation has come in this turn, with the markers that matter most."""
    progress, activation = army.progress(formation), army.activations.get(formation)
    words: list[str] = []
    own_tone = tone
    if progress.done:
        words.append("done")
    elif progress.under_way:
        words, own_tone = ["moving"], "good"
    elif activation:
        words, own_tone = [activation.type], "info"
    if army.is_cut_off(formation):
        words.append("Cut")
    signs = [sign for marker, sign in _SIGNS.items() if army.has(formation, marker)]
    if others := len(army.markers(formation)) - len(signs):
        signs.append(f"+{others}")
    return Toned(" ".join(words + signs), tone if tone == "picked" else own_tone)


def _units(army: Army, player: Player) -> Iterator[Line]:
    if not (formation := picks.shown(army, player)):
        return
    for unit in army.list_of(formation, player):
        if unit.place == IN_PLAY:
            has_steps = is_offered(army, unit)  # unlike an HQ, which is called after its formation
            name = unit.name if has_steps else unit.name.removeprefix(f"{formation} ")
            name += " *" if unit.formation and army.is_independent(unit) else ""  # it is only assigned
            yield unit_line(army, unit, name, pips(unit) if has_steps or unit.steps_lost else None, _values(unit))


def unit_line(army: Army, unit: Unit, *cells: str | int | Toned | None) -> Line:
    is_picked = unit.name in army.selection.units
    return Line(cells, unit.name, "picked" if is_picked else "plain", is_current=is_picked)


def _values(unit: Unit) -> str:
    armor = "" if unit.av_value is None else str(unit.av_value)
    if unit.in_support:
        armor = f"{armor} Spt".strip()
    elif armor and (unit.range or 1) > 1:
        armor += f" r{unit.range}"
    rating = "" if unit.ar is None else str(unit.ar)
    return f"{rating or '?'} · {armor}" if armor else rating

"""The Activation sheet: each side's formations and units, with the odds above them and the ticks between."""

from collections.abc import Iterator

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.replacements import is_offered
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY, Unit
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, SECOND, Player
from turnsheet.games.bcs.sheets import move_panel, picks, screen, trackers
from turnsheet.tables import band
from turnsheet.tables.layout import ButtonBar, Panel, Said, Sheet, widths_of
from turnsheet.tables.table import Cells

_FORMATIONS, _UNITS, _GAP = (110, 62, 34, 34, 50), (118, 34, 22, 40), 4  # pixels
_IN_SIGHT = widths_of(*_FORMATIONS, _GAP, *_UNITS, _GAP, 105, 105, _GAP, *_UNITS, _GAP, *_FORMATIONS)
_MIDDLE, _LISTS = 11, band.ROWS + len(screen.ODDS)
_SMALL_MOVES = _LISTS + 1 + len(screen.TICKS) // 2
_ALL_FORMATIONS = len(_IN_SIGHT) + 1  # to the right of the screen, with the move calculator
_SIGNS = {w.PREPARED: "PD", w.COORDINATION: "Co", w.MIXED: "Mx", w.MSR_BLOCKED[0]: "B1", w.MSR_BLOCKED[1]: "B2"}


def sheet(own: t.TitleTables) -> Sheet:
    columns, calculator = len(_IN_SIGHT), _ALL_FORMATIONS + len(trackers.FORMATIONS.columns) + 1
    return Sheet(
        "Activation",
        "Activation",
        (*_IN_SIGHT, 6, *trackers.FORMATIONS.widths, 2, *move_panel.WIDTHS),
        (
            *band.parts(_IN_SIGHT),
            *(Said(name, row, 0, columns, "odds") for row, name in enumerate(screen.ODDS, band.ROWS)),
            Panel(t.SIDE, 0, _LISTS, side=FIRST),
            Panel(t.UNITS, 6, _LISTS, side=FIRST),
            Said(screen.PANEL, _LISTS, _MIDDLE, 2, "heading"),
            *(Said(name, _LISTS + 1 + n // 2, _MIDDLE + n % 2, 1, "tick", True) for n, name in enumerate(screen.TICKS)),
            *(
                Said(name, row, _MIDDLE, 2, "small move", True)
                for row, name in enumerate(screen.SMALL_MOVES, _SMALL_MOVES)
            ),
            Panel(t.NEXT_ROLL, _MIDDLE, _SMALL_MOVES + len(screen.SMALL_MOVES)),
            ButtonBar(("show_formations",), _SMALL_MOVES + len(screen.SMALL_MOVES) + 2, _MIDDLE, 204, 18),
            Panel(own.second(t.UNITS), _MIDDLE + 3, _LISTS, side=SECOND),
            Panel(own.second(t.SIDE), _MIDDLE + 8, _LISTS, side=SECOND),
            ButtonBar(("show_lists",), 2, _ALL_FORMATIONS, 170, 28),
            Panel(trackers.FORMATIONS, _ALL_FORMATIONS, _LISTS),
            *move_panel.cells(own.title.formula_prefix, band.ROWS + 2, calculator),
        ),
        freeze=(band.ROWS, 0),
        one_page=True,
        tab="play",
        compact=120,
        banded=True,
        kind="screen",
        printed=columns,
    )


def views(army: Army) -> Views:
    return {
        t.name_for(player, spec): list(rows(army, player))
        for player in PLAYERS
        for spec, rows in ((t.SIDE, _formations), (t.UNITS, _units))
    }


def _formations(army: Army, player: Player) -> Iterator[Cells]:
    for name in picks.listed(army, player):
        units = [unit for unit in army.list_of(name, player) if unit.status == IN_PLAY]
        counted = [unit.steps for unit in units if is_offered(army, unit)]  # HQs and trains have no steps
        known = counted and None not in counted
        strength = sum(filter(None, counted)) if known else -sum(unit.steps_lost for unit in units) or None
        label = (band.MARK if name in army.selection.formations else "") + name
        if name in army.formations:
            yield label, _state(army, name), army.fatigue(name), strength, _signs(army, name)
        else:
            yield label, None, None, strength, None


def _state(army: Army, formation: str) -> str | None:
    progress, activation = army.progress(formation), army.activations.get(formation)
    if progress.done or progress.under_way:
        return t.DONE if progress.done else t.MOVING
    return activation.type if activation else None


def _signs(army: Army, formation: str) -> str | None:
    """The markers that matter most, in short, and the number of others. The middle of the sheet spells them out."""
    signs = [sign for name, sign in _SIGNS.items() if army.has(formation, name)]
    others = len(army.markers(formation)) - len(signs)
    return (
        " ".join([*(["Cut"] if army.is_cut_off(formation) else []), *signs, *([f"+{others}"] if others else [])])
        or None
    )


def _units(army: Army, player: Player) -> Iterator[Cells]:
    if not (formation := picks.shown(army, player)):
        return
    yield t.LIST_OF + formation, None, None, None
    for unit in (unit for unit in army.list_of(formation, player) if unit.place == IN_PLAY):
        label = (band.MARK if unit.name in army.selection.units else "") + picks.label(army, unit)
        yield label, steps_shown(unit), unit.ar, _armor(unit)


def steps_shown(unit: Unit) -> int | str | None:
    """What it has left, or while its strength is not known, what it has lost."""
    return "dead" if unit.status == DESTROYED else unit.steps or -unit.steps_lost or None


def _armor(unit: Unit) -> str | None:
    if unit.in_support:
        return f"{unit.av_value or ''} Spt".strip()
    return None if unit.av_value is None else f"{unit.av_value}{f' r{unit.range}' if (unit.range or 1) > 1 else ''}"

"""Turns what the player has typed on the Units sheet into commands."""

from collections.abc import Iterator

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import Tables
from turnsheet.engine.typed_cells import overwritten
from turnsheet.errors import Illegal, Malformed
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.rules.figures import NONE, spelled, without
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets.stages import just_hit
from turnsheet.games.last_patrol.sheets.views import unit_row
from turnsheet.tables import names
from turnsheet.tables.table import Row
from turnsheet.tables.values import fold, quoted, text, yes_no


def typed(scene: PatrolScene, tables: Tables) -> list[Command | str]:
    board = Board(scene)
    rows: list[tuple[Unit, Row]] = []
    for name, row in tables[t.UNITS.name].keyed(["Unit"], text).items():
        if (known := names.exact(name, board.by_name)) is None:
            raise Malformed(
                f"There is no unit called {quoted(name)}. To rename one, change only its name in one click. "
                "The scenario's units are on the Starting Units chart.",
                row.where("Unit"),
            )
        rows.append((board.by_name[known], row))
    # Vehicles come last, since one that sinks takes its passengers with it.
    rows.sort(key=lambda pair: pair[0].vehicle)
    commands: list[Command | str] = [] if scene.state.round else list(_arrangements(board, rows))
    for unit, row in rows:
        commands += _casualties(board, unit, row, unit == just_hit(scene))
        commands += _marks(unit, row)
        commands += overwritten(t.UNITS, row, unit_row(board, unit))
    listed = {unit.name for unit, _ in rows}
    where = tables[t.UNITS.name].where()
    return commands + [
        f"{where}: {name} stays listed, as part of the scenario." for name in board.by_name if name not in listed
    ]


def _arrangements(board: Board, rows: list[tuple[Unit, Row]]) -> Iterator[Command]:
    """One command for each division, whose squads are checked together."""
    changed: dict[tuple[str, str], dict[str, str]] = {}
    for unit, row in rows:
        figures = row.maybe("Figures", board.charts.types.parse) or ()
        if sorted(figures) != sorted(unit.figures):
            entry = f"{unit.name}={spelled(figures) or NONE}"
            changed.setdefault((unit.side, unit.division), {})[row.where("Figures")] = entry
    for entries in changed.values():
        yield Command("arrange", {"squads": list(entries.values())}, next(iter(entries)))


def _casualties(board: Board, unit: Unit, row: Row, is_just_hit: bool) -> Iterator[Command]:
    held = {"Captives": unit.captives} | ({"Figures": unit.figures} if board.state.round else {})
    if exchange := _exchange(board, unit, row, is_just_hit):
        yield exchange
        return
    for column, before in held.items():
        after = row.maybe(column, board.charts.types.parse) or ()
        if gained := without(after, before):
            raise Illegal(
                f"Typing here only takes casualties, and {unit.name} cannot gain {spelled(gained)} that way. "
                "Use a capture, a transfer, or the correction under this list.",
                row.where(column),
            )
        if lost := without(before, after):
            args = {"unit": unit.name, "figures": spelled(lost), "captive": column == "Captives"}
            yield Command("casualty", args, row.where(column))


def _exchange(board: Board, unit: Unit, row: Row, is_just_hit: bool) -> Command | None:
    """The command for typing back a figure that the last attack removed, which makes others fall in its place."""
    fallen = board.state.fallen
    if not fallen or fallen.unit != board.id_of(unit.name):
        return None
    own, held = (row.maybe(column, board.charts.types.parse) or () for column in ("Figures", "Captives"))
    own_before, held_before = unit.figures + fallen.figures, unit.captives + fallen.captives
    fewer = len(unit.captives) - len(held)
    if is_just_hit and own == unit.figures and 0 < fewer <= len(fallen.figures):  # the captives take those hits
        own = own + fallen.figures[-fewer:]
    brought_back = without(own, unit.figures) + without(held, unit.captives)
    if not brought_back or without(own, own_before) or without(held, held_before):
        return None
    args = {"figures": spelled(without(own_before, own)), "captives": spelled(without(held_before, held))}
    return Command(
        "fall", {"unit": unit.name} | {name: each for name, each in args.items() if each}, row.where("Figures")
    )


def _marks(unit: Unit, row: Row) -> Iterator[Command]:
    if unit.figures and not row.words("Figures"):
        return  # its casualties have eliminated it
    if (officer := bool(row.maybe("Officer in hex", yes_no))) != unit.officer_in_hex:
        yield Command("mark", {"unit": unit.name, "officer": officer}, row.where("Officer in hex"))
    if unit.fighting:
        activation = row.maybe("Activation", w.term(*w.ACTIVATIONS)) or w.FRESH
        if activation != unit.activation:
            yield Command("mark", {"unit": unit.name, "condition": activation}, row.where("Activation"))
    if fold(row["Condition"]) != fold(unit.condition):
        condition = row.maybe("Condition", w.term(*w.MARKS)) or w.NORMAL
        if condition != unit.condition:
            yield Command("mark", {"unit": unit.name, "condition": condition}, row.where("Condition"))

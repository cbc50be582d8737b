"""Turns what the player has typed on the Activation sheet into commands."""

from collections.abc import Iterator

from turnsheet.engine.commands import Command
from turnsheet.engine.typed_cells import overwritten
from turnsheet.errors import Illegal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.snafu import OWN_MODIFIER
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.sheets import trackers
from turnsheet.tables import names
from turnsheet.tables.table import Table
from turnsheet.tables.values import fold, is_blank, yes_no


def line_up(army: Army, table: Table) -> Iterator[Command | str]:
    shown = {str(cells[0]): cells for cells in trackers.line_up(army)}
    commands: list[Command] = []
    for row in table.rows(trackers.LINE_UP.headings):
        name = names.exact(row.words("Formation"), shown)
        if name and name not in army.formations:  # a player's name, over their formations
            continue
        if name is None:
            yield f"{row.where()}: this row was not taken up. Add and rename formations on the OOB sheet."
            continue
        yield from overwritten(trackers.LINE_UP, row, shown[name])
        commands += trackers.LINE_UP.commands(army, name, row)

    def points_added(command: Command) -> int:
        if command.name != "assign":
            return 0
        return int(command.args["points"]) - army.figures(command.args["formation"]).assigned_arty

    # Arty Points that are taken away may be free for another formation.
    yield from sorted(commands, key=lambda command: (command.name == "assign", points_added(command)))


def modifiers(army: Army, table: Table) -> Iterator[Command]:
    rows = table.rows([w.SNAFU])
    # After a click that was cut short, the sheet may show another formation than the one in hand.
    name = names.exact(rows[0].words(w.SNAFU) if rows else "", army.formations) or army.in_hand
    for row in rows:
        label, where = row.words(w.SNAFU), row.where("Has")
        if not name:
            if not is_blank(row["Has"]):
                raise Illegal("No formation is in hand. Empty this cell, select one, and click Prepare.", where)
        elif marker := names.exact(label, army.charts.markers):
            if (on := bool(row.maybe("Has", yes_no))) != (marker in army.markers(name)):
                yield Command("marker", {"formation": name, "name": marker, "off": not on}, where)
        elif fold(label) == fold(OWN_MODIFIER):
            if (own := row.maybe("Has", modifier) or 0) != army.figures(name).modifier:
                yield Command("figures", {"formation": name, "modifier": own}, where)
        elif row.index == 0 and (level := row.maybe("Has", w.fatigue_level)) != army.fatigue(name):
            yield Command("fatigue", {"formation": name, "level": level or w.UNKNOWN}, where)

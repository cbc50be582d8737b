"""Adding the player's own units, one by one or from a roster."""

import re
from typing import Any

from turnsheet import limits
from turnsheet.errors import Damaged, Illegal, Malformed, counted, listed, located
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.bcs.rules.charts import type_of
from turnsheet.games.bcs.rules.corrections import correct
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.campaign import order_of_arrival
from turnsheet.games.campaign.players import called
from turnsheet.games.campaign.unit import IN_PLAY
from turnsheet.tables import names
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Row, Sought, Table
from turnsheet.tables.values import fold, quoted, text, yes_no

ROSTER_COLUMNS = ("Unit", "Formation", "Steps", "AV", "Heavy")
SOUGHT = Sought(ROSTER_COLUMNS[:1], ROSTER_COLUMNS[1:])
_MADE_A_DATE = re.compile(r"[0-9]{1,2}[-.][^\W\d]{3,5}\.?|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")


def add(
    move: BcsMove,
    name: str,
    formation: str | None = None,
    steps: int | None = None,
    av: bool | None = None,
    heavy: bool | None = None,
    note: str | None = None,
    player: str | None = None,
) -> None:
    """A new unit is in play. A known one only has its details filled in, unless it is set up on an empty map."""
    army, owner = Army(move), called(move.charts.players, player) if player else None
    if known := names.exact(name, army.names):
        if owner not in (None, whose := army.unit(known).owner):
            raise Illegal(f"The {army.player(whose)} player has a unit called {known}. Give this one another name.")
        if not move.state.turn and known in move.charts.off_the_map:
            correct(move, known, assign=formation, status=IN_PLAY)
        own = Army(move).unit(known).formation
        if formation and own and army.spell_formation(formation, move.notes, whose) != own:
            raise Illegal(
                f"{known} is already in {own}. To move it, change its Formation on the OOB sheet. "
                "Another unit needs another name."
            )
        correct(move, known, assign=None if own else formation, strength=steps, av=av, heavy=heavy, note=note)
        return
    _check_limit(len(army.names) + 1)
    if len(name) > limits.NAME_LENGTH:
        raise Malformed(f"A unit's name has at most {limits.NAME_LENGTH} characters.")
    formation = army.spell_formation(formation, move.notes, owner) if formation else None
    av = type_of(name, move.charts.unit_types).av if av is None else av
    unit = Unit(
        name,
        formation or "",
        IN_PLAY,
        owner or army.owner(formation or ""),
        av=av,
        heavy=bool(heavy),
        strength=steps,
        note=note or "",
    )
    facts = [w.AV if av else w.NON_AV, *["Heavy"] * unit.heavy, *([counted(steps, "step")] if steps else [])]
    sentence = f"{unit.label} is added: {', '.join(facts)}."
    move.log("added", sentence, *army.changes(Unit(name, owner=unit.owner), unit, fix=True), unit=name, value=steps)
    if alike := names.alike(name, move.charts.units):
        move.notes.append(f"{name} is a new unit. If you meant {listed(alike)}, delete this one, and use that.")


def _check_limit(units: int) -> None:
    if units > limits.UNITS:
        raise Illegal(f"A game has a limit of {limits.UNITS:,} units.")


def roster_args(row: Row, known: bool, player: str | None = None) -> dict[str, Any]:
    """A roster's Steps is the printed strength. The OOB, and its export, call that Strength."""
    name = row.get("Unit", text)
    if fold(name) in ("total", "sum"):
        raise Malformed("This looks like a total and not a unit. Take the row out, or move it.", row.where("Unit"))
    if not known and not any(map(str.isalnum, name)):
        raise Malformed(
            f"{quoted(name)} has no letter or digit, so it is no unit. Take the row out.", row.where("Unit")
        )
    exported = bool(fold(row["Strength"]) or (known and row["Status"] and row.table.position("Strength") is not None))
    return {
        "name": name,
        "formation": row.maybe("Formation", text),
        "steps": row.maybe("Strength" if exported else "Steps", order_of_arrival.steps),
        "av": row.maybe("AV", yes_no),
        "heavy": row.maybe("Heavy", yes_no),
        "note": row.maybe("Note", text),
        "player": row.maybe("Player", text) or player,
    }


def import_roster(move: BcsMove, roster: Table, player: str | None = None) -> None:
    if all(roster.position(column) is not None for column in LOG.headings):
        raise Malformed(f"{roster.title} is an exported log, and no roster. 'turnsheet restore' makes a game of it.")
    if roster.position("Unit") is None:
        raise Damaged(f"{roster.title} has no header row with the columns {listed(ROSTER_COLUMNS, 'and')}.")
    present = [column for column in ROSTER_COLUMNS if roster.position(column) is not None]
    rows = roster.keyed(present, text)
    if not rows:
        raise Malformed(f"{roster.title} lists no units.", roster.where(0))
    known = {fold(name) for name in Army(move).names}
    _check_limit(len(known | {fold(name) for name in rows}))
    for name, row in rows.items():
        with located(row.where("Unit")):
            if _MADE_A_DATE.fullmatch(fold(name)):
                move.notes.append(
                    f"{row.where('Unit')}: {name} looks like a date. A spreadsheet makes one of a name such as 4/3. "
                    "If it did, type the name over it on the OOB sheet."
                )
            add(move, **roster_args(row, fold(name) in known, player))
    if absent := [column for column in ROSTER_COLUMNS if column not in present]:
        move.notes.append(f"{roster.title} has no column called {listed(absent)}, so none was read.")

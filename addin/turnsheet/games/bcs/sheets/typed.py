"""Turns what the player has typed on the OOB and Formations sheets into commands."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import Tables
from turnsheet.engine.typed_cells import emptied, overwritten
from turnsheet.engine.typed_names import rename_command
from turnsheet.errors import Faults, Illegal, Malformed, counted, listed, located
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.army import Army, BcsScene, meant_by
from turnsheet.games.bcs.army.losses import not_in_play
from turnsheet.games.bcs.army.renaming import listed_by_the_chart
from turnsheet.games.bcs.army.roster import side_is_open
from turnsheet.games.bcs.army.unit import IN_PLAY, STATUSES, Unit
from turnsheet.games.bcs.charts import order_edits
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.fights import values
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.games.bcs.sheets import trackers
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.tables import names
from turnsheet.tables.schema import FORMATION, UNIT
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import choice, count, fold, is_blank, text, yes_no

# A row with nothing in these is no unit's: it may be a sum of the Steps.
_INPUTS = tuple(
    column.name for column in trackers.OOB.columns if column.typed and column.name not in ("Steps", "Status", "Player")
)
_TO_ADD_A_FORMATION = "To add a formation, give it a unit on the OOB."
_status = choice(*STATUSES)


def typed(scene: BcsScene, tables: Tables) -> list[Command | str]:
    army = Army(scene)
    return [
        *_units(army, tables[trackers.OOB.name]),
        *_new_unit(army, tables[trackers.NEW_UNIT.name]),
        *_formations(army, tables[trackers.FORMATIONS.name]),
        *(each for player in PLAYERS for each in _pools(army, scene, tables, player)),
    ]


def respelled(before: BcsScene, charts: Charts, tables: Tables) -> Iterator[Command]:
    """Yield the renames that are typed elsewhere than in a tracker's first column."""
    army = Army(before)
    if charts is not before.charts:
        yield from order_edits.respelled(army, Army(replace(before, charts=charts)), tables)
    oob = {row["Unit"]: row for row in tables[trackers.OOB.name].rows(["Unit"])}
    for name, units in army.formations.items():
        rows = [oob[unit.name] for unit in units if unit.name in oob]
        spellings = {fold(row["Formation"]) for row in rows}
        # All of its units in one new formation, and not by the first words of a known one.
        moved = len(rows) > 1 and len(spellings) == 1 and spellings.isdisjoint({"", fold(name)})
        if not moved or w.means_no_formation(new := spellings.pop()):
            continue
        if not meant_by(new, [*army.formations, *charts.formations]):
            yield rename_command(FORMATION, name, rows[0], "Formation")


def _units(army: Army, table: Table) -> Iterator[Command | str]:
    rows = table.rows(_INPUTS)
    shown = {str(cells[0]): cells for cells in trackers.oob(army)}
    times = Counter(fold(row["Unit"]) for row in rows)
    gone = [army.unit(name) for name in shown if not times[fold(name)]]
    pasted: list[Row] = []
    for row in rows:
        cells = tuple(row.under(trackers.OOB.headings))
        if shown.get(str(cells[0])) == cells:
            continue
        # Turnsheet gives every row a status, so one without was typed or pasted in.
        is_new = is_blank(row["Status"])
        name = names.exact(str(row["Unit"]) if is_new else row.get("Unit", text), shown)
        if is_new:
            pasted.append(row)
            if name and times[fold(name)] == 1:
                yield emptied(row, "Status")
        elif gone and (not name or times[fold(name)] > 1):
            raise Malformed(
                f"{gone[0].name} is no longer listed, and this row is too unlike it to be that unit under a new name. "
                "Rename a unit in a click of its own. For a new unit, leave the Status empty.",
                row.where("Unit"),
            )
        elif name:
            yield from _edits(army, army.unit(name), row)
            yield from overwritten(trackers.OOB, row, shown[name])
        else:
            pasted.append(row)
    yield from _added(army, pasted)
    for unit in gone:
        if unit.name in army.charts.units:
            yield f"{table.where()}: {listed_by_the_chart(unit)}"
        else:
            yield Command("delete", {UNIT: unit.name}, table.where())
            yield f"{unit.name} is deleted, since its row is gone. Undo brings it back."


def _new_unit(army: Army, table: Table) -> Iterator[Command]:
    for row in table.rows(trackers.NEW_UNIT.headings):
        args = {
            "name": row.get("New unit", text),
            "formation": row.maybe("Its formation", text),
            "steps": row.maybe("Strength", order_of_arrival.steps),
            "av": row.maybe("AV", yes_no),
            "heavy": row.maybe("Heavy", yes_no),
            "player": row.maybe("Player", text),
        }
        if not args["player"] and side_is_open(army, row.words("New unit"), row.words("Its formation")):
            raise _whose(army, row)
        yield Command("add", args, row.where("New unit"))


def _whose(army: Army, row: Row) -> Malformed:
    return Malformed(f"Whose unit is this, {listed(army.charts.players)}? Fill in its Player.", row.where("Player"))


def _added(army: Army, rows: list[Row]) -> Iterator[Command | str]:
    """Yield the commands for rows that are typed or pasted in, which are read as those of a roster are."""
    if not rows:
        return
    from turnsheet.games.bcs.importing.pasted_units import pasted_units  # slow to import, and few clicks need it

    faults, (entries, notes) = Faults(), pasted_units(army, rows, trackers.OOB.headings)
    if not entries or all(map(_is_a_count, rows)):
        raise _the_players_own(rows[0], "Unit", "a unit")
    for entry in entries:
        with faults.gathered():
            if not entry.owner and side_is_open(army, entry.name, entry.formation):
                raise _whose(army, entry.row)
    faults.refuse()
    yield from notes
    for entry in entries:
        row, name = entry.row, entry.name
        yield Command("add", entry.as_args(army.charts), entry.where)
        if entry.values:
            yield Command("rate", {"unit": name, **entry.values}, entry.where)
        if entry.move_values:
            yield Command("rate", values.arguments_for(name, w.MOVE, entry.move_values), row.where(w.MOVE_FACE))
        if face := row.maybe("Face up", text):
            yield Command("face", {"unit": name, "face": face}, row.where("Face up"))
        if (lost := row.maybe("Steps lost", count)) or (lost == 0 and names.exact(name, army.names)):
            yield Command("correct", {"unit": name, "lost": lost}, row.where("Steps lost"))
        elif entry.steps and not is_blank(row["Strength"]) and not is_blank(row["Steps"]):
            yield Command("correct", {"unit": name, "steps": row["Steps"]}, row.where("Steps"))
        if (status := row.maybe("Status", _status)) not in (None, IN_PLAY):
            yield Command("correct", {"unit": name, "status": status}, row.where("Status"))


def _is_a_count(row: Row) -> bool:
    return [type(cell) for cell in row.under(trackers.OOB.headings) if not is_blank(cell)] == [int]


def _the_players_own(row: Row, column: str, what: str, advice: str = "") -> Malformed:
    """Return the refusal of a row that is none of its list's, since the click would write over it."""
    words = f"This looks like a total or a heading, and not {what}. Move the row, or take it out. {advice}"
    return Malformed(words.strip(), row.where(column))


def _edits(army: Army, unit: Unit, row: Row) -> Iterator[Command | str]:
    """Yield one correction for all that has changed in a unit's row."""
    asked = list(trackers.OOB.commands(army, unit, row))
    yield from (each for each in asked if each.name != "correct")
    typed = {arg: (new, each.where) for each in asked if each.name == "correct" for arg, new in each.args.items()}
    args = {arg: new for arg, (new, _) in typed.items()}
    with located(row.where("Steps lost")):
        _check_typed_loss(army, unit, args, strength=args.get("strength", unit.strength))
    if typed:
        clear = ["formation" if arg == "assign" else arg for arg, new in args.items() if new is None]
        # Of these cells, only the counts and the status can break a rule.
        blamed = next(arg for arg in ("lost", "steps", "status", "strength", *typed) if arg in typed)
        yield Command("correct", {"unit": unit.name, "clear": clear, **args}, typed[blamed][1])
    elif is_blank(row["Steps"]) and unit.steps is not None:
        yield emptied(row, "Steps")


def _check_typed_loss(army: Army, unit: Unit, args: dict[str, Any], strength: int | None) -> None:
    lost, stronger = args.get("lost", unit.steps_lost), replace(unit, strength=strength)
    if "lost" in args and "steps" in args and stronger.steps is not None:
        if lost + args["steps"] != (whole := stronger.steps + stronger.steps_lost):
            raise Malformed(f"Steps lost and Steps must add up to {whole} for {unit.name}. Type only one of them.")
        return
    if lost <= unit.steps_lost:
        return
    if army.state.turn and not unit.in_game and "status" not in args:  # at set-up, the click may move the start date
        raise not_in_play(unit)
    if lost < stronger.steps_lost:
        raise Illegal(
            f"{unit.name} has {counted(unit.steps or 0, 'step')}, so a Strength of {strength} already makes its "
            f"Steps lost {stronger.steps_lost}. Add its new losses to that."
        )


def _formations(army: Army, table: Table) -> Iterator[Command | str]:
    shown = {str(cells[0]): cells for cells in trackers.formations(army)}
    rows, commands = table.rows(("Formation",)), list[Command]()
    gone = sorted(set(map(fold, shown)) - {fold(row["Formation"]) for row in rows})
    for row in rows:
        asked = row.get("Formation", text)
        if name := names.exact(asked, shown):
            commands += trackers.FORMATIONS.commands(army, name, row)
            yield from overwritten(trackers.FORMATIONS, row, shown[name])
        elif level := row.maybe("Fatigue", w.fatigue_level):
            yield Command("fatigue", {"formation": asked, "level": level}, row.where("Fatigue"))
        elif gone or row["Status"] in STATUSES:  # Turnsheet wrote this row
            yield f"{row.where('Formation')}: {asked} was not taken up. {_TO_ADD_A_FORMATION}"
        else:
            raise _the_players_own(row, "Formation", "a formation", _TO_ADD_A_FORMATION)
    for name in gone:
        yield f"{table.where()}: {names.exact(name, shown)} stays listed while it has a unit or a chart names it."

    def points_added(command: Command) -> int:
        if command.name != "assign":
            return 0
        return int(command.args["points"]) - army.hq_numbers(command.args["formation"]).assigned_arty

    # Arty Points that are taken away may be free for another formation.
    yield from sorted(commands, key=lambda command: (command.name == "assign", points_added(command)))


def _pools(army: Army, scene: BcsScene, tables: Tables, player: Player) -> Iterator[Command | str]:
    left, turn = army.state.pools_of(player).left, army.state.turn
    played = past_of(army, scene.events).turns[player][turn]
    shown = {str(cells[0]): cells for cells in trackers.pools(army, played.dice, player)}
    rows = tables[t.name_for(player, trackers.POOLS)].rows(["This turn"])
    has_every_pool = shown.keys() <= {row["This turn"] for row in rows}
    for row in rows:
        pool, points = row.words("This turn"), row.maybe("Left", count)
        if pool in shown:
            yield from overwritten(trackers.POOLS, row, shown[pool])
        elif has_every_pool:
            raise _the_players_own(row, "This turn", "a pool")
        if pool in w.POOLS and points is not None and points != left.get(pool, 0):
            yield Command("pool", {"pool": pool, "points": points, "player": army.player(player)}, row.where("Left"))

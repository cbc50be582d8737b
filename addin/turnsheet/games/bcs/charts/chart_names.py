"""The names that the charts give and the log goes by, such as those of counters, markers and players."""

from collections.abc import Iterator

from turnsheet.engine.renames import DIE_NAME, Defined, Renamed, check_new_name
from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.roll_tables.reading import GRID, OWN_TABLES
from turnsheet.games.bcs.roll_tables.tables import GameTable
from turnsheet.games.bcs.turn.counters import COUNTERS
from turnsheet.tables import names
from turnsheet.tables.schema import FORMATION, UNIT, TableSpec
from turnsheet.tables.values import fold


def defined(charts: Charts) -> Iterator[Defined]:
    """The names that can be renamed. The series' and the title's own are not, since rules and buttons go by them."""
    own = [table for table in charts.game_tables if table.own]
    results = (output.name for table in own for output in table.outputs.values() if output.pool or output.condition)
    listed_counters = [counter.name for counter in charts.counters if counter.listed]
    rows: dict[str, tuple[TableSpec, list[str]]] = {
        kinds.PLAYER: (t.PLAYERS, list(charts.players)),
        kinds.COUNTER: (COUNTERS, listed_counters),
        kinds.TABLE: (OWN_TABLES, [table.name for table in own]),
        kinds.MARKER: (t.MARKERS, list(charts.markers)),
        kinds.SURGE: (t.SURGES, [name for name in charts.surges if name not in charts.title.surges.commands]),
        kinds.GROUP: (t.ENTRY_ROLLS, list(charts.groups)),
        kinds.ACTIVATION_TYPE: (t.TitleTables(charts.title).activation_types, list(charts.activation_types)),
    }
    fixed = [*w.POOLS, *w.CONDITIONS]
    for kind, (spec, found) in rows.items():
        for name in dict.fromkeys(found):
            if kind not in kinds.OWN or not names.exact(name, fixed):
                yield Defined(kind, name, spec.name, spec.headings[:1])
    for name in dict.fromkeys(results):
        if not names.exact(name, [*fixed, *listed_counters, *(table.name for table in own)]):
            yield Defined(kinds.COUNTER, name, OWN_TABLES.name, GRID)


def rename(move: BcsMove, old: str, new: str, kind: str) -> None:
    known = list(defined(move.charts))
    if not (alike := {each.name: each for each in known if each.kind == kind}):
        have = listed(dict.fromkeys([UNIT, FORMATION, *(each.kind for each in known)]))
        raise Malformed(f"This game has no {kind} to rename. It has a {have}.")
    old = names.resolve(old, alike, kind)
    renamed = Renamed(kind, old, new)
    check_new_name(renamed, [name for name, each in alike.items() if each.chart == alike[old].chart])
    if old != new:
        following = (each for table in move.charts.game_tables for each in _following(move.charts, table, renamed))
        move.log(EventKind.RENAMED, f"{old} is now called {new}.", renamed, *dict.fromkeys(following))


def _following(charts: Charts, table: GameTable, renamed: Renamed) -> Iterator[Renamed]:
    """The renames of a table's die and conditions, which are called after it, and after its player if each has one."""
    player = charts.players[table.players[0] - 1]
    whose = f"{player} " if table.die != fold(table.name) and table.die.startswith(fold(player) + " ") else ""

    def new_name(name: str) -> str:
        rest = name[len(whose) :]
        if renamed.kind == kinds.PLAYER:
            return f"{renamed.of(player)} {rest}" if whose else name
        return whose + renamed.of(rest) if table.own and renamed.kind in kinds.OWN else name

    if (die := fold(new_name(table.die))) != table.die:
        yield Renamed(DIE_NAME, table.die, die)
    for condition in (output.condition for output in table.outputs.values() if output.condition):
        if condition not in w.CONDITIONS and new_name(condition) != condition:
            yield Renamed(kinds.CONDITION, condition, new_name(condition))

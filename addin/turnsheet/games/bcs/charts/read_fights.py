"""Reads what the charts for fights do: each result's columns, each modifier's rule, and each Barrage row's targets."""

from turnsheet.engine.rules import Tables
from turnsheet.engine.wording import is_unfilled
from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Modifier, ResultRow
from turnsheet.games.bcs.charts.doubts import unfilled_result
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.charts.wording import READERS
from turnsheet.tables import names
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Row
from turnsheet.tables.values import choice, fold, text, whole, yes_no

_steps = whole(0, 99)


def results(tables: Tables) -> dict[str, ResultRow]:
    """Return the rows of the Combat and Engagement charts, by the cell that has their roll."""
    found = {}
    for row in t.rows_of(tables, t.COMBAT):
        found[row.where("Roll")] = _result(t.COMBAT, row, t.ATTACKER_LOSES, t.DEFENDER_LOSES)
    for row in t.rows_of(tables, t.ENGAGEMENT):
        found[row.where("Roll")] = _result(t.ENGAGEMENT, row, t.FIRER_LOSES, t.TARGET_LOSES)
    return found


def _result(spec: TableSpec, row: Row, own_column: str, enemy_column: str) -> ResultRow:
    if is_unfilled(row, READERS[spec.name]):
        doubt = f"{row.where(w.RESULT)}: {unfilled_result(spec, row)}"
        return ResultRow(also=row.words(w.RESULT).rstrip("."), doubt=doubt)
    own = row.maybe(own_column, _steps) or 0
    if_prepared = row.maybe(t.IF_PREPARED, _steps) if spec is t.COMBAT else None
    retreat = row.maybe(t.RETREAT, choice(*w.RETREATS))
    return ResultRow(
        own=own,
        own_if_prepared=own if if_prepared is None else if_prepared,
        enemy=row.maybe(enemy_column, _steps) or 0,
        retreat="" if retreat in (None, w.NO_RETREAT) else str(retreat),
        drops=spec is t.ENGAGEMENT and bool(row.maybe(t.DROPS, yes_no)),
        traffic=bool(row.maybe(t.TRAFFIC, yes_no)),
        also=row.words(t.ALSO).rstrip("."),
    )


def modifiers(tables: Tables) -> list[Modifier]:
    """Return the modifiers. Of two rows for one name, fight and side, the later counts."""
    found: dict[tuple[str, str, str], Modifier] = {}
    rules: dict[str, str] = {}  # by folded name
    for row in t.rows_of(tables, t.FIGHT_MODIFIERS):
        each = _modifier(row)
        is_taken = each.rule and names.exact(each.name, w.FIGHT_TERMS) not in (None, each.rule)
        if is_taken or rules.setdefault(fold(each.name), each.rule) != each.rule:
            cause = f"{each.name} already means something else in a fight. Give this row another name."
            raise Malformed(cause, row.where("Modifier"))
        found[each.name, each.fight, each.side] = each
    return list(found.values())


def _modifier(row: Row) -> Modifier:
    value, if_shock = row.get("Value", modifier), row.maybe("If Shock", modifier)
    return Modifier(
        name=row.get("Modifier", text),
        rule=row.maybe(t.RULE, choice(*w.MODIFIER_RULES)) or "",
        fight=row.get("Fight", choice(w.ATTACK, w.ENGAGEMENT)),
        side=row.get("Side", choice(w.ATTACKER, w.DEFENDER)),
        value=value,
        if_shock=value if if_shock is None else if_shock,
    )


def barrage_rows(tables: Tables) -> dict[str, list[str]]:
    """Return the names of the Barrage chart's rows for each kind of target."""
    rows = t.rows_by_name(tables, t.BARRAGE)
    columns = {w.HARD: t.FOR_HARD, w.CITY: t.FOR_CITY, w.TERRAIN: t.FOR_TERRAIN}
    return {kind: [name for name, row in rows.items() if row.maybe(column, yes_no)] for kind, column in columns.items()}

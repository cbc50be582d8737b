"""Checks the player's edits of the charts against the game so far."""

from dataclasses import replace

from turnsheet.engine.rules import Tables
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.rules.charts import Charts
from turnsheet.games.bcs.schemas import TitleTables
from turnsheet.games.campaign.chart_edits import check_orders


def check(before: BcsScene, charts: Charts, tables: Tables) -> list[str]:
    """Refuses, or gives notes for the player."""
    own, army = TitleTables(charts.title), Army(before)
    rows = tables[own.order_of_arrival.name].rows(own.order_of_arrival.headings)
    notes = check_orders(army, Army(replace(before, charts=charts)), rows, own.surge_formation)
    for surge in army.surges_away:
        left = {row.name for row in before.charts.surge(surge).leaves}
        if added := [row for row in charts.surge(surge).leaves if row.name not in left]:
            notes.append(
                f"{added[0].where}: {surge} has had its Exit Turn, so a new row takes nothing off. Undo the exit, "
                "or correct each unit's status to withdrawn."
            )
    for name, table in charts.roll_tables.items():
        notes += table.gaps() if table != before.charts.roll_tables.get(name) else ()
    return notes

"""The Last Patrol, a scenario for Tide of Iron, for both players."""

from turnsheet.core.rules import Rules
from turnsheet.games.last_patrol import charts, commands, formulas, sheets, state, status, tables, typed, views

RULES = Rules(
    name="last-patrol",
    title=sheets.TITLE,
    start=state.State(),
    apply=state.apply,
    clock=state.clock,
    read_charts=charts.read_charts,
    actions=commands.ACTIONS,
    buttons=commands.BUTTONS,
    sheets=sheets.SHEETS,
    views=views.views,
    typed=typed.typed,
    status=status.status,
    heading=status.heading,
    exports={"oob": tables.UNITS, "turns": tables.ROUND_TRACK},
    formulas=formulas.FORMULAS,
)

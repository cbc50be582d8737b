"""Panzers Last Stand, for the Axis player."""

from turnsheet.core.rules import Rules
from turnsheet.games.pls import chart_edits, charts, commands, formulas, sheets, state, status, tables, typed, views

RULES = Rules(
    name="pls",
    title=sheets.TITLE,
    start=state.State(),
    apply=state.apply,
    apply_all=state.apply_all,
    clock=state.clock,
    read_charts=charts.read_charts,
    actions=commands.ACTIONS,
    queries=commands.QUERIES,
    buttons=commands.BUTTONS,
    sheets=sheets.SHEETS,
    views=views.views,
    typed=typed.typed,
    check_edits=chart_edits.check,
    status=status.status,
    heading=status.heading,
    exports={"oob": tables.OOB, "turns": tables.TURN_TRACK},
    formulas=formulas.FORMULAS,
    dice=tables.DICE,
    form_defaults=lambda now: {"Weather": now.weather, "Trafficability": now.trafficability},
    new_args=commands.NEW_ARGS,
    first_day=lambda charts: charts.start,
    new_settings=charts.new_settings,
)

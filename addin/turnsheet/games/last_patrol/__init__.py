"""The Last Patrol, a scenario for Tide of Iron, for both players."""

from importlib.resources import files

from turnsheet.engine.rules import Rules
from turnsheet.games.last_patrol import commands, formulas, schemas, words
from turnsheet.games.last_patrol.rules import charts, corrections, state
from turnsheet.games.last_patrol.sheets import (
    headlines,
    layout,
    past,
    picks,
    round_sheet,
    stages,
    status,
    story,
    typed,
    views,
)

_EXPORTS = {"oob": schemas.UNITS, "turns": schemas.ROUND_TRACK}

RULES = Rules(
    name="last-patrol",
    title=words.TITLE,
    start=state.State(),
    effects=state.EFFECTS,
    read_charts=charts.read_charts,
    actions=commands.ACTIONS,
    queries=commands.QUERIES,
    dice=lambda charts: commands.REAL_DICE,
    buttons=commands.BUTTONS,
    sheets=layout.SHEETS,
    views=views.views,
    typed=typed.typed,
    defined=corrections.defined,
    public=lambda event: event,  # both players keep this one book
    status=status.status,
    stage=stages.stage,
    selection_after=picks.selection_after,
    showing=round_sheet.showing,
    headline=headlines.headline,
    lapsing=tuple(schemas.REAL_DICE.fields),
    facts=lambda scene: past.past_of(scene).facts,
    story=story.story,
    heading=status.heading,
    exports=_EXPORTS,
    exported=lambda scene, table, player: views.views(scene)[_EXPORTS[table].name],
    formulas=formulas.FORMULAS,
    formula_vba=lambda: (files(__name__) / "Formulas.bas").read_text("ascii"),
)

"""The Battalion Combat Series. A title is a folder of charts in templates/, with a title.toml."""

from functools import partial
from importlib.resources import files

from turnsheet.engine.rules import Rules
from turnsheet.games.bcs import commands, new_game, secrets, state
from turnsheet.games.bcs.army import new_orders
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import chart_edits, chart_names, doubts, read_charts, schemas, wording
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import EFFECTS
from turnsheet.games.bcs.formulas import series_formulas, table_formulas
from turnsheet.games.bcs.importing.commands import read_anything
from turnsheet.games.bcs.sheets import headlines, layout, past, picks, status, trackers, turn_sheet, typed, views
from turnsheet.games.bcs.sheets.showing import showing
from turnsheet.games.bcs.sheets.stages import stage
from turnsheet.games.bcs.sheets.story import story
from turnsheet.games.bcs.title import read_title
from turnsheet.games.bcs.turn import surges, weather, whose


def _formula_vba() -> str:
    folder = files(__name__) / "formulas"
    return "".join((folder / name).read_text("ascii") for name in ("Formulas.bas", "TableFormulas.bas"))


def rules_for(name: str) -> Rules[state.State, Charts]:
    title = read_title(name)
    return Rules(
        name=name,
        title=title.title,
        start=state.State(),
        effects=EFFECTS,
        read_charts=partial(read_charts.read_charts, title),
        actions=commands.actions(title),
        queries=commands.QUERIES,
        buttons=commands.buttons(),
        sheets=layout.sheets(title),
        views=views.views,
        selection_after=picks.selection_after,
        typed=typed.typed,
        check_edits=chart_edits.check,
        wording=wording.READERS,
        unconverted=doubts.unconverted,
        respelled=typed.respelled,
        entailed=lambda before, charts: [*new_orders.waiting(before, charts), *surges.newly_listed(before, charts)],
        defined=chart_names.defined,
        public=secrets.public,
        status=status.status,
        stage=lambda scene: stage(Army(scene)),
        showing=showing,
        headline=headlines.headline,
        lapsing=(schemas.REAL_DICE,),
        story=story,
        heading=status.heading,
        exports={"oob": trackers.OOB, "turns": schemas.TURNS},
        formulas=(*series_formulas.formulas(title), *table_formulas.FORMULAS),
        formula_vba=_formula_vba,
        dice=commands.real_dice,
        form_labels=turn_sheet.form_labels,
        selection_before=weather.selection_before,
        read_import=read_anything,
        new_args=commands.new_args(title),
        new_questions=new_game.questions,
        set_up=new_game.set_up,
        own_title=lambda charts: charts.own_title,
        players=status.players,
        player_of=whose.player_of,
        exported=views.exported,
        facts=past.facts,
        secrets=secrets.designations,
    )

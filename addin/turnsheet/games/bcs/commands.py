"""Lists the game's commands, in the order of the help, and the buttons that always send the same one."""

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import IMPORT_BUTTONS, Action, Arg, Button, ChosenRows, RealDie, pick_args
from turnsheet.engine.dice import ONE_DIE
from turnsheet.games.bcs import forms, new_game
from turnsheet.games.bcs.activation import (
    activations,
    arty,
    fatigue,
    finishing,
    hq_numbers,
    order_of_play,
    recovery,
    second,
    snafu,
    supply,
)
from turnsheet.games.bcs.army import (
    assignment,
    corrections,
    entry_rolls,
    losses,
    new_formation,
    renaming,
    replacements,
    roster,
    strengths,
)
from turnsheet.games.bcs.army.unit import IN_PLAY, REMOVED
from turnsheet.games.bcs.charts import read_points
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.fights import attacks, barrage, prospects, values
from turnsheet.games.bcs.formulas import series_formulas
from turnsheet.games.bcs.importing import commands as imports
from turnsheet.games.bcs.roll_tables import rolling
from turnsheet.games.bcs.sheets import (
    chart_layout,
    fight_picks,
    formation_line,
    marking_a_loss,
    matchup,
    opening,
    outlook,
    picks,
    trackers,
)
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn import next_turn, pools, surges, weather
from turnsheet.games.bcs.turn.calendar import any_day
from turnsheet.tables.shared import PASTED
from turnsheet.tables.values import plain, whole


def actions(title: Title) -> tuple[Action, ...]:
    return (
        next_turn.action(title),
        surges.action(title),
        surges.SEND_OFF,
        entry_rolls.action(title),
        roster.ADD,
        new_formation.ADD_FORMATION,
        imports.IMPORT_ROSTER,
        imports.ARRIVALS,
        imports.ACCEPT,
        losses.LOSE,
        replacements.REPLACE_STEPS,
        pools.SPEND_AIR,
        activations.ACTIVATE,
        activations.CANCEL,
        weather.CHANGE,
        renaming.RENAME,
        renaming.DELETE,
        corrections.SET_STATUS,
        fatigue.SET_FATIGUE,
        corrections.CORRECT,
        pools.CORRECT_POOL,
        pools.COUNT_ON,
        imports.CHART,
        activations.SPOIL,
        opening.SETTLE_FIRST_PLAYER,
        order_of_play.STOP,
        supply.SET_ROUTE,
        fatigue.RETREAT,
        order_of_play.TAKE_IN_HAND,
        supply.SET_MARKER,
        hq_numbers.SET_NUMBERS,
        arty.ASSIGN,
        snafu.ROLL,
        arty.SPEND,
        finishing.FINISH,
        second.ROLL_SECOND,
        recovery.RECOVER,
        values.RATE,
        values.TURN_OVER,
        strengths.GIVE_STRENGTH,
        attacks.ATTACK,
        attacks.ENGAGE,
        barrage.BARRAGE,
        barrage.BY_FIRE,
        losses.ISOLATE,
        assignment.ATTACH,
        assignment.SUPPORT,
        rolling.ROLL_TABLE,
        rolling.ROLL_DICE,
        marking_a_loss.MARK_LOSS,
        marking_a_loss.DESTROY,
        marking_a_loss.GIVE_STRENGTH,
        formation_line.ADD_LINE,
        opening.CHANGE_TODAY,
        opening.LEAVE_AND_ROLL,
        *_LOOKS,
    )


QUERIES = (rolling.ODDS, outlook.OUTLOOK, series_formulas.MOVE_QUERY, prospects.FIGHTS)

_SIDE, _QUESTION = Arg("side", "its number", whole(1, 2)), Arg("question", "which one the screen asks")
_SEVERAL = switch("several", "it joins those that are picked, or leaves them")
# What the player clicks on and ticks. These are looks, and no commands.
_LOOKS = (
    Action("pick", "", matchup.pick, pick_args(*picks.LISTS), button_only=True),
    Action("show side", "", picks.show_side, (_SIDE,), button_only=True),
    Action("show formation", "", picks.show_formation, (Arg("name", "its name"), _SIDE, _SEVERAL), button_only=True),
    Action("ask", "", picks.ask, (_QUESTION, Arg("about", "what it is about")), button_only=True),
    Action("drop", "", picks.drop, (_QUESTION,), button_only=True),
    opening.GO_TO,
    weather.CHOOSE,
    *fight_picks.ACTIONS,
)


def real_dice(charts: Charts) -> dict[str, RealDie]:
    """Return where each real die is typed. Those of the released commands are known even if no chart has them."""
    entry = charts.title.entry_die
    dice = {
        name: RealDie((label,), single=True) for name, label in {**read_points.DICE, entry.name: entry.label}.items()
    }
    dice |= {"heavy": RealDie((*t.HEAVY_DIE.fields,), single=True)}
    dice |= dict.fromkeys(("first", "snafu", "fatigue", "second", "roll"), RealDie((t.REAL_DICE,)))
    for table in charts.game_tables:
        dice.setdefault(table.die, RealDie((table.label,), table.dice == ONE_DIE, ("next",) if table.from_turn else ()))
    return dice


def new_args(title: Title) -> tuple[Arg, ...]:
    own = (
        Arg("title", "what the game is called (campaign)"),
        Arg("players", "the two sides, as in Axis,Allied (campaign)", new_game.two_players),
        Arg("turns", "a file with the Date of each turn, if turns are not days (campaign)", file=True),
    )
    return (
        Arg("start", "the date of the first turn", any_day(title.year)),
        Arg("end", "the date of the last turn", plain),  # its year can follow from the start
        switch("empty_map", "start with none of the charts' units in play"),
        *(() if title.year else own),
    )


def buttons() -> tuple[Button, ...]:
    """Return the buttons that always do the same.

    The others follow the game, and are in sheets/stages.py and the cards beside it.
    """
    units, all_at_once = (ChosenRows(arg, "unit", (trackers.OOB,)) for arg in ("unit", "units"))
    return (
        Button("next", "Next Turn", "next", cursor_to=forms.STEP_LOSS.name),
        Button("loss_by_name", "Lose a Step", marking_a_loss.MARK_LOSS.name, cursor_to=forms.STEP_LOSS.name),
        Button("add_formation", "Add", formation_line.ADD_LINE.name, cursor_to=forms.NEW_FORMATION.name),
        Button("loss", "Step Loss", "lose", picks=units),
        Button("destroy", "Destroy", "lose", {"destroy": True}, picks=units),
        Button("replace", "Replace", "replace", picks=units),
        Button("remove", "Remove", "set-status", {"status": REMOVED}, picks=all_at_once),
        Button("in_play", "Put in Play", "set-status", {"status": IN_PLAY}, picks=all_at_once),
        Button("add", "Add Unit"),
        Button("delete", "Delete Unit", "delete", picks=units),
        *IMPORT_BUTTONS,
        Button("show_pasted", "Paste area", shows=PASTED.name),
        *(Button(f"show_{spec.name.lower()}", label, shows=spec.name) for label, spec in chart_layout.SECTIONS.items()),
    )

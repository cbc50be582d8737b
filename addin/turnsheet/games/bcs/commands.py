"""The game's commands, and the buttons that send them."""

from datetime import date

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg, Button, Picks, Query, RealDie
from turnsheet.engine.dice import ONE_DIE
from turnsheet.engine.renames import RENAME_ARGS
from turnsheet.games.bcs import activation_commands
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, fatigue
from turnsheet.games.bcs.arguments import FORMATION, PLAYER, action, operand, switch
from turnsheet.games.bcs.army import corrections, losses, renaming, replacements, roster, roster_files
from turnsheet.games.bcs.army.entry_rolls import set_group
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import IN_PLAY, REMOVED, STATUSES
from turnsheet.games.bcs.charts import new_game, read_points
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.formulas import series_formulas
from turnsheet.games.bcs.players import SECOND
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.games.bcs.sheets import outlook, trackers
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn import next_turn, pools, surges, weather
from turnsheet.games.bcs.turn.amounts import number
from turnsheet.games.bcs.turn.calendar import any_day
from turnsheet.games.bcs.turn.pools import correct_pool, count_on
from turnsheet.tables.values import Parser, choice, count, plain, whole

_UNIT = operand("unit", "a unit's name, or whole words of it")
_AMONG = Arg("formation", "its formation, if the name fits several units")
_SHEET = Arg("sheet", "the sheet to read, if the file is a workbook")
_SIDE = Arg("side", "north or south of the surge line", choice(*w.SIDES))
_WEATHER = Arg("weather", "Poor, Normal or Good", field="Weather", parse_by=weather.value_of(w.WEATHER, w.WEATHERS))
_GOING = Arg("trafficability", "Normal or Poor", parse_by=weather.value_of(w.TRAFFICABILITY, w.TRAFFICABILITIES))
_DETAILS = (
    switch("av", "an AV unit; for a new unit, the default is a guess from its type"),
    switch("heavy", "a Heavy Tank unit"),
    Arg("note", "your own note"),
    PLAYER,
)


def _day(charts: Charts) -> Parser[date]:
    return charts.calendar.read_day


def actions(title: Title) -> tuple[Action, ...]:
    own, surge_words = t.TitleTables(title), ", ".join(button.step for button in title.surge_buttons)
    return (
        action(
            "next",
            "move on one turn",
            next_turn.next_turn,
            replace(_WEATHER, standing=True),
            replace(_GOING, field="Trafficability", standing=True),
            dice=(*read_points.DICE, title.entry_die.name),
        ),
        action(
            "surge",
            "declare a surge",
            surges.declare,
            operand("step", f"{surge_words}, or the name of a surge", parse_by=surges.step_in),
            replace(_SIDE, field=own.side_label),
        ),
        action(
            "group",
            "settle a group whose rolls lie before the start",
            set_group,
            operand("group", "the group's letter", field="Group"),
            operand("outcome", "arrived or never", choice(*w.OUTCOMES), field="Outcome"),
            Arg("on", "the date on which it arrived; the default is its last roll", parse_by=_day, field="Arrived on"),
            dice=(title.entry_die.name,),
        ),
        *_ACTIONS,
        *activation_commands.ACTIONS,
    )


def real_dice(charts: Charts) -> dict[str, RealDie]:
    """Where each real die is typed. Those of the released commands are known even if no chart calls for them."""
    entry = charts.title.entry_die
    dice = {
        name: RealDie((label,), single=True) for name, label in {**read_points.DICE, entry.name: entry.label}.items()
    }
    dice |= {"heavy": RealDie((*t.HEAVY_DIE.fields, t.REAL_DICE), single=True), **activation_commands.REAL_DICE}
    for table in charts.game_tables:
        dice.setdefault(table.die, RealDie((table.label,), table.dice == ONE_DIE, ("next",) if table.from_turn else ()))
    return dice


def form_labels(charts: Charts) -> dict[str, list[str]]:
    """A cell for each die that Next Turn can roll."""
    labels = [table.label for table in charts.game_tables if table.from_turn]
    if read_points.DICE["repl"] in labels:  # so that it is there when the setting is changed
        labels.insert(labels.index(read_points.DICE["repl"]) + 1, read_points.DICE["repl2"])
    if charts.groups:
        labels.append(charts.title.entry_die.label)
    return {
        t.NEXT_TURN.name: list(dict.fromkeys(labels)),
        t.POOL_CORRECTION.name: [t.POOL_OWNER] if SECOND in charts.players_with_charts else [],
    }


_ACTIONS = (
    action(
        "add",
        "add a unit, or fill in a known one",
        roster.add,
        operand("name", "the unit's whole name"),
        Arg("formation", "its formation; without one it is independent"),
        Arg("steps", "its printed strength", steps),
        *_DETAILS,
        dice=("heavy",),
    ),
    action(
        "import",
        "add the units of a roster",
        roster_files.import_roster,
        operand("roster", "a CSV, xlsx, xls or ods file", file=True),
        _SHEET,
        PLAYER,
    ),
    action(
        "lose",
        "mark a step loss",
        losses.lose,
        _UNIT,
        _AMONG,
        Arg("steps", "how many steps; the default is one", steps),
        switch("destroy", "all of its steps"),
        dice=("heavy",),
    ),
    action("replace", "give a unit a replacement step", replacements.replace_step, _UNIT, _AMONG),
    action("air", "spend air points", pools.spend_air, Arg("points", "how many; the default is one", whole(1)), PLAYER),
    action(
        "activate",
        "give a formation its activation: designate it, or spend an allotment",
        activations.activate,
        FORMATION,
        Arg("type", "a type, as on the Activation Types chart", required=True),
        replace(_SIDE, field="Side of the line"),
    ),
    action("cancel", "cancel a formation's activation of this turn", activations.cancel, FORMATION),
    action(
        "weather",
        "change this turn's weather, on the same air die",
        weather.change,
        replace(_WEATHER, positional=True, required=True),
        replace(_GOING, field="Trafficability"),
    ),
    action(
        "rename", "give a unit, a formation or a name in the charts another one", renaming.rename, *RENAME_ARGS, _AMONG
    ),
    action("delete", "delete a unit that was added by mistake", renaming.delete, _UNIT, _AMONG),
    action(
        "set-status",
        "give many units one status",
        corrections.set_status,
        operand("status", "such as removed, or 'in play'", choice(*STATUSES)),
        Arg("units", "their names", positional=True, many=True),
        Arg("formation", "every unit of this formation", many=True),
        switch("all", "every unit that is in play"),
    ),
    action(
        "fatigue",
        "set a formation's fatigue",
        fatigue.set_fatigue,
        FORMATION,
        operand(
            "level", "Fresh, Fat-0 to Fat-4 or just 0 to 4, or unknown", lambda level: w.fatigue_level(level, w.UNKNOWN)
        ),
    ),
    action(
        "correct",
        "set any part of a unit's state",
        corrections.correct,
        replace(_UNIT, field="Unit"),
        _AMONG,
        Arg("assign", "the formation that it joins"),
        Arg("strength", "its printed strength", steps),
        Arg("lost", "its steps lost", whole(0, 99)),
        Arg("steps", "its steps left", whole(0, 99), field="Steps left"),
        Arg("status", "its status, such as 'in play'", choice(*STATUSES), field="Status"),
        Arg("returns", "the date on which a dead Heavy Tank unit returns", parse_by=_day, field="Returns on"),
        *_DETAILS,
        Arg("clear", "formation, strength or note: what to empty", choice(*corrections.CLEARABLE), many=True),
        dice=("heavy",),
    ),
    action(
        "pool",
        "set what is left in a pool",
        correct_pool,
        operand("pool", "air, AV, Non-AV, an allotment or a counter", field="Pool"),
        operand("points", "the points left", count, field="Points left"),
        replace(PLAYER, field=t.POOL_OWNER),
    ),
    action(
        "count",
        "change one of your counters",
        count_on,
        operand("counter", "its name"),
        Arg("by", "how much to add, such as 2 or -1", number),
        Arg("to", "its new figure", number),
        PLAYER,
    ),
    action(
        "chart",
        "add a roll table of your own from a file",
        reading.add_table,
        operand("name", "what the table is called, and its die"),
        operand("file", "a CSV file or a workbook, laid out as printed", file=True),
        _SHEET,
        Arg("dice", "1d6, 2d6 or d66", reading.table_dice, required=True),
        Arg("player", "whom it is for, or 'each' for a roll each; the default is one roll for both"),
        switch("each_turn", "Next Turn rolls it"),
        Arg("modifier", "added to every roll", modifier),
        Arg("column_by", "the result that chooses its column, such as Weather or 'Last Weather'"),
        Arg("result_is", "'a pool', 'a condition' or 'only shown'", reading.result_kind),
    ),
)

QUERIES = (
    *activation_commands.QUERIES,
    Query("outlook", "show what the remaining turns hold", outlook.outlook, (PLAYER,)),
    Query(
        "move",
        "add up a path's movement cost",
        series_formulas.move_query,
        (
            operand("movement", "Leg, Tac or Truck", choice(*w.MOVEMENT_TYPES)),
            operand("path", "each hex entered, such as Open, Open+Stream or '48 x Primary Road'", many=True),
            Arg("allowance", "the printed movement allowance", count),
            replace(_GOING, help="Normal or Poor; the default is this turn's"),
            switch("snafu", "the formation has a Partial SNAFU"),
        ),
    ),
)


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


def buttons(title: Title) -> tuple[Button, ...]:
    units = Picks("unit", "unit", (trackers.OOB, t.UNITS_IN_HAND))
    all_at_once = Picks("units", "unit", (trackers.OOB,))
    formations = Picks("formation", "formation", (trackers.LINE_UP, trackers.FORMATIONS))
    types = {name.lower(): name for name in (*w.ALLOTMENTS, "Reinforcements")}
    types |= {"spoiled_1": "Tier 1 Spoiled", "spoiled_2": "Tier 2 Spoiled"}
    return (
        Button("air", "Spend Air Point", "air"),
        Button("loss", "Step Loss", "lose", picks=units),
        Button("destroy", "Destroy", "lose", {"destroy": True}, picks=units),
        Button("replace", "Replace", "replace", picks=replace(units, tables=(trackers.OOB, t.REPLACEABLE))),
        Button("remove", "Remove", "set-status", {"status": REMOVED}, picks=all_at_once),
        Button("in_play", "Put in Play", "set-status", {"status": IN_PLAY}, picks=all_at_once),
        Button("add", "Add Unit"),
        Button("delete", "Delete Unit", "delete", picks=units),
        Button("cancel", "Cancel", "cancel", picks=formations),
        Button("weather", "Use Today", "weather"),
        Button("import", "Import Roster", "import", asks_file="roster"),
        *(Button(name, kind, "activate", {"type": kind}, picks=formations) for name, kind in types.items()),
        # A surge whose side is fixed must not pick up the one that is typed for another.
        *(
            Button(each.name, each.label, "surge", {"step": each.step} | ({} if each.takes_side else {"side": None}))
            for each in title.surge_buttons
        ),
        Button("declare", "Declare Selected", "surge", picks=Picks("step", "surge", (t.SURGE_STATES,))),
        Button("correct", "Correct Unit", "correct"),
        Button("pool", "Set Pool", "pool"),
        Button("group", "Set Group", "group"),
        Button("count", "Count", "count", picks=Picks("counter", "counter", (t.POOLS,), one=True)),
        *activation_commands.BUTTONS,
    )

"""The game's commands, and the buttons that send them."""

from datetime import date

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg, Button, ChosenRows, Query, RealDie
from turnsheet.engine.dice import ONE_DIE
from turnsheet.engine.renames import RENAME_ARGS
from turnsheet.errors import listed
from turnsheet.games.bcs import activation_commands
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, fatigue
from turnsheet.games.bcs.activation_commands import SIDE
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
from turnsheet.games.bcs.printed import files
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.games.bcs.sheets import chart_layout, outlook, trackers
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn import next_turn, pools, surges, weather
from turnsheet.games.bcs.turn.amounts import number
from turnsheet.games.bcs.turn.calendar import any_day
from turnsheet.games.bcs.turn.pools import correct_pool, count_on
from turnsheet.tables.shared import PASTED
from turnsheet.tables.values import Parser, choice, count, plain, whole, yes_no

_UNIT = operand("unit", "a unit's name, or whole words of it")
_AMONG = Arg("formation", "its formation, if the name fits several units")
_SHEET = Arg("sheet", "the sheet to read, if the file is a workbook")
_ANY_FILE = "a CSV, xlsx, xls or ods file"
_STEPS_COLUMN = Arg("steps", "the heading of the column that has the steps, if several could")
_DICE = Arg("dice", "such as 1d6, 2d6, d66, 1d10 or 1d100", reading.table_dice)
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
    surge_words = listed(title.surges.commands.values()) + ", or " if title.surges.commands else ""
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
            operand(
                "step", f"{surge_words}the name of a surge, with -exit or -entry if you like", parse_by=surges.step_in
            ),
            SIDE,
        ),
        action(
            "group",
            "settle a group whose rolls lie before the start",
            set_group,
            operand("group", "the group's letter"),
            operand("outcome", "arrived or never", choice(*w.OUTCOMES)),
            Arg("on", "the date on which it arrived; the default is its last roll", parse_by=_day),
            dice=(title.entry_die.name,),
        ),
        *_ACTIONS,
        *activation_commands.ACTIONS,
        *activation_commands.LOOKS,
    )


def real_dice(charts: Charts) -> dict[str, RealDie]:
    """Where each real die is typed. Those of the released commands are known even if no chart calls for them."""
    entry = charts.title.entry_die
    dice = {
        name: RealDie((label,), single=True) for name, label in {**read_points.DICE, entry.name: entry.label}.items()
    }
    dice |= {"heavy": RealDie((*t.HEAVY_DIE.fields,), single=True), **activation_commands.REAL_DICE}
    for table in charts.game_tables:
        dice.setdefault(table.die, RealDie((table.label,), table.dice == ONE_DIE, ("next",) if table.from_turn else ()))
    return dice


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
        operand("roster", _ANY_FILE, file=True),
        _SHEET,
        PLAYER,
        _STEPS_COLUMN,
    ),
    action(
        "arrivals",
        "add an Order of Arrival, as it is printed",
        files.arrivals,
        operand("file", _ANY_FILE, file=True),
        _SHEET,
        PLAYER,
    ),
    Action(
        "take in",
        "add a roster, an Order of Arrival or a chart",
        files.take_in,
        (
            operand("file", _ANY_FILE, file=True),
            Arg("name", "what a roll table is called"),
            Arg("rolled", "whether Next Turn rolls it", yes_no),
            *(_DICE, _SHEET, PLAYER, _STEPS_COLUMN),
        ),
        button_only=True,
    ),
    action(
        "lose",
        "mark a step loss",
        losses.lose,
        replace(_UNIT, field="Unit"),
        _AMONG,
        Arg("steps", "how many steps; the default is one", steps),
        switch("destroy", "all of its steps"),
        dice=("heavy",),
    ),
    action(
        "replace", "give units a replacement step each", replacements.replace_steps, replace(_UNIT, many=True), _AMONG
    ),
    action("air", "spend air points", pools.spend_air, Arg("points", "how many; the default is one", whole(1)), PLAYER),
    action(
        "activate",
        "give a formation its activation: designate it, or spend an allotment",
        activations.activate,
        replace(FORMATION, many=True),
        Arg("type", "a type, as on the Activation Types chart", required=True),
        SIDE,
    ),
    action("cancel", "cancel a formation's activation of this turn", activations.cancel, FORMATION),
    action(
        "weather",
        "change this turn's weather, on the same air die",
        weather.change,
        replace(_WEATHER, positional=True, required=True, field=""),
        _GOING,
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
        _UNIT,
        _AMONG,
        Arg("assign", "the formation that it joins"),
        Arg("strength", "its printed strength", steps),
        Arg("lost", "its steps lost", whole(0, 99)),
        Arg("steps", "its steps left", whole(0, 99)),
        Arg("status", "its status, such as 'in play'", choice(*STATUSES)),
        Arg("returns", "the date on which a dead Heavy Tank unit returns", parse_by=_day),
        *_DETAILS,
        Arg("clear", "formation, strength or note: what to empty", choice(*corrections.CLEARABLE), many=True),
        dice=("heavy",),
    ),
    action(
        "pool",
        "set what is left in a pool",
        correct_pool,
        operand("pool", "air, AV, Non-AV, an allotment or a counter"),
        operand("points", "the points left", count),
        PLAYER,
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
        "add a chart, as it is printed",
        files.chart,
        operand("name", "Activations, Terrain, Air Points, Replacements, or what your own roll table is called"),
        operand("file", _ANY_FILE, file=True),
        _SHEET,
        _DICE,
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


def buttons() -> tuple[Button, ...]:
    """The buttons that always do the same. The others follow the game, and are in sheets/stages.py and ticks.py."""
    units, all_at_once = (ChosenRows(arg, "unit", (trackers.OOB,)) for arg in ("unit", "units"))
    return (
        Button("loss_by_name", "Lose a Step", "lose"),
        Button("loss", "Step Loss", "lose", picks=units),
        Button("destroy", "Destroy", "lose", {"destroy": True}, picks=units),
        Button("replace", "Replace", "replace", picks=units),
        Button("remove", "Remove", "set-status", {"status": REMOVED}, picks=all_at_once),
        Button("in_play", "Put in Play", "set-status", {"status": IN_PLAY}, picks=all_at_once),
        Button("add", "Add Unit"),
        Button("delete", "Delete Unit", "delete", picks=units),
        Button("import", "Import", "take in", asks_file="file"),
        Button("show_pasted", "Paste area", shows=PASTED.name),
        *(Button(f"show_{spec.name.lower()}", label, shows=spec.name) for label, spec in chart_layout.SECTIONS.items()),
    )

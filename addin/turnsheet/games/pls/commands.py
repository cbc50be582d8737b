"""The game's commands, and the buttons that send them."""

from dataclasses import replace

from turnsheet.core.rules import Action, Arg, Button, Query
from turnsheet.core.values import choice, count, whole, yes_no
from turnsheet.games.pls import (
    activations,
    arrivals,
    formulas,
    losses,
    outlook,
    roster,
    schedule,
    surges,
    turn,
)
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.typed import UNKNOWN

_UNIT = Arg("unit", "a unit's name, or whole words of it", positional=True, required=True)
_AMONG = Arg("formation", "its formation, if the name fits several units")
_FORMATION = Arg("formation", "a formation's name, or whole words of it", positional=True, required=True)
_SIDE = Arg("side", "north or south of the Danube Surge Line", choice(*w.SIDES))
_GOING = Arg("trafficability", "Normal or Poor", choice(*w.TRAFFICABILITIES))
_DETAILS = (
    Arg("av", "an AV unit; for a new unit, the default is a guess from its type", yes_no, switch=True),
    Arg("heavy", "a Heavy Tank unit", yes_no, switch=True),
    Arg("note", "your own note"),
)

ACTIONS = (
    Action(
        "next",
        "move on one day",
        turn.next_turn,
        (
            Arg("weather", "Poor, Normal or Good", choice(*w.WEATHERS), field="Weather", standing=True),
            replace(_GOING, field="Trafficability", standing=True),
        ),
        dice=("air", "repl", "repl2", "20pz"),
    ),
    Action(
        "add",
        "add a unit, or fill in a known one",
        roster.add,
        (
            Arg("name", "the unit's whole name", positional=True, required=True),
            Arg("formation", "its formation; without one it is independent"),
            Arg("steps", "its printed strength", schedule.steps),
            *_DETAILS,
        ),
        dice=("heavy",),
    ),
    Action(
        "import",
        "add the units of a roster",
        roster.import_roster,
        (Arg("roster", "a CSV or xlsx file", positional=True, required=True, columns=roster.ROSTER_COLUMNS),),
    ),
    Action(
        "lose",
        "mark a step loss",
        losses.lose,
        (
            _UNIT,
            _AMONG,
            Arg("steps", "how many steps; the default is one", schedule.steps),
            Arg("destroy", "all of its steps", yes_no, switch=True),
        ),
        dice=("heavy",),
    ),
    Action("replace", "give a unit a replacement step", losses.replace, (_UNIT, _AMONG)),
    Action(
        "air",
        "spend air points",
        losses.spend_air,
        (Arg("points", "how many; the default is one", whole(1)),),
    ),
    Action(
        "activate",
        "activate a formation",
        activations.activate,
        (
            _FORMATION,
            Arg("type", "a type, as on the Activation Types chart", required=True),
            replace(_SIDE, field="Side of the line"),
        ),
    ),
    Action(
        "surge",
        "declare a surge",
        surges.declare,
        (
            Arg(
                "step",
                "konrad-exit, konrad-entry or 6gta",
                choice(*surges.STEPS),
                positional=True,
                required=True,
            ),
            replace(_SIDE, field="Konrad III side"),
        ),
    ),
    Action(
        "fatigue",
        "set a formation's fatigue",
        roster.set_fatigue,
        (
            _FORMATION,
            Arg(
                "level",
                "Fresh, Fat-0 to Fat-4, or unknown",
                choice(*w.FATIGUES, UNKNOWN),
                positional=True,
                required=True,
            ),
        ),
    ),
    Action(
        "correct",
        "set any part of a unit's state",
        roster.correct,
        (
            replace(_UNIT, field="Unit"),
            _AMONG,
            Arg("assign", "the formation that it joins"),
            Arg("strength", "its printed strength", schedule.steps),
            Arg("lost", "its steps lost", whole(0, 99)),
            Arg("steps", "its steps left", whole(0, 99), field="Steps left"),
            Arg("status", "its status, such as 'in play'", choice(*w.STATUSES), field="Status"),
            Arg("returns", "the date on which a dead Heavy Tank unit returns", w.day, field="Returns on"),
            *_DETAILS,
            Arg("clear", "formation, strength or note: what to empty", choice(*roster.CLEARABLE), many=True),
        ),
        dice=("heavy",),
    ),
    Action(
        "pool",
        "set what is left in a pool",
        roster.set_pool,
        (
            Arg("pool", "air, AV, Non-AV or an allotment", positional=True, required=True, field="Pool"),
            Arg("points", "the points left", count, positional=True, required=True, field="Points left"),
        ),
    ),
    Action(
        "group",
        "settle a group whose rolls lie before the start",
        arrivals.set_group,
        (
            Arg("group", "the group's letter", positional=True, required=True, field="Group"),
            Arg(
                "outcome",
                "arrived or never",
                choice(*t.GROUP_OUTCOMES),
                positional=True,
                required=True,
                field="Outcome",
            ),
            Arg("on", "the date on which it arrived; the default is its last roll", w.day, field="Arrived on"),
        ),
        dice=("20pz",),
    ),
)

QUERIES = (
    Query("outlook", "show what the remaining turns hold", outlook.outlook),
    Query(
        "move",
        "add up a path's movement cost",
        formulas.move_query,
        (
            Arg("movement", "Leg, Tac or Truck", choice(*w.MOVEMENT_TYPES), positional=True, required=True),
            Arg(
                "path",
                "each hex entered, such as Open or Open+Stream",
                positional=True,
                required=True,
                many=True,
            ),
            Arg("allowance", "the printed movement allowance", count),
            replace(_GOING, help="Normal or Poor; the default is this turn's"),
            Arg("snafu", "the formation has a Partial SNAFU", yes_no, switch=True),
        ),
    ),
)

NEW_ARGS = (
    Arg("start", "the date of the first turn (pls)", w.day),
    Arg("end", "the date of the last turn (pls)", w.day),
)

_UNITS, _FORMATIONS = (t.OOB, "unit"), (t.FORMATIONS, "formation")
_ACTIVATIONS = {name.lower(): name for name in (*w.ALLOTMENTS, "Reinforcements")} | {
    "spoiled_1": "Tier 1 Spoiled",
    "spoiled_2": "Tier 2 Spoiled",
}
BUTTONS = (
    Button("air", "Spend Air Point", "air"),
    Button("loss", "Step Loss", "lose", picks=_UNITS),
    Button("destroy", "Destroy", "lose", {"destroy": True}, picks=_UNITS),
    Button("replace", "Replace", "replace", picks=_UNITS),
    Button("import", "Import Roster", "import", asks_file="roster"),
    *(Button(name, kind, "activate", {"type": kind}, picks=_FORMATIONS) for name, kind in _ACTIVATIONS.items()),
    Button("konrad_exit", f"{w.KONRAD} Exit", "surge", {"step": surges.KONRAD_EXIT}),
    Button("konrad_entry", f"{w.KONRAD} Entry", "surge", {"step": surges.KONRAD_ENTRY}),
    # Its side is fixed, so it must not pick up the one that is typed for Konrad III.
    Button("guards", w.GUARDS, "surge", {"step": surges.GUARDS_ENTRY, "side": None}),
    Button("correct", "Correct Unit", "correct"),
    Button("pool", "Set Pool", "pool"),
    Button("group", "Set Group", "group"),
)

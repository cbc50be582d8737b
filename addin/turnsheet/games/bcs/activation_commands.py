"""The commands of the Activation sheet, and its buttons."""

from msgspec.structs import replace

from turnsheet.engine.commands import Arg, Button, Picks, Query, RealDie
from turnsheet.engine.dice import MOST_DICE, handful
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, arty, finishing, order_of_play, snafu
from turnsheet.games.bcs.arguments import FORMATION, PLAYER, action, operand, switch
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.roll_tables import rolling
from turnsheet.games.bcs.roll_tables.reading import OWN_TABLES
from turnsheet.games.bcs.sheets import trackers
from turnsheet.tables.values import choice, count, whole

_IN_HAND = Arg("formation", "a formation; the default is the one in hand", positional=True)
_UNASKED = switch("activate", "if it has no activation, give it one that needs no designating")
_TABLE = (
    operand("table", "a roll table, such as Combat"),
    Arg("modifier", "the net modifier", modifier, field=t.NET_MODIFIER),
    Arg("column", "its column or target, if it has several"),
    Arg("times", "how many dice, for a table that takes one", whole(1, MOST_DICE), field=t.DICE_TO_ROLL),
    PLAYER,
)
REAL_DICE = dict.fromkeys(("first", "snafu", "fatigue", "second", "roll"), RealDie((t.REAL_DICE,)))

ACTIONS = (
    action("spoil", "mark a formation as Spoiled", activations.spoil, FORMATION),
    action(
        "first",
        "roll for first player",
        order_of_play.first_player,
        Arg("player", "who goes first, without a roll"),
        dice=("first",),
    ),
    action("other-side", "put the other player's formations at the head of the list", order_of_play.show_other_side),
    action("hand", "show a formation on the Activation sheet", order_of_play.take_in_hand, FORMATION),
    action(
        "marker",
        "put a SNAFU marker on a formation",
        snafu.set_marker,
        _IN_HAND,
        operand("name", "a marker, such as 'Ghost trains'"),
        switch("off", "take it off"),
    ),
    action(
        "figures",
        "give the figures on a formation's HQ",
        order_of_play.set_figures,
        FORMATION,
        Arg("arty", "the Arty Points that are printed on it", count),
        Arg("second", "the number that a second activation needs", whole(0, 9)),
        Arg("modifier", "the game's own SNAFU modifier, until you change it", modifier),
    ),
    action(
        "assign",
        "assign Arty Points from the pool",
        arty.assign,
        FORMATION,
        operand("points", "how many it is to have", count),
    ),
    action(
        "snafu",
        "begin a formation's activation with its SNAFU roll",
        snafu.roll,
        _IN_HAND,
        Arg("modifier", "the game's own modifier, for this roll", modifier),
        _UNASKED,
        dice=("snafu",),
    ),
    action("arty", "spend Arty Points", arty.spend, _IN_HAND, Arg("points", "how many; the default is one", whole(1))),
    action(
        "done",
        "finish an activation, and roll its fatigue",
        finishing.finish,
        _IN_HAND,
        Arg("after", "objective, engagement or attack: the most that it did", choice(*w.CAUSES)),
        dice=("fatigue",),
    ),
    action(
        "second",
        "roll for a second activation",
        finishing.roll_second,
        _IN_HAND,
        Arg("needs", "the number on its HQ, which is then kept", whole(1, 9)),
        dice=("second",),
    ),
    action("recover", "make a Recovery, or a Failure Flip", finishing.recover, _IN_HAND, _UNASKED),
    action("table", "roll on a table", rolling.roll_table, *_TABLE, dice=("roll",)),
    action(
        "roll",
        "roll dice, and log them",
        rolling.roll_dice,
        operand("number", "the dice, such as 3 or 2d10", handful, field=t.DICE_TO_ROLL),
        Arg("purpose", "what they are for", positional=True),
        dice=("roll",),
    ),
)
QUERIES = (Query("odds", "show a table's exact odds", rolling.odds, _TABLE),)

_FORMATIONS = Picks("formation", "formation", (trackers.LINE_UP,))
_ONE = replace(_FORMATIONS, one=True)
_ONE_OR_IN_HAND = replace(_ONE, optional=True)
_MARKERS = Picks("name", "marker", (t.MODIFIERS,))
_TARGET = Picks("column", "Barrage target", (t.FIGHTS,), one=True, optional=True)
BUTTONS = (
    Button("spoil", "Spoiled", "spoil", picks=_FORMATIONS),
    Button("first", "First Player", "first"),
    Button("hand", "Prepare", "hand", picks=_ONE),
    Button("marker_on", "Marker On", "marker", picks=_MARKERS),
    Button("marker_off", "Marker Off", "marker", {"off": True}, _MARKERS),
    Button("snafu", "Activate", "snafu", {"activate": True}, _ONE_OR_IN_HAND),
    Button("arty", "Spend Arty Point", "arty"),
    Button("done", "Done", "done", picks=_ONE_OR_IN_HAND),
    Button("done_objective", "Done: Objective", "done", {"after": w.OBJECTIVE}, _ONE_OR_IN_HAND),
    Button("done_engaged", "Done: Engaged", "done", {"after": w.ENGAGED}, _ONE_OR_IN_HAND),
    Button("done_attacked", "Done: Attacked", "done", {"after": w.ATTACKED}, _ONE_OR_IN_HAND),
    Button("second", "Second", "second"),
    Button("recover", "Recover", "recover", {"activate": True}, _ONE_OR_IN_HAND),
    Button("combat", "Combat", "table", {"table": w.COMBAT, "times": None}),
    Button("engage_av", "Engage AV", "table", {"table": w.ENGAGEMENT, "column": w.REAL_AV, "times": None}),
    Button("engage_support", "Engage Support", "table", {"table": w.ENGAGEMENT, "column": w.SUPPORT, "times": None}),
    Button("barrage", "Barrage", "table", {"table": w.BARRAGE, "modifier": None}, _TARGET),
    Button("by_fire", "Attack by Fire", "table", {"table": w.BY_FIRE, "modifier": None}, _TARGET),
    Button("other_side", "Other Side", "other-side"),
    Button("table", "Roll Table", "table", {"times": None}, Picks("table", "table", (OWN_TABLES, t.FIGHTS), one=True)),
    Button("roll", "Roll Dice", "roll"),
)

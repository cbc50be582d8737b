"""The commands of the activations and their fights."""

from turnsheet.engine.commands import Action, Arg, Query, RealDie
from turnsheet.engine.dice import MOST_DICE, handful
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, arty, fatigue, finishing, order_of_play, snafu, supply
from turnsheet.games.bcs.arguments import FORMATION, PLAYER, action, operand, switch
from turnsheet.games.bcs.army import assignment, losses
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.fights import barrage, fight, values
from turnsheet.games.bcs.roll_tables import rolling
from turnsheet.games.bcs.sheets import picks
from turnsheet.tables.values import choice, count, whole

_IN_HAND = Arg("formation", "a formation; the default is the one in hand", positional=True)
_UNASKED = switch("activate", "if it has no activation, give it one that needs no designating")
_TYPE = Arg("type", "the type of activation to give it first, such as Response")
SIDE = Arg("side", "north or south of the surge line", choice(*w.SIDES))
_FIGHTER = operand("unit", "the unit that fights")
_ON = Arg("on", "an enemy unit; repeat it for each. In an attack, the first gives its AR", many=True, several=True)
_WITH = Arg("with", "what only the map shows, such as Terrain or 'Double Objective'; repeat it for each", many=True)
_NET = Arg("net", "your own sum, in place of Turnsheet's", modifier)
_HQ_ARTY = Arg("hq_arty", "the Arty Points on the HQ, if they are not known yet", count)
_VALUES = tuple(
    Arg(name, f"what is printed on {whose}, if that is not known yet, such as '4 3 2 red hard'", values.as_printed)
    for name, whose in (("values", "your unit"), ("their_values", "theirs"), ("support_values", "its Support"))
)
_ROW = Arg("target", "the row of the Barrage chart; each unit takes a better one if it can")
_TABLE = (
    operand("table", "a roll table, such as Combat"),
    Arg("modifier", "the net modifier", modifier),
    Arg("column", "its column or target, if it has several"),
    Arg("times", "how many dice, for a table that takes one", whole(1, MOST_DICE)),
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
    action(
        "stop",
        "end a side's activations for this turn",
        order_of_play.stop,
        Arg("player", "the default is the one to move"),
    ),
    action(
        "supply",
        "say whether a formation's supply route is whole or cut, until you change it",
        supply.set_route,
        FORMATION,
        operand("route", "whole or cut", choice(*w.ROUTES)),
    ),
    action("retreat", "retreat a formation's HQ, for a level of fatigue", fatigue.retreat, FORMATION),
    action("hand", "show a formation on the Activation sheet", order_of_play.take_in_hand, FORMATION),
    action(
        "marker",
        "put a SNAFU marker on a formation",
        supply.set_marker,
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
        order_of_play.in_its_turn(snafu.roll),
        _IN_HAND,
        Arg("modifier", "the game's own modifier, for this roll", modifier),
        _UNASKED,
        _TYPE,
        SIDE,
        dice=("snafu",),
    ),
    action(
        "arty",
        "spend Arty Points",
        arty.spend,
        _IN_HAND,
        Arg("points", "how many; the default is one", whole(1)),
        _HQ_ARTY,
    ),
    action(
        "done",
        "finish an activation, and roll its fatigue",
        finishing.finish,
        _IN_HAND,
        Arg("after", "objective, engagement or attack, if it did more than is logged", choice(*w.CAUSES)),
        dice=("fatigue",),
    ),
    action(
        "second",
        "roll for a second activation",
        finishing.roll_second,
        _IN_HAND,
        Arg("needs", "the number on its HQ, which is then kept", whole(1, 9)),
        switch("decline", "do not try"),
        dice=("second",),
    ),
    action(
        "recover",
        "make a Recovery, or a Failure Flip",
        order_of_play.in_its_turn(finishing.recover),
        _IN_HAND,
        _UNASKED,
        _TYPE,
        SIDE,
    ),
    action(
        "rate",
        "give the values that are printed on a counter",
        values.rate,
        operand("unit", "a unit's name, or whole words of it"),
        Arg("ar", "its Action Rating", values.action_rating),
        Arg("av", "its AV", values.armor_value),
        Arg("range", "the range of its AV", values.hexes),
        Arg("traits", "any of Red, Limited, Stand Off, Light, Arrow, Hard and Breakthrough; or none"),
        Arg("clear", "ar, av or range: what to empty", choice(*values.CLEARABLE), many=True),
    ),
    action(
        "strength",
        "give a printed strength to all units of a type that have none",
        values.give_strength,
        operand("like", "any unit of that type and side"),
        Arg("steps", "their printed strength", whole(1, 99), positional=True),
    ),
    action(
        "attack",
        "make an attack, and mark its losses",
        fight.attack,
        *(_FIGHTER, _ON, _WITH, _NET, switch("shock", "it is a Shock attack"), _HQ_ARTY, *_VALUES),
        dice=("roll", "heavy"),
    ),
    action(
        "engage",
        "make an Engagement, and mark its losses",
        fight.engage,
        *(_FIGHTER, _ON, Arg("hexes", "the distance; the default is one", values.hexes), _WITH, _NET, *_VALUES),
        dice=("roll", "heavy"),
    ),
    action(
        "barrage",
        "make a Barrage, spend its points, and mark its losses",
        barrage.barrage,
        *(_ON, _ROW, _WITH, _HQ_ARTY),
        Arg("arty", "the Arty Points; the default is one, unless it has air points", count),
        Arg("air", "the air points", count),
        dice=("roll", "heavy"),
    ),
    action("by-fire", "make an Attack by Fire", barrage.by_fire, _FIGHTER, _ON, _ROW, _WITH, dice=("roll", "heavy")),
    action(
        "isolate",
        "mark the losses of isolated units",
        losses.isolate,
        operand("units", "their names", many=True),
        switch("no_path", "they have no Safe Path"),
        switch("out_of_radius", "they are outside Command Radius"),
        dice=("heavy",),
    ),
    action(
        "attach",
        "assign an independent unit to a formation",
        assignment.attach,
        operand("unit", "a unit's name, or whole words of it"),
        Arg("to", "the formation"),
        switch("off", "take it from its formation"),
    ),
    action(
        "support",
        "put an AV unit into Support",
        assignment.support,
        operand("unit", "a unit's name, or whole words of it"),
        switch("off", "take it out"),
    ),
    action("table", "roll on a table", rolling.roll_table, *_TABLE, dice=("roll",)),
    action(
        "roll",
        "roll dice, and log them",
        rolling.roll_dice,
        Arg("number", "the dice, such as 3 or 2d10", handful, positional=True),
        Arg("purpose", "what they are for", positional=True),
        dice=("roll",),
    ),
)
QUERIES = (Query("odds", "show a table's exact odds", rolling.odds, _TABLE),)

# What the player clicks on and ticks. These are looks, and no commands.
LOOKS = (
    Action("pick", "", picks.pick, (Arg("table", "the list"), Arg("rows", "its selected rows", many=True)), (), True),
    Action("tick", "", picks.tick, (Arg("name", "what is ticked"),), button_only=True),
    Action("show side", "", picks.show_side, (Arg("side", "its number", whole(1, 2)),), button_only=True),
    Action("own sum", "", picks.set_own_sum, (Arg("net", "the sum", modifier),), button_only=True),
)

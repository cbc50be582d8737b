"""The game's commands, and the buttons that send them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg, Button, Query, RealDie
from turnsheet.engine.dice import MOST_DICE
from turnsheet.engine.renames import RENAME_ARGS
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import (
    activations,
    capture,
    clock,
    combat,
    corrections,
    dice,
    fire,
    movement,
    rounds,
    set_up,
    transfers,
)
from turnsheet.games.last_patrol.sheets import picks
from turnsheet.tables.values import choice, whole, yes_no

_operand = partial(Arg, positional=True, required=True)
_switch = partial(Arg, parse=yes_no, switch=True)
_UNIT = _operand("unit", "a unit's name, or whole words of it")
_FIGURES = Arg("figures", "such as '2 Regular, 1 Officer'; the default is the first figure listed", positional=True)
_units = partial(_operand, "units", many=True)
_CAPTIVE = _switch("captive", "the figures are German captives")
_SKIP = _switch("skip_captures", "pass up any capture that is still open (last-patrol)")
_CONDITION = Arg(
    "condition", "normal, pinned, disrupted, routed, eliminated; light, heavy or destroyed", w.term(*w.MARKS)
)
_POSITION = Arg("position", "south, river or north", w.term(*w.POSITIONS))
_TAKE = Arg("take", "the figures that infantry take; the default is the first listed")
_GIVE_UP = Arg("give_up", "the Americans who make room; the default is the first listed")
_HEXES = Arg("hexes", "the distance, from the firer that is farthest off", whole(1, 99, "a distance in hexes"))
_COVER = Arg("cover", "the target's cover, without its armour or its officer", whole(0, 99))
_MODIFIER = Arg("modifier", "attack dice that a card adds or takes away", whole(-99, 99))
_AT = replace(_POSITION, name="at", required=True)
_ATTACK = (
    _operand("target", "the unit that is fired at"),
    Arg("by", "the unit that fires; repeat it for each in support", required=True, many=True),
    replace(_HEXES, required=True),
    _switch("suppress", "it is suppressive fire"),
    _COVER,
    _MODIFIER,
    _switch("moving", "the leading unit fires on the move"),
    _switch("higher", "the firers are on higher ground"),
    Arg("only", "the leading squad's figures that fire, if not all"),
)
REAL_DICE = {w.ATTACK: RealDie(("Attack dice",)), w.DEFENCE: RealDie(("Defence dice",))}
QUERIES = (Query("fire-odds", "show an attack's dice and odds, without making it", fire.odds, _ATTACK),)


def _action(name: str, about: str, rule: Callable[..., None], *args: Arg, dice: tuple[str, ...] = ()) -> Action:
    return Action(name, about, rule, args, dice)


_COMMANDS = (
    _action("next", "move on one round", rounds.next_round, _SKIP),
    _action(
        "arrange",
        "form other squads at set-up",
        set_up.arrange,
        _operand("squads", "each squad that changes, as SQUAD=FIGURES", many=True),
    ),
    _action(
        "phase",
        "move on within the round",
        rounds.phase,
        Arg("to", "command, status or transfers; the default is the next", choice(*w.STAGES[1:]), positional=True),
        _SKIP,
    ),
    _action(
        "act",
        "spend actions that activate no unit, or pass",
        activations.act,
        Arg("actions", "how many; the default is one", whole(1, 99), positional=True),
        _switch("end_turn", "then hand the turn to the other side; with no actions, pass for the round"),
    ),
    _action(
        "initiative",
        "say who goes first in the next round",
        rounds.initiative,
        Arg("side", "American or German; the default is the side without it", choice(*w.SIDES), positional=True),
    ),
    _action("fire", "make an attack, and apply its result", fire.fire, *_ATTACK, dice=w.POOLS),
    _action(
        "fall",
        "choose other figures to fall in the last attack",
        combat.fall,
        _UNIT,
        replace(_FIGURES, help="those of its own figures that fall"),
        Arg("captives", "those of its captives that fall"),
    ),
    _action("casualty", "take figures off a squad", combat.casualty, _UNIT, _FIGURES, _CAPTIVE),
    _action(
        "mark",
        "set a unit's token, damage or activation",
        combat.mark,
        _UNIT,
        Arg(
            "condition",
            f"{_CONDITION.help}; fresh, activated or 'op fire'",
            w.term(*w.MARKS, *w.ACTIVATIONS),
            positional=True,
        ),
        _switch("officer", "another squad's officer is in its hex"),
    ),
    _action(
        "place",
        "move Water Buffaloes to a bank or the river",
        movement.place,
        _units("the vehicles"),
        _AT,
    ),
    _action("load", "put squads aboard", movement.load, _units("one vehicle, and the squads that board it")),
    _action("unload", "put squads ashore", movement.unload, _units("the squads, or a vehicle for all of its own")),
    _action(
        "adjacent",
        "say who is next to whom",
        movement.adjacent,
        _units("German squads, and the American units next to them"),
        _switch("apart", "they are no longer adjacent"),
        _switch("crossed", "the Americans are on the north bank by now"),
    ),
    _action("landed", "put Americans on the north bank, without their moves", movement.landed, _units("the units")),
    _action("home", "bring a unit with prisoners to the south bank, without its moves", movement.home, _UNIT),
    _action(
        "capture",
        "take prisoners",
        capture.capture,
        replace(_units("the captor and the German squad, as far as there is a choice"), required=False),
        _TAKE,
        _GIVE_UP,
    ),
    _action(
        "transfer",
        "move figures to another squad",
        transfers.transfer,
        _UNIT,
        _operand("to", "the squad that receives them"),
        _FIGURES,
        _CAPTIVE,
        Arg("swap", "the figures that come back in exchange"),
        _SKIP,
    ),
    _action(
        "roll",
        "roll dice, and log them",
        dice.roll,
        Arg("number", f"how many, up to {MOST_DICE}", whole(1, MOST_DICE, "a number of dice"), positional=True),
        Arg("purpose", "what they are for", positional=True),
    ),
    _action("rename", "give a unit another name", corrections.rename, *RENAME_ARGS),
    _action(
        "amend",
        "set any part of a unit's state by hand",
        corrections.amend,
        replace(_UNIT, field="Unit"),
        Arg("figures", "all of its own figures", field="Figures"),
        Arg("captives", "all of its captives, or none", field="Captives"),
        replace(_CONDITION, field="Condition"),
        replace(_POSITION, field="Position"),
        Arg("aboard", "the vehicle that carries it, or none", field="Aboard"),
    ),
)


def _for_a_button(name: str, rule: Callable[..., None], *args: Arg) -> Action:
    return Action(name, "", rule, args, button_only=True)


_LIST = Arg("table", "the list", choice(*picks.LISTS.values()), required=True)
_FOR_BUTTONS = (
    _for_a_button("moved", activations.moved, _units("the units")),
    _for_a_button("drive", movement.drive, _units("the vehicles"), _AT),
    _for_a_button("confirm", rounds.confirm_adjacency),
    _for_a_button("end round", rounds.end_round),
    _for_a_button("pick", picks.pick, _LIST, Arg("rows", "its selected rows", many=True)),
    _for_a_button("tick", picks.tick, Arg("name", "what is ticked", required=True)),
    _for_a_button("set", picks.change, _HEXES, _COVER, _MODIFIER),
)
ACTIONS = tuple(replace(action, rule=clock.watching(action.rule)) for action in _COMMANDS + _FOR_BUTTONS)
# The other buttons follow the game, and are in sheets/stages.py and round_sheet.py.
BUTTONS = (
    Button("next", "Next Round", "end round"),
    Button("amend", "Correct Unit", "amend"),
)

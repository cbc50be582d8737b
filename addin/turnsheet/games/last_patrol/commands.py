"""The game's commands, and the buttons that send them."""

from collections.abc import Callable

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg, Button, Picks, Query, RealDie
from turnsheet.engine.dice import MOST_DICE
from turnsheet.engine.renames import RENAME_ARGS
from turnsheet.games.last_patrol import schemas as t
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
from turnsheet.games.last_patrol.sheets import selected
from turnsheet.tables.values import choice, whole, yes_no

_UNIT = Arg("unit", "a unit's name, or whole words of it", positional=True, required=True)
_FIGURES = Arg("figures", "such as '2 Regular, 1 Officer'; the default is the first figure listed", positional=True)
_CAPTIVE = Arg("captive", "the figures are German captives", yes_no, switch=True)
_SKIP = Arg("skip_captures", "pass up any capture that is still open (last-patrol)", yes_no, switch=True)
_CONDITION = Arg(
    "condition", "normal, pinned, disrupted, routed, eliminated; light, heavy or destroyed", w.term(*w.MARKS)
)
_POSITION = Arg("position", "south, river or north", w.term(*w.POSITIONS))
_TAKE = Arg("take", "the figures that infantry take; the default is the first listed", field="Germans to take")
_GIVE_UP = Arg("give_up", "the Americans who make room; the default is the first listed", field="Americans to give up")
_HEXES = Arg("hexes", "the distance, from the firer that is farthest off", selected.HEXES, field="Hexes")
_CIRCUMSTANCES = (
    Arg("cover", "the target's cover, without its armour or its officer", selected.COVER, field="Cover"),
    Arg("modifier", "attack dice that a card adds or takes away", whole(-99, 99), field="Dice modifier"),
    Arg("moving", "the leading unit fires on the move", yes_no, switch=True, field="On the move"),
    Arg("higher", "the firers are on higher ground", yes_no, switch=True, field="Higher ground"),
    Arg("only", "the leading squad's figures that fire, if not all", field="Only these fire"),
)
_ATTACK = (
    Arg("target", "the unit that is fired at", positional=True, required=True),
    Arg("by", "the unit that fires; repeat it for each in support", required=True, many=True),
    replace(_HEXES, required=True),
    Arg("suppress", "it is suppressive fire", yes_no, switch=True),
    *_CIRCUMSTANCES,
)
REAL_DICE = {w.ATTACK: RealDie(("Attack dice",)), w.DEFENCE: RealDie(("Defence dice",))}
QUERIES = (Query("fire-odds", "show an attack's dice and odds, without making it", fire.odds, _ATTACK),)


def _units(about: str) -> Arg:
    return Arg("units", about, positional=True, required=True, many=True)


_COMMANDS = (
    Action("next", "move on one round", rounds.next_round, (_SKIP,)),
    Action(
        "arrange",
        "form other squads at set-up",
        set_up.arrange,
        (replace(_units("each squad that changes, as SQUAD=FIGURES"), name="squads"),),
    ),
    Action(
        "phase",
        "move on within the round",
        rounds.phase,
        (
            Arg("to", "command, status or transfers; the default is the next", choice(*w.STAGES[1:]), positional=True),
            _SKIP,
        ),
    ),
    Action(
        "act",
        "spend actions that activate no unit, or pass",
        activations.act,
        (
            Arg("actions", "how many; the default is one", whole(1, 99), positional=True),
            Arg(
                "end_turn",
                "then hand the turn to the other side; with no actions, pass for the round",
                yes_no,
                switch=True,
            ),
        ),
    ),
    Action(
        "initiative",
        "say who goes first in the next round",
        rounds.initiative,
        (Arg("side", "American or German; the default is the side without it", choice(*w.SIDES), positional=True),),
    ),
    Action("fire", "make an attack, and apply its result", fire.fire, _ATTACK, w.POOLS),
    Action(
        "fall",
        "choose other figures to fall in the last attack",
        combat.fall,
        (
            _UNIT,
            replace(_FIGURES, help="those of its own figures that fall"),
            Arg("captives", "those of its captives that fall"),
        ),
    ),
    Action("casualty", "take figures off a squad", combat.casualty, (_UNIT, _FIGURES, _CAPTIVE)),
    Action(
        "mark",
        "set a unit's token, damage or activation",
        combat.mark,
        (
            _UNIT,
            Arg(
                "condition",
                f"{_CONDITION.help}; fresh, activated or 'op fire'",
                w.term(*w.MARKS, *w.ACTIVATIONS),
                positional=True,
            ),
            Arg("officer", "another squad's officer is in its hex", yes_no, switch=True),
        ),
    ),
    Action(
        "place",
        "move Water Buffaloes to a bank or the river",
        movement.place,
        (_units("the vehicles"), replace(_POSITION, name="at", required=True)),
    ),
    Action("load", "put squads aboard", movement.load, (_units("one vehicle, and the squads that board it"),)),
    Action("unload", "put squads ashore", movement.unload, (_units("the squads, or a vehicle for all of its own"),)),
    Action(
        "adjacent",
        "say who is next to whom",
        movement.adjacent,
        (
            _units("German squads, and the American units next to them"),
            Arg("apart", "they are no longer adjacent", yes_no, switch=True),
        ),
    ),
    Action(
        "capture",
        "take prisoners",
        capture.capture,
        (
            replace(_units("the captor and the German squad, as far as there is a choice"), required=False),
            _TAKE,
            _GIVE_UP,
        ),
    ),
    Action(
        "transfer",
        "move figures to another squad",
        transfers.transfer,
        (
            replace(_UNIT, field="From squad"),
            Arg("to", "the squad that receives them", positional=True, required=True, field="To squad"),
            replace(_FIGURES, field="Figures to send"),
            replace(_CAPTIVE, field="They are captives"),
            Arg("swap", "the figures that come back in exchange", field="In exchange for"),
            _SKIP,
        ),
    ),
    Action(
        "roll",
        "roll dice, and log them",
        dice.roll,
        (
            Arg(
                "number",
                f"the number of dice, up to {MOST_DICE}",
                whole(1, MOST_DICE, "a number of dice"),
                positional=True,
                required=True,
                field="Number of dice",
            ),
            Arg("purpose", "what they are for", positional=True, field="Rolled for"),
        ),
    ),
    Action("rename", "give a unit another name", corrections.rename, RENAME_ARGS),
    Action(
        "amend",
        "set any part of a unit's state by hand",
        corrections.amend,
        (
            replace(_UNIT, field="Unit"),
            Arg("figures", "all of its own figures", field="Figures"),
            Arg("captives", "all of its captives, or none", field="Captives"),
            replace(_CONDITION, field="Condition"),
            replace(_POSITION, field="Position"),
            Arg("aboard", "the vehicle that carries it, or none", field="Aboard"),
        ),
    ),
)


def _on_selection(name: str, rule: Callable[..., None], *args: Arg, dice: tuple[str, ...] = ()) -> Action:
    return Action(name, "", rule, (replace(_units("the selected units"), required=False), *args), dice, True)


_FOR_BUTTONS = (
    _on_selection(
        "attack",
        selected.attack,
        Arg("kind", "the kind of fire", w.kind_of_fire),
        Arg("lead", "the unit that leads the attack", field="Led by"),
        Arg("answer", "the hexes, the cover and any real dice, as typed in the question"),
        _HEXES,
        *_CIRCUMSTANCES,
        dice=w.POOLS,
    ),
    _on_selection("moved", selected.moved),
    _on_selection("drive", selected.drive, Arg("towards", "a bank")),
    _on_selection("load or unload", selected.load_or_unload),
    _on_selection("adjacent or apart", selected.adjacent_or_apart),
    _on_selection("capture now", selected.capture_now, _TAKE, _GIVE_UP),
    Action("end round", "", selected.end_round, (_SKIP, Arg("join", "a squad with room")), button_only=True),
)
ACTIONS = tuple(replace(action, rule=clock.watching(action.rule)) for action in _COMMANDS + _FOR_BUTTONS)

_EACH, _TOGETHER = (Picks(arg, "unit", (t.UNITS,)) for arg in ("unit", "units"))
BUTTONS = (
    Button("next", "Next Turn", "end round"),
    Button("phase", "Next Phase", "phase"),
    Button("status_phase", "Status Phase", "phase", {"to": w.STATUS}),
    Button("skip_captures", "Skip Captures", "phase", {"to": w.TRANSFERS, "skip_captures": True}),
    Button("act", "Spend Action", "act"),
    Button("pass", "Pass", "act", {"end_turn": True}),
    Button("initiative", "Pass Initiative", "initiative"),
    Button("fire", "Fire", "attack", {"kind": w.NORMAL_FIRE}, _TOGETHER),
    Button("suppress", "Suppress", "attack", {"kind": w.SUPPRESSIVE}, _TOGETHER),
    Button("odds", "Odds", "attack", picks=_TOGETHER),
    Button("moved", "Moved", "moved", picks=_TOGETHER),
    Button("op_fire", "Op Fire", "mark", {"condition": w.OP_FIRE}, _EACH),
    Button("go_north", "Go North", "drive", {"towards": w.NORTH}, _TOGETHER),
    Button("go_south", "Go South", "drive", {"towards": w.SOUTH}, _TOGETHER),
    Button("load_or_unload", "Load/Unload", "load or unload", picks=_TOGETHER),
    Button("adjacent_or_apart", "Adjacent/Apart", "adjacent or apart", picks=_TOGETHER),
    Button("capture", "Capture", "capture now", picks=replace(_TOGETHER, optional=True)),
    Button("transfer", "Transfer", "transfer"),
    Button("roll", "Roll Dice", "roll"),
    Button("amend", "Correct Unit", "amend"),
)

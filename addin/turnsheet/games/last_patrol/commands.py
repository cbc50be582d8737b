"""The game's commands, and the buttons that send them."""

from dataclasses import replace

from turnsheet.engine.commands import Action, Arg, Button, Picks
from turnsheet.engine.dice import MOST_DICE
from turnsheet.engine.renames import RENAME_ARGS
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import capture, combat, corrections, dice, movement, rounds, set_up, transfers
from turnsheet.tables.values import choice, whole, yes_no

_UNIT = Arg("unit", "a unit's name, or whole words of it", positional=True, required=True)
_FIGURES = Arg("figures", "such as '2 Regular, 1 Officer'; the default is the first figure listed", positional=True)
_CAPTIVE = Arg("captive", "the figures are German captives", yes_no, switch=True)
_SKIP = Arg("skip_captures", "pass up any capture that is still open (last-patrol)", yes_no, switch=True)
_CONDITION = Arg(
    "condition", "normal, pinned, disrupted, routed, eliminated; light, heavy or destroyed", w.term(*w.MARKS)
)
_POSITION = Arg("position", "south, river or north", w.term(*w.POSITIONS))


def _units(about: str) -> Arg:
    return Arg("units", about, positional=True, required=True, many=True)


ACTIONS = (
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
        "spend the actions of the side whose turn it is",
        rounds.act,
        (
            Arg("actions", "how many; the default is one", whole(1, 99), positional=True),
            Arg("end_turn", "then hand the turn to the other side", yes_no, switch=True),
        ),
    ),
    Action(
        "initiative",
        "say who goes first in the next round",
        rounds.initiative,
        (Arg("side", "American or German; the default is the side without it", choice(*w.SIDES), positional=True),),
    ),
    Action("casualty", "take figures off a squad", combat.casualty, (_UNIT, _FIGURES, _CAPTIVE)),
    Action(
        "mark",
        "set a squad's token or a vehicle's damage",
        combat.mark,
        (
            _UNIT,
            replace(_CONDITION, positional=True),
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
            Arg("take", "the figures that infantry take; the default is the first listed", field="Germans to take"),
            Arg(
                "give_up", "the Americans who make room; the default is the first listed", field="Americans to give up"
            ),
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

_EACH, _TOGETHER = (Picks(arg, "unit", (t.UNITS,)) for arg in ("unit", "units"))
# A button's figure is looked up on the Figures chart, as a typed one is.
_LOSSES = {"lose_regular": "Regular", "lose_elite": "Elite", "lose_crew": "MG Crew", "lose_officer": "Officer"}
_MARKS = {mark.split()[0].lower(): mark for mark in w.MARKS if mark != w.ELIMINATED}
_PLACES = {position.split()[0].lower(): position for position in w.POSITIONS}
BUTTONS = (
    Button("phase", "Next Phase", "phase"),
    Button("status_phase", "Status Phase", "phase", {"to": w.STATUS}),
    Button("skip_captures", "Skip Captures", "phase", {"to": w.TRANSFERS, "skip_captures": True}),
    Button("act", "Spend Action", "act"),
    Button("pass", "Pass", "act", {"end_turn": True}),
    Button("initiative", "Pass Initiative", "initiative"),
    *(Button(name, f"Lose {kind}", "casualty", {"figures": kind}, _EACH) for name, kind in _LOSSES.items()),
    Button("lose_captive", "Lose Captive", "casualty", {"captive": True}, _EACH),
    *(Button(name, mark.title(), "mark", {"condition": mark}, _EACH) for name, mark in _MARKS.items()),
    *(Button(name, position.title(), "place", {"at": position}, _TOGETHER) for name, position in _PLACES.items()),
    Button("load", "Load", "load", picks=_TOGETHER),
    Button("unload", "Unload", "unload", picks=_TOGETHER),
    Button("adjacent", "Adjacent", "adjacent", picks=_TOGETHER),
    Button("apart", "Apart", "adjacent", {"apart": True}, _TOGETHER),
    Button("capture", "Capture", "capture", picks=_TOGETHER),
    Button("transfer", "Transfer", "transfer"),
    Button("roll", "Roll Dice", "roll"),
    Button("amend", "Correct Unit", "amend"),
)

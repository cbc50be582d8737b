"""Lists the game's commands, in the order of the help, and the buttons that always send the same one."""

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg, Button, RealDie, pick_args
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import (
    activations,
    adjacency,
    assault,
    boarding,
    capture,
    casualties,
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
from turnsheet.tables.values import whole

REAL_DICE = {w.ATTACK: RealDie(("Attack dice",)), w.DEFENCE: RealDie(("Defence dice",))}
QUERIES = (fire.ODDS,)


_MOVES = (
    rounds.NEXT_ROUND,
    set_up.ARRANGE,
    rounds.PHASE,
    activations.ACT,
    rounds.INITIATIVE,
    fire.FIRE,
    assault.ASSAULT,
    casualties.FALL,
    casualties.CASUALTY,
    combat.MARK,
    movement.PLACE,
    boarding.LOAD,
    boarding.UNLOAD,
    adjacency.ADJACENT,
    movement.LANDED,
    movement.HOME,
    capture.CAPTURE,
    rounds.PASS_UP,
    transfers.TRANSFER,
    dice.ROLL,
    corrections.RENAME,
    corrections.AMEND,
    activations.MOVED,
    movement.DRIVE,
    rounds.CONFIRM_ADJACENCY,
    rounds.END_ROUND,
)


_LOOKS = (
    Action("pick", "", picks.pick, args=pick_args(*picks.LISTS.values()), button_only=True),
    Action("tick", "", picks.tick, args=(Arg("name", "what is ticked", required=True),), button_only=True),
    Action("set", "", picks.change, args=(fire.MODIFIER, Arg(picks.COUNTING, "1 or 0", whole(0, 1))), button_only=True),
    Action(
        "aim", "", picks.aim, args=tuple(replace(arg, required=True) for arg in (fire.AT, fire.COVER)), button_only=True
    ),
    Action(
        "answer",
        "",
        picks.answer,
        args=(Arg("question", "its name", required=True), Arg("answer", "its words")),
        button_only=True,
    ),
    Action("turn round", "", picks.turn_round, button_only=True),
)
ACTIONS = tuple(replace(action, rule=clock.watching(action.rule)) for action in _MOVES + _LOOKS)
# The other buttons follow the game, and are in sheets/stages.py and round_sheet.py.
BUTTONS = (
    Button("next", "Next Round", "end round"),
    Button("amend", "Correct Unit", "amend"),
)

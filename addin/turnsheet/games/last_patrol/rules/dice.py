"""The dice roller."""

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import MOST_DICE, Roll, dice_count
from turnsheet.engine.events import CommonKind
from turnsheet.engine.stages import Offer
from turnsheet.errors import Question
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import PatrolMove, playing
from turnsheet.games.last_patrol.rules.state import DiceRolled, GameChanged
from turnsheet.tables.values import whole


def roll(move: PatrolMove, number: int | None = None, purpose: str = "") -> None:
    """Roll dice. A round's are numbered as they are rolled, so an Undo gives the same ones, whatever comes next."""
    playing(move, at_set_up=True)
    if number is None:
        raise Question("How many dice?", "number", "1", "roll needs the number of dice.")
    first = move.state.dice_rolled + 1
    dice = [move.roll("dice", str(place)) for place in range(first, first + number)]
    faces = faces_of(dice)
    what = dice_count(number) + (f" for {purpose}" if purpose else "")
    game = GameChanged(dice_rolled=move.state.dice_rolled + number)
    move.log(EventKind.ROLL, f"Rolled {what}: {' '.join(map(str, faces))}.", game, DiceRolled(faces), value=number)
    log_each(move, dice, "Die")


ROLL = Action(
    "roll",
    "roll dice, and log them",
    roll,
    args=(
        Arg("number", f"how many, up to {MOST_DICE}", whole(1, MOST_DICE, "a number of dice"), positional=True),
        Arg("purpose", "what they are for", positional=True),
    ),
)


def offer_dice() -> Offer:
    return Offer("Roll dice", ROLL.name)


def faces_of(dice: list[Roll]) -> tuple[int, ...]:
    return tuple(sorted((die.total for die in dice), reverse=True))


def log_each(move: PatrolMove, dice: list[Roll], noun: str) -> None:
    """Log each die in a row of its own, which says where it came from."""
    for place, die in enumerate(dice, 1):
        instead = f", typed in place of the earlier {die.instead_of}" if die.instead_of else ""
        move.log(CommonKind.DIE, f"{noun} {place} of {len(dice)} shows {die.total}{instead}.", roll=die, minor=True)

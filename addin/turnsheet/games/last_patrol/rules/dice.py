"""The dice roller."""

from turnsheet.games.last_patrol.rules.board import PatrolMove, playing
from turnsheet.games.last_patrol.rules.state import DiceRolled, GameChanged


def roll(move: PatrolMove, number: int, purpose: str = "") -> None:
    """A round's dice are numbered as they are rolled, so an Undo gives the same ones, whatever is asked for next."""
    playing(move, at_set_up=True)
    first = move.state.dice_rolled + 1
    dice = [move.roll("dice", str(place)) for place in range(first, first + number)]
    faces = sorted((die.total for die in dice), reverse=True)
    what = f"{number} {'die' if number == 1 else 'dice'}{f' for {purpose}' if purpose else ''}"
    game = GameChanged(dice_rolled=move.state.dice_rolled + number)
    move.log("roll", f"Rolled {what}: {' '.join(map(str, faces))}.", game, DiceRolled(tuple(faces)), value=number)
    # Each die has a row of its own, under its number.
    for place, die in enumerate(dice, 1):
        move.log("die", f"Die {place} of {number} shows {die.total}.", roll=die, minor=True)

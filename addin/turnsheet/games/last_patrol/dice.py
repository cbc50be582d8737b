"""The dice roller."""

from turnsheet.games.last_patrol.board import PatrolMove, playing

MOST_DICE = 200


def roll(move: PatrolMove, number: int, purpose: str = "") -> None:
    """A round's dice are one numbered run, so after an undo no other count or purpose gives fresh ones."""
    playing(move, at_set_up=True)
    first = move.state.dice_rolled + 1
    dice = [move.roll("dice", str(place)) for place in range(first, first + number)]
    faces = sorted((die.face for die in dice), reverse=True)
    what = f"{number} {'die' if number == 1 else 'dice'}{f' for {purpose}' if purpose else ''}"
    game = {"dice_rolled": move.state.dice_rolled + number}
    move.log("roll", f"Rolled {what}: {' '.join(map(str, faces))}.", value=number, game=game, faces=faces)
    # The log remembers one die to a row.
    for place, die in enumerate(dice, 1):
        move.log("die", f"Die {place} of {number} shows {die.face}.", die=die, minor=True)

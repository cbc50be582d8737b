"""Short ways to declare a command and its arguments, and the arguments that many commands share."""

from collections.abc import Callable
from functools import partial

from turnsheet.engine.commands import Action, Arg
from turnsheet.tables.values import yes_no

operand = partial(Arg, positional=True, required=True)
switch = partial(Arg, parse=yes_no, switch=True)
FORMATION = operand("formation", "a formation's name, or whole words of it")
PLAYER = Arg("player", "which player, if not the first")


def action(name: str, about: str, rule: Callable[..., None], *args: Arg, dice: tuple[str, ...] = ()) -> Action:
    return Action(name, about, rule, args, dice)

"""Short ways to declare the two usual kinds of argument."""

from functools import partial

from turnsheet.engine.commands import Arg
from turnsheet.tables.values import yes_no

operand = partial(Arg, positional=True, required=True)  # a word that the command needs
switch = partial(Arg, parse=yes_no, switch=True)  # a flag with no value

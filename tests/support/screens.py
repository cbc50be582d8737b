"""Where things stand on the screens, so that no test spells an address."""

from turnsheet.games import GAMES
from turnsheet.tables.table import column_letters


def _boxes(sheet):
    return next(screen.boxes for rules in GAMES.values() for screen in rules.screens.all if screen.name == sheet)


def _reference(box):
    return f"{column_letters(box.spot.left + 1)}{box.spot.top + 1}"


def cell_of(sheet, name):
    """The cell of the box that shows this part of the game, or of the input of this name."""
    return _reference(next(box for box in _boxes(sheet) if name in (box.part, box.name)))


def cell_after(sheet, label):
    """The cell to the right of a label that never changes."""
    boxes = _boxes(sheet)
    return _reference(boxes[[box.words for box in boxes].index(label) + 1])


def input_of(form, number=1):
    """A cell of one of the Turn screen's forms whose labels follow the game."""
    return _reference(
        next(box for box in _boxes("Turn") if box.style == "input" and box.part == f"{form}.{number - 1}")
    )


def die_cell(number):
    """The Turn screen's cell for the first die of the next turn, or for a later one."""
    return input_of("NextTurn", number)

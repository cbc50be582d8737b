"""Reads a printed roll table into Turnsheet's own plain columns."""

import re
from contextlib import suppress
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.errors import Malformed, Refusal
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import captions, terms
from turnsheet.games.bcs.importing.chart_titles import one_players_part, pass_over_titles
from turnsheet.games.bcs.roll_tables import reading, times
from turnsheet.games.bcs.roll_tables.figures import go_by_figures
from turnsheet.games.bcs.roll_tables.fit import Shape, fit_of
from turnsheet.games.bcs.roll_tables.printed import Printed, read_printed, readings
from turnsheet.games.bcs.roll_tables.shapes import COLUMN, ROLL, is_a_roll_table, shapes_of
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, rolls
from turnsheet.importing.account import Account
from turnsheet.importing.draft import Draft
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, check_sound, filled, footnotes, is_lone, spelled
from turnsheet.tables.values import fold, quoted

_IS_A_ROLL = re.compile(r"double|natural|snake|boxcar|other|else|odd|even")


class Throw(NamedTuple):
    """How a table is rolled, which its reading depends on."""

    name: str
    dice: Handful
    modifier: int | None = None
    by_turn: bool = False  # labels that are bare numbers are turns


def dice_that_fit(grid: Grid) -> dict[Handful, int]:
    """Return those of the usual dice of which a table has every throw, with how far its ends are from theirs.

    The nearest come first.
    """
    found = {}
    for dice in reading.DICE:
        with suppress(Refusal):
            shape = shapes_of(_with_a_column_of_turns(grid), "", dice)[0]
            if fit_of(shape.entries, dice).is_whole:
                runs = (run for spot in shape.roll_cells for run in spot.get(rolls))
                ends = [end for run in runs for end in run if end not in (LOWEST, HIGHEST)] or [0]
                first = 0 if dice.has_a_zero and min(ends) == 0 else min(dice.ways())
                found[dice] = abs(min(ends) - first) + abs(max(ends) - max(dice.ways()) + (first == 0))
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def has_rolls(grid: Grid, dice: Handful | None) -> bool:
    """Tell whether it is a table for these dice, or else for any of the usual ones."""
    if dice is None:
        return bool(dice_that_fit(grid)) or any(_is_labelled(grid, each) for each in reading.DICE[:2])
    try:
        return is_a_roll_table(shapes_of(grid, "", dice)[0], dice)
    except Refusal:
        return False


def _is_labelled(grid: Grid, dice: Handful) -> bool:
    try:
        return shapes_of(grid, "", dice)[0].is_labelled
    except Refusal:
        return False


def read_roll_table(charts: Charts, account: Account, grid: Grid, throw: Throw) -> Draft:
    check_sound(grid)
    grid, player = one_players_part(grid, account, charts)
    printed = read_rolls(charts, account, _with_a_column_of_turns(grid), throw)
    headings, rows = plain_rows(printed)
    draft = account.close(terms.ROLL_TABLE, headings, rows, "")
    draft.told = f"with {printed.how_read}"
    draft.remarks = account.not_used + footnotes(printed.shape.grid)
    if player:
        draft.terms[terms.WHOSE] = terms.whose(charts, player)
    return draft


def read_rolls(charts: Charts, account: Account, grid: Grid, throw: Throw) -> Printed:
    """Return the one reading of a table, or the one that the player chooses, and account for all its other cells."""
    name, dice = throw.name, throw.dice
    shapes = shapes_of(grid, name, dice, trusts_a_label=False)
    if not is_a_roll_table(shapes[0], dice):
        cause = f"No column or row of this has the rolls of {dice}. Give its own dice, or type Roll over its rolls."
        raise Malformed(cause, grid[0][0].where)

    def read(shape: Shape) -> Printed:
        modifier = 0 if throw.modifier is None and runs_past(shape, dice) else throw.modifier
        return read_printed(shape, name, dice, modifier, charts.calendar, throw.by_turn)

    found = readings(shapes, read)
    lines = (each.in_a_line for each in found)
    printed = found[account.choose(grid[0][0], f"{name} can be read in several ways.", *lines) if found[1:] else 0]
    shape = printed.shape
    last_heading = max(spot.row for spot in shape.grid[0])
    headings = [spelled(line) for line in grid if filled(line)[0].row <= last_heading and not is_lone(line)]
    noted = {spot.where for cells in shape.notes for spot in cells}
    account.use(shape.title, *(spot for line in shape.grid for spot in line))
    account.use(*(spot for line in grid if spelled(line) in headings for spot in line if spot.where not in noted))
    _pass_over(printed, account, charts)
    return printed


def runs_past(shape: Shape, dice: Handful) -> bool:
    """Tell whether it has every throw of these dice, and further rows that only a modifier reaches."""
    fit = fit_of(shape.entries, dice)
    return fit.is_whole and not fit.is_possible and not dice.as_digits


def _pass_over(printed: Printed, account: Account, charts: Charts) -> None:
    """Set aside a table's titles and notes, and ask about any that could be one of its rows."""
    shape = printed.shape
    for cells in shape.notes:
        account.set_aside(*cells)
    margins = [cells[0] for cells in shape.notes if len(cells) == 1]
    margins += [filled(line)[0] for line in shape.other_rows if is_lone(line)]
    first_row = min(entry.roll.row for entry in printed.entries)
    for spot in margins:
        if spot.row > first_row and _is_a_further_row(spot, printed):
            account.ask([spot], f"{quoted(spot.value)} may be a roll with its result, in one cell.")
    pass_over_titles(margins, account, charts)
    results = {fold(entry.result.value) for entry in printed.entries}
    for line in (line for line in shape.other_rows if not is_lone(line)):
        label, *cells = filled(line)
        account.set_aside(label, *cells)
        if fold(label.value).startswith("total"):
            continue
        is_like_the_others = any(fold(spot.value) in results for spot in cells) or _IS_A_ROLL.search(fold(label.value))
        if label.row > first_row or is_like_the_others:
            words = " | ".join(spot.words for spot in filled(line))
            account.ask([label], f"The row '{words}' has results, but no roll that Turnsheet knows.", read_as="ROLL")


def _is_a_further_row(spot: Spot, printed: Printed) -> bool:
    """Tell whether some words begin with a roll that the table lacks."""
    found = re.match(r"[0-9]+(?:\+|-[0-9]+| or \w+)?(?=[ :=])", spot.words)
    if not found or not (roll := Spot(found[0], "")).fits(rolls):
        return False
    first = roll.get(rolls)[0][0]
    return not any(low <= first <= high for entry in printed.entries for low, high in entry.roll.get(rolls))


def _with_a_column_of_turns(grid: Grid) -> Grid:
    """Return a table whose parts stand under captions such as Turns 1-8 with those as its first column."""
    over = [line for line in grid if is_lone(line) and times.names_a_time(filled(line)[0].value)]
    over = [line for line in over if not captions.is_a_note(filled(line)[0])]
    headings = next((line for line in grid if line not in over and not (is_lone(line) and line[0].words)), None)
    if len(over) < 2 or not headings or headings[0].fits(rolls):
        return grid
    found, time = list[Line](), NOWHERE
    for line in grid:
        if line in over:
            time = filled(line)[0]
        elif spelled(line) == spelled(headings):
            found.append([Spot("Turns", filled(line)[0].where), *line])
        else:
            found.append([NOWHERE if is_lone(line) else time, *line])
    return found


def plain_rows(printed: Printed, as_a_list: bool = False) -> tuple[list[str], Grid]:
    """Return a table's headings and rows, with a column for each result, or else with a row for each."""
    entries, columns = printed.entries, list(printed.periods[0].rows.columns)
    of_times = ["Dates" if times.is_of_dates(printed.time_heading) else "Turns"]
    of_times = of_times if any(entry.time.words for entry in entries) else []
    rolls_of = {column: [(e.time.words, e.roll.words) for e in entries if e.column == column] for column in columns}
    share_their_rolls = all(each == rolls_of[columns[0]] for each in rolls_of.values())
    if as_a_list or (printed.one_column and not (go_by_figures(columns) and share_their_rolls)):
        in_order = sorted(entries, key=lambda entry: columns.index(entry.column))
        rows = [[e.time] * len(of_times) + [Spot(e.column, e.result.where), e.roll, e.result] for e in in_order]
        return [*of_times, COLUMN, ROLL, "Result"], rows
    lines: dict[tuple[str, str], list[Spot]] = {}
    for time, column, roll, result in entries:
        empty = [time] * len(of_times) + [roll] + [NOWHERE] * len(columns)
        lines.setdefault((time.words, roll.words), empty)[len(of_times) + 1 + columns.index(column)] = result
    in_turns = list(dict.fromkeys(time for time, _ in lines))
    return [*of_times, ROLL, *columns], [lines[key] for key in sorted(lines, key=lambda key: in_turns.index(key[0]))]

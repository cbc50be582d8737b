"""What can be measured of Excel without it: the calls that a click makes, and the formulas' own time."""

from functools import partial

from tests.benchmark.commands import fresh
from tests.benchmark.games import RULES
from tests.benchmark.timing import medians, seconds
from tests.support.excel import Excel
from turnsheet.hosts.closed import ClosedFile

_ARGS = {
    "PLS_AIR": ["Good", None],
    "PLS_REPL": ["AV", None],
    "PLS_ALLOTMENT": ["Primary", "20 Jan"],
    "PLS_ARRIVALS": ["7 Jan"],
    "PLS_TERRAIN": ["Urban", "Leg"],
    "PLS_STATUS": ["356 pio"],
    "PLS_MOVE": ["Leg", "Open\nTrack\nVillage+Open\nWoods+Stream"],
    "PLS_MOVE_CHECK": ["Leg", 6, "Poor", "No", "Open\nTrack\nVillage+Open\nWoods+Stream"],
    "TABLE_RESULT": ["Engagement", 7, "Real AV"],
    "TABLE_ODDS": ["Combat", "Attacker loses 2", -1, None],
}


def most_calls(game, mac):
    """Of a click within a turn, and Next Turn."""
    excel, counts = Excel(fresh(game), mac=mac), []
    for label in ("Spend an air point", "Next Turn"):
        excel.calls.clear()
        assert excel.click(label) == []
        counts.append(len(excel.calls))
    return max(counts)


def slowest_formula(game):
    snapshot, answers = ClosedFile(game).read(RULES.tables), []
    for formula in RULES.formulas:
        areas = [(spec.name, snapshot.areas[spec.name]) for spec in formula.tables]
        tables = (snapshot.cells[name][: area.bottom - area.top + 1] for name, area in areas)
        answers.append(partial(formula.answer, *_ARGS[formula.name], *tables))
        assert not str(answers[-1]()).startswith("#")
    return max(medians(201, *(partial(seconds, answer) for answer in answers)))

"""A call of each formula of Panzers Last Stand, and the time of the Python that answers it in Excel for Windows."""

import json
from functools import partial

from tests.benchmark.games import RULES
from tests.benchmark.timing import medians, seconds
from turnsheet.hosts.closed import ClosedFile

_ARGS = {
    "PLS_AIR": ["Good"],
    "PLS_REPL": ["AV"],
    "PLS_ALLOTMENT": ["Primary", "20 Jan"],
    "PLS_ARRIVALS": ["7 Jan"],
    "PLS_TERRAIN": ["Urban", "Leg"],
    "PLS_MOVE": ["Leg", "Woods+Stream"],
    "PLS_MOVE_CHECK": ["Leg", 6, "Poor", "No", "Woods+Stream"],
    "PLS_TURN": [],
    "PLS_DATE": [],
    "PLS_WEATHER": [],
    "PLS_LEFT": ["Air"],
    "PLS_STATUS": ["356 pio"],
    "PLS_STEPS": ["II/11 Pz Bn"],
    "PLS_FATIGUE": ["6 Pz Div"],
    "PLS_LOSSES": [],
    "TABLE_RESULT": ["Engagement", 7, "Real AV"],
    "TABLE_ODDS": ["Combat", "Attacker loses 2", -1],
}


def as_typed():
    return [f"={each.name}({';'.join(map(json.dumps, _ARGS[each.name]))})" for each in RULES.formulas]


def in_python(game):
    """The time of each function, given its tables."""
    snapshot, answers = ClosedFile(game).read(RULES.tables), []
    for formula in RULES.formulas:
        areas = [(spec.name, snapshot.areas[spec.name]) for spec in formula.tables]
        tables = (snapshot.cells[name][: area.bottom - area.top + 1] for name, area in areas)
        left_out = [None] * (len(formula.params) - len(_ARGS[formula.name]))
        answers.append(partial(formula.answer, *_ARGS[formula.name], *left_out, *tables))
        assert not str(answers[-1]()).startswith("#")
    return dict(zip(as_typed(), medians(51, *(partial(seconds, answer) for answer in answers)), strict=True))

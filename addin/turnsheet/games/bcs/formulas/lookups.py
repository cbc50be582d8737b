"""Declares the formulas that look up the game as it stands."""

import re

from msgspec.structs import replace

from turnsheet.engine.formulas import NOT_KNOWN, Find, FindOnDay, Formula, Lookup, Param
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.sheets import trackers
from turnsheet.games.bcs.title import Title
from turnsheet.tables import limits
from turnsheet.tables.schema import TableSpec

_UNIT = Param("unit", "Its name, or whole words of it that fit one unit", label="a unit's name")
_FORMATION = Param("formation", "Its name, or whole words of it", label="a formation's name")
_POOL = Param("pool", "Air, AV, Non-AV, an allotment, Arty or one of your counters", label="a pool")
_PLAYER = Param("player", "Left out, it is the first player", optional=True)
_DAY = Param("on_date", "Such as 4 Jan. Left out, it is this turn's date", "day", optional=True)
_TYPE = Param("activation_type", "Primary, Secondary, Surge or Response", label="Type", options=w.ALLOTMENTS)
_ANY_FORMATION = Param("formation", "Its name, or Independent. Left out, it is all of both sides", optional=True)
_ANY_PLAYER = Param("player", "The side's name. Left out, it is both", optional=True)
_ANY_KIND = Param("kind", "AV or Non-AV. Left out, it is both", optional=True, label="Kind", options=(w.AV, w.NON_AV))
_ANY_TURN = Param(
    "turn", "Left out, it is every turn", optional=True, label="The turn", limits=(0, limits.TURNS), zero_counts=True
)


def lookups(prefix: str) -> tuple[Formula, ...]:
    def one(name: str, about: str, table: TableSpec, column: str, empty: str = "", **where: Param) -> Formula:
        find = Find("first", (column,), tuple(where), empty)
        return Formula(f"{prefix}_{name}", about, find, tuple(where.values()), (table,))

    def losses(name: str, about: str, table: TableSpec, **where: Param) -> Formula:
        return Formula(
            f"{prefix}_{name}", about, Find("sum", ("Steps",), tuple(where)), tuple(where.values()), (table,)
        )

    no_strength = NOT_KNOWN + "The strength of {name} is not given. Type it on the OOB sheet"
    no_fatigue = NOT_KNOWN + "The fatigue of {name} is not known. Type it on the Formations sheet"
    return (
        one("TURN", "This turn's number. At set-up it is 0.", t.TODAY, "Turn"),
        one("DATE", "This turn's date. At set-up it is the first turn's.", t.TODAY, "Date"),
        one("WEATHER", "This turn's weather.", t.CONDITIONS, w.WEATHER),
        one(
            "LEFT", "What is left in a pool, or a counter's figure.", t.POINTS_LEFT, "Left", Pool=_POOL, Player=_PLAYER
        ),
        one("STATUS", "A unit's status, such as in play or destroyed.", trackers.OOB, "Status", Unit=_UNIT),
        one("STEPS", "The steps that a unit has left.", trackers.OOB, "Steps", no_strength, Unit=_UNIT),
        one("FATIGUE", "A formation's fatigue.", trackers.FORMATIONS, "Fatigue", no_fatigue, Formation=_FORMATION),
        losses(
            "LOSSES",
            "The steps that a formation has lost, whether or not they were replaced.",
            t.LOSSES,
            Formation=_ANY_FORMATION,
            Turn=_ANY_TURN,
        ),
        # The turn comes last, since Calc passes 0 for one that is left out before another argument, and 0 is a turn.
        losses(
            "SIDE_LOSSES",
            "The steps that a side has lost, of armour or of the rest, or of both.",
            t.SIDE_LOSSES,
            Player=_ANY_PLAYER,
            Kind=_ANY_KIND,
            Turn=_ANY_TURN,
        ),
        Formula(
            f"{prefix}_UNIT_LOSSES",
            "The steps that a unit has lost.",
            _unit_losses,
            (_UNIT, _ANY_TURN),
            (t.UNIT_LOSSES,),
        ),
    )


def _unit_losses(unit: str, turn: int | None, table: Lookup) -> int:
    by_turn = str(Find("first", ("Steps by turn",), ("Unit",))(unit, table))
    return sum(int(steps) for when, steps in re.findall(r"(\d+):(-?\d+)", by_turn) if turn in (None, int(when)))


def by_date(title: Title) -> tuple[Formula, ...]:
    """Return the formulas that take a date. Without a title's year, that is matched as words against the turns."""
    prefix, year = title.formula_prefix, title.year
    no_row = f"{NOT_KNOWN}The Activations table has no row for {'{date}' if year else 'that date'}"
    allotment = Find("first", (), ("", "Date", "Player"), no_row)
    arrivals = Find("rows", t.ARRIVING.headings[2:], ("Date", "Player"), "No arrivals")
    day = replace(_DAY, kind="date") if year else _DAY
    revision = 2 if year else 1
    return (
        Formula(
            f"{prefix}_ALLOTMENT",
            "The activations allotted on a date, with any surge that has been declared.",
            FindOnDay(allotment, year) if year else allotment,
            (_TYPE, day, _PLAYER),
            (t.ALLOTTED,),
            follows=(*t.names_for_both(t.ACTIVATIONS, t.SURGE_ALLOTMENTS), t.SURGES.name),
            revision=revision,
        ),
        Formula(
            f"{prefix}_ARRIVALS",
            "A table of the units that arrive on a date, with formation and entry area.",
            FindOnDay(arrivals, year) if year else arrivals,
            (day, _PLAYER),
            (t.ARRIVING,),
            follows=t.names_for_both(t.TitleTables(title).order_of_arrival),
            revision=revision,
        ),
    )

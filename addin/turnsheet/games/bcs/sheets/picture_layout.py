"""Where each graph stands, with the figures behind it."""

from collections.abc import Iterator

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables.layout import Graph, Panel, Sheet
from turnsheet.tables.schema import TableSpec

_WIDE, _TALL = (680, 236), (450, 476)


def _of_a_player(by_turn: TableSpec, by_formation: TableSpec, whose: str, row: int) -> Iterator[Graph]:
    losses, ranks = f"Steps lost and replaced, by turn{whose}", f"Steps lost, by formation{whose}"
    luck = f"Dice luck: air points and replacements so far{whose}"
    yield Graph(losses, by_turn, "column", ("Lost", "Replaced"), row, 0, _WIDE, axis="Steps", scale="Available")
    yield Graph(ranks, by_formation, "bar", ("Steps lost",), row, 9, _TALL, indent=6, scale="Units")
    yield Graph(luck, by_turn, "line", ("Rolled", "Expected"), row + 12, 0, _WIDE, axis="Points")


def pictures(own: t.TitleTables) -> Sheet:
    by_turn, by_formation = own.second(t.BY_TURN), own.second(t.BY_FORMATION)
    return Sheet(
        "Pictures",
        "Pictures",
        (10, 10, 10, 10, 10, 10, 10, 2, 22, 11, 8, 47),
        (
            *_of_a_player(t.BY_TURN, t.BY_FORMATION, "", 2),
            Graph("Your counters", t.BY_COUNTER, "line", t.COUNTER_NAMES.headings, 27, 0, _WIDE, names=t.COUNTER_NAMES),
            *_of_a_player(by_turn, by_formation, f" ({own.title.players[1]})", 40),
            Panel(t.BY_TURN, row=65, titled=True),
            Panel(by_turn, titled=True),
            Panel(t.COUNTER_NAMES, titled=True),
            Panel(t.BY_COUNTER, titled=True),
            Panel(t.BY_FORMATION, 8, 65, titled=True),
            Panel(by_formation, 8, titled=True),
        ),
        hint="These follow the log. Available is the replacement steps rolled, or expected for turns to come. "
        "Your counters and the second player are further down.",
        landscape=False,
        tab="look",
    )

"""Where each graph stands, with the figures behind it."""

from collections.abc import Iterator

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables.layout import Graph, Panel, Sheet
from turnsheet.tables.schema import TableSpec


def _of_a_player(by_turn: TableSpec, by_formation: TableSpec, whose: str, row: int) -> Iterator[Graph]:
    losses = ("Lost", "Replaced")
    yield Graph(
        f"Steps lost and replaced, by turn{whose}",
        by_turn,
        "column",
        losses,
        row,
        0,
        (680, 236),
        axis="Steps",
        scale="Available",
    )
    yield Graph(
        f"Steps lost, by formation{whose}",
        by_formation,
        "bar",
        ("Steps lost",),
        row,
        9,
        (450, 476),
        indent=6,
        scale="Units",
    )
    luck = f"Dice luck: air points and replacements so far{whose}"
    yield Graph(luck, by_turn, "line", ("Rolled", "Expected"), row + 12, 0, (680, 236), axis="Points")


def pictures(own: t.TitleTables) -> Sheet:
    by_turn, by_formation = own.second(t.BY_TURN), own.second(t.BY_FORMATION)
    return Sheet(
        "Pictures",
        "Pictures",
        (10, 10, 10, 10, 10, 10, 10, 2, 22, 11, 8, 47),
        (
            *_of_a_player(t.BY_TURN, t.BY_FORMATION, "", 2),
            Graph(
                "Your counters",
                t.BY_COUNTER,
                "line",
                t.COUNTER_NAMES.headings,
                27,
                0,
                (680, 236),
                names=t.COUNTER_NAMES,
            ),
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

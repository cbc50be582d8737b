"""A screen that has no room for its blocks is an error of the build."""

import pytest
from msgspec.structs import replace

from turnsheet.engine.contents import opening_log
from turnsheet.games import GAMES
from turnsheet.screens.blocks import Fixed, Heading, Listing, beside, stack
from turnsheet.screens.grid import COLUMNS, ROWS_IN_SIGHT, Overflow
from turnsheet.screens.screen import Screen
from turnsheet.xlsx.build import build

RULES = GAMES["last-patrol"]


def words(**size):
    return Fixed("Words", **size)


def built_with(content):
    return build(replace(RULES, sheets=(*RULES.sheets, Screen("Supply", content))), opening_log(RULES, seed=1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (beside(words(width=COLUMNS), words(width=1)), "columns do not fit"),
        (beside(words(width=COLUMNS - 1), words(width=1), gap=1), "columns do not fit"),
        (beside(words(width=COLUMNS), words()), "columns do not fit"),
        (stack(stack(words(width=11), width=10)), "columns do not fit"),
        (Listing("Depots", (Heading("Depot", COLUMNS), Heading("Points", 1))), "columns do not fit"),
        (stack(words(rows=ROWS_IN_SIGHT), words()), f"need {ROWS_IN_SIGHT + 1} rows"),
        (beside(words(), Listing("Depots", (Heading("Depot"),), rows=ROWS_IN_SIGHT - 1)), f"need {ROWS_IN_SIGHT + 1}"),
    ],
)
def test_the_build_refuses_blocks_that_overflow_and_names_their_screen(content, cause):
    with pytest.raises(Overflow, match=f"^On the screen Supply, .*{cause}"):
        built_with(content)


def test_blocks_may_fill_a_screen_to_its_last_row_and_column():
    screen = Screen("Supply", stack(beside(words(width=COLUMNS - 2), words(), gap=1), words(rows=ROWS_IN_SIGHT - 1)))
    assert [(*box.spot, box.rows) for box in screen.boxes] == [
        (0, 1, COLUMNS - 2, 1),
        (0, COLUMNS, 1, 1),
        (1, 1, COLUMNS, ROWS_IN_SIGHT - 1),
    ]

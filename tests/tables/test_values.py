from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnsheet.engine.dice import Dice
from turnsheet.errors import Ambiguous, Malformed, Refusal
from turnsheet.tables import values
from turnsheet.tables.dates import day_in, full

day = day_in(1945)


@pytest.mark.parametrize(
    "typed",
    [
        *("4 Jan", " 4  JAN ", "4 Jan 45", "Jan 4", "January 4, 1945", "1945-01-04", "1945/1/4", "04-Jan-45"),
        *("4\xa0Jan", "4. Jan. 1945", date(1945, 1, 4), date(2026, 1, 4), date(2045, 1, 4)),
        datetime(1945, 1, 4, 0, 0),
    ],
)
def test_every_spelling_of_4_jan(typed):
    assert day(typed) == date(1945, 1, 4)


@pytest.mark.parametrize("typed", ["4/1/45", "4.1.1945", "1-4-45", "4/1"])
def test_day_and_month_that_could_swap_are_ambiguous(typed):
    with pytest.raises(Ambiguous, match="ambiguous: it could be 4 Jan or 1 Apr"):
        day(typed)


@pytest.mark.parametrize("typed", [None, "", "Jan 45", "32 Jan", date(2028, 2, 29), date(1949, 1, 5), 16441, "4 Foo"])
def test_what_is_no_date_of_the_game(typed):
    with pytest.raises(Malformed, match="such as 4 Jan 1945"):
        day(typed)


@given(st.dates(date(1944, 1, 1), date(1946, 12, 31)))
def test_a_date_reads_back_as_it_is_written(some):
    assert day(full(some)) == day(some.isoformat()) == some


@pytest.mark.parametrize("typed", [3, 3.0, "3", " 3 ", "3.0", "3,0", "+3"])
def test_every_spelling_of_3(typed):
    assert values.die(typed) == 3


@pytest.mark.parametrize("typed", ["1,000", "1.000", "٣", "3e0", float("nan"), float("inf"), True])
def test_what_is_no_whole_number(typed):
    with pytest.raises(Malformed):
        values.count(typed)


@pytest.mark.slow
@given(st.one_of(st.text(), st.integers(), st.floats(), st.dates(), st.none(), st.booleans()))
def test_a_parser_gives_a_value_that_it_accepts_or_refuses(cell):
    for parse in (values.text, values.count, values.yes_no, day):
        try:
            clean = parse(cell)
        except Refusal:
            continue
        assert parse(clean) == clean


@pytest.mark.parametrize("seed", [None, 7])
def test_dice_are_fair(seed):
    dice = Dice(seed)
    faces = [dice.roll(turn, "air").total for turn in range(6000)]
    # Six standard deviations, so the unseeded run cannot fail by luck.
    assert all(825 < faces.count(face) < 1175 for face in range(1, 7))

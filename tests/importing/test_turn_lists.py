"""Lists of turns, for a new game. Every list here is made up."""

from datetime import date

import pytest

from tests.support.files import on_disk
from turnsheet.errors import Refusal
from turnsheet.exchange.incoming import csv_file
from turnsheet.games.bcs.importing.turn_list import read_turns


def read(*lines):
    return read_turns(csv_file("t.txt", "\n".join(lines).replace("|", "\t"), 99), 0, [])


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["Date", "30 Mar 1942", "2 Apr"], 1),
        (["Game Turn|Date", "7|30 Mar 1942", "8|2 Apr 1942"], 7),
        (["Spring", "No.|When", "7|March 30-31, 1942", "8|April 2-3", "* Night"], 7),
        (["GT|7|8", "Date|30 Mar - 1 Apr 1942|2-4 Apr*"], 7),
        (["Date|Turn", "30 Mar 1942|Turn 7", "2 Apr|"], 7),
        (["Turn|Date|Supply", "I|30 Mar 1942|5", "II|2 Apr|9"], 1),
    ],
)
def test_the_dates_and_the_first_number(lines, first):
    assert read(*lines) == ((date(1942, 3, 30), date(1942, 4, 2)), first)


@pytest.mark.parametrize(
    ("rows", "refusal"),
    [
        (["1|March 9-10", "2|March 11-12"], "B2: Found 'March 9-10', but this must be a date with its year"),
        (["1|6 May 1859", "2|6 May 1859"], "B3: .* a day has one turn"),
        (["7?|6 May 1859", "8|7 May 1859"], "A2: Found '7\\?', but this must be a whole number"),
        (["7|6 Mai 1859", "8|7 May 1859"], "B2: Found '6 Mai 1859'"),
        (["7|6 May 1859", "|7 Mai"], "B3: Found '7 Mai'"),
        (["7|6 May 1859", "9|7 May 1859"], "A3: This must be turn 8"),
    ],
)
def test_a_slip_is_refused_by_its_cell(rows, refusal):
    with pytest.raises(Refusal, match=f"^t.txt!{refusal}"):
        read("Turn|Date", *rows)


def test_the_printed_numbers_are_those_that_the_charts_go_by(player, tmp_path, run):
    game, turns = tmp_path / "g.xlsm", player.file(["Game Turn|Date|Moon", "7|30 Mar 1942|Full", "8|2 Apr 1942|"])
    said = run("new", "campaign", game, "--turns", turns)
    assert "Read 2 turns from turn 7 on, with Game Turn and Date. Not used: 'Moon' (C1)." in said
    weather = player.file(["Turns|Roll|Weather", "1-6|1-6|Good", "7-8|1-6|Poor"])
    run("chart", game, "Weather", weather, "--dice", "1d6", "--each-turn")
    run("next", game)
    assert on_disk(game, "campaign").status()["weather"] == "Poor"

"""The New Game button."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk
from turnsheet.games import GAMES


@pytest.fixture
def games(documents):
    return documents / "Turnsheet"


@pytest.mark.parametrize("name", GAMES)
def test_it_asks_for_the_game_and_the_date_and_opens_it(new_game, games, name):
    excel = Excel(new_game(name))
    before = excel.path.read_bytes()
    which, when = excel.click("New Game", ["1", "14 jan"])
    assert "1  Panzers Last Stand\n2  The Last Patrol" in which
    assert when == "On what date does Panzers Last Stand start?"
    assert excel.app.evaluate("ActiveWorkbook.Name") == "Panzers Last Stand.xlsm"
    assert turnsheet.Game(games / "Panzers Last Stand.xlsm").next().sentences[0].startswith("Turn 1, 14 Jan 1945")
    assert excel.path.read_bytes() == before


def test_enter_twice_gives_the_usual_game_and_takes_no_name_in_use(game, games):
    games.mkdir(parents=True)
    for name in ("Panzers Last Stand.xlsm", "Panzers Last Stand 2.backup.xlsm"):
        (games / name).write_text("mine")
    Excel(game).click("New Game")
    assert turnsheet.Game(games / "Panzers Last Stand 3.xlsm").next().sentences[0].startswith("Turn 1, 2 Jan 1945")
    assert (games / "Panzers Last Stand.xlsm").read_text() == "mine"


def test_a_game_without_dates_is_not_asked_for_one(game, games):
    assert len(Excel(game).click("New Game", ["patrol"])) == 1
    assert on_disk(games / "The Last Patrol.xlsm", "last-patrol").status()["round"] == 0


def test_a_bad_answer_is_explained_and_cancelling_makes_nothing(game, games):
    asked = Excel(game).click("New Game", ["chess", "1", "4/1/45", ""])
    assert [question.partition("\n")[0][:27] for question in asked] == [
        "Which game? Type its number",
        "There is no game called 'ch",
        "On what date does Panzers L",
        "Start: '4/1/45' is ambiguou",
    ]
    assert not games.exists()


def test_a_game_that_excel_cannot_open_is_named(new_game, tmp_path, games):
    namesake = new_game().rename(tmp_path / "The Last Patrol.xlsm")
    said = Excel(namesake).click("New Game", ["2"])[-1]
    assert said.startswith(f"The new game is {games / 'The Last Patrol.xlsm'}. Open it yourself.")

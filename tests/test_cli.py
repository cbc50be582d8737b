"""The command contract."""

import json
import threading

import pytest

import turnsheet
from tests.support.files import findings, on_disk
from turnsheet.cli import parse, parsers
from turnsheet.hosts.console import showing_work


def status(run, game):
    return json.loads(run("status", game, "--json"))


@pytest.mark.smoke
def test_status_as_json(game, run):
    assert status(run, game).items() >= {"game": "pls", "turn": 0, "date": None}.items()
    run("next", game)
    run("next", game)
    run("next", game, "--weather", "good", "--die", "air=4", "--die", "repl=4")
    now = status(run, game)
    assert now.items() >= {
        "game": "pls",
        "turn": 3,
        "date": "1945-01-04",
        "weather": "Good",
        "air": 4,
        "replacements": {"av": 3, "non_av": 4},
        "allotments": {"primary": 4, "secondary": 2, "surge": 0, "response": 0},
        "arty_added": 6,
        "removals": [],
        "reminders": [],
    }.items()  # fmt: skip
    assert {"unit": "219 Brm Bn", "formation": None, "entry": "At HQ assigned"} in now["arrivals"]
    unit = {"formation": "6 Pz Div", "status": "in play", "steps": 1, "steps_lost": 0, "returns": None}
    assert next(each for each in now["units"] if each["unit"] == "II/11 Pz Bn").items() >= unit.items()


def test_every_move_has_its_flags(tmp_path, run):
    game = tmp_path / "a game.xlsm"
    run("new", "pls", game, "--start", "12 Jan", "--end", "1945-01-20", "--seed", "5")
    run("add", game, "Tigers", "--formation", "3 SS Pz Div", "--steps", "3", "--av", "--heavy")
    assert "3 given as 'repl2' was not needed" in run("next", game, "--trafficability", "poor", "--die", "repl2=3")
    run("lose", game, "Tigers", "--destroy", "--die", "heavy=2")
    assert "2 given as 'heavy' was not needed" in run(
        "lose", game, "I/10", "--formation", "5 SS", "--steps", "2", "--die", "heavy=2"
    )
    run("surge", game, "konrad-exit", "--side", "south")
    run("next", game)
    run("replace", game, "I/10 SS")
    run("activate", game, "6 Pz", "--type", "Tier 2 Spoiled")
    run("undo", game)
    now = status(run, game)
    units = {unit["unit"]: unit for unit in now["units"]}
    assert (units["Tigers"]["returns"], units["I/10 SS Inf Bn"]["steps_lost"]) == ("1945-01-14", 1)
    assert not any(row["activation"] for row in now["formations"])
    assert (
        json.loads(run("move", game, "truck", "Open", "Track", "--allowance", "4", "--json"))["check"]
        == "Too far: 3 of 2"
    )
    assert findings(game) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["undo"], "nothing to undo"),
        (["next", "--weather", "fog"], "Poor, Normal or Good"),
        (["next", "--weather", ""], "Poor, Normal or Good"),
        (["next", "--die", "air=7"], "from 1 to 6"),
        (["next", "--die", "20pz=0"], "from 1 to 6"),
        (["next", "--die", "luck=3"], "no die called 'luck'"),
        (["next", "--die", "4"], "NAME=N"),
        (["next", "--die", "air=1", "--die", "air=2"], "each die once"),
        (["next", "--wether", "Good"], "--wether"),
        (["next", "--skip-captures"], "takes no skip"),
        (["lose", "I/10"], "I/10 SS Inf Bn"),
        (["lose", "I/10 Pz Bn", "--steps", "0"], "from 1 to 99"),
        (["add", "  ", "--formation", "F"], "name"),
        (["activate", "96", "--type", "Primary"], "set-up"),
        (["import", "no such.csv"], "no such.csv"),
        (["move", "Leg", "Village"], "other terrain"),
    ],
)
def test_a_refusal_is_one_message_and_leaves_the_file_as_it_was(game, run, words, cause):
    before = game.read_bytes()
    message = run(words[0], game, *words[1:], code=2)
    assert cause in message
    assert message.count("\n") == 1
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["pls", "a.xlsx"], ".xlsm"),
        (["pls", "a.xlsm", "--start", "4/1/45"], "ambiguous"),
        (["pls", "a.xlsm", "--start", "9 Jan", "--end", "8 Jan"], "comes before"),
        (["pls", "a.xlsm", "--seed", "x"], "seed"),
        (["last-patrol", "a.xlsm", "--start", "9 Jan"], "takes no start"),
        (["chess", "a.xlsm"], "invalid choice"),
    ],
)
def test_a_refused_new_game_leaves_no_file(tmp_path, monkeypatch, run, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in run("new", *words, code=2)
    assert list(tmp_path.iterdir()) == []


def test_new_never_writes_over_a_game(game, run):
    run("next", game)
    assert "already there" in run("new", "pls", game, code=2)
    assert status(run, game)["turn"] == 1


def test_the_demo_leaves_a_whole_campaign_and_spares_an_earlier_one(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "turnsheet-demo").mkdir()
    (tmp_path / "turnsheet-demo" / "pls-demo.xlsm").write_text("mine")
    run("demo")
    assert on_disk(tmp_path / "turnsheet-demo" / "pls-demo-2.xlsm").status()["date"] == "1945-01-27"
    assert len(list(tmp_path.glob("*/*.csv"))) == 5
    assert (tmp_path / "turnsheet-demo" / "pls-demo.xlsm").read_text() == "mine"


def test_the_python_api_is_small():
    assert turnsheet.__all__ == ["Game", "Outcome", "Refusal", "__version__", "new", "restore"]
    moves = {name for name in vars(turnsheet.Game) if not name.startswith("_")}
    assert moves == {"next", "play", "undo", "redo", "update", "status", "ask", "export", "report", "table"}


@pytest.mark.slow
def test_flags_go_anywhere_in_every_command():
    for name, sub in parsers()[1].items():
        words = [next(iter(each.choices or [each.dest])) for each in sub._actions if not each.option_strings]
        flags = {
            each: [each.option_strings[0], *[next(iter(each.choices or ["-2"]))] * (each.nargs != 0)]
            for each in sub._actions[1:]
            if each.option_strings and each.nargs != "+"  # one that takes several values comes after the words
        }
        for one in flags:
            given = [word for each, its in flags.items() if each is one or each.required for word in its]
            parsed = [parse([name, *words[:at], *given, *words[at:]]) for at in range(len(words) + 1)]
            assert all(each == parsed[-1] for each in parsed), (name, given)


def test_the_last_patrol_s_flags_before_its_words(new_game, run):
    game = new_game("last-patrol")
    run("next", game)
    run("amend", game, "--figures=Officer", "US 1A", "--captives", "2 Regular", "--position", "north")
    assert "loses captives" in run("casualty", game, "US 1A", "--captive", "1 Regular")
    assert "US 2B is pinned" in run("mark", game, "US 2B", "--officer", "pinned")
    assert "for --cover" in run("roll", game, "2", "--", "--cover")
    told = run("fire", game, "--by", "US 1B", "German 1B", "--hexes", 2, "--cover", 1, "--die", "attack=6,5,1,1,1")
    assert "The attack rolls 6 5 1 1 1 for 2 hits" in told
    assert "expected one argument" in run("fire", game, "German 1B", "--by", "US 1B", "--hexes", code=2)


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_a_slow_command_says_that_it_is_working_only_at_a_terminal(monkeypatch, capsys, at_a_terminal):
    monkeypatch.setattr("turnsheet.hosts.console._SLOW", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: at_a_terminal)
    before = set(threading.enumerate())
    with showing_work():
        for notice in set(threading.enumerate()) - before:
            notice.join()
    assert capsys.readouterr().err == "Working...\n" * at_a_terminal

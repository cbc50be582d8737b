"""Clicks, formulas and commands through xlwings' own VBA, DLL, COM server and engine."""

import shutil

import pytest

from tests.support.calc import until
from tests.support.files import on_disk
from tests.support.players import in_memory
from turnsheet.hosts.excel import addin

pytestmark = pytest.mark.xdist_group("windows")
SERVERS_PID = "__import__('os').getpid()"
BROWSER = """
import pathlib, sys, time
page = pathlib.Path(sys.argv[1])
page.with_suffix(".shown").touch()
while not pathlib.Path("C:/still there").exists():
    time.sleep(0.05)
page.with_suffix(".alive").touch()
"""


def turn_of(game):
    return on_disk(game).status()["turn"]


def test_python_answers_each_kind_of_formula(player, game):
    on_disk(game).next(3)
    formulas = [
        (["PLS_AIR", "Good", 4], 4),
        (["PLS_AIR", "Foggy"], "#VALUE! Weather must be Poor, Normal or Good"),
        (["PLS_ALLOTMENT", "Secondary", "7 Jan"], 3),
        (["PLS_STATUS", "219 Brm Bn"], "in play"),
        (["PLS_MOVE", "Leg", "Open", "Forest"], 3),
    ]
    with player.excel(game) as excel:
        assert [excel("formula", *call) for call, _ in formulas] == [[answer, True] for _, answer in formulas]
        rows, by_python = excel("formula", "PLS_ARRIVALS", "9 Jan")
    assert ([row[0] for row in rows], by_python) == (["Unit", "6 Pz Recon Bn", "286 StG Bde"], True)


def test_a_selection_a_filter_and_a_command_on_the_open_game(player, game):
    plain = in_memory()
    plain.next(3)
    plain.play("lose", unit="I/10 Pz Bn", steps=1)
    with player.excel(game) as excel:
        excel("vba", 'Worksheets("OOB").Columns("D").Hidden = True')
        excel("vba", 'Worksheets("OOB").ListObjects("OOB").Range.AutoFilter 2, "Pape Pz KG"')
        assert excel("click", "Next Turn") == excel("click", "Next Turn") == []
        assert "Turn 3, 4 Jan 1945" in player.run("next", game)
        assert excel("cell", "Lookups", "B5") == 3
        row = 7 + [row["Unit"] for row in plain.rows("OOB")].index("I/10 Pz Bn")
        excel("vba", 'Worksheets("OOB").Activate', f'Range("A{row}").Select')
        assert excel("click", "Step Loss") == []
    for table in ("GameLog", "OOB"):
        assert on_disk(game).rows(table) == plain.rows(table)


def test_one_python_serves_every_workbook_and_comes_back_if_it_is_killed(player, game):
    with player.excel(game) as excel:
        assert excel("formula", "PLS_AIR", "Good", 4) == [4, True]
        first = excel("in_the_server", SERVERS_PID)
        excel("vba", "Workbooks.Add")
        assert excel("formula", "PLS_AIR", "Good", 4) == [4, True]
        assert excel("in_the_server", SERVERS_PID) == first
        player.windows.run("taskkill", "/f", "/pid", first)
        assert excel("click", "Next Turn") == []
        assert excel("formula", "PLS_AIR", "Good", 4) == [4, True]
    assert turn_of(game) == 1


def test_a_server_with_an_outdated_turnsheet_is_replaced(player, game):
    with player.excel(game) as excel:
        assert excel("click", "Next Turn") == []
        first = excel("in_the_server", SERVERS_PID)
        (player.python.parents[1] / "Lib" / "site-packages" / "turnsheet" / "version.py").touch()
        assert excel("click", "Next Turn") == []
        assert excel("in_the_server", SERVERS_PID) != first
    assert turn_of(game) == 2


@pytest.mark.parametrize("server", [True, False])
def test_no_file_in_excels_current_folder_is_run(player, game, server):
    for name in ("csv.py", "xlwings.py", "turnsheet.py", "tenacity.py"):
        (game.parent / name).write_text("open('it ran', 'w').close()")
    for name in ("cmd.exe", "python.exe"):
        (game.parent / name).write_text("not a program")
    with player.excel(game, cwd=game.parent) as excel:
        if not server:
            excel("wall_off_the_server")
        assert excel("click", "Next Turn") == []
        assert excel("formula", "PLS_AIR", "Good", 4) == [4, server]
    assert (turn_of(game), (game.parent / "it ran").exists()) == (1, False)


@pytest.mark.parametrize("lost", ["the Python that it was made from", "the whole environment"])
def test_a_python_that_cannot_start_is_one_message_and_is_not_waited_for(player, game, lost):
    python = game.parent / "venv" / "Scripts" / "python.exe"
    if lost != "the whole environment":
        python.parent.mkdir(parents=True)
        shutil.copy(player.python, python)
        shutil.copy(next(player.python.parents[1].glob("xlwings64*.dll")), python.parents[1])
        (python.parents[1] / "pyvenv.cfg").write_text("home = C:\\Gone\n")
    add_in = game.parent / addin.NAME
    add_in.write_bytes(addin.build(player.windows.spelled(python)))
    with player.excel(game, add_in=add_in) as excel:
        for _ in range(2):
            (said,) = excel("click", "Next Turn")
            assert said.startswith("Python did not start")
            assert excel("formula", "PLS_AIR", "Good", 4) == [4, False]
        # The DLL has another message for a Python that it has waited two minutes for.
        failures = excel("started")["failures"]
    assert [failure[:21] for failure in failures] == (
        [] if lost == "the whole environment" else ["Python process exited"]
    )


def test_where_excel_cannot_reach_the_server_clicks_work_without_it(player, game):
    with player.excel(game) as excel:
        excel("wall_off_the_server")
        assert excel("click", "Next Turn") == excel("click", "Next Turn") == []
        assert excel("formula", "PLS_AIR", "Good", 4) == [4, False]
        assert [failure[:21] for failure in excel("started")["failures"]] == ["Python process exited"]
    assert turn_of(game) == 2
    assert "SLOW    xlwings' server: Excel could not reach it" in player.run("doctor", code=1)
    with player.excel(game) as excel:
        excel("click", "Next Turn")
    assert "Every link is sound" in player.run("doctor")


def test_new_game_from_the_ribbon_with_no_workbook_open(player, game):
    with player.excel(game) as excel:
        excel("close_all")
        assert len(excel("ribbon", "new", ["2"])) == 1
        assert excel("workbooks")[-1] == "The Last Patrol.xlsm"
    made = player.documents / "Turnsheet" / "The Last Patrol.xlsm"
    assert on_disk(made, "last-patrol").status()["round"] == 0
    made.unlink()


def test_the_browser_outlives_xlwings_server(player, game):
    """xlwings' DLL keeps its server in a job, whose end ends all that the server has started."""
    (player.windows.drive / "browser.py").write_text(BROWSER)
    player.windows.register(r"HKCR\.html", "Browser")
    player.windows.register(r"HKCR\Browser\shell\open\command", r'C:\Python\pythonw.exe C:\browser.py "%1"')
    (control := player.windows.drive / "control.html").touch()
    pages = [game.with_name(f"{game.stem} report.html"), control]
    with player.excel(game) as excel:
        assert excel("click", "Report") == []
        excel("in_the_server", r"__import__('os').startfile('C:\\control.html')")
        until(lambda: all(page.with_suffix(".shown").exists() for page in pages), "both browsers to start")
        excel("close_the_job")
        (player.windows.drive / "still there").touch()
        until(pages[0].with_suffix(".alive").exists, "the browser to answer")
    assert not control.with_suffix(".alive").exists()


def test_no_other_excel_is_ended(player, game):
    """Wine's own tasklist lists nothing, so these stand in for Windows' and say what they were asked."""
    code = """if True:
        import subprocess, types
        listing = "\\n\\n\\nEXCEL.EXE 4242 Console 1 90,000 K"
        subprocess.run = lambda command, **_: print(*command) or types.SimpleNamespace(stdout=listing)
        import {}
    """
    (game.parent / "theirs.py").write_text(code.format("xlwings"))
    assert "taskkill /PID 4242 /F" in player.windows.run(player.python, game.parent / "theirs.py")
    for module in ("udfs", "from_excel", "hosts.excel.window", "hosts.excel.find", "hosts.excel.trial"):
        script = game.parent / "ours.py"
        script.write_text(code.format(f"turnsheet.{module}"))
        assert "task" not in player.windows.run(player.python, script), module

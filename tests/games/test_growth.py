"""What a later release or a player may add: a column, a chart, a title, a surge, another year."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk, workbook
from tests.support.players import Player, in_memory
from tests.support.saved import FOLDER, copy_of, named
from turnsheet.engine import templates
from turnsheet.engine.contents import opening_log
from turnsheet.errors import Refusal
from turnsheet.games import GAMES, bcs
from turnsheet.tables.layout import ButtonBar, Panel
from turnsheet.tables.shared import UNDO_AND_REDO
from turnsheet.xlsx.build import build

KONRAD = FOLDER / "format-1" / "pls-konrad.xlsm"


@pytest.fixture
def own_templates(tmp_path, monkeypatch):
    folder = Path(shutil.copytree(templates.TEMPLATES, tmp_path / "templates"))
    monkeypatch.setattr(templates, "TEMPLATES", folder)
    templates.template_rows.cache_clear()
    yield folder
    templates.template_rows.cache_clear()


# All that a later release writes for a tracker's column, a pool, a button and a chart's column.
NEXT_RELEASE = {
    "games/bcs/sheets/trackers.py": (
        "figure(w.SECOND_ON,",
        'figure("DRM", "modifier", "figures", "modifier"),\nfigure(w.SECOND_ON,',
    ),
    "games/bcs/words.py": ("POOLS = {", 'POOLS = {"Supply": Pool("Supply point", EventKind.TABLE),'),
    "games/bcs/commands.py": ('Button("add",', 'Button("air_2", "Spend 2 Air", "air", {"points": 2}),\nButton("add",'),
    "games/bcs/sheets/layout.py": (
        'ButtonBar(("add",),',
        'ButtonBar(("air_2",), 3, 11, height=20),\nButtonBar(("add",),',
    ),
    "games/bcs/charts/schemas.py": (
        'Column("Steps", "number", width=5.5),',
        'Column("Nation"), Column("Steps", "number"),',
    ),
}
PLAYING_ON = """
import sys, turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk
game, player = turnsheet.Game(sys.argv[1]), on_disk(turnsheet.Game(sys.argv[1]).path)
assert "is upgraded" in game.update().notes[0] and findings(game.path) == []
assert player.rows("OrderOfArrival")[0]["Nation"] == "Unknown"
player.type("Formations", "3 SS Pz Div", "DRM", 2)
player.own_table("Supply", "1d6", ["Roll | Supply", "1-6 | 5"], Rolled="Each turn")
assert "5 Supply points (die 1)." in game.next(weather="Good", dice={"supply": 1, "air": 6}).sentences
assert (player.row("Formations", "3 SS Pz Div")["DRM"], player.row("Pools", "Supply")["Left"]) == (2, 5)
before = game.status()["left"]["air"]
assert (Excel(game.path).click("Spend 2 Air"), game.status()["left"]["air"]) == ([], before - 2)
"""


@pytest.mark.slow
@pytest.mark.parametrize("released", [KONRAD, FOLDER / "format-2" / "two-sides.xlsm"], ids=named)
def test_a_column_a_pool_and_a_button_take_a_line_each_and_a_released_game_plays_on(released, tmp_path):
    package = shutil.copytree(Path(turnsheet.__file__).parent, tmp_path / "addin" / "turnsheet")
    orders = shutil.copytree(templates.TEMPLATES, tmp_path / "templates") / "pls" / "OrderOfArrival.csv"
    header, *rows = orders.read_text("utf-8").splitlines()
    orders.write_text("\n".join([f"Nation,{header}", *(f"Unknown,{row}" for row in rows)]), "utf-8")
    for name, (old, new) in NEXT_RELEASE.items():
        source = (package / name).read_text("utf-8")
        assert source.count(old) == 1, name
        (package / name).write_text(source.replace(old, new), "utf-8")
    path = os.pathsep.join(map(str, (package.parent, Path(__file__).parents[2])))
    command = [sys.executable, "-c", PLAYING_ON, copy_of(released, tmp_path)]
    played = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert played.returncode == 0, played.stderr


@pytest.mark.parametrize(
    "part",
    [ButtonBar(("update",), 2, indent=40), ButtonBar(("update",), 8), Panel(UNDO_AND_REDO, 1, 8)],
    ids=["on a button", "on a table", "a table in a table"],
)
def test_the_build_refuses_things_that_overlap(part):
    rules = GAMES["pls"]
    sheets = [replace(each, parts=(*each.parts, part)) if each.name == "Formations" else each for each in rules.sheets]
    with pytest.raises(ValueError, match=r"On the sheet Formations, .* overlap by"):
        build(replace(rules, sheets=tuple(sheets)), opening_log(rules))


def test_a_column_that_the_game_has_had_must_stay(game, run):
    with workbook(game) as book:
        book["Order of Arrival"]["F4"] = "Size"
    assert "no column called Steps" in run("status", game, code=2)


@pytest.mark.slow
def test_another_title_is_a_folder_of_charts(own_templates, tmp_path, monkeypatch):
    folder = Path(shutil.copytree(own_templates / "pls", own_templates / "other"))
    words = {
        "Konrad III": "Spring",
        "Konrad": "Spring",
        "konrad": "spring",
        "Danube": "Volga",
        "1945": "1942",
        "PLS": "OTH",
    }
    for path in list(folder.iterdir()):
        text = path.read_text("utf-8").replace("Panzers Last Stand", "Another Title").replace("20pz", "late")
        for old, new in words.items():
            text = text.replace(old, new)
        path.unlink()
        path.with_name(path.name.replace("Konrad", "Spring")).write_text(text, "utf-8")
    monkeypatch.setitem(GAMES, "other", bcs.rules_for("other"))
    game = turnsheet.new("other", tmp_path / "other.xlsm", start="12 Jan")
    assert game.next(dice={"late": 6}).sentences[0].startswith("Turn 1, 12 Jan 1942")
    said = game.play("surge", step="spring-exit", side="north").sentences[0]
    assert said == "Spring has its Exit Turn, north of the Volga Surge Line."
    assert game.ask("outlook")["spring"][0]["entry"] == "1942-01-14"
    assert Excel(game.path, mac=True).formula("OTH_ALLOTMENT", "Primary", "20 Jan") == 2


def test_no_title_is_left_in_the_python_or_the_vba():
    package = Path(turnsheet.__file__).parent
    sources = [path for path in package.rglob("*.*") if path.suffix in (".py", ".bas") and path.name != "format1.py"]
    title = re.compile(r"konrad|danube|gds|panzers|\bpls|soviet|budapest|194\d|\bpz\b|20pz")
    found = {path.name: words for path in sources if (words := title.findall(path.read_text("utf-8").lower()))}
    assert (len(sources) > 100, found) == (True, {})


@pytest.mark.slow
def test_a_start_in_1941(tmp_path):
    game = turnsheet.new("pls", tmp_path / "1941.xlsm", start="22 Jun 1941", end="30 Jun")
    with pytest.raises(Refusal, match="no row for 1941-06-22"):
        game.next()
    player = on_disk(game.path)
    player.append("Activations", {"From": "22 Jun", "To": "30 Jun", "Primary": 5, "Secondary": 1})
    player.append("OrderOfArrival", {"Date": "23 Jun", "Action": "Arrive", "Unit": "New Bn"})
    assert [turn["date"] for turn in game.ask("outlook")["turns"]] == [f"1941-06-{day}" for day in range(22, 31)]
    game.next()
    assert "New Bn arrives." in game.next().sentences
    for mac in (False, True):
        excel = Excel(game.path, mac=mac)
        assert excel.formula("PLS_ALLOTMENT", "Primary", "25 Jun") == 5
        assert excel.formula("PLS_ARRIVALS")[1][0] == "New Bn"


def add_surge(player, name, turns_away):
    terms = {
        "Earliest": "5 Jan",
        "Turns away": turns_away,
        "Duration": 2,
        "Side": "South",
        "Games starting by": "31 Jan",
    }
    player.append("Surges", {"Surge": name, **terms})
    points = {"Entry Surge": 3, "Entry Response": 0, "Later Surge": 1, "Later Response": 0}
    player.append("SurgeAllotments", {"Surge": name, **points})


def test_a_third_surge_runs_beside_the_others_with_units_of_its_own():
    player = in_memory(start="12 Jan")
    add_surge(player, "Spring Awakening", 1)
    player.append("KonradLeaves", {"Leaves": "6 Pz Div", "Surge": "spring awakening"})
    player.next()
    player.play("surge", step="konrad-exit", side="north")
    assert "6 Pz Div leaves for Spring Awakening." in player.play("surge", step="Spring Awakening").sentences
    player.next()
    back = player.play("surge", step="spring awakening-entry").sentences
    assert ("6 Pz Div comes back." in back, any("Pape" in sentence for sentence in back)) == (True, False)
    surges = [player.status()["allotments"]["surge"]]
    for _ in range(2):
        player.next()
        surges.append(player.status()["allotments"]["surge"])
    assert surges == [3, 1, 0]
    assert [row["State"] for row in player.rows("SurgeStates")] == ["away", "not declared", "over"]
    cell = player.type("Surges", "Spring Awakening", "Surge", "Summer")
    player.update()
    assert player.row("SurgeStates", "Summer")["State"] == "over"
    for listing, name in (("Surges", "Summer"), ("SurgeAllotments", "Summer"), ("KonradLeaves", "6 Pz Div")):
        table = player.table(listing)
        (at,) = (row.index for row in table.rows() if row.cells[0] == name)
        player.paste(listing, table.header[0], [[None] * len(table.header)], at=at)
    with pytest.raises(Refusal, match=f"^{cell.partition('!')[0]}!.*Summer has been declared"):
        player.next()


@pytest.mark.slow
def test_a_third_surge_by_button_and_in_the_formulas(tmp_path):
    excel = Excel(turnsheet.new("pls", tmp_path / "third surge.xlsm", start="6 Jan").path)
    player = Player(excel.window())
    add_surge(player, "Relief", 0)
    excel.click("Next Turn")
    assert excel.click("Relief: Entry Turn") == []
    assert [excel.formula("PLS_ALLOTMENT", "Surge", day) for day in ("6 Jan", "7 Jan", "8 Jan")] == [3, 1, 0]

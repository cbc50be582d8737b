"""What a later release or a player may add: a column, a chart, a title, a surge, another year."""

import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk, workbook
from tests.support.players import Player, in_memory
from tests.support.saved import FOLDER, beside, copy_of, holds, play_on
from turnsheet.engine import templates
from turnsheet.errors import Refusal
from turnsheet.games import GAMES, bcs
from turnsheet.tables.layout import Panel, Sheet
from turnsheet.tables.schema import Column, chart

KONRAD = FOLDER / "format-1" / "pls-konrad.xlsm"


@pytest.fixture
def own_templates(tmp_path, monkeypatch):
    folder = Path(shutil.copytree(templates.TEMPLATES, tmp_path / "templates"))
    monkeypatch.setattr(templates, "TEMPLATES", folder)
    templates.template_rows.cache_clear()
    yield folder
    templates.template_rows.cache_clear()


@pytest.fixture
def next_release(own_templates, monkeypatch):
    """Call it for one more column in the middle of the Order of Arrival, and a new chart on a sheet of its own."""

    def release():
        path = own_templates / "pls" / "OrderOfArrival.csv"
        header, *rows = path.read_text("utf-8").splitlines()
        path.write_text(
            "\n".join([f"Nation,{header}", *(f"{'Hungarian' if 'Hun ' in row else ''},{row}" for row in rows)])
        )
        (own_templates / "pls" / "Bridges.csv").write_text("Marker,Modifier\nTracks,1\n")
        templates.template_rows.cache_clear()
        rules = GAMES["pls"]
        spec = rules.tables["OrderOfArrival"]
        wider = replace(spec, columns=(*spec.columns[:3], Column("Nation"), *spec.columns[3:]))
        sheets = [
            replace(sheet, widths=(*sheet.widths, 9), parts=(Panel(wider, row=3),)) if spec in sheet.tables else sheet
            for sheet in rules.sheets
        ]
        markers = chart("Bridges", "Bridges", Column("Marker"), Column("Modifier", "number"))
        sheets.append(Sheet("Bridges", "Bridges", (20, 9), (Panel(markers),)))
        monkeypatch.setitem(GAMES, "pls", replace(rules, sheets=tuple(sheets)))

    return release


def nations(path):
    return {row["Unit"]: row["Nation"] for row in on_disk(path).rows("OrderOfArrival")}


@pytest.mark.parametrize("saved_in", ["format 1", "today's format"])
def test_old_games_open_restore_and_upgrade_after_a_column_and_a_chart_are_added(next_release, tmp_path, run, saved_in):
    log, game = KONRAD.with_suffix(".csv"), copy_of(KONRAD, tmp_path)
    if saved_in != "format 1":
        game = turnsheet.new("pls", tmp_path / "today.xlsm", seed=1).path
        turnsheet.Game(game).next()
        turnsheet.Game(game).export(log := tmp_path / "today.csv")
    status = turnsheet.Game(game).status()
    next_release()
    assert turnsheet.Game(game).update().sentences == []
    assert turnsheet.Game(game).status() == turnsheet.restore(log, tmp_path / "restored.xlsm").status() == status
    on_disk(game).type("OrderOfArrival", [0], "Entry area", "Z")
    assert len(turnsheet.Game(game).update().sentences) == 1
    run("upgrade", game)
    assert findings(game) == []
    for path in (game, tmp_path / "restored.xlsm"):
        assert (nations(path)["I/54 Hun Inf Bn"], nations(path)["219 Brm Bn"]) == ("Hungarian", None)
        assert on_disk(path).rows("Bridges") == [{"Marker": "Tracks", "Modifier": 1}]
    on_disk(game).type("OrderOfArrival", [0], "Nation", "German")
    (sentence,) = turnsheet.Game(game).update().sentences
    assert sentence.endswith(", Nation is German and was empty.")
    turnsheet.Game(game).next()
    assert "Bridges: 1 row recorded." in [row["Sentence"] for row in on_disk(game).rows("GameLog")]


def test_a_format_1_game_plays_on_in_that_release(next_release, tmp_path):
    next_release()
    game = turnsheet.Game(copy_of(KONRAD, tmp_path))
    assert holds(game.status(), beside(KONRAD))
    play_on(game, KONRAD)


def test_a_column_that_the_game_has_had_must_stay(game, run):
    with workbook(game) as book:
        book["Order of Arrival"]["F4"] = "Size"
    assert "no column called Steps" in run("status", game, code=2)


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


def test_a_third_surge_by_button_and_in_the_formulas(tmp_path):
    excel = Excel(turnsheet.new("pls", tmp_path / "third surge.xlsm", start="6 Jan").path)
    player = Player(excel.window())
    add_surge(player, "Relief", 0)
    excel.click("Next Turn")
    excel.vba(
        'Worksheets("Surges").Activate', f'Range("{player.table("SurgeStates").where(2).partition("!")[2]}").Select'
    )
    assert excel.click("Declare Selected") == []
    assert [excel.formula("PLS_ALLOTMENT", "Surge", day) for day in ("6 Jan", "7 Jan", "8 Jan")] == [3, 1, 0]

import csv
import io
import json
import re
from datetime import date

import pandas
import pytest

import turnsheet
from tests.support.files import csv_rows, findings, on_disk
from turnsheet.errors import Refusal
from turnsheet.exchange.restore import read_log
from turnsheet.games import GAMES

pytestmark = pytest.mark.slow
NAMES = ["Szent László", "4/3", "None", "=1+1", "-5", "@home", "'=quoted", 'say "hi"; ok, *then*', "007"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """With awkward names, an undo, a logged chart edit, and a setting edited since the last click."""
    game = turnsheet.new("pls", tmp_path_factory.mktemp("export") / "played.xlsm", start="12 Jan", end="20 Jan")
    for name in NAMES:
        game.play("add", name=name, formation="+KG", steps=2)
    on_disk(game.path).type("AirPoints", 3, "Poor", 2)
    on_disk(game.path).append("Activations", {"From": "1 Feb", "Primary": 1, "Secondary": 1})
    game.next(dice={"air": 4})
    game.next()
    game.next()
    game.undo()
    game.play("lose", unit="=1+1")
    on_disk(game.path).type("Settings", "Replacement dice", "Value", 2)
    game.export(game.path.with_name("log.csv"))
    return game


@pytest.fixture
def log(played):
    return played.path.with_name("log.csv")


def test_the_log_has_one_event_a_row(log):
    assert log.read_bytes().startswith(b"\xef\xbb\xbfNumber,Turn,Date,Kind,Unit,Die,Die source,Value,Sentence,")
    frame = pandas.read_csv(log, keep_default_na=False, dtype=str)
    assert list(frame["Number"]) == [str(number) for number in range(1, len(frame) + 1)]
    air = frame[frame["Kind"] == "air"].iloc[0]
    assert list(air)[1:9] == [
        "1",
        "1945-01-12",
        "air",
        "",
        "4",
        "typed",
        "2",
        "2 air points in Normal weather (die 4).",
    ]


def test_text_stays_text_and_never_runs_as_a_formula(played, tmp_path, log):
    played.export(tmp_path / "oob.csv", "oob", ";")
    rows = csv_rows(tmp_path / "oob.csv", delimiter=";")
    expected = ["Szent László", "4/3", "None", "'=1+1", "'-5", "'@home", "''=quoted", NAMES[7], "007"]
    assert [row[:3] for row in rows if row[1] == "'+KG"] == [[name, "'+KG", "2"] for name in expected]
    assert not [cell for row in csv_rows(log) for cell in row if cell.startswith(tuple("=+-@"))]
    assert [row["Unit"] for row in on_disk(played.path).rows("OOB") if row["Formation"] == "+KG"] == NAMES


def test_one_row_for_each_turn(played, tmp_path):
    played.export(tmp_path / "turns.csv", "turns", "tab")
    rows = csv_rows(tmp_path / "turns.csv", delimiter="\t")
    assert [row[:3] for row in rows[1:4]] == [
        ["1", "1945-01-12", "played"],
        ["2", "1945-01-13", "today"],
        ["3", "1945-01-14", ""],
    ]
    assert len(rows) == 10


def test_an_export_never_changes_or_lands_on_the_game(played, run, tmp_path):
    before = played.path.read_bytes()
    run("export", played.path, tmp_path / "again.csv")
    assert "workbook's name" in run("export", played.path, played.path, code=2)
    assert "one sign" in run("export", played.path, tmp_path / "x.csv", "--delimiter", "ab", code=2)
    assert played.path.read_bytes() == before


def test_restore_rebuilds_the_same_game_from_the_log_alone(played, log, tmp_path, run):
    copy = tmp_path / "restored.xlsm"
    run("restore", log, copy)
    assert json.loads(run("status", copy, "--json")) == played.status()
    assert findings(copy) == []
    for table in ("AirPoints", "Settings", "OrderOfArrival"):
        assert on_disk(copy).rows(table) == on_disk(played.path).rows(table)
    # The order of a list is the workbook's own, and is not in the log.
    assert sorted(on_disk(copy).rows("OOB"), key=str) == sorted(on_disk(played.path).rows("OOB"), key=str)
    run("export", copy, tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == log.read_bytes()
    undone = [row[5] for row in csv_rows(log) if row[1] == "3" and row[3] == "air"]
    run("next", copy)
    assert [str(on_disk(copy).row("Pools", "Air points")["Die"])] == undone
    assert "already there" in run("restore", log, copy, code=2)


def test_a_workbook_whose_chart_cannot_be_read_still_exports_its_log(game, tmp_path, run):
    run("next", game)
    before = run("status", game, "--json")
    cell = on_disk(game).type("AirPoints", 1, "Poor", "many")
    assert cell in run("export", game, tmp_path / "log.csv")
    run("export", game, tmp_path / "oob.csv", "--table", "oob", code=2)
    run("restore", tmp_path / "log.csv", tmp_path / "rescued.xlsm")
    assert run("status", tmp_path / "rescued.xlsm", "--json") == before


def saved_by_a_spreadsheet(rows, delimiter, dates, encoding):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerows([["My game"], [], [name.upper() for name in rows[0]]])
    for row in rows[1:]:
        row[2] = row[2] and dates(date.fromisoformat(row[2]))
        row[4] = {"4/3": "04-Mar", "007": "7"}.get(row[4], row[4])
        writer.writerow(row)
    writer.writerow([""] * 12)
    return out.getvalue().encode(encoding)


@pytest.mark.parametrize(
    ("delimiter", "dates", "encoding"),
    [
        (",", lambda day: f"{day.month}/{day.day}/{day.year}", "cp1252"),
        (";", lambda day: f"{day:%d.%m.%Y}", "cp1252"),
        (";", lambda day: f"{day:%Y.%m.%d}", "cp1250"),
        ("\t", lambda day: f"{day:%d/%m/%y}", "utf-16"),
        (";", lambda day: f"{day.day}.{day.month}.{day.year} \u0433.", "utf-8"),
        (",", lambda day: f"{day} 00:00:00", "utf-8"),
    ],
)
def test_a_log_that_a_spreadsheet_has_saved_is_the_same_log(log, tmp_path, delimiter, dates, encoding):
    (tmp_path / "saved.csv").write_bytes(saved_by_a_spreadsheet(csv_rows(log), delimiter, dates, encoding))
    assert read_log(tmp_path / "saved.csv").rows == read_log(log).rows


def test_a_log_whose_numbers_are_in_scientific_format(log, tmp_path):
    (tmp_path / "saved.csv").write_text(log.read_text("utf-8").replace("\n12,", "\n1.20E+01,"), "utf-8")
    assert "E+01," in (tmp_path / "saved.csv").read_text("utf-8")
    assert read_log(tmp_path / "saved.csv").rows == read_log(log).rows


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: lines[:30] + lines[31:], "bad.csv!A31: Log row 30 is missing"),
        (lambda lines: lines[:30] + lines[29:], "bad.csv!A31: Log row 29 is there twice"),
        (lambda lines: lines[:20], "bad.csv is cut short: it ends at row 19 of"),
        (lambda lines: [line.replace(',4,"typed",', ',5,"typed",') for line in lines], "The Die cell"),
        (lambda lines: [line.replace('""format"":2', '""format"":9') for line in lines], "Upgrade Turnsheet"),
        (lambda lines: lines[:1], "The log is empty"),
        (lambda lines: ["Unit,Steps", "A,1"], "no header row"),
    ],
)
def test_a_damaged_log_makes_no_game(log, tmp_path, run, damage, message):
    (tmp_path / "bad.csv").write_text("\n".join(damage(log.read_text("utf-8").splitlines())), "utf-8")
    assert message in run("restore", tmp_path / "bad.csv", tmp_path / "bad.xlsm", code=2)
    assert not (tmp_path / "bad.xlsm").exists()


def test_the_report_tells_the_turns_that_stand_and_keeps_names_as_text(played):
    report = played.report()
    assert report.startswith(f"# {GAMES['pls'].title}")
    assert [line for line in report.splitlines() if line.startswith("## ")] == [
        "## What has decided it so far",
        "## Strength and losses",
        "## The formations",
        "## Set-up",
        "## Turn 1, 12 Jan 1945",
        "## Turn 2, 13 Jan 1945",
    ]
    assert r"""=1+1, -5, @home, '=quoted, say "hi"; ok, \*then\* and 007.""" in report
    assert r"| \+KG | 0 | 0 | 1 | 0 | Now 9 units. |" in report
    assert "starts the game" not in report


def test_a_sentence_that_no_workbook_can_hold_is_restored_as_one_that_it_can(game, run, tmp_path):
    run("next", game)
    run("export", game, tmp_path / "log.csv")
    words = (tmp_path / "log.csv").read_text("utf-8").replace("Turn 1, 2 Jan", "Turn \x01 <1> & " + "x" * 40_000)
    (tmp_path / "log.csv").write_text(words, "utf-8")
    run("restore", tmp_path / "log.csv", tmp_path / "restored.xlsm")
    (sentence,) = (
        row["Sentence"] for row in on_disk(tmp_path / "restored.xlsm").rows("GameLog") if row["Kind"] == "turn"
    )
    assert (sentence[:14], len(sentence)) == ("Turn ? <1> & x", 32_767)


@pytest.mark.parametrize("cut", ["between two clicks", "in a row", "in the last row"])
def test_a_log_that_has_lost_its_last_rows_is_cut_short(log, cut, tmp_path, run):
    lines = log.read_bytes().splitlines(keepends=True)
    click_ends = [number for number, line in enumerate(lines) if re.search(rb'"e[0-9a-f]{30}"', line)]
    kept = b"".join(lines[: click_ends[-3] + 1])
    more = {"between two clicks": 0, "in a row": 30, "in the last row": len(b"".join(lines)) - len(kept) - 12}[cut]
    (short := tmp_path / "short.csv").write_bytes(b"".join(lines)[: len(kept) + more])
    with pytest.raises(Refusal, match=rf"short.csv is cut short: it ends at row \d+ of the {len(lines) - 1} that"):
        turnsheet.restore(short, tmp_path / "short.xlsm")
    assert not (tmp_path / "short.xlsm").exists()
    assert len(read_log(short, cut_short=True).rows) == click_ends[-2 if cut == "in the last row" else -3]
    assert "Turn 2" in run("restore", short, tmp_path / "short.xlsm", "--cut-short")

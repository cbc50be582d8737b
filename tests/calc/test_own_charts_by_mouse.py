"""From a printed chart to a rolled turn, with the mouse and the keyboard. The chart is made up."""

import turnsheet
from tests.support.mouse import Mouse

KEYS = ["Weather\t1d6\tEach turn\t\t\t\t\tRoll\tWeather", "\t" * 7 + "1-2\tPoor", "\t" * 7 + "3-6\tGood"]
ARRIVALS = [
    ["Turn", "Entry Area", "Units"],
    ["10 Jan 45", "G", "Larch Div (HQ (Fresh), 1/2, 3/4 Inf Bn [2])"],
    ["", "Add", "2 Arty Points"],
]


def test_what_is_pasted_into_the_paste_area_is_shown_corrected_accepted_and_undone(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "pasted.xlsm", start="9 Jan")
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        calc.ask("enter", "Help", "X1:Z3", ARRIVALS)
        calc.ask("select", "Help", ["X1:Z3"])
        calc.xdotool("key", "ctrl+c", "sleep", 0.5)
        mouse.turn_to("Import")
        assert (mouse.press("Paste Cells"), mouse.sheet) == ([], "Charts")
        calc.xdotool("key", "ctrl+v", "sleep", 1)
        assert (mouse.press("Import"), mouse.sheet, mouse.rows("OrderOfArrival2")) == ([], "Import", [])
        shown = host.read(["Imported"])
        row = shown.areas["Imported"].top + [cells[1] for cells in shown.cells["Imported"]].index("3/4 Inf Bn")
        for cell, words in (("C6", "Soviet"), (f"B{row}", "5/6 Inf Bn")):
            calc.xdotool("mousemove", *calc.ask("middle_of_cell", cell), "click", 1, "sleep", 0.6, "type", words)
            calc.xdotool("key", "Return" if cell == "C6" else "Shift_L", "sleep", 0.3)  # the second has no Enter
        assert mouse.press("Accept") == []
        units = [row["Unit"] for row in mouse.rows("OrderOfArrival2")]
        assert units == ["Larch Div HQ", "1/2 Inf Bn", "5/6 Inf Bn", None]
        assert not any(cell for row in host.read(["Pasted"]).cells["Pasted"][1:] for cell in row)
        mouse.turn_to("Turn")
        assert (mouse.press("Undo"), mouse.rows("OrderOfArrival2")) == ([], [])


def test_a_typed_table_is_rolled_and_a_counter_counted(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "own.xlsm", start="9 Jan")
    game.play("add", name="Guards Rifle Div", formation="Budapest Group", player="Soviet")
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        mouse.append("Counters", {"Counter": "Victory points"})
        mouse.turn_to("Charts")
        mouse.scroll_with("Your tables")
        mouse.type_rows("OwnTables", KEYS)
        assert mouse.press("Update") == []
        mouse.turn_to("Turn")
        mouse.enter("NextTurn", "Weather (1d6)", "Entry", "6")
        mouse.enter("NextTurn", "Air die", "Entry", "4")
        assert mouse.press("Next Turn") == []
        assert mouse.press("More") == []
        assert len(mouse.press("Change Victory points", typing="3")) == 1
        status = mouse.status()
        assert (mouse.turn_table()["YOUR COUNTERS"][0][:2], mouse.screen()["Side2.1.0"]) == (
            ("Victory points", "3"),
            "Budapest Group",
        )
    assert (status["weather"], status["air"], status["counters"]) == ("Good", 4, {"Victory points": 3})

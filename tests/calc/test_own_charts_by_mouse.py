"""From a printed chart to a rolled turn, with the mouse and the keyboard. The chart is made up."""

import turnsheet
from tests.support.mouse import Mouse

KEYS = ["Weather\t1d6\tEach turn\t\t\t\t\tRoll\tWeather", "\t" * 7 + "1-2\tPoor", "\t" * 7 + "3-6\tGood"]


ARRIVALS = [
    "Turn\tEntry Area\tUnits",
    "10 Jan 45\tG\tLarch Div (HQ (Fresh), 1/2, 3/4 Inf Bn [2])",
    "\tAdd\t2 Arty Points",
]


def test_what_is_typed_into_the_paste_area_is_shown_taken_in_and_undone(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "pasted.xlsm", start="9 Jan")
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        mouse.turn_to("Charts")
        mouse.scroll_with("Paste area")
        area = host.read(["Pasted"]).areas["Pasted"]
        for row, line in enumerate(ARRIVALS, area.top + 1):
            calc.ask("select", "Charts", [area._replace(top=row, bottom=row, right=area.left).reference])
            calc.xdotool("type", "--delay", 20, "--", line)
            calc.xdotool("key", "Return", "sleep", 0.15)
        *_, shown = mouse.press("Import", typing="Soviet")
        assert "Read the Soviet Order of Arrival" in shown
        units = [row["Unit"] for row in mouse.rows("OrderOfArrival2")]
        assert units == ["Larch Div HQ", "1/2 Inf Bn", "3/4 Inf Bn", None]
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
        assert len(mouse.press("Change Victory points…", typing="3")) == 1
        status = mouse.status()
        assert (mouse.band()["counters"], mouse.rows("Side2")[0]["Formation"]) == ("Victory points 3", "Budapest Group")
    assert (status["weather"], status["air"], status["counters"]) == ("Good", 4, {"Victory points": 3})

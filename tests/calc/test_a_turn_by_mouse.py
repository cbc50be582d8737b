"""A game of both sides with the mouse, in a window of 1366 by 768, with its clicks counted.

The counters' values here are made up.
"""

import shutil
from collections import Counter
from itertools import cycle

import pytest

import turnsheet
from tests.support import saved
from tests.support.files import on_disk
from tests.support.mouse import Mouse

SIDES = {"Axis": "", "Soviet": "2"}  # how the names of each side's lists end
PRIMARY = {"Axis": ["3 SS Pz Div", "6 Pz Div"], "Soviet": ["18 Tank Corps", "1 Gds Mech Corps", "2 Gds Mech Corps"]}
SURGE = ["5 SS Pz Div", "1 Pz Div"]
# Each formation in its order, and the one that it fights.
ACTIVATIONS = {
    "3 SS Pz Div": "7 Mech Corps",
    "18 Tank Corps": "8 Pz Div",
    "6 Pz Div": "5 Gds Cav Corps",
    "1 Gds Mech Corps": "3 Pz Div",
    "5 SS Pz Div": "34 Gds Rifle Div",
    "2 Gds Mech Corps": "23 Pz Div",
    "1 Pz Div": "40 Gds Rifle Div",
    "7 Mech Corps": "96 Inf Div",
    "8 Pz Div": "62 Gds Rifle Div",
    "5 Gds Cav Corps": "711 Inf Div",
    "3 Pz Div": "69 Gds Rifle Div",
    "84 Gds Rifle Div": "211 VG Div",
    "23 Pz Div": "252 Rifle Div",
}
REPLACED = {
    "Axis": ["I/10 Pz Bn", "I/98 PG Bn", "3 SS Pz Pio Bn", "II/11 Pz Bn", "41 JgPz Bn", "I/10 SS Inf Bn"],
    "Soviet": ["13 Rifle Rgt", "15 Rifle Rgt", "124 Rifle Rgt", "41 AT Bn", "111 Tank Bde"],
}


@pytest.fixture(scope="module")
def _rated(tmp_path_factory):
    """20 Jan, with every counter's values and every HQ's figures known, and no formation that can fail its SNAFU."""
    path = saved.copy_of(saved.FOLDER / "format-2" / "two-sides.xlsm", tmp_path_factory.mktemp("rated"))
    turnsheet.Game(path).update()
    player, moves = on_disk(path), []
    for unit in player.status()["units"]:
        if unit["status"] == "in play" and not unit["unit"].endswith((" HQ", "Trains")):
            moves.append(
                ("rate", {"unit": unit["unit"], "ar": 3, **({"av": 3, "traits": "red"} if unit["av"] else {})})
            )
    for name in ACTIVATIONS:
        moves.append(("fatigue", {"formation": name, "level": "Fresh"}))
        moves.append(("figures", {"formation": name, "arty": 4, "second": 4}))
    player.play_all(*moves)
    return path


@pytest.fixture
def two_sides(_rated, tmp_path):
    return turnsheet.Game(shutil.copy(_rated, tmp_path / f"two sides {abs(hash(tmp_path)):x}.xlsm"))


@pytest.fixture
def axis_to_move(two_sides):
    two_sides.next()
    two_sides.play("activate", formation=[*PRIMARY["Axis"], *PRIMARY["Soviet"]], type="Primary")
    two_sides.play("first", player="Axis")
    return two_sides


class Table(Mouse):
    """A player at the Activation sheet, who is asked nothing."""

    def do(self, *labels):
        assert [dialog for label in labels for dialog in self.press(label)] == []

    def first_move(self):
        self.do(self.moves()[0])

    def formation(self, *names, side):
        self.select(f"Side{SIDES[side]}", *names)

    def unit(self, *names, side):
        self.select(f"SideUnits{SIDES[side]}", *names)

    def lost(self):
        return Counter({unit["unit"]: unit["steps_lost"] for unit in self.status()["units"]})

    def state(self, name):
        return next(row for row in self.status()["formations"] if row["formation"] == name)

    def fighters(self, formation):
        """Its units that are on the map, with an AV and without."""
        units = [each for each in self.status()["units"] if each["formation"] == formation and each["ar"]]
        units = [each for each in units if each["status"] == "in play"]
        return ([each["unit"] for each in units if bool(each["av_value"]) == av] for av in (True, False))


def at_activation(calc, host):
    mouse = Table(calc, host)
    mouse.turn_to("Activation")
    return mouse


def test_a_turn_of_both_sides_takes_at_most_180_clicks_and_keys(calc, two_sides):
    with calc.open(two_sides.path) as host:
        mouse = Table(calc, host)
        assert len(mouse.press("Next Turn")) == 1  # replacements were left over on 20 Jan
        mouse.play_all(*(("pool", {"pool": p, "points": 6, "player": s}) for p in ("AV", "Non-AV") for s in SIDES))

        def go_on_to(step):
            while not mouse.screen()["prompt"].startswith(step):
                passing = [move for move in mouse.moves() if move.startswith(("No more", "Leave"))]
                mouse.do((passing or mouse.moves())[0])

        for side, units in REPLACED.items():
            go_on_to(f"{side} replacements")
            mouse.select("ToDo", *units)
            mouse.do(f"Replace {len(units)} units")
        mouse.turn_to("Activation")
        orders = [
            ("Axis", PRIMARY["Axis"], "Primary"),
            ("Axis", SURGE, "Surge"),
            ("Soviet", PRIMARY["Soviet"], "Primary"),
        ]
        for side, names, kind in orders:
            go_on_to(f"{side} orders")
            mouse.formation(*names, side=side)
            mouse.do(f"{kind} for {len(names)} formations")
        mouse.type("OwnDice", "Real dice", "Entry", "9, 4")  # so that the order below holds
        mouse.do("Leave 1 Primary unspent, and roll for first player")

        from_the_map = cycle((True, False))
        for (name, enemy), (own, other) in zip(ACTIVATIONS.items(), cycle([("Axis", "Soviet"), ("Soviet", "Axis")])):
            activate = f"Activate {name}"
            if not any(activate in move for move in mouse.moves()):
                mouse.formation(name, side=own)
            mouse.do(next(move for move in mouse.moves() if activate in move))
            mouse.formation(enemy, side=other)
            for verb, usual in (("Engage", "Double Objective"), ("Barrage", "Woods"), ("Attack", "Assist")):
                (armor, foot), (their_armor, their_foot) = mouse.fighters(name), mouse.fighters(enemy)
                mouse.unit(their_armor[0] if verb == "Engage" else their_foot[verb == "Attack"], side=other)
                unit = armor[0] if verb == "Engage" else foot[0]
                if verb != "Barrage" and mouse.picked(f"SideUnits{SIDES[own]}") != [unit]:
                    mouse.unit(unit, side=own)
                tick = usual if usual in mouse.screen().values() else "Rolling"  # a Partial has no Double Objective
                mouse.do(*[tick] * next(from_the_map), verb)
            mouse.do(f"Finish {name}")
        if "No second activation" in mouse.moves():
            mouse.do("No second activation")
        status, today = mouse.status(), [row for row in mouse.rows("Events") if row["Turn"] == 20]
        rolled = {row["Click"] for row in mouse.rows("GameLog") if row["Turn"] == 20 and row["Kind"] == "fight"}

    print(f"{mouse.clicks} clicks and {mouse.keys} keys")
    assert mouse.clicks + mouse.keys <= 180
    assert {row["formation"] for row in status["formations"] if row["done"]} == set(ACTIVATIONS)
    assert (len(rolled), sum(row["Event"] == "replacement" for row in today)) == (39, 11)


def test_an_activation_with_six_fights_takes_at_most_30_clicks_and_an_engagement_4(calc, axis_to_move):
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        before, start = mouse.lost(), mouse.clicks

        def rolling(dice, label):
            mouse.type("OwnDice", "Real dice", "Entry", dice)  # the measure is of Turnsheet's own dice
            mouse.do(label)

        mouse.formation("6 Pz Div", side="Axis")
        rolling("10", "Activate 6 Pz Div")

        engagement = mouse.clicks
        mouse.unit("II/11 Pz Bn", side="Axis")
        mouse.formation("7 Mech Corps", side="Soviet")
        mouse.unit("60 Tank Bde", side="Soviet")
        rolling("7", "Engage")
        assert (mouse.clicks - engagement, mouse.lost() - before) == (4, {"II/11 Pz Bn": 1, "60 Tank Bde": 1})

        mouse.unit("41 JgPz Bn", side="Axis")
        mouse.unit("61 Tank Bde", side="Soviet")
        rolling("9", "Engage")
        for target in ("60 Motor Bde", "61 Motor Bde"):
            mouse.unit(target, side="Soviet")
            rolling("6", "Barrage")
        for unit, target, dice in (("I/4 Inf Bn", "62 Motor Bde", "11"), ("II/4 Inf Bn", "60 Motor Bde", "6")):
            mouse.unit(unit, side="Axis")
            mouse.unit(target, side="Soviet")
            rolling(dice, "Attack")
        mouse.do("7 Mech Corps is Spoiled")

        # The defender is the last formation that was clicked on, and it is not the one that is finished.
        assert mouse.moves()[0] == "Finish 6 Pz Div"
        mouse.first_move()
        assert (mouse.clicks - start <= 30, mouse.keys, (mouse.lost() - before).total()) == (True, 0, 7)
        assert [mouse.state(name)["done"] for name in ("6 Pz Div", "7 Mech Corps")] == [True, False]
        assert (mouse.state("7 Mech Corps")["activation"], mouse.state("7 Mech Corps")["fatigue"]) == (
            "Tier 2 Spoiled",
            "Fresh",
        )


def test_a_first_fight_between_units_of_known_types_takes_2_clicks_more(calc, axis_to_move):
    for unit in ("II/11 Pz Bn", "60 Tank Bde"):
        axis_to_move.play("rate", unit=unit, clear=["ar", "av"], traits="none")
    axis_to_move.play("snafu", formation="6 Pz Div", dice={"snafu": 10})
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        before, start = mouse.lost(), mouse.clicks
        mouse.unit("II/11 Pz Bn", side="Axis")
        mouse.formation("7 Mech Corps", side="Soviet")
        mouse.unit("60 Tank Bde", side="Soviet")
        mouse.do("Keep these values", "Keep these values")
        assert (calc.says("odds_3_net", "Activation"), mouse.lost()) == ("+0", before)
        mouse.type("OwnDice", "Real dice", "Entry", "4,5")
        mouse.do("Engage")
        assert (mouse.clicks - start, mouse.keys, mouse.lost() - before) == (6, 0, {"60 Tank Bde": 1})
        assert calc.says("to_do", "Activation") == "Retreat 60 Tank Bde 3 hexes on its Move face."


def test_ctrl_adds_a_unit_after_a_click_elsewhere(calc, axis_to_move):
    axis_to_move.play("snafu", formation="6 Pz Div", dice={"snafu": 10})
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        mouse.unit("I/4 Inf Bn", side="Axis")
        mouse.formation("7 Mech Corps", side="Soviet")
        mouse.unit("60 Motor Bde", side="Soviet")
        mouse.do("Woods")
        mouse.add_to_the_picks("SideUnits2", "61 Motor Bde")
        mouse.add_to_the_picks("SideUnits", "II/4 Inf Bn")
        sum_of_the_attack = "Attack: AR 3, Assist +1, against AR 3, Two units +1, In Terrain +1."
        assert calc.says("reasons", "Activation").startswith(sum_of_the_attack)
        mouse.unit("62 Motor Bde", side="Soviet")
        assert calc.says("title_2", "Activation") == "62 Motor Bde"


def test_the_lists_stand_still_and_a_second_activation_is_the_same_formation_s(calc, axis_to_move):
    axis_to_move.play("snafu", formation="6 Pz Div", dice={"snafu": 10})
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)

        def lists():
            return [[line["key"] for line in mouse.listing(f"Side{n}")] for n in SIDES.values()]

        before, log = lists(), mouse.rows("GameLog")
        mouse.formation("18 Tank Corps", side="Soviet")
        mouse.unit("110 Tank Bde", side="Soviet")
        assert (mouse.moves()[0], mouse.rows("GameLog")) == ("Finish 6 Pz Div", log)  # looking changes nothing
        mouse.do("110 Tank Bde loses a step")
        assert (mouse.moves()[0], "Finish 6 Pz Div when" in mouse.screen()["prompt"]) == ("Finish 6 Pz Div", True)
        mouse.first_move()
        mouse.enter("OwnDice", "Real dice", "Entry", "6")
        mouse.do("Try a second for 6 Pz Div")
        mouse.formation("1 Gds Mech Corps", side="Soviet")
        mouse.first_move()
        assert [bool(mouse.state(name)["snafu"]) for name in ("6 Pz Div", "1 Gds Mech Corps")] == [True, False]
        assert (lists(), mouse.screen()["go"]) == (before, "Turn 20 of 26  ·  Axis is moving")


def test_a_real_die_keeps_the_picks_and_one_that_is_not_used_is_dropped(calc, axis_to_move):
    axis_to_move.play("snafu", formation="6 Pz Div", dice={"snafu": 10})
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        before = mouse.lost()
        mouse.unit("I/4 Inf Bn", side="Axis")
        mouse.formation("7 Mech Corps", side="Soviet")
        mouse.unit("62 Motor Bde", side="Soviet")
        mouse.enter("OwnDice", "Real dice", "Entry", "3")
        mouse.do("Attack")
        assert mouse.lost() - before == {"I/4 Inf Bn": 2}
        mouse.enter("OwnDice", "Real dice", "Entry", "12")
        mouse.press("Spend an Arty Point")
        assert mouse.row("OwnDice", "Real dice")["Entry"] is None


def test_turn_lists_each_side_s_orders_under_it_and_tells_where_play_stopped(calc, axis_to_move):
    axis_to_move.play("snafu", formation="6 Pz Div", dice={"snafu": 10})
    axis_to_move.play("attack", unit="I/4 Inf Bn", on=["62 Motor Bde"], dice={"roll": 11})
    with calc.open(axis_to_move.path) as host:
        mouse = Table(calc, host)
        lists = []
        for side in SIDES:
            mouse.do(side)
            lists.append(" ".join(words for part, words in mouse.screen().items() if part.startswith("ToDo")))
        assert ["3 SS Pz Div" in each for each in lists] == [True, False]
        assert ["18 Tank Corps" in each for each in lists] == [False, True]
        for _ in range(2):  # as a command left it, and as Calc saved it
            assert mouse.screen()["JustNow.1.0"].startswith("I/4 Inf Bn attacks 62 Motor Bde")
            assert "Finish 6 Pz Div" in calc.ask("buttons")["Turn"]
            assert calc.save_by_keyboard() == []
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        calc.xdotool("mousemove", 300, 500, "click", "--repeat", 20, 5, "sleep", 0.5)  # the wheel
        assert calc.ask("in_front")[1] > 60
        mouse.do("Finish 6 Pz Div")
        assert mouse.state("6 Pz Div")["done"]


def test_all_that_a_turn_needs_is_in_sight(calc, axis_to_move):
    with calc.open(axis_to_move.path) as host:
        mouse = at_activation(calc, host)
        _, last_row, last_column = calc.ask("in_front")
        for name in ("Side", "Side2"):
            twentieth = host.read([]).named[name]
            assert (twentieth.top + 20 <= last_row, twentieth.right <= last_column) == (True, True), name
        assert len(mouse.listing("Side")) > 20
        for label in calc.ask("buttons")["Activation"]:
            assert calc.ask("middle_of", "Activation", label)
        mouse.turn_to("Notes")  # the last tab

"""A formation is one line, and nobody's side is assumed. Lines are the book's, or else their units are made up."""

import pytest

from tests.engine.test_effects import logged
from tests.support.players import in_memory
from turnsheet.errors import Illegal, Malformed, Question, Refusal
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.effects import FormationNamed


def add(player, line, /, **args):
    return player.play("add-formation", line=line, **args)


def units_of(player, formation):
    return [unit["unit"] for unit in player.status()["units"] if unit["formation"] == formation]


def formations(player):
    return [row["formation"] for row in player.status()["formations"]]


@pytest.fixture
def both(axis):
    player = axis()
    add(player, "Elm Corps (1 Elm Inf Bn)", player="Soviet")
    return player


@pytest.mark.parametrize("on", [None, 2])
def test_one_line_is_one_sentence_and_one_undo(axis, on):
    player = axis(on=on)
    outcome = add(player, "96 Inf Div (II/283, I/287 Inf Bn)", steps=4)
    assert (outcome.sentences, outcome.notes) == (["96 Inf Div is added, with 2 units."], [])
    for name in ("II/283 Inf Bn", "I/287 Inf Bn"):
        unit = player.unit(name)
        assert (unit["formation"], unit["status"], unit["steps"]) == ("96 Inf Div", "in play", 4)
    assert add(player, "96 Inf (HQ)").sentences == ["96 Inf Div gets 1 unit more."]
    assert player.unit("96 Inf Div HQ")["formation"] == "96 Inf Div"
    player.undo()
    player.undo()
    assert "I/287 Inf Bn" not in units_of(player, "96 Inf Div")


@pytest.mark.parametrize(
    "line",
    [
        "3 SS Pz Div (I/5, III/5 SS Inf, 3 SS Pz Pio Bn) 6 Pz Div (HQ (Fat-0), II/11 Pz Bn [1], 41 JgPz Bn [2], I/4, "
        "II/4, I/114 Inf Bn, 57 Pz Pio Bn)",
        "23 Hungarian Inf Div (-) (HQ (Fat-0), 13 Hun Bicycle Bn, I/54, II/54, III/54 Hun Inf Bn, Combat Trains)",
        "2 Hungarian Arm Div (-) (HQ (Fat-0), 2 Hun Arm Cav Bn, I/3 [1], II/3 [1] Hun Arm Bn, 4/3, 5/3, 6/3 Hun Inf "
        "Bn, 52 Hun Flak Bn, 2 Hun Arm Pio Bn, Combat Trains)",
        "3 Kav Bde (HQ (Fat-0), 3 s Pz Recon Bn, 69 PJ StG Bn, 69 Kos, I/31, II/31, I/32, II/32 Cav Bn, Combat Trains)",
        "211 VG Div (6 Pz Recon Bn) 286 StG Bde [1]",
        "8 Pz Div (I/10 Pz Bn, I/98 PG Bn)",
        "I/Ney Inf Bn (Assigned 3 SS)",
    ],
)
def test_a_line_of_the_book_names_the_units_that_the_order_of_arrival_has(axis, line):
    player = axis()
    before, outcome = player.status()["units"], add(player, line)
    assert (outcome.sentences, player.status()["units"]) == ([], before)
    assert outcome.notes[0].startswith("The game already has")


@pytest.mark.parametrize(
    "line",
    [
        "9 Oak Div (HQ (Fat-1), I/9, II/9 Inf Bn, 9 Pz Bn [2], Combat Trains)",
        "9 Oak Div (-) ( HQ (fat 1); I / 9 and II/9 Inf Bn, 9 Pz Bn[2], Trains ).",
        "9 Oak Div: HQ (Fat-1), I/9 & II/9 Inf Bn, 9 Pz Bn (2), Combat Trains",
        "9 oak div(hq (fat-1),i/9,ii/9 inf bn,9 pz bn [2],combat trains",
    ],
)
def test_a_line_is_read_as_people_type_it(axis, line):
    player = axis()
    add(player, line, steps=3)
    found = {u["unit"].lower(): (u["steps"], u["av"]) for u in player.status()["units"][-5:]}
    assert found == {
        "9 oak div hq": (None, False),
        "i/9 inf bn": (3, False),
        "ii/9 inf bn": (3, False),
        "9 pz bn": (2, True),
        "9 oak div combat trains": (None, False),
    }
    assert player.status()["formations"][-1]["fatigue"] == "Fat-1"


@pytest.mark.parametrize(
    "line",
    [
        "9 Oak Div",
        "9 Oak Div ()",
        "Independent",
        "Independent ()",
        "9 Oak Div (all)",
        "9 Oak Div (Fat-0)",
        "(I/9 Inf Bn)",
        "Oak (A Bn [x])",
        ")(",
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_an_example(axis, line):
    with pytest.raises(Malformed, match=r"Write it as the book does: 96 Inf Div \(HQ"):
        add(axis(), line)


def test_the_same_line_again_doubles_nothing_and_keeps_losses(both):
    lines = [
        "1 Oak Div (HQ, I/1, II/1 Inf Bn [2])",
        "2 Oak Div (I/1, I/1 Inf Bn, 1 Elm Inf Bn)",
        "Independent (II/1 Inf Bn)",
    ]
    for line in lines:
        add(both, line, player="Axis", steps=3)
    assert units_of(both, "1 Oak Div") == ["1 Oak Div HQ", "I/1 Inf Bn", "II/1 Inf Bn"]
    assert units_of(both, "2 Oak Div") == [
        "I/1 Inf Bn (2 Oak Div)",
        "I/1 Inf Bn (2 Oak Div) (2)",
        "1 Elm Inf Bn (2 Oak Div)",
    ]
    assert (both.unit("1 Elm Inf Bn")["player"], both.unit("II/1 Inf Bn (Axis)")["formation"]) == ("Soviet", None)
    both.play("lose", unit="II/1 Inf Bn")
    before = both.status()["units"]
    assert [add(both, line, player="Axis", steps=3).sentences for line in lines] == [[], [], []]
    assert both.status()["units"] == before


def test_on_an_empty_map_the_line_sets_up_the_units_that_the_chart_knows(axis):
    player = axis(start="8 Jan", empty_map=True)
    assert add(player, "6 Pz Div (HQ, I/4 Inf Bn)").sentences == ["6 Pz Div is added, with 2 units."]
    assert [player.unit(name)["status"] for name in ("I/4 Inf Bn", "II/4 Inf Bn")] == ["in play", "removed"]
    assert [player.formation(name)["status"] for name in ("6 Pz Div", "96 Inf Div")] == ["in play", "in play"]


def test_the_side_is_asked_unless_the_formation_tells_it(both):
    for line in ("9 Oak Div (I/9 Inf Bn)", "Independent (9 StG Bde)"):
        with pytest.raises(Question, match=r"Axis or Soviet\? Give it with --player"):
            add(both, line)
    assert add(both, "Elm (2 Elm Inf Bn)").sentences == ["Soviet: Elm Corps gets 1 unit more."]
    assert both.unit("2 Elm Inf Bn")["player"] == "Soviet"
    with pytest.raises(Illegal, match="Elm Corps is the Soviet player's"):
        add(both, "Elm Corps (3 Elm Inf Bn)", player="Axis")


def test_add_says_which_side_it_has_taken(both):
    assert both.play("add", name="9 Oak Bn").notes == [
        "9 Oak Bn is the Axis player's. If it is not, undo this, and give --player Soviet."
    ]
    assert both.play("add", name="2 Elm Inf Bn", formation="Elm").notes == []


@pytest.mark.parametrize(("table", "column"), [("NewUnit", "New unit"), ("OOB", "Unit")])
def test_a_typed_unit_needs_its_side(both, table, column):
    both.append(table, {column: "9 Oak Bn"})
    cell = both.type(table, "9 Oak Bn", "Player", None)
    with pytest.raises(Malformed, match="Axis or Soviet") as refusal:
        both.update()
    assert refusal.value.where == cell
    both.type(table, "9 Oak Bn", "Player", "Soviet")
    both.update()
    assert both.unit("9 Oak Bn")["player"] == "Soviet"


@pytest.mark.parametrize("word", ["Independent", "INDEP.", "ind", "none"])
def test_independent_never_makes_a_formation(axis, word):
    player = axis(on=4)
    before = formations(player)
    assert add(player, f"{word} (1, 2 StG Bde)").sentences == ["2 independent units are added."]
    player.play("add", name="3 StG Bde", formation=word)
    player.play("correct", unit="I/4 Inf Bn", assign=word)
    player.append("NewUnit", {"New unit": "4 StG Bde", "Its formation": word})
    player.append("OOB", {"Unit": "5 StG Bde", "Formation": word})
    for name in (pape := units_of(player, "Pape Pz KG")):
        player.type("OOB", name, "Formation", word)
    player.update()
    player.append("OrderOfArrival", {"Date": "5 Jan", "Action": "Arrive", "Unit": "6 StG Bde", "Formation": word})
    player.next()
    assert {*pape, "I/4 Inf Bn", *(f"{number} StG Bde" for number in range(1, 7))} <= set(units_of(player, None))
    for move, args in (("fatigue", {"formation": word, "level": "1"}), ("rename", {"old": "6 Pz Div", "new": word})):
        with pytest.raises(Refusal, match="no formation"):
            player.play(move, **args)
    assert formations(player) == before
    assert player.play("lose", unit="3 StG", formation=word).sentences == ["3 StG Bde loses 1 step: 1 lost in all."]


def test_a_game_whose_log_has_a_formation_called_independent_plays_on():
    player = in_memory()
    player.play("add", name="Oak Bn", formation="KG Oak")
    logged(player, FormationNamed(Army(player.session().scene).formation_id("KG Oak"), "Independent", 1))
    player.next()
    player.play("fatigue", formation="Independent", level="1")
    assert (
        player.play("lose", unit="Oak", formation="Independent").sentences[0].startswith("Oak Bn (Independent) loses")
    )
    player.play("correct", unit="Oak Bn", assign="Independent")
    assert Army(player.session().scene).unit("Oak Bn").formation == ""
    assert player.row("Formations", "Independent")["Status"] == "removed"


def test_at_the_command_line(new_game, run):
    game = new_game("pls")
    assert "Elm Corps is added, with 1 unit" in run(
        "add-formation", game, "Elm Corps (1 Tank Bde)", "--player", "Soviet"
    )
    assert "--player" in run("add-formation", game, "9 Oak Div (I/9 Inf Bn)", "--steps", "4", code=2)
    assert "--all" in run("replace", game, code=2)

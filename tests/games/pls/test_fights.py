"""A fight as the player meets it: one click, its questions, and what it leaves in the books."""

import json

import pytest

import turnsheet
from tests.games.pls.fighters import GUNS, INF, LAST_STEP, MORE_RIFLES, PZ, RIFLES, STG, TANKS, face_off, lost, set_up
from tests.support.files import csv_rows, on_disk
from turnsheet.errors import Illegal, Question
from turnsheet.exchange.report import report


def spent(player):
    return [(row["Pool"], row["Amount"]) for row in player.rows("Events") if row["Event"] == "spent"][1:]


def asked(player, label, **answers):
    with pytest.raises(Question) as question:
        player.click(label, **answers)
    return question.value.arg


def test_the_sum_and_the_odds_show_before_the_roll(battle):
    player = battle(("marker", {"formation": "Elm Corps", "name": "Prepared Defense"}))
    face_off(player, INF, RIFLES, MORE_RIFLES)
    player.click("Woods")
    player.click("Arty suppression")
    odds = player.odds_shown()
    assert odds["Attack"] == {
        **{"Net": "+0", "You lose": "92%", "They lose": "58%", "They retreat": "8%"},
        "Remark": "2 steps: you 17%",
    }
    assert player.paragraph("reasons") == (
        "Attack: AR 3, Suppression +2, against AR 2, Prepared Defense +1, Two units +1, In Terrain +1. "
        "Shock: AR 3, Suppression +1, against AR 2, Prepared Defense +1, Two units +1, In Terrain +1."
    )
    player.pick("SideUnits", PZ)
    odds = player.odds_shown()  # two dice, which hit on 4 to 6, or on 5 or 6
    assert [odds[fight]["They lose"] for fight in ("Barrage", "Air strike", "By fire")] == ["75%", "75%", "56%"]


def test_one_click_applies_it_all_and_one_undo_takes_it_all_back(battle):
    player = battle(
        ("marker", {"formation": "Elm Corps", "name": "Prepared Defense"}),
        ("correct", {"unit": LAST_STEP, "heavy": True}),
    )
    face_off(player, INF, RIFLES, LAST_STEP)
    player.click("Arty suppression")
    books = ["OOB", "Formations", "Pools", "Events"]
    before = player.all_rows(books)
    said = player.click("Attack", dice={"roll": 6, "heavy": 2}).sentences
    assert f"take 1 step from {INF}, take 1 step from {RIFLES}, remove {LAST_STEP} and leave the defenders" in said[0]
    assert lost(player) == {INF: 1, RIFLES: 1, LAST_STEP: 1}
    assert (player.unit(LAST_STEP)["returns"], spent(player)) == ("1945-01-07", [("Arty Points", 1)])
    player.undo()
    assert player.all_rows(books) == before
    assert "Arty 3 of 3" in player.screen()["first_has"]
    assert "no fatigue roll" in player.play("done").sentences[0]


def test_a_heavy_tank_unit_that_dies_firing_rolls_its_return(battle):
    player = battle(("correct", {"unit": PZ, "heavy": True, "steps": 1}))
    player.play("engage", unit=PZ, on=[TANKS], dice={"roll": 2, "heavy": 4})
    assert (player.unit(PZ)["status"], player.unit(PZ)["returns"]) == ("destroyed", "1945-01-09")


def test_suppression_and_barrages_spend_arty_points_and_then_air_points(battle):
    player = battle(snafu=5)  # Partial, which leaves 1 of the 3 Arty Points, and both air points
    suppress = {"unit": INF, "on": [RIFLES], "with": ["Suppression"], "dice": {"roll": 2}}
    player.play("attack", **suppress)
    player.play("attack", **suppress)
    player.play("barrage", on=[TANKS], air=1)
    assert spent(player) == [("Arty Points", 1), ("Air points", 1), ("Air points", 1)]
    with pytest.raises(Illegal, match="there is neither"):
        player.play("attack", **suppress)


def test_a_fight_without_the_points_for_it_rolls_no_die(tmp_path):
    game = turnsheet.new("campaign", tmp_path / "unseeded.xlsm", players="Axis, Soviet", start="1 Jan 1944")
    for name, player in (("Oak", "Axis"), ("Elm", "Soviet")):
        game.play("add", name=f"{name} Bn", formation=f"{name} Div", player=player)
    game.play("figures", formation="Oak Div", arty=0)
    game.next()
    game.play("snafu", formation="Oak Div", activate=True, dice={"snafu": 12})
    before = game.path.read_bytes()
    for move, args in (("barrage", {}), ("attack", {"unit": "Oak Bn", "net": 0, "with": ["Suppression"]})):
        with pytest.raises(Illegal, match="Arty Point"):
            game.play(move, on=["Elm Bn"], **args)
    assert game.path.read_bytes() == before


def test_the_arty_points_on_an_hq_are_asked_for_once_even_if_there_are_none(battle):
    player = battle(arty=None)
    face_off(player, PZ, RIFLES)
    assert asked(player, "Barrage") == "hq_arty"
    assert "Nothing is rolled" in player.click("Barrage", hq_arty=0).notes[0]
    assert (spent(player), player.odds_shown()["Barrage"]) == ([], {"Remark": "no Arty Point left"})
    player.undo()
    assert "Nothing is spent" in player.click("Spend an Arty Point", hq_arty=0).notes[0]
    assert "Spend an Arty Point" not in player.offered()
    player.undo()
    player.play("attack", unit=PZ, on=[RIFLES], hq_arty=0, **{"with": ["Suppression"]})
    assert spent(player) == [("Air points", 1)]


def test_a_dropped_support_stays_dropped_until_the_activation_ends(battle):
    player = battle(("support", {"unit": GUNS}))

    def is_supported(unit):
        said = player.play("attack", unit=INF, on=[unit], dice={"roll": 7}).sentences[0]
        player.undo()
        return "Support +1" in said

    said = player.play("engage", unit=PZ, on=[RIFLES], dice={"roll": 10}).sentences[0]
    assert f"the Support of {RIFLES}: take 1 step from {GUNS} and drop the Support" in said
    assert (is_supported(RIFLES), is_supported(MORE_RIFLES)) == (False, True)
    player.play("done")
    player.play("snafu", formation="6 Pz Div", activate=True, dice={"snafu": 12})
    assert is_supported(RIFLES)


def test_a_loss_that_the_defender_picks_is_owed_until_then(battle):
    player = battle()
    player.play("attack", unit=PZ, on=[RIFLES, MORE_RIFLES], net=1, dice={"roll": 12})
    assert (player.status()["stage"], lost(player)) == ("loss owed", {RIFLES: 1})
    assert player.moves() == [f"{RIFLES} loses a step", f"{MORE_RIFLES} loses a step"]
    with pytest.raises(Illegal, match="still owes 1 step"):
        player.play("barrage", on=[TANKS])
    player.click(f"{MORE_RIFLES} loses a step")
    assert (player.status()["stage"], lost(player)) == ("acting", {RIFLES: 1, MORE_RIFLES: 1})


@pytest.mark.parametrize(("move", "args"), [("lose", {}), ("correct", {"lost": 1})])
def test_a_paid_step_leaves_the_reminders(battle, move, args):
    player = battle()
    player.play("attack", unit=PZ, on=[RIFLES, MORE_RIFLES], net=1, dice={"roll": 12})
    assert player.status()["reminders"] == ["The defender owes 1 step, from a unit of their choice."]
    player.play(move, unit=MORE_RIFLES, **args)
    assert (player.status()["reminders"], player.status()["stage"]) == ([], "acting")
    assert "owes" not in str(player.turn_table())


def test_nothing_is_owed_if_there_is_no_choice_or_nobody_left_to_take_it(battle):
    player = battle()
    player.play("attack", unit=PZ, on=[LAST_STEP, RIFLES], net=1, dice={"roll": 12})
    assert (player.status()["stage"], lost(player)) == ("acting", {LAST_STEP: 1, RIFLES: 1})
    player.play("attack", unit=PZ, on=[RIFLES, MORE_RIFLES], net=1, dice={"roll": 12})
    player.play("set-status", status="removed", units=[RIFLES, MORE_RIFLES])
    assert player.moves()[0] == "Finish Oak Div"
    player.play("barrage", on=[TANKS], dice={"roll": 6})
    assert lost(player)[TANKS] == 1


def test_a_players_own_sum_needs_no_values(battle):
    player = battle(("support", {"unit": GUNS}), rated=False)
    face_off(player, PZ, TANKS)
    assert asked(player, "Use my own sum…") == "net"
    player.click("Use my own sum…", net=1)
    player.click("Engage", dice={"roll": 7})
    assert lost(player) == {PZ: 1, TANKS: 1}  # a tank unit is no host for Support
    player.play("engage", unit=PZ, on=[RIFLES], net=4, dice={"roll": 7})
    player.play("attack", unit=INF, on=[RIFLES], net=-3, dice={"roll": 7})
    assert lost(player) == {PZ: 1, TANKS: 1, GUNS: 1, INF: 2}


def test_the_loss_of_a_support_that_is_not_listed_does_not_fall_on_its_host(battle):
    player = battle(rated=False)
    said = player.play("engage", unit=PZ, on=[RIFLES], net=0, dice={"roll": 11}, **{"with": ["Enemy Support"]})
    assert ("take 1 step from the Support unit" in said.sentences[0], lost(player)) == (True, {})


def test_what_is_taken_for_granted_of_a_target_without_values_is_said(battle):
    player = battle(rated=False)
    assert "range is not known" in player.play("engage", unit=PZ, on=[GUNS], net=0, hexes=2).notes[0]


def test_a_player_who_keeps_no_soviet_units_has_their_own_losses_marked(battle):
    player = battle(sides=["Axis"], rated=False)
    player.pick("SideUnits", INF)
    assert asked(player, "Attack…") == "net"
    player.click("Prepared Defense")
    player.click("Attack…", net=2)
    assert (player.odds_shown()["Attack"]["You lose"], list(player.answers("With"))) == (
        "72%",  # on 10 or less
        ["Arty suppression", "Air suppression"],
    )
    said = player.click("Attack", dice={"roll": 7}).sentences[0]
    assert f"take 1 step from {INF}, take 1 step from each defending unit, leave the defenders in place" in said
    player.pick("SideUnits", PZ)
    player.click("Engage…", net=0)
    assert "take 1 step from the enemy" in player.click("Engage", dice={"roll": 7}).sentences[0]
    player.click("Clear")
    player.click("Barrage or air strike")
    player.click("2 pt")
    assert "take 2 steps from the enemy" in player.click("Barrage", dice={"roll": "3,6"}).sentences[0]
    player.answer("Units", "2")
    assert player.odds_shown()["Air strike"] == {
        "You lose": "-",
        "They lose": "89%",
        "They retreat": "-",
        "Remark": "hits on 3+",
    }
    assert "take 1 step from their second unit" in player.click("Air strike", dice={"roll": 25}).sentences[0]
    assert (lost(player), spent(player)) == ({INF: 1, PZ: 1}, [("Arty Points", 2), ("Air points", 1)])


def test_a_command_takes_the_values_that_it_lacks(battle):
    player = battle(("support", {"unit": GUNS}), ("support", {"unit": STG}), rated=False)

    def lacking(move, **args):
        with pytest.raises(Question) as question:
            player.play(move, on=[RIFLES], **args)
        return question.value.arg

    answers = {}
    for arg, answer in {"values": "4 3 2 red hard", "their_values": "2", "support_values": "1, 4 limited"}.items():
        assert lacking("engage", unit=PZ, **answers) == arg
        answers[arg] = answer
    player.play("engage", unit=PZ, on=[RIFLES], dice={"roll": 4}, **answers)
    said = player.play("engage", unit=PZ, on=[RIFLES], dice={"roll": 4}).sentences[0]
    assert "(AV 3, AR 4, against AV 4, AR 2: +1," in said
    assert lacking("attack", unit=INF, values="3 arrow") == "support_values"  # it counts only if it is Red
    said = player.play("attack", unit=INF, on=[RIFLES], values="3", support_values="2 red").sentences[2]
    assert ("(AR 3, Dual or Support +1, ag" in said, player.unit(STG)["ar"]) == (True, None)


def test_values_that_rule_out_the_fight_are_kept_all_the_same(battle):
    player = battle(rated=False)
    notes = player.play("engage", unit=PZ, on=[RIFLES], values="4 3", their_values="2").notes
    assert ("Make an Attack by Fire" in notes[0], lost(player)) == (True, {})
    assert (player.unit(PZ)["ar"], player.unit(RIFLES)["ar"]) == (4, 2)


def test_values_can_be_typed(battle):
    player = battle(rated=False)
    for unit, column, value in [
        *((PZ, *cell) for cell in {"AR": 4, "AV value": 3, "Range": 2, "Traits": "Hard, limited"}.items()),
        *((TANKS, *cell) for cell in {"AR": 0, "AV value": 2, "Traits": "stand-off"}.items()),
    ]:
        player.type("OOB", unit, column, value)
    said = player.play("engage", unit=PZ, on=[TANKS], hexes=2, dice={"roll": 4}).sentences
    assert "(AV 3, AR 4, Limited AV -1, against AV 2, AR 0, Stand Off +1: +3," in said[-2]
    assert lost(player) == {TANKS: 1}


def test_values_and_the_figures_of_an_hq_can_be_imported(game, tmp_path):
    (roster := tmp_path / "roster.csv").write_text(
        "Unit,Formation,Steps,AR,AV value,Range,Traits,HQ Arty,2nd on\n"
        "Oak Div HQ,Oak Div,,,,,,3,4\nOak Pz Bn,Oak Div,4,4,3,2,Red Hard,,\nOak Inf Bn,Oak Div,5,0,-,-,Arrow,,\n"
    )
    turnsheet.Game(game).play("import", roster=roster)
    status = turnsheet.Game(game).status()
    values = [[unit[key] for key in ("ar", "av_value", "range", "traits")] for unit in status["units"][-2:]]
    assert values == [[4, 3, 2, ["Red", "Hard"]], [0, None, None, ["Arrow"]]]
    assert on_disk(game).row("Formations", "Oak Div").items() >= {"HQ Arty": 3, "2nd on": 4}.items()


def test_both_faces_go_through_an_export_into_another_game(game, tmp_path, run):
    first, second = turnsheet.Game(game), turnsheet.new("pls", tmp_path / "second.xlsm")
    for name in (PZ, INF, STG):
        first.play("add", name=name, formation="Oak Div")
    first.play("rate", unit=PZ, ar=4, av=3, traits="red")
    first.play("rate", unit=PZ, face="move", ar=3, av=2, range=2)
    first.play("rate", unit=INF, face="deployed", ar=3)
    first.play("rate", unit=STG, face="move", av=4, traits="limited")
    run("export", game, exported := tmp_path / "oob.csv", "--table", "oob")
    second.play("import", roster=exported)
    faces = [{unit["unit"]: unit["faces"] for unit in each.status()["units"]} for each in (first, second)]
    assert faces[0] == faces[1] and faces[1][PZ]["move"] == {"ar": 3, "av_value": 2, "range": 2, "traits": ["Red"]}


def test_a_strength_for_a_whole_type_spares_the_other_side_and_those_that_have_one(battle):
    player = battle(
        ("add", {"name": "4 Elm Inf Bn", "formation": "Elm Corps"}), ("lose", {"unit": "II/284", "steps": 7})
    )
    player.pick("SideUnits", "I/284 Inf Bn")
    player.click("More")
    (label,) = [move for move in player.moves() if move.startswith("Strength for every")]
    assert asked(player, label) == "steps"
    assert "II/284 Inf Bn has had more steps than that" in player.click(label, steps=6).notes[0]
    units = ("I/284 Inf Bn", "I/744 Inf Bn", INF, "4 Elm Inf Bn", "I/10 Pz Bn")
    assert [player.unit(unit)["strength"] for unit in units] == [6, 6, 5, None, None]


def test_an_independent_unit_fights_for_the_formation_that_is_moving(battle):
    loose = "add", {"name": "Loose Inf Bn", "steps": 6}
    attack = {"unit": "Loose Inf Bn", "on": [RIFLES], "net": 0, "with": ["Suppression"]}
    with pytest.raises(Illegal, match="failed its SNAFU"):
        battle(loose, snafu=2).play("attack", **attack)
    player = battle(loose)
    player.play("attack", **attack)
    assert spent(player) == [("Arty Points", 1)]
    assert "after an attack" in player.play("done").sentences[0]


def test_a_fight_outside_an_activation_is_made_with_a_note(battle):
    player = battle()
    player.play("done")
    notes = player.play("attack", unit=INF, on=[RIFLES], dice={"roll": 2}, **{"with": ["Suppression"]}).notes
    assert ("counts for no fatigue" in notes[0], "none is marked as spent" in notes[1]) == (True, True)
    assert (lost(player), spent(player)) == ({INF: 1}, [])


def test_a_cause_that_is_ticked_outlasts_a_barrage(battle):
    player = battle()
    player.click("Attacked")
    assert player.odds_shown()["Fatigue"]["Gets tired"] == "50%"
    face_off(player, PZ, RIFLES)
    player.click("Barrage")
    assert "from Fat-0 to Fat-1" in player.click("Finish Oak Div", dice={"fatigue": 3}).sentences[0]


def test_an_attack_by_fire_helps_no_shock_attack_of_the_next_activation(battle):
    player = battle(("activate", {"formation": ["Oak Div"], "type": "Primary"}))
    player.play("by-fire", unit=PZ, on=[RIFLES], dice={"roll": 1})
    player.play("done")
    player.play("second", needs=1)
    player.play("snafu", dice={"snafu": 12})
    assert "by Fire" not in player.play("attack", unit=PZ, on=[RIFLES], shock=True).sentences[0]


def test_an_air_strike_between_activations_is_the_strikers(battle):
    player = battle(("pool", {"pool": "air", "points": 1, "player": "Soviet"}))
    player.play("done")
    player.play("barrage", on=[INF], air=1, dice={"roll": 6})
    rows = [(row["Event"], row["Player"], row["Unit"]) for row in player.rows("Events")[-3:]]
    assert rows == [("fight", "Soviet", None), ("loss", "Axis", INF), ("spent", "Soviet", None)]


def test_the_commands_and_the_books_that_name_who_fought_whom(tmp_path, run):
    game, roster = tmp_path / "fights.xlsm", tmp_path / "roster.csv"
    rows = (
        ",".join(str(args[key]) for key in ("name", "formation", "steps", "player")) for _, args in set_up(rated=False)
    )
    roster.write_text("\n".join(["Unit,Formation,Steps,Player", *rows]))
    for command, *words in [
        ("new", "pls", game, "--start", "5 Jan", "--seed", 1),
        ("import", game, roster),
        ("rate", game, "Oak Pz", "--ar", 4, "--av", 3, "--range", 2),
        ("rate", game, "Elm Tank", "--ar", 3, "--av", 2),
        ("rate", game, "1 Elm", "--ar", 2),
        ("figures", game, "Oak", "--arty", 3),
        ("next", game, "--weather", "Good", "--die", "air=6"),
        ("supply", game, "Elm", "cut"),
        ("snafu", game, "Oak", "--activate", "--die", "snafu=12"),
    ]:
        run(command, *words)
    assert "--net" in run("attack", game, "Oak Inf", "--on", "1 Elm", code=2)
    modifiers = "--with", "Double", "--with", "off the map", "--with", "hexside"
    assert "+3, and dice 8 make 11" in run(
        "attack", game, "Oak Pz", "--on", "1 Elm", "2 Elm", *modifiers, "--die", "roll=8"
    )
    run("attack", game, "Oak Inf", "--on", "2 Elm", "--net", "-2", "--shock", "--die", "roll=6")
    run("engage", game, "Oak Pz", "--on", "Elm Tank", "--hexes", 2, "--with", "Double Objective", "--die", "roll=4")
    dice = "--die", "roll=5,4,6,1"
    run("barrage", game, "--on", "2 Elm", "1 Elm", "--target", "City", "--arty", 1, "--air", 1, *dice)
    status = json.loads(run("status", game, "--json"))
    assert [row["supply"] for row in status["formations"][-2:]] == ["whole", "cut"]

    run("export", game, out := tmp_path / "events.csv", "--table", "events")
    headings, *rows = csv_rows(out)
    events = [dict(zip(headings, row, strict=True)) for row in rows]

    def of(event, *columns):
        return [tuple(map(row.get, columns)) for row in events if row["Event"] == event]

    assert of("fight", "Player", "Formation", "Unit", "Result") == [
        ("Axis", "Oak Div", PZ, f"Attack on {RIFLES} and {MORE_RIFLES}"),
        ("Axis", "Oak Div", INF, f"Shock attack on {MORE_RIFLES}"),
        ("Axis", "Oak Div", PZ, f"Engagement on {TANKS}"),
        ("Axis", "Oak Div", "", f"Barrage on {MORE_RIFLES} and {RIFLES}"),
    ]
    assert of("loss", "Unit", "Amount") == [(RIFLES, "1"), (INF, "2"), (TANKS, "1"), (MORE_RIFLES, "1"), (RIFLES, "1")]
    assert of("spent", "Pool", "Amount")[1:] == [("Arty Points", "1"), ("Air points", "1")]
    run("report", game, page := tmp_path / "report.html")
    run("export", game, log := tmp_path / "log.csv")
    for words in (f"{PZ} attacks {RIFLES} and", f"{PZ} engages {TANKS}", f"Oak Div barrages {MORE_RIFLES} and"):
        assert (words in page.read_text("utf-8"), words in log.read_text("utf-8")) == (True, True)


def test_a_rename_reaches_the_fights_in_which_the_unit_was_the_target(battle):
    player = battle()
    player.play("add", name=f"{RIFLES} Guns", formation="Elm Corps", steps=2)  # a name that has the old one in it
    player.play("attack", unit=INF, on=[RIFLES, f"{RIFLES} Guns"], net=-3, dice={"roll": 2})  # neither is hurt
    player.play("rename", old=RIFLES, new="Old Guard")
    (fight,) = (row for row in player.rows("Events") if row["Event"] == "fight")
    assert fight["Result"] == f"Attack on Old Guard and {RIFLES} Guns"
    assert fight["Sentence"].startswith(f"{INF} attacks Old Guard and {RIFLES} Guns: ")
    assert f"attacks Old Guard and {RIFLES} Guns" in report(player.session())

"""Terrain, faces, who may fight, Support and retreats. The values are the series' and the Axis book's."""

import pytest

from tests.games.pls.fighters import GUNS, INF, LAST_STEP, MORE_RIFLES, PZ, RIFLES, STG, TANKS, face_off, lost
from turnsheet.errors import Illegal, Malformed, Question

PREPARED = "marker", {"formation": "Elm Corps", "name": "Prepared Defense"}
SUPPORTED = "support", {"unit": GUNS}
HQ = "add", {"name": "Elm Corps HQ", "formation": "Elm Corps", "player": "Soviet"}
TRAINS = "add", {"name": "Elm Corps Combat Trains", "formation": "Elm Corps", "player": "Soviet"}
SECOND_INF = "add", {"name": "2 Oak Inf Bn", "formation": "Oak Div", "steps": 5}
RATED_SECOND_INF = SECOND_INF, ("rate", {"unit": "2 Oak Inf Bn", "ar": 3})


def fights(player, unit, *on, facts=(), **args):
    query = next(each for each in player.rules.queries if each.name == "fights")
    answer, _ = query.answer(player.session().scene, unit=unit, on=list(on), **{"with": facts}, **args)
    return {row["fight"]: row for row in answer["fights"]}


def closed(player, unit, *on, **args):
    return {name: row["why_not"] for name, row in fights(player, unit, *on, **args).items() if row["why_not"]}


def attack(player, total, *on, facts=(), unit=INF, **args):
    """What an attack with this total says to do."""
    said = player.play("attack", unit=unit, on=list(on), net=total - 7, dice={"roll": 7}, **{"with": facts}, **args)
    return said.sentences[0].partition(": ")[2].rpartition(" (your own sum")[0]


@pytest.mark.parametrize(
    ("terrain", "theirs", "is_key"),
    [
        *((name, 0, False) for name in ("Open", "Primary Road", "Point of Interest", "Water Barrier")),
        *((name, 1, False) for name in ("Woods", "Forest", "Marsh", "Rolling", "Village", "Stream", "Slope")),
        *((name, 1, True) for name in ("River", "Massive River")),
        *((name, 2, True) for name in ("City", "Urban")),
    ],
)
def test_each_row_of_the_terrain_chart(battle, terrain, theirs, is_key):
    player = battle()
    assert fights(player, INF, RIFLES, facts=[terrain])["attack"]["net"] == 3 - 2 - theirs
    to_do = attack(player, 9, RIFLES, facts=[terrain])
    assert (f"retreat {RIFLES}" in to_do, lost(player)) == (not is_key, {RIFLES: 1} if is_key else {})


def test_a_hexside_counts_only_in_an_attack(battle):
    player = battle()
    assert fights(player, INF, RIFLES, facts=["woods", "river"])["attack"]["net"] == -1
    assert fights(player, PZ, TANKS, facts=["River"], hexes=2)["engage"]["net"] == 2
    assert fights(player, PZ, RIFLES, facts=["River"])["by-fire"]["they_lose"] == "1/2"


def test_the_chart_decides_what_is_key_terrain(battle):
    player = battle()
    player.type("Terrain", "City", "Key", "No")
    player.type("Terrain", "Woods", "Key", "Yes")
    player.update()
    assert [fights(player, INF, RIFLES, facts=[name])["attack"]["they_retreat"] for name in ("City", "Woods")] == [
        "5/12",  # 7 or more at -1
        "1/12",  # 11 or more at 0
    ]


def test_each_face_has_its_values_and_a_retreat_turns_a_unit_over(battle):
    player = battle(("rate", {"unit": RIFLES, "face": "move", "ar": 1, "traits": "unprepared"}))
    assert (player.unit(RIFLES)["face"], fights(player, INF, RIFLES)["attack"]["net"]) == ("deployed", 1)
    attack(player, 9, RIFLES)
    assert (player.unit(RIFLES)["face"], player.unit(RIFLES)["ar"]) == ("move", 1)
    assert player.unit(RIFLES)["faces"]["deployed"]["ar"] == 2
    assert fights(player, PZ, RIFLES)["shock"]["net"] == 4 + 1 - 1
    player.undo()
    assert player.unit(RIFLES)["face"] == "deployed"


def test_values_without_a_face_are_for_both_and_one_face_leaves_the_other_unknown(battle):
    player = battle(rated=False)
    player.play("rate", unit=PZ, ar=4, av=3)
    player.play("rate", unit=INF, face="deployed", ar=3)
    player.play("rate", unit=STG, like=PZ, face="move")
    ratings = [[face["ar"] for face in player.unit(unit)["faces"].values()] for unit in (PZ, INF, STG)]
    assert ratings == [[4, 4], [3, None], [None, 4]]
    with pytest.raises(Illegal, match="not known either"):
        player.play("rate", unit=STG, like=INF, face="move")
    with pytest.raises(Malformed, match="not Unprepared"):
        player.play("rate", unit=INF, traits="arrow unprepared")


def test_the_move_face_and_the_face_that_is_up_can_be_typed(battle):
    player = battle()
    player.type("OOB", PZ, "Move face", "3 2 red")
    player.type("OOB", PZ, "Face up", "move")
    player.update()
    player.type("OOB", PZ, "AR", 5)
    player.update()
    assert [face["ar"] for face in player.unit(PZ)["faces"].values()] == [5, 3]
    assert (player.row("OOB", PZ)["Move face"], fights(player, PZ, TANKS)["engage"]["net"]) == ("3 2 Red", 0)
    player.type("OOB", PZ, "Move face", None)
    player.update()
    assert player.unit(PZ)["ar"] == 5
    new = {"Unit": "Ash Inf Bn", "Formation": "Oak Div", "AR": 3, "Move face": "2 unprepared", "Face up": "Move"}
    player.append("OOB", new)
    player.update()
    assert (player.unit("Ash Inf Bn")["ar"], player.unit("Ash Inf Bn")["faces"]["deployed"]["ar"]) == (2, 3)


@pytest.mark.parametrize(
    ("moves", "facts", "is_covered"),
    [
        ([], [], True),
        ([("face", {"unit": RIFLES, "face": "move"})], [], False),
        ([("rate", {"unit": RIFLES, "traits": "unprepared"})], [], False),
        ([], ["Out of radius"], False),
    ],
)
def test_prepared_defense_counts_only_for_those_that_it_covers(battle, moves, facts, is_covered):
    found = fights(battle(PREPARED, *moves), INF, RIFLES, facts=facts)
    assert (found["attack"]["net"], found["barrage"]["they_lose"]) == ((0, "1/2") if is_covered else (1, "2/3"))


def test_each_unit_of_a_stack_takes_its_own_row_in_a_barrage(battle):
    player = battle(PREPARED, ("face", {"unit": MORE_RIFLES, "face": "move"}))
    player.play("barrage", on=[RIFLES, MORE_RIFLES], dice={"roll": "3,3"})
    assert lost(player) == {MORE_RIFLES: 1}


def test_stand_off_is_a_hard_target_only_while_it_is_deployed(battle):
    player = battle(("rate", {"unit": GUNS, "traits": "stand off"}))
    assert fights(player, INF, GUNS)["barrage"]["they_lose"] == "1/6"
    player.play("face", unit=GUNS, face="move")
    assert fights(player, INF, GUNS)["barrage"]["they_lose"] == "2/3"


def test_tank_against_tank_has_one_direct_fight(battle):
    assert closed(battle(), PZ, TANKS) == {
        "attack": "needs the arrow",
        "shock": "the hex has AV",
        "by-fire": "the hex has AV",
    }


def test_hqs_trains_and_support_are_no_targets(battle):
    player = battle(HQ, TRAINS, SUPPORTED)
    for target in ("Elm Corps HQ", "Elm Corps Combat Trains", GUNS):
        assert len(closed(player, PZ, target)) == 5
    assert len(closed(player, INF, "Elm Corps HQ", RIFLES, GUNS)) == 3
    assert fights(player, INF, "Elm Corps HQ", RIFLES, GUNS)["attack"]["net"] == 3 - 2 - 1  # Support, and one unit
    player.play("barrage", on=["Elm Corps HQ", RIFLES, GUNS], dice={"roll": 6})
    assert lost(player) == {RIFLES: 1}


def test_a_unit_has_two_fire_events_in_each_activation(battle):
    player = battle(("activate", {"formation": ["Oak Div"], "type": "Primary"}))
    player.play("by-fire", unit=PZ, on=[RIFLES], dice={"roll": 1})
    assert "engage" not in closed(player, PZ, TANKS)
    player.play("engage", unit=PZ, on=[TANKS], dice={"roll": 4})
    assert closed(player, PZ, TANKS)["engage"] == "no Fire Event left"
    assert closed(player, PZ, RIFLES).keys() == {"attack", "shock", "engage", "by-fire"}
    player.play("done")
    player.play("second", needs=1)
    player.play("snafu", dice={"snafu": 12})
    assert "engage" not in closed(player, PZ, TANKS)


def test_a_hex_is_attacked_once_and_the_attacker_and_its_assist_do_nothing_more(battle):
    player = battle(*RATED_SECOND_INF)
    said = player.play("attack", unit=INF, on=[RIFLES], assist=PZ, dice={"roll": 3}).sentences[0]
    assert "Assist +1" in said
    assert closed(player, "2 Oak Inf Bn", RIFLES)["attack"] == "already attacked"
    assert [closed(player, INF, MORE_RIFLES)["attack"], closed(player, PZ, TANKS)["engage"]] == [
        "done after its attack"
    ] * 2


def test_units_that_have_retreated_can_be_attacked_and_barraged_again(battle):
    player = battle(*RATED_SECOND_INF)
    attack(player, 9, RIFLES, facts=["Suppression"])
    assert closed(player, "2 Oak Inf Bn", RIFLES).keys() == {"engage", "by-fire"}


@pytest.mark.parametrize(("ground", "is_open"), [("Open", False), ("Urban", True)])
def test_a_hex_has_one_barrage_or_suppression_but_an_urban_hex_takes_more_suppressions(battle, ground, is_open):
    player = battle()
    attack(player, 5, RIFLES, facts=["Suppression", ground])
    assert ("barrage" not in closed(player, PZ, RIFLES, facts=[ground])) == is_open
    player.play("barrage", on=[MORE_RIFLES], dice={"roll": 1})
    assert closed(player, PZ, MORE_RIFLES, facts=[ground])["barrage"] == "already barraged"
    shock = player.play("attack", unit=PZ, on=[MORE_RIFLES], shock=True, **{"with": ["Suppression", ground]})
    assert (shock.notes == []) == is_open


def test_an_engagement_from_afar_needs_a_target_in_the_open(battle):
    player = battle()
    assert "engage" not in closed(player, PZ, TANKS, hexes=2)
    assert closed(player, PZ, TANKS, hexes=3)["engage"] == "out of range"
    assert closed(player, PZ, TANKS, hexes=2, facts=["Woods"])["engage"] == "only from next hex"
    assert closed(battle(PREPARED), PZ, TANKS, hexes=2)["engage"] == "only from next hex"


def test_a_command_rolls_a_fight_that_is_not_open_and_says_why(battle):
    player = battle()
    (note,) = player.play("attack", unit=PZ, on=[TANKS], shock=True, dice={"roll": 2}).notes
    assert ("not open: the hex has AV" in note, lost(player)) == (True, {PZ: 2})


def test_an_attack_by_fire_is_a_die_for_each_unit_and_light_av_can_make_it(battle):
    player = battle(("rate", {"unit": STG, "traits": "light"}))
    assert closed(player, STG, TANKS)["engage"] == "Light AV cannot engage"
    outcome = player.play("by-fire", unit=STG, on=[RIFLES, MORE_RIFLES], dice={"roll": "3,4"})
    assert (outcome.notes, lost(player)) == ([], {MORE_RIFLES: 1})


def test_a_support_needs_no_ar(battle):
    player = battle(SUPPORTED, ("rate", {"unit": GUNS, "clear": ["ar"]}))
    assert fights(player, PZ, RIFLES)["engage"]["net"] == 3 + 4 - 4 - 2


def test_a_drop_takes_support_from_every_unit_in_the_hex(battle):
    player = battle(SUPPORTED)
    assert closed(player, PZ, MORE_RIFLES)["shock"] == "the hex has Support"
    player.play("engage", unit=PZ, on=[RIFLES, MORE_RIFLES], dice={"roll": 7})
    assert [fights(player, INF, unit)["attack"]["net"] for unit in (MORE_RIFLES, LAST_STEP)] == [3 - 1, 3 - 1 - 1]
    assert "shock" not in closed(player, PZ, MORE_RIFLES, RIFLES)


def test_only_infantry_has_support_and_not_where_tac_cannot_go(battle):
    player = battle(SUPPORTED, ("rate", {"unit": MORE_RIFLES, "ar": 2, "traits": "unprepared"}))
    assert [fights(player, INF, unit)["attack"]["net"] for unit in (RIFLES, MORE_RIFLES)] == [0, 1]
    assert [fights(player, INF, RIFLES, facts=[name])["attack"]["net"] for name in ("Woods", "Marsh")] == [-1, 0]


def test_an_engagement_against_a_stack_is_against_its_real_av(battle):
    player = battle(SUPPORTED)
    said = player.play("engage", unit=PZ, on=[RIFLES, TANKS], dice={"roll": 7}).sentences[0]
    assert said.startswith(f"{PZ} engages {TANKS}: take 1 step from {TANKS} and retreat {TANKS} 3 hexes on its Move")
    assert [player.unit(unit)["face"] for unit in (TANKS, RIFLES)] == ["move", "deployed"]


ADVANCE, OWN_LOSS = f"advance {INF} into the hex", f"take 1 step from {INF}"
TO_THE_HQ = "to the HQ, or off the map for a turn if that is under 3 hexes away"


@pytest.mark.parametrize(
    ("total", "target", "facts", "movement", "to_do"),
    [
        (7, RIFLES, [], "", f"{OWN_LOSS}, retreat {RIFLES} 3 hexes on its Move face, {ADVANCE} and mark Traffic there"),
        (9, RIFLES, ["City"], "", f"take 1 step from {RIFLES} and leave the defenders in place"),
        (9, LAST_STEP, ["City"], "", f"remove {LAST_STEP}, {ADVANCE} and mark Traffic there"),
        (9, LAST_STEP, ["Urban"], "", f"remove {LAST_STEP} and mark Traffic in the defender's hex"),
        (11, RIFLES, ["Urban"], "", f"take 1 step from {RIFLES} and leave the defenders in place"),
        (11, LAST_STEP, [], "", f"remove {LAST_STEP} and {ADVANCE}"),
        (11, RIFLES, [], "tac", f"take 1 step from {RIFLES}, retreat {RIFLES} 3 hexes on its Move face and {ADVANCE}"),
        (
            11,
            RIFLES,
            [],
            "leg",
            f"take 1 step from {RIFLES}, retreat {RIFLES} on its Move face ({TO_THE_HQ}) and {ADVANCE}",
        ),
    ],
)
def test_the_instruction_for_the_map(battle, total, target, facts, movement, to_do):
    player = battle(("rate", {"unit": target, "traits": movement or "none"}))
    assert attack(player, total, target, facts=facts) == to_do


def test_what_is_not_known_is_left_to_the_map(battle):
    player = battle(("add", {"name": "Loose Bn", "player": "Soviet"}), *RATED_SECOND_INF)
    assert f"(3 hexes if Tac, or else {TO_THE_HQ})" in attack(player, 11, RIFLES)
    assert attack(player, 9, "Loose Bn", facts=["City"]).endswith(
        f"if no defender is left, {ADVANCE} and mark Traffic there"
    )
    assert "retreat Loose Bn 3 hexes" in attack(player, 11, "Loose Bn")  # it has no HQ to go to


def test_nobody_retreats_from_an_attacker_that_dies_or_from_an_urban_hex(battle):
    player = battle(("correct", {"unit": INF, "steps": 1}))
    assert attack(player, 7, RIFLES) == f"remove {INF} and leave the defenders in place"
    assert fights(player, PZ, TANKS, facts=["Urban"])["engage"]["they_retreat"] == "0"
    said = player.play("engage", unit=PZ, on=[TANKS], dice={"roll": 2}).sentences[0]
    assert f"mark Traffic in the hex of {PZ}" in said


@pytest.mark.parametrize("unit", [{"name": "Elm Heavy Bn", "heavy": True}, {"name": "9 Tank Bde"}])
def test_armor_without_values_is_asked_about_before_a_barrage(battle, unit):
    player, name = battle(("add", {**unit, "formation": "Elm Corps", "steps": 3})), unit["name"]
    with pytest.raises(Question, match="how hard a target"):
        player.play("barrage", on=[name], dice={"roll": 5})
    player.pick("SideUnits2", name)
    assert player.screen()["prompt"].startswith(f"What is printed on the Deployed face of {name}?")
    player.play("barrage", on=[name], their_values="3 5 2 red hard", dice={"roll": 5})
    assert lost(player) == {}


def test_defenders_of_two_formations_share_a_hex(battle):
    player = battle(
        ("add", {"name": "Fir Inf Bn", "formation": "Fir Corps", "steps": 4, "player": "Soviet"}),
        ("rate", {"unit": "Fir Inf Bn", "ar": 1}),
    )
    face_off(player, INF, RIFLES)
    player.click("Woods")
    player.click("Add a defender")
    player.pick("Side2", "Fir Corps")
    player.pick("SideUnits2", "Fir Inf Bn")
    assert (player.screen()["title_2"], player.odds_shown()["Attack"]["Net"]) == (f"{RIFLES} and 1 more", "-1")
    player.click("Barrage", dice={"roll": "4,4"})
    assert lost(player) == {RIFLES: 1, "Fir Inf Bn": 1}


def test_an_owed_step_is_paid_once_and_only_by_what_pays_it(battle):
    player = battle()
    attack(player, 13, RIFLES, MORE_RIFLES)
    player.play("isolate", units=[MORE_RIFLES], no_path=True)
    assert (player.status()["stage"], lost(player)) == ("loss owed", {RIFLES: 1, MORE_RIFLES: 1})
    player.type("OOB", RIFLES, "Steps lost", 2)
    player.click(f"{RIFLES} loses a step")
    assert (player.status()["stage"], lost(player)) == ("acting", {RIFLES: 2, MORE_RIFLES: 1})

"""Attacks. The expected pools and results are worked out by hand from the series' figures."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.last_patrol.patrol import Patrol
from tests.support.players import on_the_rules
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.errors import Refusal


def pools(player, target, *by, **how):
    odds = player.odds(target, *by, **how)
    return odds["attack_dice"], odds["hits_on"], odds["defence_dice"]


@pytest.mark.parametrize(
    ("target", "by", "how", "expected"),
    [
        ("German 1B", ["US 1A"], {}, (4, 4, 0)),
        ("German 1B", ["US 1B"], {"hexes": 2, "cover": 2}, (5, 5, 2)),
        ("German 1B", ["US 1B"], {"hexes": 3}, (5, 6, 0)),  # night makes the range 2
        ("German 1B", ["US 1B"], {"moving": True}, (3, 4, 0)),
        ("German 1B", ["US 1A", "US 1B"], {}, (7, 4, 0)),
        ("German 1B", ["US 1B", "US 1A", "Buffalo 1"], {"modifier": -2}, (7, 4, 0)),
        ("German 1B", ["Buffalo 1"], {"hexes": 3, "higher": True}, (4, 5, 0)),
        ("US 1A", ["German 1C"], {"hexes": 2}, (6, 5, 0)),
        ("US 1A", ["German 1C"], {"suppress": True, "cover": 1}, (6, 4, 2)),
        ("US 1B", ["German 1C"], {"suppress": True}, (6, 4, 1)),
        ("German 1B", ["US 1A"], {"suppress": True}, (4, 4, 0)),
        ("Buffalo 1", ["German 1C"], {"hexes": 2, "cover": 1}, (4, 6, 2)),
    ],
)
def test_the_pools_at_night(ashore, target, by, how, expected):
    assert pools(ashore, target, *by, **how) == expected


def test_the_ranges_by_day_go_by_a_squad_s_shortest(ashore):
    ashore.next(3)
    assert [pools(ashore, "US 1A", "German 1C", hexes=hexes)[1] for hexes in (1, 2, 4, 5, 8)] == [4, 5, 5, 6, 6]
    assert pools(ashore, "US 1A", "German 1C", hexes=5, only="MG") == (4, 5, 0)
    assert pools(ashore, "Buffalo 1", "German 1C", hexes=6, only="MG") == (2, 6, 1)
    assert pools(ashore, "German 1B", "Buffalo 1", "US 1A", hexes=5) == (6, 6, 0)
    assert "a long range of 8" in ashore.refusal("fire", target="US 1A", by=["German 1C"], hexes=9)


def test_captives_do_not_fire_and_a_pinned_squad_needs_an_officer(ashore):
    ashore.play("amend", unit="US 1A", figures="Regular, Officer", captives="MG Crew")
    assert pools(ashore, "German 1B", "US 1A")[0] == 2
    ashore.mark("US 1B", "pinned")
    assert "pinned, with no officer" in ashore.refusal("fire", target="German 1B", by=["US 1B"], hexes=1)
    ashore.play("mark", unit="US 1B", officer=True)
    assert pools(ashore, "German 1B", "US 1B")[0] == 3
    assert pools(ashore, "US 1B", "German 1B", suppress=True)[2] == 2


@pytest.mark.parametrize(
    ("target", "by", "how", "dice", "results"),
    [
        ("German 1C", "US 1A", {"hexes": 2, "cover": 2}, (4, 5, 2), ["No effect", "Loses 1", "Loses 2", "Eliminated"]),
        ("German 1A", "US 1B", {"suppress": True}, (5, 4, 1), ["No effect", "Pinned", "Disrupted", "Routed"]),
        ("Buffalo 1", "German 1C", {}, (4, 4, 1), ["No effect", *["Light damage"] * 2, "Heavy damage", "Destroyed"]),
        ("Buffalo 2", "German 1C", {"hexes": 2, "cover": 1}, (4, 6, 1), ["No effect", "Destroyed"]),
    ],
)
def test_the_odds_equal_a_count_over_all_dice(ashore, target, by, how, dice, results):
    ashore.place("Buffalo 2", "river")
    ashore.mark("Buffalo 2", "light")
    attack, hits_on, defence = dice
    counted = Counter()
    for faces in product(range(1, 7), repeat=attack + defence):
        hits = sum(face >= hits_on for face in faces[:attack]) - sum(face >= 5 for face in faces[attack:])
        counted[results[min(max(hits, 0), len(results) - 1)]] += 1
    expected = {result: str(Fraction(ways, counted.total())) for result, ways in counted.items()}
    assert ashore.odds(target, by, **how)["odds"] == expected


def test_every_throw_gives_what_the_odds_say(ashore):
    scene, how = ashore.session().scene, {"hexes": 2, "cover": 1, "suppress": True, "moving": True}
    command, counted = Command("fire", {"target": "German 1B", "by": ["US 1A"], **how}), Counter()
    for *attack, defence in product(range(1, 7), repeat=3):
        move = ashore.rules.decide(
            scene.state, scene.charts, command, Dice(typed={"attack": attack, "defence": [defence]})
        )
        counted[next(unit for unit in move.state.units.values() if unit["name"] == "German 1B")["condition"]] += 1
    counted["No effect"] = counted.pop("Normal")
    assert ashore.odds("German 1B", "US 1A", **how)["odds"] == {r: str(Fraction(n, 216)) for r, n in counted.items()}


def test_an_attack_is_told_once_and_shown_on_the_sheet(ashore):
    told = ashore.fire("German 1A", "US 1A", hexes=2, cover=1, attack="6,5,5,1", defence=6).sentences
    assert told[:4] == [
        "US 1A fires at German 1A at normal range, 2 hexes: 4 dice to hit on 5+, against 1 in defence.",
        "These are the odds. No effect: 33% (80/243); Loses 1: 36% (88/243); Loses 2: 23% (56/243); "
        "Loses 3: 7% (17/243); Eliminated: 1% (2/243).",
        "The attack rolls 6 5 5 1 for 3 hits, and the defence rolls 6 to cancel 1.",
        "German 1A loses 2 Regular.",
    ]
    strip = [ashore.screen()[part] for part in ("dice", "headline", "reckoning", "to_do")]
    assert strip == ["6 5 5 1", told[3], told[2], f"{told[0]} {told[3]}"]
    assert [(row["Die"], row["Die source"]) for row in ashore.rows("GameLog") if row["Die"]] == [
        (face, "typed") for face in (6, 5, 5, 1, 6)
    ]
    assert ashore.row("RoundTrack", 1)["Dice rolled"] == 5


@pytest.mark.parametrize(
    ("before", "hits", "after"),
    [
        ("normal", 2, "light damage"),
        ("normal", 3, "heavy damage"),
        ("normal", 4, "destroyed"),
        ("light", 0, "light damage"),
        ("light", 2, "heavy damage"),
        ("light", 3, "destroyed"),
        ("heavy", 1, "destroyed"),
    ],
)
def test_damage(ashore, before, hits, after):
    ashore.mark("Buffalo 1", before)
    ashore.fire("Buffalo 1", "German 1B", attack="6" * hits + "1" * (4 - hits), defence=1)
    assert ashore.unit("Buffalo 1")["condition"] == after


def test_a_buffalo_that_is_heavily_damaged_on_the_river_sinks_with_its_passengers(begun):
    begun.play("load", units=["Buffalo 1", "US 1A"])
    begun.place("Buffalo 1", "river")
    begun.fire("Buffalo 1", "German 1B", attack=6661, defence=1)
    assert [begun.unit(name)["condition"] for name in ("Buffalo 1", "US 1A")] == ["destroyed", "eliminated"]
    assert "US 1A is lost with Buffalo 1" in begun.screen()["to_do"]


@pytest.mark.parametrize(
    ("attack", "left"),
    [(611111, ({"Officer": 1}, {"Regular": 2})), (661111, ({"Officer": 1}, {"Regular": 1})), (666611, ({}, {}))],
)
def test_the_last_american_falls_after_his_captives(ashore, attack, left):
    ashore.play("amend", unit="US 1A", figures="Regular, Officer", captives="2 Regular")
    ashore.fire("US 1A", "German 1C", attack=attack)
    assert (ashore.unit("US 1A")["figures"], ashore.unit("US 1A")["captives"]) == left


def test_the_owner_changes_which_figures_fall_by_command_or_by_typing(ashore):
    ashore.play("amend", unit="US 1A", figures="2 Regular, Officer", captives="Regular")
    ashore.fire("US 1A", "German 1B", attack=6611)
    assert "cost US 1A 2 figures, and not 1" in ashore.refusal("fall", unit="US 1A", figures="Officer")
    assert "cost US 1B no figures" in ashore.refusal("fall", unit="US 1B", figures="Elite")
    ashore.play("fall", unit="US 1A", figures="Regular", captives="Regular")
    assert (ashore.unit("US 1A")["figures"], ashore.unit("US 1A")["captives"]) == ({"Regular": 1, "Officer": 1}, {})
    ashore.type("Units", "US 1A", "Figures", "2 Regular")
    assert ashore.update().sentences == [
        "US 1A loses 1 Officer and captives (1 Regular), and not 1 Regular and captives (1 Regular)."
    ]
    ashore.next()
    assert "no figures" in ashore.refusal("fall", unit="US 1A", figures="2 Regular")


def test_the_distance_tells_who_is_adjacent(ashore):
    ashore.fire("German 1B", "US 1A", "US 1B", attack="1" * 7)
    assert ashore.unit("German 1B")["next_to"] == ["US 1A", "US 1B"]
    ashore.fire("US 1A", "German 1B", hexes=2, attack=1111)
    assert ashore.unit("German 1B")["next_to"] == ["US 1B"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"target": "US 1B"}, "on the same side"),
        ({"by": ["German 2A"], "target": "US 1A"}, "it is disrupted"),
        ({"by": ["US 2A"]}, "aboard Buffalo 2"),
        ({"by": ["German 1A"], "target": "US 2A"}, "aboard Buffalo 2"),
        ({"by": ["German 1A"], "target": "Buffalo 1", "suppress": True}, "only a squad can be suppressed"),
        ({"by": ["US 2B"]}, "on opposite banks"),
        ({"by": ["US 1A", "US 2B"]}, "on opposite banks"),
        ({"by": ["German 1A"], "target": "US 2B"}, "on opposite banks"),
        ({"by": ["German 1C"], "target": "US 1A", "moving": True}, "A machine gun cannot fire on the move"),
        ({"by": ["US 1A", "US 1B"], "moving": True}, "cannot be combined"),
        ({"hexes": 3, "moving": True}, "never at long range"),
        ({"hexes": 5}, "has a range of 2 at it at night"),
        ({"hexes": 0}, "Hexes: "),
        ({"modifier": -4}, "no dice"),
        ({"only": "Elite"}, "cannot give 1 Elite"),
        ({"dice": {"attack": "6 5 1"}}, "This attack takes 4 dice, and not 3"),
        ({"dice": {"attack": "6 5 1 7"}}, "from 1 to 6"),
        ({"dice": {"defence": "6 5"}, "cover": 1}, "This defence takes 1 die, and not 2"),
    ],
)
def test_an_impossible_attack_is_refused(ashore, args, cause):
    ashore.mark("German 2A", "disrupted")
    ashore.play("load", units=["Buffalo 2", "US 2A"])
    assert cause in ashore.refusal("fire", **{"target": "German 1A", "by": ["US 1A"], "hexes": 1} | args)


def test_undo_gives_no_fresh_dice_whoever_is_then_fired_at():
    player = Patrol(on_the_rules("last-patrol", seed=None).host)
    player.next()
    first = player.fire("German 1B", "US 1A", hexes=2, cover=9, modifier=20).sentences[2]
    player.undo()
    assert player.fire("German 2A", "US 2A", hexes=2, cover=9, modifier=20).sentences[2] == first


def test_the_charts_are_the_rules(ashore):
    ashore.type("Firepower", "Elite", "Firepower", 3)
    ashore.type("FireRules", "Close range hits on", "Value", 3)
    ashore.type("VehicleDamage", "Normal", "Heavy damage", 2)
    assert pools(ashore, "German 1B", "US 1B") == (6, 3, 0)
    ashore.fire("Buffalo 1", "German 1B", attack=3311, defence=1)
    assert ashore.unit("Buffalo 1")["condition"] == "heavy damage"
    cell = ashore.type("FireRules", "Long range hits on", "Value", 7)
    with pytest.raises(Refusal, match=cell):
        ashore.update()


def test_each_figure_with_no_source_says_so(begun):
    unsourced = {row["Rule"] for row in begun.rows("FireRules") if "no source" in row["Note"]}
    assert unsourced == {
        "Long range hits on",
        "Defence cancels a hit on",
        "Hits to remove a figure",
        "Hits for each token",
    }
    assert all("no source" in row["Note"] for row in begun.rows("VehicleDamage"))


def test_an_attack_has_no_dialog_and_the_strongest_leads(ashore):
    ashore.choose("US 1A", "US 1B", "German 1B")
    assert ashore.aim("normal", 1) == []
    aim = "US 1B and US 1A (in support) fire at German 1B at normal range: 7 dice to hit on 5+, against 1"
    assert ashore.odds_shown()[0] == "7 dice on 5+, 1 in defence"
    ashore.fill("Attack dice", "6 6 1 1 1 1 1")
    ashore.fill("Defence dice", 5)
    assert ashore.press("2 units fire at German 1B")[0].startswith(aim)
    assert ashore.unit("German 1B")["figures"] == {"Regular": 3}


def test_a_target_keeps_its_cover_and_all_else_is_for_one_attack(ashore):
    ashore.aim("close", 2, "German 1B", "US 1A")
    ashore.press("On the move")
    ashore.fill("Attack dice", "5 6")
    ashore.fill("Defence dice", "1 1")
    assert ashore.press("German 1B fires at US 1A")[0].startswith("German 1B (on the move) fires at US 1A at close")
    assert ashore.unit("US 1A")["figures"] == {"Regular": 1, "Officer": 1}
    assert ({row["Entry"] for row in ashore.rows("FireForm")}, ashore.moves()[0]) == ({None}, "Fire…")
    lit = {}
    for pair in (("German 1B", "US 1A"), ("German 1A", "US 1A"), ("German 1A", "US 1B")):
        ashore.choose(*pair)
        lit[pair] = ashore.lit()
    # Close only for those who are known to be adjacent, since it would make them so.
    assert list(lit.values()) == [["first_3"], ["second_3"], ["second_1"]]


def test_a_long_range_is_kept_for_those_two_units_alone(ashore):
    ashore.aim("long", 0, "German 1B", "US 1A")
    ashore.press("fire_hits_1")
    ashore.choose("German 2A", "US 1B")
    assert (ashore.lit(), ashore.screen()["prompt"].partition("?")[0]) == (
        ["second_1"],
        "Is it normal range, with no cover",
    )
    ashore.choose("US 1A", "German 1B")
    assert ashore.lit() == ["third_1"]


def test_the_ranges_allow_for_the_night_and_leave_out_one_that_has_no_hex(ashore):
    def ranges(*units):
        ashore.choose(*units)
        return [words for part, words in ashore.screen().items() if part.endswith("_asks") and ":" in words]

    assert ranges("US 1A", "German 1B") == ["Close: 1 hex", "Normal: 2 hexes", "Long: 3 to 4 hexes"]
    assert ranges("German 1B", "Buffalo 1") == ["Close: 1 hex", "Long: 2 hexes"]
    assert "no normal range" in ashore.refusal("fire", target="Buffalo 1", by=["German 1B"], at="normal")
    assert "either --hexes, or --at" in ashore.refusal("fire", target="Buffalo 1", by=["German 1B"])
    ashore.next(3)
    assert ranges("US 1A", "German 1B") == ["Close: 1 hex", "Normal: 2 to 4 hexes", "Long: 5 to 8 hexes"]


def test_the_odds_of_both_kinds_show_before_any_die_is_rolled_and_the_green_button_fires(ashore):
    before = ashore.rows("GameLog")
    ashore.aim("close", 0, "US 1A", "German 1B")
    # Of 16 throws of four dice that hit on 4+, 1, 4, 6, 4 and 1 have no hit, one, two, three and four.
    assert [ashore.odds_shown(kind)[1:] for kind in ("fire", "suppress")] == [
        ["No effect: 6%", "Loses 1: 25%", "Loses 2: 38%", "Loses 3: 25%", "Eliminated: 6%"],
        ["No effect: 6%", "Pinned: 25%", "Disrupted: 38%", "Routed: 31%"],
    ]
    assert [row["Words"] for row in ashore.rows("Shown") if row["Tone"] == "go"] == ["US 1A fires at German 1B"]
    assert ashore.rows("GameLog") == before
    ashore.fill("Attack dice", "4 4 1 1")
    ashore.press("US 1A suppresses German 1B")
    assert ashore.unit("German 1B")["condition"] == "disrupted"


@pytest.mark.parametrize(
    ("button", "headline"),
    [
        ("fire_hits_1", "German 1B is unharmed."),
        ("fire_hits_3", "German 1B loses 2 Regular."),
        ("suppress_hits_3", "German 1B is disrupted."),
        ("suppress_hits_5", "German 1B is routed."),
    ],
)
def test_one_click_gives_the_hits_of_real_dice(ashore, button, headline):
    ashore.choose("US 1A", "German 1B")
    assert ashore.shown("fire_hits") == ["0", "1", "2", "3", "4"]  # it has four dice
    ashore.press(button)
    assert (ashore.screen()["headline"], ashore.unit("US 1A")["activation"]) == (headline, "activated")
    assert [row for row in ashore.rows("GameLog") if row["Die"]] == []
    assert "cannot score 6 hits" in ashore.refusal("fire", target="German 1A", by=["US 1B"], hexes=1, hits=6)


def test_the_prompt_explains_why_there_is_no_attack(ashore):
    ashore.mark("US 1B", "disrupted")
    ashore.choose("US 1B", "German 1A")
    assert ashore.screen()["prompt"] == "US 1B cannot fire: it is disrupted."
    assert [offer for offer in ashore.status()["offers"] if offer["command"] == "fire" and not offer["needs"]] == []


@pytest.mark.parametrize(
    ("label", "faces", "cause"),
    [
        ("Attack dice", "near", "Found 'near'"),
        ("Attack dice", "6 5 1 7", "from 1 to 6"),
        ("Attack dice", 6, "takes 4 dice, and not 1"),
        ("Defence dice", "6 5", "takes 1 die, and not 2"),
    ],
)
def test_bad_real_dice_are_blamed_on_their_own_cell(ashore, label, faces, cause):
    ashore.aim("close", 1, "US 1A", "German 1A")
    cell = ashore.fill(label, faces)
    (said,) = ashore.press("US 1A fires at German 1A")
    assert (said.startswith(cell), cause in said) == (True, True), said


def test_a_real_die_that_is_not_needed_is_pointed_out(ashore):
    ashore.fill("Defence dice", 6)
    assert "was not needed" in ashore.press("US 1A fires at German 1A", "US 1A", "German 1A")[-1]


@pytest.fixture
def hit_once(ashore):
    ashore.play("amend", unit="US 1A", figures="Regular, Officer", captives="2 Regular")
    ashore.fire("US 1A", "German 1B", attack=6111)
    return ashore


@pytest.mark.parametrize(
    ("who", "figures", "captives"),
    [
        ("1 Regular", {"Officer": 1}, 2),
        ("1 Officer", {"Regular": 1}, 2),
        ("captives (1 Regular)", {"Regular": 1, "Officer": 1}, 1),
    ],
)
def test_one_hit_on_a_squad_with_captives_offers_the_choice_and_one_figure_falls(hit_once, who, figures, captives):
    assert (hit_once.stage(), len(hit_once.moves())) == ("casualties", 3)
    hit_once.press(f"US 1A loses {who}")
    squad = hit_once.unit("US 1A")
    assert (squad["figures"], squad["captives"], hit_once.stage()) == (figures, {"Regular": captives}, "action")


def test_to_keep_the_loss_does_not_read_as_a_second_one(hit_once):
    assert hit_once.press("move_1") == ["US 1A's loss stays as it was: 1 Regular."]


def test_typing_fewer_captives_after_the_hit_saves_the_american(hit_once):
    hit_once.type("Units", "US 1A", "Captives", "1 Regular")
    hit_once.update()
    squad = hit_once.unit("US 1A")
    assert (squad["figures"], squad["captives"]) == ({"Regular": 1, "Officer": 1}, {"Regular": 1})


def test_any_other_squad_may_lose_another_figure_instead(ashore):
    ashore.fire("German 1C", "US 1A", attack=6111)
    assert (ashore.stage(), ashore.shown("small")) == ("action", ["German 1C loses 1 MG Crew instead"])
    ashore.press("German 1C loses 1 MG Crew instead")
    assert ashore.unit("German 1C")["figures"] == {"Regular": 2}


@pytest.mark.parametrize("attack", [6111, 6611])
def test_a_squad_with_a_token_loses_opportunity_fire_and_cannot_go_on_it(ashore, attack):
    ashore.mark("German 1A", "op fire")
    told = ashore.fire("German 1A", "US 1A", suppress=True, attack=attack, defence=1).sentences
    assert told[3].endswith("loses opportunity fire, and is fatigued.")
    assert ashore.unit("German 1A")["activation"] == "activated"
    assert "cannot go on opportunity fire" in ashore.refusal("mark", unit="German 1A", condition="op fire")


@pytest.mark.parametrize(("ticks", "dice", "then"), [(["Machine gun alone"], 4, "op fire"), ([], 6, "activated")])
def test_a_machine_gun_that_fires_alone_stays_on_opportunity_fire(ashore, ticks, dice, then):
    ashore.mark("German 1C", "op fire")
    ashore.aim("close", 0, "German 1C", "US 1A")
    for label in ticks:
        ashore.press(label)
    assert f": {dice} dice to hit" in ashore.press("German 1C fires at US 1A")[0]
    assert (ashore.unit("German 1C")["activation"], ashore.turn()) == (then, ("german", 2))


def test_the_machine_gun_s_tick_goes_by_the_squad_that_leads(ashore):
    ashore.choose("German 1B", "German 1C", "US 1A")
    assert "Machine gun alone" in ashore.shown("fourth")


def test_a_squad_that_has_moved_fires_alone_and_without_its_machine_gun(ashore):
    ashore.count_actions()
    ashore.press("Move German 1C", "German 1C")
    assert "machine gun cannot fire on the move" in ashore.refusal("fire", target="US 1A", by=["German 1C"], hexes=1)
    assert "cannot be combined" in ashore.refusal("fire", target="US 1A", by=["German 1B", "German 1C"], hexes=1)
    assert ": 1 die to hit" in ashore.press("German 1C fires at US 1A", "US 1A")[0]  # half of its two Regulars


def test_light_damage_costs_a_buffalo_one_armour_and_one_movement(begun):
    begun.setting("River hex cost", 6)  # all the movement of one that is whole
    begun.mark("Buffalo 1", "light")
    assert [pools(begun, buffalo, "German 1B", hexes=2)[2] for buffalo in ("Buffalo 1", "Buffalo 2")] == [0, 1]
    assert "has only 5 movement points" in begun.refusal("place", units=["Buffalo 1"], at="river")
    assert begun.place("Buffalo 2", "river").sentences == ["Buffalo 2 enters the river."]

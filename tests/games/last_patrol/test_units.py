"""Casualties, conditions, the river, and corrections."""

import pytest


def test_casualties_are_by_figure_until_the_squad_is_gone(begun):
    begun.lose("German 1C", "MG Crew")
    assert begun.unit("German 1C")["figures"] == {"Regular": 2}
    assert "has 2 Regular, so it cannot give 3 Regular" in begun.refusal(
        "casualty", unit="German 1C", figures="3 Regular"
    )
    begun.lose("German 1C", "2 Regular")
    assert begun.unit("German 1C")["condition"] == "eliminated"
    assert "out of play" in begun.refusal("mark", unit="German 1C", condition="normal")
    assert begun.row("RoundTrack", 1)["Germans lost"] == 3


def test_an_unnamed_casualty_is_a_regular(begun):
    begun.play("casualty", unit="US 1A")
    assert begun.unit("US 1A")["figures"] == {"Regular": 2, "Officer": 1}


@pytest.mark.parametrize(
    ("move", "args", "message"),
    [
        ("mark", {"unit": "US 1A", "condition": "heavy"}, "is a squad"),
        ("mark", {"unit": "Buffalo 1", "condition": "pinned"}, "is a vehicle"),
        ("mark", {"unit": "Buffalo 1", "condition": "damage"}, "must be Normal"),
        ("mark", {"unit": "US 1A"}, "needs a condition"),
        ("casualty", {"unit": "Buffalo 1"}, "no figures to lose"),
        ("casualty", {"unit": "US 1A", "captive": True}, "holds no captives"),
        ("casualty", {"unit": "US 1A", "figures": "0 Regular"}, "at least one"),
        ("place", {"units": ["US 2A"], "at": "river"}, "on foot"),
        ("place", {"units": ["US 2A"], "at": "north"}, "on foot"),
        ("place", {"units": ["US 1A"], "at": "south"}, "on foot"),
        ("place", {"units": ["German 1A"], "at": "south"}, "on foot"),
        ("load", {"units": ["Buffalo 1", "US 2A"]}, "cannot board Buffalo 1 on the north bank"),
        ("load", {"units": ["Buffalo 1", "German 1A"]}, "only by being captured"),
        ("load", {"units": ["US 1A"]}, "one Water Buffalo"),
        ("unload", {"units": ["US 1A"]}, "is not aboard"),
        ("adjacent", {"units": ["US 2A", "German 1A"]}, "The river lies between"),
        ("adjacent", {"units": ["US 1A", "US 1B"]}, "both the German squads and the American"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(ashore, move, args, message):
    assert message in ashore.refusal(move, **args)


def test_a_disrupted_squad_neither_moves_nor_loads(begun):
    begun.play("load", units=["Buffalo 2", "US 2A"])
    for squad in ("US 1B", "US 2A"):
        begun.mark(squad, "disrupted")
    for move, args in [
        ("moved", {"units": ["US 1B"]}),
        ("mark", {"unit": "US 1B", "condition": "activated"}),
        ("load", {"units": ["Buffalo 1", "US 1B"]}),
        ("unload", {"units": ["US 2A"]}),
    ]:
        assert "is disrupted, and cannot move" in begun.refusal(move, **args)


def test_a_pinned_squad_s_move_is_asked_about(begun):
    begun.mark("US 1B", "pinned")
    begun.count_actions()
    assert "US 1B is pinned" in begun.press("Move US 1B", "US 1B", answers=[False])[0]
    assert begun.unit("US 1B")["activation"] == "fresh"


def test_a_buffalo_carries_two_squads_and_no_more(begun):
    assert "2 squads at most" in begun.refusal("load", units=["Buffalo 1", "US 1A", "US 1B", "US 2A"])
    begun.play("load", units=["Buffalo 1", "US 1A"])
    assert "and has US 1A aboard" in begun.refusal("load", units=["Buffalo 1", "US 1B", "US 2A"])
    begun.play("load", units=["Buffalo 1", "US 2A"])
    assert "already aboard" in begun.refusal("load", units=["Buffalo 2", "US 1A"])
    begun.place("Buffalo 1", "north")
    begun.play("unload", units=["US 2A"])
    places = [(begun.unit(name)["position"], begun.unit(name)["aboard"]) for name in ("US 1A", "US 2A", "US 1B")]
    assert places == [("north bank", "Buffalo 1"), ("north bank", None), ("south bank", None)]


def test_a_buffalo_may_stop_on_the_river_but_nobody_gets_off_there(begun):
    begun.play("load", units=["Buffalo 1", "US 1A"])
    begun.play("place", units=["US 1A", "Buffalo 1"], at="river")
    begun.next()
    assert begun.unit("US 1A")["position"] == "river"
    assert "flooded" in begun.refusal("unload", units=["US 1A"])
    assert "goes where that goes" in begun.refusal("place", units=["US 1A"], at="north")


def test_heavy_damage_on_the_river_destroys_a_buffalo_with_all_aboard(begun):
    begun.play("load", units=["Buffalo 1", "US 1A", "US 1B"])
    begun.place("Buffalo 1", "river")
    begun.mark("Buffalo 1", "light")
    assert begun.unit("Buffalo 1")["condition"] == "light damage"
    begun.mark("Buffalo 1", "heavy")
    conditions = [begun.unit(name)["condition"] for name in ("Buffalo 1", "US 1A", "US 1B")]
    assert conditions == ["destroyed", "eliminated", "eliminated"]
    track = begun.row("RoundTrack", 1)
    assert (track["Americans lost"], track["Vehicles lost"]) == (8, 1)


def test_heavy_damage_on_a_bank_destroys_nothing_but_bars_the_river(begun):
    begun.play("load", units=["Buffalo 1", "US 1A"])
    begun.mark("Buffalo 1", "heavy")
    assert (begun.unit("Buffalo 1")["condition"], begun.unit("US 1A")["aboard"]) == ("heavy damage", "Buffalo 1")
    assert "river would destroy it" in begun.refusal("place", units=["Buffalo 1"], at="north")


@pytest.mark.parametrize(("survive", "condition"), [("Yes", "normal"), ("No", "eliminated")])
def test_a_setting_decides_the_fate_of_passengers_in_a_wreck_on_land(begun, survive, condition):
    begun.setting("Passengers survive on land", survive)
    begun.play("load", units=["Buffalo 1", "US 1A"])
    begun.mark("Buffalo 1", "destroyed")
    assert (begun.unit("US 1A")["condition"], begun.unit("US 1A")["aboard"]) == (condition, None)


def test_units_move_only_in_the_action_phase(ashore):
    ashore.play("phase")
    assert "Action Phase" in ashore.refusal("place", units=["Buffalo 1"], at="south")
    assert "Action Phase" in ashore.refusal("load", units=["Buffalo 1", "US 1A"])


def test_adjacency_is_mutual_and_ends_when_a_unit_leaves(ashore):
    ashore.join("German 1A", "German 1B", "US 1A", "US 1B", "Buffalo 1")
    assert ashore.unit("US 1A")["next_to"] == ["German 1A", "German 1B"]
    ashore.play("adjacent", units=["German 1A", "US 1B"], apart=True)
    assert ashore.unit("US 1B")["next_to"] == ["German 1B"]
    ashore.next()
    assert ashore.unit("German 1A")["next_to"] == ["US 1A", "Buffalo 1"]
    ashore.play("load", units=["Buffalo 1", "US 1A"])
    ashore.place("Buffalo 1", "river")
    assert ashore.unit("German 1A")["next_to"] == []
    assert "only the vehicle" in ashore.refusal("adjacent", units=["German 1A", "US 1A"])
    ashore.mark("German 1B", "routed")
    assert ashore.unit("US 1B")["next_to"] == []


def test_squads_transfer_figures_in_the_status_phase(begun):
    begun.lose("German 2A", "2 Regular")
    assert "Status Phase" in begun.refusal("transfer", unit="German 1C", to="German 2A")
    begun.status_phase()
    begun.play("transfer", unit="German 1C", to="German 2A", figures="MG Crew")
    assert begun.unit("German 2A")["figures"] == {"Regular": 2, "MG Crew": 1}
    assert [line["Figures"] for line in begun.listing("Germans") if line["key"] == "German 1C"] == ["2 Regular"]
    assert "would need 5" in begun.refusal("transfer", unit="German 1C", to="German 2A")


def test_full_squads_can_exchange_figures(begun):
    begun.status_phase()
    begun.play("transfer", unit="US 1A", to="US 1B", figures="Officer", swap="Regular")
    assert begun.unit("US 1A")["figures"] == {"Regular": 4}
    assert begun.unit("US 1B")["figures"] == {"Regular": 2, "Elite": 1, "Officer": 1}


def test_a_base_that_transfers_its_last_figure_leaves_play(begun):
    begun.lose("German 2A", "3 Regular")
    begun.lose("German 2B", "1 Regular")
    begun.status_phase()
    begun.play("transfer", unit="German 2A", to="German 2B")
    assert (begun.unit("German 2A")["condition"], begun.unit("German 2B")["figures"]) == ("eliminated", {"Regular": 4})


@pytest.mark.parametrize(
    ("to", "message"),
    [("US 2A", "on the south bank"), ("German 1A", "same side"), ("Buffalo 1", "squad"), ("US 1A", "another")],
)
def test_a_transfer_needs_a_friendly_squad_on_the_same_bank(ashore, to, message):
    ashore.status_phase()
    assert message in ashore.refusal("transfer", unit="US 1A", to=to, figures="Regular", swap="Regular")


def test_a_correction_is_logged_and_can_be_undone(begun):
    begun.mark("German 2A", "routed")
    said = begun.play("amend", unit="German 2A", figures="2 Regular", condition="pinned").sentences
    assert said == ["German 2A is corrected: figures 2 Regular (was none) and condition Pinned (was Routed)."]
    assert begun.unit("German 2A")["figures"] == {"Regular": 2}
    begun.undo()
    assert begun.unit("German 2A")["condition"] == "routed"


def test_a_correction_can_make_and_free_a_prisoner(ashore):
    ashore.play("amend", unit="German 2A", aboard="Buffalo 1")
    assert ashore.unit("German 2A")["condition"] == "captured"
    ashore.play("amend", unit="German 2A", aboard="none")
    assert ashore.unit("German 2A")["condition"] == "disrupted"
    ashore.play("amend", unit="US 2A", figures="3 Regular", captives="Regular")
    assert ashore.status()["winner"] == "american"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"unit": "US 1A"}, "changes nothing"),
        ({"unit": "US 1A", "captives": "Regular"}, "would need 5"),
        ({"unit": "US 1A", "figures": "none"}, "has figures while it is in play"),
        ({"unit": "US 1A", "position": "river"}, "cannot stand in the river"),
        ({"unit": "US 1A", "aboard": "US 1B"}, "only aboard a vehicle"),
        ({"unit": "German 1A", "figures": "Regular", "captives": "Regular"}, "Only an American"),
        ({"unit": "Buffalo 1", "figures": "Regular"}, "is a vehicle"),
        ({"unit": "Buffalo 1", "condition": "heavy", "position": "river"}, "destroys"),
    ],
)
def test_a_correction_cannot_make_an_impossible_unit(begun, args, message):
    assert message in begun.refusal("amend", **args)


def test_the_figures_charts_order_picks_the_casualty(begun):
    header, *figures = begun.host.cells["FigureTypes"]
    begun.host.cells["FigureTypes"] = [header, *sorted(figures, key=lambda row: row[0] != "Elite")]
    assert "loses 1 Elite" in begun.play("casualty", unit="US 1B").sentences[-1]

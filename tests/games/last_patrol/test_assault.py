"""An assault, whose outcome the players enter."""


def test_its_outcome_takes_a_few_clicks(begun):
    begun.press("Assault", "US 1A", "German 1B")
    begun.answer("US 1A loses", "1")
    begun.answer("German 1B loses", "2")
    begun.answer("German 1B is", "Disrupted")
    assert begun.press("Enter the assault")[:5] == [
        "US 1A is on the north bank.",
        "US 1A assaults German 1B.",
        "US 1A loses 1 Regular.",
        "German 1B loses 2 Regular.",
        "German 1B is disrupted.",
    ]
    assert (begun.unit("US 1A")["activation"], begun.turn()) == ("activated", ("american", 2))
    assert begun.status()["open_captures"] == [{"unit": "German 1B", "by": "US 1A"}]
    assert (begun.moves()[0], begun.screen()["headline"]) == ("Fire…", "German 1B is disrupted.")
    assert "action" not in begun.screen()["to_do"]


def test_a_squad_that_cannot_assault_is_told_why_at_once(ashore):
    ashore.mark("US 1A", "disrupted")
    assert ashore.press("Assault", "US 1A", "German 1B") == ["US 1A cannot fire: it is disrupted."]


def test_a_defender_that_retreats_is_no_longer_adjacent(ashore):
    ashore.join("German 1B", "US 1A")
    ashore.play("assault", target="German 1B", by=["US 1A", "US 1B"], apart=True)
    assert ashore.unit("German 1B")["next_to"] == []


def test_an_attacker_that_is_wiped_out_has_spent_its_action(ashore):
    ashore.play("assault", target="German 1B", by=["US 1A"], loses=4, target_loses=4, target_is="pinned")
    assert [ashore.unit(name)["condition"] for name in ("US 1A", "German 1B")] == ["eliminated"] * 2
    assert ashore.turn() == ("american", 2)


def test_a_vehicle_takes_damage_and_loses_no_figures(ashore):
    assert "is a vehicle" in ashore.refusal("assault", target="Buffalo 1", by=["German 1B"], target_loses=1)
    ashore.press("Assault", "German 1B", "Buffalo 1")
    ashore.answer("Buffalo 1 is", "Heavy")
    ashore.press("Enter the assault")
    assert ashore.unit("Buffalo 1")["condition"] == "heavy damage"


def test_it_can_be_dropped_and_is_not_made_across_the_river(ashore):
    ashore.press("Assault", "US 1A", "German 1B")
    ashore.press("No assault")
    assert ashore.moves()[0] == "US 1A fires at German 1B"
    assert "opposite banks" in ashore.refusal("assault", target="German 1B", by=["US 2A"])

"""What a player types on the Units sheet."""

import pytest

from tests.support.players import in_memory
from turnsheet.errors import Refusal


def test_typed_squads_are_taken_up_by_next_turn(fresh):
    fresh.type("Units", "US 2A", "Figures", "officer, ELITE, 2 regular ")
    fresh.type("Units", "US 2B", "Figures", "4 x Regular")
    fresh.next()
    assert fresh.row("Units", "US 2A")["Figures"] == "2 Regular, 1 Elite, 1 Officer"
    assert fresh.unit("US 2B")["figures"] == {"Regular": 4}


def test_half_a_rearrangement_is_refused_at_its_cell(fresh):
    cell = fresh.type("Units", "US 2B", "Figures", "4 Regular")
    assert fresh.refusal("next").startswith(f"{cell}: American Division Two must field")


def test_typing_takes_casualties_and_sets_conditions(begun):
    begun.type("Units", "US 1A", "Figures", "1 Regular, 1 Officer")
    begun.type("Units", "German 1B", "Condition", "disrupted ")
    begun.type("Units", "German 1B", "Officer in hex", "yes")
    begun.type("Units", "German 2A", "Figures", None)
    begun.type("Units", "German 2A", "Condition", "Eliminated")
    assert begun.update().sentences == [
        "US 1A loses 2 Regular.",
        "German 1B has another squad's officer in its hex.",
        "German 1B is disrupted.",
        "German 2A loses 4 Regular, and is eliminated.",
    ]
    assert begun.update().sentences == []


def test_emptied_cells_take_off_captives_and_tokens(ashore):
    ashore.corner("German 2A", "US 1A")
    ashore.capture()
    ashore.type("Units", "US 1A", "Captives", None)
    ashore.type("Units", "German 2A", "Condition", None)
    ashore.update()
    assert (ashore.unit("US 1A")["captives"], ashore.unit("German 2A")["condition"]) == ({}, "normal")


def test_a_passenger_s_casualty_comes_before_its_buffalo_sinks(begun):
    begun.play("load", units=["Buffalo 1", "US 2A"])
    begun.place("Buffalo 1", "river")
    begun.type("Units", "Buffalo 1", "Condition", "Heavy damage")
    begun.type("Units", "US 2A", "Figures", "3 Regular")
    begun.update()
    assert begun.unit("US 2A")["condition"] == "eliminated"


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("Figures", "4 Regular", "cannot gain 1 Regular"),
        ("Captives", "Regular", "cannot gain 1 Regular"),
        ("Figures", 3, "Say which figures"),
        ("Condition", "Captured", "must be Normal"),
        ("Condition", "Destroyed", "is a squad"),
        ("Officer in hex", "maybe", "Yes or No"),
        ("Unit", "US 1A", "already a unit called US 1A"),
    ],
)
def test_a_bad_entry_is_refused_at_its_cell(begun, column, value, message):
    cell = begun.type("Units", "US 1B", column, value)
    with pytest.raises(Refusal, match=f"^{cell}.*{message}"):
        begun.update()


def test_typing_a_position_is_pointed_out(begun):
    cell = begun.type("Units", "Buffalo 1", "Position", "River")
    (note,) = begun.update().notes
    assert note.startswith(f"{cell}: 'River' was not taken up")


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_unit_is_renamed_by_typing_over_it_and_keeps_its_passengers(rounds):
    player = in_memory("last-patrol")
    player.play("load", units=["Buffalo 1", "US 1A"])
    for _ in range(rounds):
        player.next()
    player.type("Units", "Buffalo 1", "Unit", "Betsy")
    assert player.update().sentences == ["Buffalo 1 is now called Betsy."]
    player.next()
    assert (player.row("Units", "US 1A")["Aboard"], player.row("StartingUnits", "Betsy")["Type"]) == (
        "Betsy",
        "Vehicle",
    )


def test_a_rename_reaches_the_attacks_in_which_the_unit_was_the_target(ashore):
    ashore.play("fire", target="German 1A", by=["US 1A"], hexes=2, cover=0, dice={"attack": "1,1,1,1"})
    ashore.play("rename", old="German 1A", new="Post Anton")
    said = [row["Sentence"] for row in ashore.rows("Events") if row["Event"] not in ("renamed", "deploy")]
    assert [words for words in said if "German 1A" in words] == []
    assert any(words.startswith("US 1A fires at Post Anton") for words in said)

"""The buttons that read a selection or input cells, clicked on a game in memory."""

import pytest


@pytest.mark.parametrize(
    ("caption", "units", "first"),
    [
        ("Adjacent/Apart", ["US 1A", "German 2A"], "German 2A is no longer next to US 1A."),
        ("Adjacent/Apart", ["US 1A", "US 1B", "German 2A"], "German 2A is next to US 1B."),
        ("Load/Unload", ["Buffalo 2", "US 2B"], "US 2B boards Buffalo 2."),
        ("Load/Unload", ["Buffalo 2"], "Units!A7: Buffalo 2 has no American squad aboard."),
        ("Go North", ["Buffalo 2"], "Buffalo 2 moves."),
        (
            "Go South",
            ["Buffalo 2"],
            "Units!A7: Buffalo 2 is already on the south bank. For a move on land, click Moved.",
        ),
        ("Go North", ["US 2A"], "Units!A5: The river is flooded, and US 2A cannot enter or cross it on foot."),
        ("Op Fire", ["US 2A"], "US 2A is on opportunity fire."),
        ("Capture", [], "The Status Phase begins."),
        ("Spend Action", [], "The Americans spend 1 action, with 2 left."),
        ("Pass", [], "The Americans pass, and it is the Germans' turn."),
        ("Pass Initiative", [], "The Germans take the initiative, and go first in the next round."),
        ("Next Phase", [], "The Command Phase begins."),
        ("Skip Captures", [], "The Americans pass up their chance: US 1A can capture German 2A."),
        ("Moved", [], "Select one or more unit rows on the Units sheet, and then click Moved."),
        ("Roll Dice", [], "DiceAndCaptureForm!B2: Fill in 'Number of dice' first."),
    ],
)
def test_a_button_does_what_its_caption_says(ashore, caption, units, first):
    ashore.corner("German 2A", "US 1A")
    assert ashore.click(caption, *units)[0] == first


def test_capture_transfer_and_correction_read_their_cells_and_empty_them(ashore):
    ashore.lose("US 1B", "2 Regular")
    ashore.corner("German 1A", "US 1A")
    ashore.status_phase()
    for caption, units, entries in [
        ("Capture", ["German 1A"], {"Germans to take": "2 Regular", "Americans to give up": "Regular, Officer"}),
        ("Transfer", [], {"From squad": "us 1a", "To squad": "US 1B", "Figures to send": "Officer"}),
        ("Correct Unit", [], {"Unit": "US 1B", "Condition": "Pinned"}),
    ]:
        for label, value in entries.items():
            ashore.fill(label, value)
        ashore.click(caption, *units)
    captor, other = ashore.unit("US 1A"), ashore.unit("US 1B")
    assert (captor["figures"], captor["captives"], captor["displaced"]) == (
        {"Regular": 2},
        {"Regular": 2},
        {"Regular": 1},
    )
    assert (other["figures"], other["condition"]) == ({"Regular": 1, "Elite": 1, "Officer": 1}, "pinned")
    forms = ("DiceAndCaptureForm", "TransferForm", "CorrectionForm")
    assert {row["Entry"] for form in forms for row in ashore.rows(form)} == {None}

"""The games that a release saved. Never rebuild those files: every later release must open them as they are.

Beside each workbook are its exported log and its status. Some also have what that release did when it played on.
"""

import filecmp
import json
import re
import shutil
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "saved_games"
SAVED = sorted(FOLDER.glob("*/*.xlsm"))
EDITION_3 = [path for path in SAVED if path.parent.name == "format-2-edition-3"]
UPGRADED = FOLDER / "format-2-edition-3" / "pls-upgraded.xlsm"  # by that release, from format-2/pls.xlsm
PLAYED_ON = [path for path in SAVED if path.with_suffix(".played-on.json").exists()]
FORMAT_1 = [path for path in SAVED if path.parent.name == "format-1"]
# What a release had wrong. A side keeps the go until its second activation is tried or declined, and I/26 Pz Bn is in
# 6 Pz Div once Konrad III has begun. Damage slows a Water Buffalo, and what to click next is now the prompt.
_SLOWED = {"Heavy damage on the river sinks one.": "Damage slows one, and heavy damage on the river sinks it."}
CORRECTED = {
    "format-2/campaign.json": {'"go": "Blue"': '"go": "Red"'},
    "format-2/pls.json": {'"go": "Soviet"': '"go": "Axis"'},
    "format-2/two-sides.json": {'"go": "Soviet"': '"go": "Axis"'},
    "format-1/pls-konrad.played-on.json": {
        "I/26 Pz Bn (Pape Pz KG) returns": "I/26 Pz Bn (6 Pz Div) returns",
        "Pape Pz KG comes back": "Pape Pz KG has no unit left, and does not come back",
    },
    "format-1/last-patrol.json": _SLOWED,
    "format-2/last-patrol.json": _SLOWED,
    "format-2/last-patrol.played-on.json": _SLOWED,
    "format-1/last-patrol-capture.json": {
        '"Captures come first. Then tokens come off, with Next Phase, a transfer or Next Turn.",': ""
    },
}
# The same for the status of a unit or a formation. Pape Pz KG is out once it has no unit, a Tk Bde is armour, and the
# Ney battalions are only assigned.
_PAPE = {"Pape Pz KG": {"status": "removed"}}
_NEY = {name: {"independent": True} for name in ("I/Ney Inf Bn", "II/Ney Inf Bn")}
CORRECTED_ROWS = {
    "format-1/pls-konrad.played-on.json": _PAPE,
    "format-1/pls.json": _PAPE,
    "format-2/pls.played-on.json": _PAPE,
    "format-2/two-sides.json": {"39 Tk Bde": {"av": True}},
    "format-2-edition-3/pls-upgraded.json": _NEY,
    "format-2-edition-3/pls.json": _PAPE | _NEY,
    "format-2-edition-3/pls.played-on.json": _PAPE | _NEY,
}
# A turn's opening is now offered step by step, as the changelog says. The campaign's table rolls its weather.
_WEATHER = ["The weather is right", "Poor weather", "Good weather"]
OPENING = {
    "format-2-edition-3/campaign.json": ("First player: both sides roll.", ["Roll for first player"]),
    "format-2-edition-3/pls.json": (
        "Weather: today is Normal, with Normal trafficability. Change that, or go on.",
        [*_WEATHER, "Poor trafficability"],
    ),
}


def named(path):
    return f"{path.parent.name}/{path.stem}"


def copy_of(path, folder):
    return Path(shutil.copy(path, folder / "saved.xlsm"))


def is_released(path):
    """Whether a file is a mere copy of one that a release saved, with that release's faults."""
    return any(filecmp.cmp(path, released, shallow=False) for released in SAVED)


def beside(path, ending=".json"):
    recorded = path.with_suffix(ending).read_text("utf-8")
    for was, now in CORRECTED.get(f"{named(path)}{ending}", {}).items():
        assert was in recorded
        recorded = recorded.replace(was, now)
    found = json.loads(recorded)
    status = found.get("status", found)
    status.pop("may_lack_clicks", None)  # the changelog retires it
    for name, now in CORRECTED_ROWS.get(f"{named(path)}{ending}", {}).items():
        (row,) = (row for row in status["units"] + status["formations"] if row.get("unit", row["formation"]) == name)
        row.update(now)
    if opening := OPENING.get(f"{named(path)}{ending}"):
        status["prompt"], labels = opening
        status["offers"] = [*({"label": label} for label in labels), status["offers"][-1]]
    return found


def holds(actual, expected):
    """Later releases may add keys, and never lose one."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def play_on(player, path):
    """Makes the moves that the release made, and checks that each says the same, seeded dice included."""
    recorded = beside(path, ".played-on.json")
    for move in recorded["moves"]:
        outcome = player.undo() if move["do"] == "undo" else player.play(move["do"], **move["args"])
        # The release told each die of a roll twice.
        told = [line for line in move["sentences"] if not line.startswith("Die ")]
        # Its upgrade has recorded the newer charts and columns, in a click of their own.
        if path not in EDITION_3 or path.stem != "last-patrol":
            told = [re.sub(r"(?<=^Took back click )\d+", lambda number: str(int(number[0]) + 1), line) for line in told]
        assert outcome.sentences == told
    assert holds(player.status(), recorded["status"])

"""Remakes docs/images from a real Calc window: `python docs/screenshots.py`.

It needs what the Calc tests need, and ImageMagick.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import turnsheet
from turnsheet.games import GAMES
from turnsheet.machine import demo
from turnsheet.xlsx.build import create

DOCS = Path(__file__).resolve().parent
SEED = 1945


def panzers_on_7_january(folder: Path) -> Path:
    game = turnsheet.new("pls", folder / "Panzers Last Stand.xlsm", seed=SEED)
    for _ in range(6):
        game.next()
    return game.path


def panzers_in_an_activation(folder: Path) -> Path:
    game = turnsheet.new("pls", folder / "Panzers Last Stand, activations.xlsm", seed=SEED)
    for _ in range(7):
        game.next()
    for formation in ("6 Pz", "8 Pz", "711"):
        game.play("activate", formation=formation, type="Primary")
    game.play("first")
    game.play("snafu", formation="711")
    game.play("done", after="attack")
    game.play("assign", formation="8 Pz", points=4)
    for marker in ("Coordination", "Optimal distance", "Tracks"):
        game.play("marker", formation="8 Pz", name=marker)
    game.play("hand", formation="8 Pz")
    return game.path


def played(game: str, folder: Path) -> Path:
    path = folder / f"{GAMES[game].title}, played.xlsm"
    create(path, GAMES[game], demo.played(GAMES[game]))
    return path


def patrol_in_round_2(folder: Path) -> Path:
    game = turnsheet.new("last-patrol", folder / "The Last Patrol.xlsm", seed=SEED)
    game.play("load", units=["Buffalo 1", "US 1A", "US 1B"])
    game.play("load", units=["Buffalo 2", "US 2A"])
    game.next()
    game.play("place", units=["Buffalo 1"], at="north")
    game.play("place", units=["Buffalo 2"], at="river")
    game.next()
    game.play("unload", units=["US 1A"])
    game.play("mark", unit="Buffalo 2", condition="light")
    game.play("mark", unit="German 1C", condition="op fire")
    dice = {"attack": [6, 5, 4, 2], "defence": [5]}
    game.play("fire", target="German 2A", by=["US 1A"], hexes=1, cover=1, suppress=True, dice=dice)
    return game.path


SHOTS = {
    panzers_on_7_january: {"Turn": "turn.png", "Outlook": "outlook.png"},
    panzers_in_an_activation: {"Activation": "activation.png"},
    partial(played, "pls"): {"OOB": "oob.png", "Pictures": "pictures.png"},
    partial(played, "campaign"): {"Tables": "tables.png"},
    patrol_in_round_2: {"Units": "last-patrol.png"},
}


def main() -> None:
    sys.path.insert(0, str(DOCS.parent))
    from tests.support.calc import missing, running

    if lacking := missing():
        sys.exit(f"Screenshots need {', '.join(lacking)}.")
    (DOCS / "images").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, running(Path(folder, "home"), Path(folder)) as calc:
        for make, images in SHOTS.items():
            with calc.open(make(Path(folder))):
                for sheet, image in images.items():
                    calc.screenshot(sheet, DOCS / "images" / image)
                    print(DOCS / "images" / image)


if __name__ == "__main__":
    main()

"""Remakes docs/images from a real Calc window: `python docs/screenshots.py`.

It needs what the Calc tests need, and ImageMagick.
"""

import shutil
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
ROSTER = """Autumn Storm
Nation,Formation,Unit,Steps,Hex
Red,Oak Div,1 Inf Bn,4,A3
Red,Oak Div,2 Inf Bn,four,A4
Blue,Elm Div,7 Rifle Bn,4,K9
Green,Independent,Border Guard,1,C1
Turn 3 reinforcements
Blue,Elm Div,8 Rifle Bn,3,
"""
BOTH_SIDES = DOCS.parent / "tests" / "saved_games" / "format-2" / "two-sides.xlsm"


def panzers_on_7_january(folder: Path) -> Path:
    game = turnsheet.new("pls", folder / "Panzers Last Stand.xlsm", seed=SEED)
    for _ in range(6):
        game.next()
    return game.path


def panzers_to_repair(folder: Path) -> Path:
    game = turnsheet.new("pls", folder / "Panzers Last Stand (2).xlsm", seed=SEED, start="4 Jan")
    game.next()
    return game.path


def both_sides(folder: Path, name: str) -> turnsheet.Game:
    """21 Jan, with the Axis to move. The Soviet units and the counters' values are made up."""
    game = turnsheet.Game(shutil.copy(BOTH_SIDES, folder / f"Panzers Last Stand, {name}.xlsm"))
    game.next()
    game.play("activate", formation=["3 SS Pz", "6 Pz", "18 Tank", "7 Mech"], type="Primary")
    game.play("first", player="Axis")
    return game


def before_snafu(folder: Path) -> Path:
    return both_sides(folder, "before SNAFU").path


def in_a_fight(folder: Path) -> Path:
    game = both_sides(folder, "a fight")
    game.play("snafu", formation="3 SS Pz", dice={"snafu": 9})
    game.play("rate", unit="II/3 SS Pz", ar=4, av=4, range=2, traits="red hard", all=True)
    game.play("rate", unit="61 Tank", ar=3, av=3, traits="red hard", all=True)
    game.play("engage", unit="I/3 SS Pz Bn", on=["60 Tank"], dice={"roll": "4, 5"})
    for table, row in {"SideUnits": "II/3 SS Pz Bn", "Side2": "7 Mech Corps", "SideUnits2": "61 Tank Bde"}.items():
        game.play("pick", table=table, rows=[row])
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
    for table, row in {"Germans": "German 1B", "Americans": "US 1A"}.items():
        game.play("pick", table=table, rows=[row])
    game.play("aim", at="normal", cover=1)
    return game.path


def with_a_roster_beside_it(folder: Path) -> Path:
    (folder / "roster.csv").write_text(ROSTER)
    return turnsheet.new("campaign", folder / "Autumn Storm.xlsm", players="Red,Blue", start="1 Oct 1943").path


SHOTS = {
    with_a_roster_beside_it: {"Import": "import.png"},
    panzers_on_7_january: {"Turn": "turn.png", "Turn track": "turn-track.png"},
    panzers_to_repair: {"Turn": "repair.png"},
    before_snafu: {"Activation": "activation.png"},
    in_a_fight: {"Activation": "fight.png"},
    partial(played, "pls"): {"OOB": "oob.png", "Pictures": "pictures.png"},
    partial(played, "campaign"): {"Charts": "tables.png"},
    patrol_in_round_2: {"Round": "last-patrol.png"},
}


def main() -> None:
    sys.path.insert(0, str(DOCS.parent))
    from tests.support.calc import missing, running, until

    if lacking := missing():
        sys.exit(f"Screenshots need {', '.join(lacking)}.")
    (DOCS / "images").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, running(Path(folder, "home"), Path(folder)) as calc:
        for make, images in SHOTS.items():
            with calc.open(make(Path(folder))):
                for sheet, image in images.items():
                    if sheet == "Charts":
                        calc.press(sheet, "Your tables")
                    if sheet == "Import":
                        calc.click(sheet, "Choose a File", typing=str(Path(folder, "roster.csv")))
                    if image == "repair.png":
                        calc.press(sheet, "Repair")
                        dialog = until(calc.dialog, "the question")
                        calc.picture(DOCS / "images" / image)
                        calc.answer_dialog(dialog, key="Escape")
                    else:
                        calc.screenshot(sheet, DOCS / "images" / image)
                    print(DOCS / "images" / image)


if __name__ == "__main__":
    main()

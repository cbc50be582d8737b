"""Games that were begun under the rules of an earlier release."""

import turnsheet
from tests.games.last_patrol.patrol import Patrol
from tests.support.saved import FOLDER, copy_of
from turnsheet.engine.events import Event
from turnsheet.games.last_patrol.rules.board import Board
from turnsheet.hosts.closed import ClosedFile


def upgraded(saved, folder):
    path = copy_of(FOLDER / saved / "last-patrol.xlsm", folder)
    turnsheet.Game(path).update()
    return Patrol(ClosedFile(path))


def test_an_upgrade_brings_the_mended_charts(tmp_path):
    player = upgraded("format-2", tmp_path)
    light = player.row("VehicleDamage", "Light damage")
    assert (light["Armour lost"], light["Movement lost"]) == (1, 1)
    assert player.row("FigureTypes", "MG Crew")["Machine gun"] == "Yes"
    rulings = {row["Ruling"] for row in player.rows("Rulings")}
    assert rulings & {"Cards", "Card effects", "Adjacency"} == {"Card effects", "Adjacency"}


def test_an_adjacency_that_was_kept_by_hand_is_asked_about(tmp_path):
    player = upgraded("format-1", tmp_path)
    player.click("End the Action Phase")
    assert "German 1A is next to US 1A." in player.screen()["prompt"]


def test_a_squad_that_kept_opportunity_fire_under_its_token_has_lost_it(ashore):
    session = ashore.session()
    kept = Board(session.scene).setting("German 1A", {"condition": "Pinned", "activation": "Op fire"})
    rows = session.log.extended([[Event(1, None, "condition", "German 1A is pinned.", (kept,))]]).rows
    ashore.host.cells["GameLog"][1:] = map(list, rows)
    ashore.fire("US 1A", "German 1A", attack=11)
    assert ashore.turn() == ("german", 2)  # it has cost an action

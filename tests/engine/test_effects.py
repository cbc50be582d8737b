"""Effects are typed, and the log spells them in one way."""

from datetime import date

import msgspec
import pytest

from tests.support.players import in_memory
from turnsheet.engine.events import Event
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.effects import FormationNamed, UnitChanged, UnitNamed
from turnsheet.games.last_patrol.rules import state as patrol

# What saved games hold. Add to it, and never change it once it is released.
SAVED_NAMES = {
    "pls": {
        "chart": "chart at drop columns rows",
        "turn": "day",
        "condition": "condition value",
        "give": "player pool points from all_faces",
        "left": "player pool points",
        "name unit": "unit name owner",
        "name formation": "formation name owner",
        "unit": "unit formation place strength mark down arrived entry note",
        "away": "formation place with",
        "group": "group day",
        "arrived": "unit formation entry extra",
        "departed": "unit formation reason",
        "lost": "formation steps player",
        "rolled": "die results",
        "count": "counter player by",
        "side shown": "player",
        "traits": "unit av heavy back replaced_on replaced away_with not_av",
        "fatigue": "formation level",
        "activation": "formation type tier side",
        "first player": "player",
        "in hand": "formation",
        "progress": "formation second begun snafu arty_spent done recovered last cause dropped",
        "marker": "formation marker on",
        "figures": "formation hq_arty assigned_arty second_on modifier",
        "surge": "surge exit entry side",
        "arty": "player points",
        "replaced": "unit",
        "cancel": "formation",
        "hq": "formation unit",
        "delete unit": "unit",
        "renamed": "kind old new",
        "kept": "",
        "stopped": "player",
        "fought": "how unit targets player assist suppressed outcome",
        "owed": "units steps",
        "rated": "unit ar av range traits move face support assigned freed_on",
        "route": "formation route",
    },
    "last-patrol": {
        "chart": "chart at drop columns rows",
        "game": "round stage initiative acting actions_spent dice_rolled captures "
        "passed_up passed moving river_hexes fallen winner adjacency_told moves_untold",
        "unit": "unit name side division vehicle position figures captives displaced condition "
        "officer_in_hex aboard next_to activation",
        "deploy": "",
        "renamed": "kind old new",
        "kept": "",
        "round": "night",
        "dice": "faces",
    },
}
SAVED_NAMES["campaign"] = SAVED_NAMES["pls"]
CODEC = GAMES["pls"].codec


@pytest.mark.parametrize("game", GAMES)
def test_the_saved_names(game):
    kinds = GAMES[game].codec.kinds
    spelled = {
        kind.__struct_config__.tag: [each.encode_name for each in msgspec.structs.fields(kind)] for kind in kinds
    }
    assert spelled == {tag: names.split() for tag, names in SAVED_NAMES[game].items()}


def test_an_effect_is_frozen_and_keeps_none_apart_from_unset():
    effects = (UnitChanged("u1", counted=None, arrived=date(1945, 1, 3)),)
    assert CODEC.encode(effects) == [{"do": "unit", "unit": "u1", "mark": None, "arrived": "1945-01-03"}]
    assert CODEC.decode([CODEC.encode(effects)]) == [effects]
    with pytest.raises(AttributeError):
        effects[0].down = 1


@pytest.mark.parametrize(
    "effect",
    [{"do": "fatige", "formation": "f1"}, {"do": "unit", "unit": "u1", "plase": "due"}, {"do": "turn", "day": "soon"}],
)
def test_an_unknown_effect_field_or_value_is_refused(effect):
    with pytest.raises(Refusal, match="Upgrade Turnsheet"):
        CODEC.decode([[effect]])


def test_another_games_effect_is_never_logged():
    with pytest.raises(TypeError, match="does not list"):
        CODEC.encode([patrol.Deployed()])


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="plase"):
        UnitChanged("u1", plase="due")


def logged(player, *effects):
    """Adds a click with effects that no command gives yet."""
    session = player.session()
    rows = session.log.extended([[Event(session.scene.state.turn, None, "correction", "Changed.", effects)]]).rows
    player.host.cells["GameLog"][1:] = map(list, rows)
    player.update()


def test_a_unit_and_a_formation_keep_all_that_they_have_under_other_names():
    player = in_memory()
    player.play("add", name="Own Bn", formation="Own KG", steps=4)
    player.next()
    player.play("lose", unit="Own Bn")
    player.play("fatigue", formation="Own KG", level="Fat-2")
    player.play("activate", formation="Own KG", type="Secondary")
    army = Army(player.session().scene)
    logged(
        player,
        UnitNamed(army.unit_id("Own Bn"), "Best Bn", 1),
        FormationNamed(army.formation_id("Own KG"), "Best KG", 1),
    )
    player.play("add", name="Own Bn")
    units = {unit["unit"]: (unit["formation"], unit["steps"], unit["player"]) for unit in player.status()["units"]}
    assert (units["Best Bn"], units["Own Bn"]) == (("Best KG", 3, "Axis"), (None, None, "Axis"))
    wanted = {
        "formation": "Best KG",
        "status": "in play",
        "fatigue": "Fat-2",
        "activation": "Secondary",
        "player": "Axis",
        "snafu": None,
        "done": False,
        "markers": [],
        "arty": 0,
        "supply": "whole",
    }
    assert player.status()["formations"][-1] == wanted
    assert player.rows("LossGraph")[0] == {"Formation": "Best KG", "Steps lost": 1, "First": 1, "Second": None}


def test_a_squad_stays_aboard_a_vehicle_under_another_name():
    player = in_memory("last-patrol")
    player.play("load", units=["Buffalo 1", "US 1A"])
    player.next()
    buffalo = next(unit for unit, fields in player.session().scene.state.units.items() if fields["name"] == "Buffalo 1")
    logged(player, patrol.UnitChanged(buffalo, name="Betsy"))
    assert [unit["aboard"] for unit in player.status()["units"] if unit["aboard"]] == ["Betsy"]


def test_a_game_gets_an_id_with_its_first_move_and_keeps_it():
    players, ids = [in_memory(seed=None), in_memory(seed=None)], []
    for player in players:
        assert player.session().log.saved.game_id is None
        player.next()
        ids.append(player.session().log.saved.game_id)
        player.undo()
        player.next()
        assert player.session().log.saved.game_id == ids[-1]
    assert len(set(ids) - {None}) == 2

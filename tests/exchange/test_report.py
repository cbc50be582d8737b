"""The after-action report's page."""

import re

import lxml.html
import pytest

from tests.support.players import in_memory
from turnsheet.exchange.report import report
from turnsheet.exchange.report.page import page
from turnsheet.exchange.report.telling import report_of
from turnsheet.games import GAMES
from turnsheet.machine import demo


def page_of(player):
    return lxml.html.fromstring(page(report_of(player.session())))


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


@pytest.fixture
def fought():
    player = in_memory("campaign", start="1 Mar 1944", end="9 Mar 1944")
    for name, formation, side in (
        ("Oak Tank Bn", "Oak Div", "Axis"),
        ("Elm Bn", "Elm Div", "Allied"),
        ("Lone Bn", None, "Axis"),
    ):
        player.play("add", name=name, formation=formation, steps=3, player=side)
    player.next()
    player.play("lose", unit="Elm Bn")
    player.next()
    player.play("lose", unit="Oak Tank Bn", steps=3)
    player.play("lose", unit="Lone Bn")
    return player


def test_it_opens_with_how_things_stand_and_what_decided_it(fought):
    tree = page_of(fought)
    assert texts(tree, "//h2") == [
        "What has decided it so far",
        "Strength and losses",
        "The formations",
        "Turn by turn",
    ]
    assert texts(tree, "//*[@class='standing']") == ["Turn 2, 2 Mar 1944"]
    assert texts(tree, "//section[h3='Axis']//li") == [
        "1 unit in play",
        "4 steps lost",
        "0 steps replaced",
        "1 unit destroyed",
    ]
    assert set(texts(tree, "//ul[@class='deciding']/li")) == {
        "The Axis side lost 4 steps, 3 of them armour. Oak Div bore the most, with 3.",
        "The Allied side lost 1 step, none of them armour. Elm Div bore all of it.",
        "The costliest day was 2 Mar, with 4 steps lost.",
    }


def test_its_graphs_have_both_sides_strength_and_losses(fought):
    strength, losses = (set(texts(svg, ".//title")) for svg in page_of(fought).xpath("//svg"))
    assert strength == {"Turn 1, Axis: 6", "Turn 2, Axis: 2", "Turn 1, Allied: 2", "Turn 2, Allied: 2"}
    assert losses == {"Turn 1, Allied: 1", "Turn 2, Axis: 4"}


def test_it_counts_units_where_a_strength_is_not_known(fought):
    fought.play("add", name="Fog Bn", formation="Elm Div")
    tree = page_of(fought)
    assert texts(tree, "//figcaption/h3")[0] == "Units in play"
    assert "Turn 2, Allied: 2" in texts(tree, "(//svg)[1]//title")


def test_each_formation_has_its_story_and_each_turn_is_folded(fought):
    tree = page_of(fought)
    assert texts(tree, "//tr[th='Oak Div']/td") == [
        "0",
        "0",
        "3",
        "0",
        "Lost Oak Tank Bn on 2 Mar. Has had no unit in play since 2 Mar.",
    ]
    assert texts(tree, "//summary/span")[-1].endswith("Steps lost: Axis 4. Destroyed: Oak Tank Bn.")
    assert tree.xpath("//details[@open]") == []


def test_a_unit_that_dies_twice_is_one_unit_and_a_plain_roll_on_combat_is_a_fight(fought):
    fought.play("correct", unit="Oak Tank Bn", steps=1)
    fought.next()
    fought.play("lose", unit="Oak Tank Bn")
    fought.play("correct", unit="Oak Tank Bn", steps=1)
    fought.play("table", table="Combat")
    tree = page_of(fought)
    assert "1 unit destroyed" in texts(tree, "//section[h3='Axis']//li")
    assert (
        texts(tree, "//tr[th='Oak Div']/td")[-1]
        == "Lost Oak Tank Bn on 2 Mar and on 3 Mar, but has it back. Now 1 unit."
    )
    assert "1 fight." in texts(tree, "//summary/span")[-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_at_set_up_has_a_report(game):
    player = in_memory(game)
    assert texts(page_of(player), "//*[@class='standing']") == ["Set-up"]
    assert "## What has decided it so far" in report(player.session())


def test_one_point_is_not_points():
    player = in_memory()
    player.next(dice={"air": 1})
    assert "Axis gets 1 Air point, 1 Primary and 3 Secondary." in texts(page_of(player), "//li")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_fetches_nothing_and_counts_in_good_english(game, tmp_path):
    (path,) = (path for path in demo.run(GAMES[game], tmp_path) if path.suffix == ".html")
    source = path.read_text("utf-8")
    tree = lxml.html.fromstring(source)
    assert (tree.xpath("//@src|//@href|//script"), re.findall(r"url\(|@import", source)) == (["data:,"], [])
    words = " | ".join(texts(tree, "//li|//p|//td|//summary"))
    assert re.findall(r"(?i)(?<![\w./-])1 (?:\w+ )?(?:points|steps|units|figures|fights|attacks|dice)\b", words) == []
    assert len(tree.xpath("//svg")) == 2
    for card, table in zip(tree.xpath("//section"), tree.xpath("//table"), strict=True):
        (lost,) = (int(words.split()[0]) for words in texts(card, ".//li") if words.endswith(" lost"))
        assert sum(map(int, texts(table, ".//td[contains(@data-heading, 'lost')]"))) == lost


def test_a_table_whose_result_is_good_is_not_the_weather():
    player = in_memory()
    player.own_table("Morale", "1d6", [["Roll", "Morale"], ["1-6", "Good"]], Rolled="Each turn")
    player.next(weather="Poor")
    assert texts(page_of(player), "//summary/span")[-1].startswith("Poor weather.")


def test_an_activation_that_replaces_another_counts_once():
    player = in_memory(start="8 Jan")
    player.next()
    player.play("activate", formation="6 Pz Div", type="Primary")
    player.play("spoil", formation="6 Pz Div")
    assert texts(page_of(player), "//tr[th='6 Pz Div']/td")[0] == "1"

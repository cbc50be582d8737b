"""Made-up data in random printed shapes gives the very data back, or a question."""

from random import Random

import pytest

from tests.importing import layouts
from tests.support.printed import Importer
from turnsheet.errors import Refusal

SEEDS = range(60)


def roster_comes_back(player, random, plain):
    text, units = layouts.a_roster(random, plain)
    player.bring("import", saved(player, text))
    arriving = {row[2]: int(row[0].split()[0]) for row in (*player.orders(), *player.orders("OrderOfArrival2"))}
    found = {
        (name, *rest, arriving.get(name)) for name, rest in player.units("player", "formation", "strength").items()
    }
    assert found == {unit[:5] for unit in units}, text


def arrivals_come_back(player, random, plain):
    text, units = layouts.an_order_of_arrival(random, plain)
    player.bring("arrivals", saved(player, text))
    found = [
        (
            row["Unit"],
            whose,
            row["Formation"],
            None,
            int(row["Date"].split()[0]),
            {"Arrive": 0, "Remove": 1}.get(row["Action"]),
        )
        for whose, chart in zip(layouts.PLAYERS, ("OrderOfArrival", "OrderOfArrival2"), strict=True)
        for row in player.rows(chart)
    ]
    assert sorted(found, key=lambda unit: str(unit[0])) == sorted(units), text


def roll_table_comes_back(player, random, plain):
    text, dice, wanted = layouts.a_roll_table(random, plain)
    player.chart(saved(player, text), dice)
    found = {turn: {name: list(map(str, each)) for name, each in player.results(turn).items()} for turn in wanted}
    assert found == wanted, text


def saved(player, text):
    (player.folder / "f.csv").write_text(text, "utf-8")
    return player.folder / "f.csv"


def questions_among(seeds, comes_back, plain, folder):
    asked = []
    for seed in seeds:
        try:
            comes_back(Importer(folder), Random(seed), plain)
        except Refusal as question:
            assert question.where or "f.csv!" in str(question), question
            asked.append(question)
    return asked


@pytest.mark.parametrize("comes_back", [roster_comes_back, arrivals_come_back, roll_table_comes_back])
@pytest.mark.parametrize(("plain", "share"), [(True, 0.1), (False, 0.5)], ids=["plain", "any"])
def test_the_very_data_or_a_question(comes_back, plain, share, tmp_path):
    assert len(questions_among(SEEDS, comes_back, plain, tmp_path)) <= share * len(SEEDS)

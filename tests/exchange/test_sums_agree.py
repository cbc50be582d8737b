"""In seeded random games, each exported table and each formula agrees with books that are kept from outside."""

import random
from collections import Counter
from contextlib import suppress

import pandas
import pytest

import turnsheet
from tests.games.last_patrol.test_random_play import random_move
from tests.games.pls.test_random_play import FORMATIONS, UNITS, random_command
from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.games.bcs.army.army import Army
from turnsheet.xlsx.build import create

pytestmark = pytest.mark.slow
SOVIET = {"Elm Rifle Rgt": "Elm Corps", "Elm Tank Bde": "Elm Corps", "Lone Rifle Rgt": None}
POOLS = {"Air": "Air points", "AV": "AV", "Non-AV": "Non-AV", "Primary": "Primary", "Secondary": "Secondary"}


def a_move(rng):
    unit = rng.choice([*UNITS, *SOVIET, "219 Brm Bn"])
    own = [
        *[Command("lose", {"unit": unit})] * 5,
        Command("lose", {"unit": rng.choice([*SOVIET, "219 Brm Bn"])}),
        Command("correct", {"unit": unit, "lost": 0}),
        Command("correct", {"unit": unit, "assign": rng.choice([*FORMATIONS, "Independent"])}),
    ]
    command = rng.choice(own) if rng.random() < 0.4 else random_command(rng)
    # Whether another correction of steps is a loss is a matter of its own tests.
    return a_move(rng) if command.name == "correct" and command not in own else command


class Books:
    """What a player would note on paper, by comparing the units before and after each click."""

    def __init__(self):
        self.losses, self.deaths, self.replaced, self.given = Counter(), [], Counter(), {}

    def note(self, command, before, after):
        turn, was = after.state.turn, {unit.name: unit for unit in before.units}
        for unit in (unit for unit in after.units if unit.name in was):
            old, formation = was[unit.name], unit.formation or "Independent"
            if command.name in ("lose", "correct") and old.in_game and unit.down != old.down:
                self.losses[after.player(unit.owner), formation, unit.name, turn] += unit.down - old.down
            if command.name == "replace":
                self.replaced[after.player(unit.owner)] += old.down - unit.down
            if unit.status == "destroyed" != old.status and old.steps != 0:
                self.deaths.append((unit.name, turn))
            if command.name == "correct" and old.steps == 0 != unit.steps:
                self.deaths.remove(max(death for death in self.deaths if death[0] == unit.name))
        self.given[turn] = after.state.pools_of(1).given

    def lost(self, *places):
        sums = Counter()
        for key, steps in self.losses.items():
            sums[tuple(key[place] for place in places)] += steps
        return {key: steps for key, steps in sums.items() if steps}


def grouped(frame, figure, *by):
    """As a player would, who does not think of empty cells."""
    sums = frame.groupby(list(by))[figure].sum()
    return {key if isinstance(key, tuple) else (key,): value for key, value in sums.items() if value}


def exported(game, table, player=None):
    game.export(out := game.path.with_name(f"{table}{player}.csv"), table, player=player)
    return pandas.read_csv(out)


@pytest.fixture(scope="module", params=range(3))
def campaign(request, tmp_path_factory):
    player, rng, books = in_memory(start="5 Jan", seed=request.param), random.Random(request.param), Books()
    for name, formation in SOVIET.items():
        player.play("add", name=name, formation=formation, steps=3, player="Soviet")
    player.play("correct", unit="219 Brm Bn", strength=4, status="in play")
    for command in [Command("lose", {"unit": "219 Brm Bn"}), Command("next", {}), *(a_move(rng) for _ in range(150))]:
        before = Army(player.session().scene)
        with suppress(Refusal):
            if player.session().play([command]).sentences and rng.random() < 0.1 and before.state.turn:
                player.undo()
            books.note(command, before, Army(player.session().scene))
    create(path := tmp_path_factory.mktemp("sums") / "game.xlsm", GAMES["pls"], player.session().log)
    return turnsheet.Game(path), books, Army(player.session().scene)


def test_the_exports_of_a_campaign(campaign):
    game, books, army = campaign
    events, oob = exported(game, "events"), exported(game, "oob")
    turns = pandas.concat([exported(game, "turns", side) for side in ("Axis", "Soviet")])
    losses = events[events.Event == "loss"]
    assert grouped(losses, "Amount", "Player", "Formation", "Unit", "Turn") == books.lost(0, 1, 2, 3)
    assert {key[:2] for key in books.losses} >= {("Axis", "Independent"), ("Soviet", "Elm Corps")}
    armour = sum(steps for (unit,), steps in books.lost(2).items() if army.unit(unit).av)
    assert grouped(losses, "Amount", "Pool") == {("AV",): armour, ("Non-AV",): books.losses.total() - armour}
    assert list(events[events.Event == "destroyed"][["Unit", "Turn"]].itertuples(False, None)) == books.deaths != []
    assert grouped(turns, "Steps lost", "Player", "Turn") == books.lost(0, 3)
    replaced = {(side,): steps for side, steps in books.replaced.items() if steps}
    assert grouped(turns, "Replaced", "Player") == grouped(events[events.Event == "replacement"], "Amount", "Player")
    assert grouped(turns, "Replaced", "Player") == replaced
    axis, own = turns[turns.Player == "Axis"], events[events.Player == "Axis"]
    for column, pool in POOLS.items():
        given = sum(of_a_turn.get(pool, 0) for of_a_turn in books.given.values())
        assert axis[column].sum() == own[(own.Event == "given") & (own.Pool == pool)].Amount.sum() == given, column
        today = own[(own.Turn == army.state.turn) & (own.Pool == pool)].groupby("Event").Amount.sum()
        left = sum(today.get(event, 0) for event in ("given", "kept", "adjusted")) - today.get("spent", 0)
        assert left == army.state.pools_of(1).left.get(pool, 0), pool
    assert axis["Air spent"].sum() == own[(own.Event == "spent") & (own.Pool == "Air points")].Amount.sum()
    steps = Counter()
    for unit in army.units:
        steps[army.player(unit.owner), unit.formation or "Independent", unit.status] += unit.steps or 0
    assert grouped(oob, "Steps", "Player", "Formation", "Status") == +steps


def test_the_dice_of_a_campaign(campaign):
    game, _, _ = campaign
    rolls = {event.roll.key: event.roll for event in on_disk(game.path).session().scene.events if event.roll}
    dice = exported(game, "dice")
    assert (len(dice), dice.Face.sum()) == (
        sum(roll.dice for roll in rolls.values()),
        sum(roll.total for roll in rolls.values()),
    )
    assert dice.groupby("Turn").Face.sum().sum() == dice.groupby("Rolled for").Face.sum().sum() == dice.Face.sum() > 0


@pytest.mark.parametrize("mac", [False, True], ids=["in Python", "in VBA"])
def test_the_formulas_of_a_campaign(campaign, mac):
    game, books, army = campaign
    excel, state, turn = Excel(game.path, mac=mac), army.state, army.state.turn
    ask = excel.formula
    assert (ask("PLS_TURN"), ask("PLS_DATE").date(), ask("PLS_WEATHER")) == (turn, state.day, state.weather)
    assert ask("PLS_LOSSES") == ask("PLS_SIDE_LOSSES") == books.losses.total()
    for formula, places in {"PLS_LOSSES": (1, 3), "PLS_UNIT_LOSSES": (2, 3)}.items():
        assert {key: ask(formula, *key) for key in books.lost(*places)} == books.lost(*places)
    for formula, place in {"PLS_SIDE_LOSSES": 0, "PLS_LOSSES": 1, "PLS_UNIT_LOSSES": 2}.items():
        assert {key: ask(formula, *key) for key in books.lost(place)} == books.lost(place)
    assert {key: ask("PLS_SIDE_LOSSES", key[0], None, key[1]) for key in books.lost(0, 3)} == books.lost(0, 3)
    assert ask("PLS_SIDE_LOSSES", None, "AV") == sum(n for (unit,), n in books.lost(2).items() if army.unit(unit).av)
    for unit in (army.unit(name) for name in [*UNITS[:6], *SOVIET, "I/4 Inf Bn"]):
        assert ask("PLS_STATUS", unit.name) == unit.status
        assert str(ask("PLS_STEPS", unit.name)).split()[0] == ("#N/A" if unit.steps is None else f"{unit.steps}.0")
    for formation in FORMATIONS[:3]:
        assert ask("PLS_FATIGUE", formation).split()[0] == (army.fatigue(formation) or "#N/A")
    given, left = state.pools_of(1)
    assert [ask("PLS_LEFT", pool) for pool in POOLS] == [left.get(pool, 0) for pool in POOLS.values()]
    assert [ask("PLS_REPL", kind) for kind in ("AV", "Non-AV")] == [given.get(kind, 0) for kind in ("AV", "Non-AV")]
    assert [ask("PLS_ALLOTMENT", kind) for kind in ("Primary", "Secondary")] == [
        given.get(kind, 0) for kind in ("Primary", "Secondary")
    ]
    assert ask("PLS_AIR") == given.get("Air points", 0)
    track = pandas.DataFrame(on_disk(game.path).rows("TurnTrack"))
    assert track["Air"].sum() == sum(of_a_turn.get("Air points", 0) for of_a_turn in books.given.values())
    assert track["Lost"].sum() + track["Lost 2"].sum() == books.losses.total()


@pytest.mark.parametrize("seed", range(3))
def test_the_exports_and_the_formula_of_the_last_patrol(seed, tmp_path):
    player, rng = in_memory("last-patrol", seed=seed), random.Random(seed)
    player.next()
    first = status = player.status()
    for _ in range(250):
        if not status["winner"]:
            with suppress(Refusal):
                player.session().play([Command(*random_move(rng, status))])
                status = player.status()

    def figures(status):
        sums = Counter()
        for unit in status["units"]:
            sums[unit["side"].capitalize(),] += sum(unit["figures"].values()) + sum(unit["displaced"].values())
            sums["German",] += sum(unit["captives"].values())
        return sums

    create(path := tmp_path / "patrol.xlsm", GAMES["last-patrol"], player.session().log)
    events, rounds, dice = (exported(turnsheet.Game(path), table) for table in ("events", "turns", "dice"))
    lost = figures(first)
    lost.subtract(figures(status))
    losses = events[(events.Event == "loss") & (events.Pool == "Figures")]
    assert grouped(losses, "Amount", "Player") == {side: number for side, number in lost.items() if number} != {}
    assert (rounds["Americans lost"].sum(), rounds["Germans lost"].sum()) == (lost["American",], lost["German",])
    assert losses.groupby("Formation").Amount.sum().sum() == lost.total()
    dead = {unit["unit"] for unit in status["units"] if unit["condition"] in ("routed", "eliminated", "destroyed")}
    assert sorted(events[events.Event == "destroyed"].Unit) == sorted(dead)
    assert len(dice) == rounds["Dice rolled"].sum()
    for mac in (False, True):
        assert Excel(path, mac=mac).formula("TLP_WINNER") == (status["winner"] or "undecided").capitalize()

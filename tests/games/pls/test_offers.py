"""Whole campaigns of two sides, played by what the sheets offer and nothing else."""

import json
import random
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

import turnsheet
from tests.games.pls.fighters import Trial, set_up
from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.display import Display
from turnsheet.engine.events import Scene
from turnsheet.engine.offers import Offers
from turnsheet.engine.selection import Selection
from turnsheet.errors import Question
from turnsheet.games.bcs.sheets import picks
from turnsheet.screens import top

# What the player says when a button asks.
ANSWERS = {
    **dict.fromkeys(("values", "their_values", "support_values"), ("3", "2 arrow", "4 3 2 red hard", "3 2 limited")),
    **dict.fromkeys(("hq_arty", "net", "by"), (0, 1, 2)),
    **dict.fromkeys(("needs", "steps", "number"), (2, 4, 6)),
    "side": ("north", "south"),
}
MOST_CLICKS = 1500


class ByOffers:
    """A player who clicks at random, on the rules' own state, since writing the sheets would take most of the time."""

    def __init__(self, player, seed):
        self.now, self.log, self.chance = Trial.of(player), player.session().log, random.Random(seed)
        self.dice, self.seen, self.selection = Dice(seed=seed), Counter(), Selection()
        self.events = list(player.session().scene.events)

    @property
    def scene(self):
        return Scene(self.now.state, self.now.charts, self.events, self.selection)

    def offers(self):
        return Offers(self.now.rules, self.scene)

    def buttons(self, more=0):
        """The buttons that make a move or a pick, by their names, after so many clicks on More."""
        scene = replace(self.scene, selection=self.selection.on_page("more", more))
        buttons = Display(self.now.rules, scene, self.log).buttons
        return {name: offer for name, offer in buttons.items() if offer.command != "page"}

    def play(self, command, args):
        """Make a move, and answer its questions. A refusal fails the test."""
        now = self.now
        try:
            move = now.rules.decide(now.state, now.charts, Command(command, args), self.dice, self.selection)
        except Question as question:
            assert args.get(question.arg) is None, f"{question.words} is asked again"
            self.play(command, {**args, question.arg: self.chance.choice(self.answers(question.arg, args))})
        else:
            self.now = Trial(now.rules, move.state, now.charts)
            self.selection = move.selection
            for event in move.events:
                self.selection = now.rules.selection_after(self.selection, event, move.state)
            self.seen[command] += 1
            click = self.log.last_click + self.seen.total()
            self.events = self.events + [event._replace(click=click) for event in move.events]

    def answers(self, arg, args):
        army = self.now.army
        if arg == "to":
            return [name for name in picks.listed(army, army.unit(args["unit"]).owner) if name in army.formations]
        return army.charts.roll_tables[args["table"]].columns if arg == "column" else ANSWERS[arg]

    def pick(self, player):
        """Click on a formation, most often the one that is moving, and perhaps on some of its units."""
        army, suffix = self.now.army, "" if player == 1 else "2"
        if not (formations := picks.listed(army, player)):
            return
        stays = army.moving in formations and self.chance.random() < 0.9
        name = army.moving if stays else self.chance.choice(formations)
        self.play("pick", {"table": f"Side{suffix}", "rows": [name]})
        if units := [unit.name for unit in army.list_of(name, player)]:
            rows = self.chance.sample(units, min(self.chance.choice((1, 1, 1, 2, 3)), len(units)))
            self.play("pick", {"table": f"SideUnits{suffix}", "rows": rows})

    def click(self, hurry):
        """One click, after a look around. Gives False once there is no move left."""
        chance = self.chance
        for player in (1, 2):
            if chance.random() < (0.8 if self.now.army.moving else 0.3):
                self.pick(player)
        offers = self.offers()
        listed, stage = offers.for_a_program(), offers.stage
        band = [offer for offer in offers.usual if not offer.is_refused]
        self.seen[stage.name] += 1
        if stage.name == "end of turn" and "last turn" in stage.prompt:
            return False
        assert 1 <= len(band) <= len(top.MOVES.slots), stage
        assert not band[0].needs, stage
        picked_too_many = "You have picked" in stage.prompt  # and the first move is then grey
        assert picked_too_many or band[0] == stage.offers[0], f"The first move is not that of the prompt: {stage}"
        told = [(offer.label, offer.args) for offer in band if not offer.is_a_shortcut]
        assert [(each["label"], each["args"]) for each in json.loads(json.dumps(listed))[: len(told)]] == told
        if band[0].advice:  # it waits for the formation's fatigue
            levels = [offer for offer in self.buttons().values() if offer.command == "fatigue"]
            assert {level.args["formation"] for level in levels} == {band[0].args["formation"]}, stage
            level = chance.choice(levels)
            self.play(level.command, level.args)
            return True
        if any(offer.is_prompted for offer in band) and chance.random() < 0.5:  # the screen asks for values
            self.give_values()
            return True
        stops = [offer for offer in band if offer.command == "stop"]
        if stops and chance.random() < hurry:
            among = stops
        elif (luck := chance.random()) < 0.08:
            among = [offer for name, offer in self.buttons(chance.choice((1, 1, 2))).items() if name in top.MOVES.slots]
        elif (
            luck < 0.5 and (rolls := [offer for name, offer in self.buttons().items() if name.startswith("roll_")])[1:]
        ):
            ticks = [offer for offer in self.buttons().values() if offer.command == "tick"]
            among = ticks if luck < 0.2 else rolls
        elif luck < (0.6 if self.now.army.moving else 0.3):
            among = [offer for name, offer in self.buttons().items() if name not in top.MOVES.slots]
        else:
            among = [offer for offer in band if offer not in stops] if luck < 0.8 else band[:1]
        if among := [offer for offer in among if not offer.needs and not offer.is_refused and not offer.advice]:
            offer = chance.choice(among)
            self.play(offer.command, offer.args)
        return True

    def give_values(self):
        while (
            keep := next(offer for offer in self.offers().usual if offer.is_prompted)
        ).advice or self.chance.random() < 0.7:
            offer = self.chance.choice([offer for offer in self.buttons().values() if offer.command == "answer"])
            self.play(offer.command, offer.args)
            if not any(offer.is_prompted for offer in self.offers().usual):  # that was Cancel
                return
        self.play(keep.command, keep.args)

    def to_the_end(self, hurry):
        for _ in range(MOST_CLICKS):
            if not self.click(hurry):
                return self.now.army.today.isoformat()
        pytest.fail(f"The game does not end: {self.offers().stage}")


def with_soviets(allotments=False, **args):
    player = in_memory("pls", **args)
    if allotments:
        player.paste("Activations2", "From", [["2 Jan", "27 Jan", 1, 1]])
        player.paste("SurgeAllotments2", "Surge", [["6 Gds Tank Army", 1, 0, 1, 0], ["Konrad III", 0, 1, 0, 1]])
    player.paste("AirPoints2", "Poor", [[0, face, face] for face in range(1, 7)], at=0)
    player.play_all(*set_up(rated=False), ("add", {"name": "Ash Inf Bn", "formation": "Ash Div", "player": "Soviet"}))
    return player


def own_campaign(*sides, rated):
    player = in_memory("campaign", players="Red, Blue", start="1 Jun 1944", end="25 Jun 1944")
    player.play_all(*set_up(sides, rated))
    return player


# Each one's set-up, its last turn, and how often a side stops activating when it can.
CAMPAIGNS = {
    "a whole January": (lambda: with_soviets(allotments=True), "1945-01-27", 0.4),
    "its first days": (lambda: with_soviets(end="3 Jan"), "1945-01-03", 0.02),
    "the days of Konrad III": (lambda: with_soviets(start="12 Jan", end="14 Jan"), "1945-01-14", 0.02),
    "your own, with values": (lambda: own_campaign("Red", "Blue", rated=True), "1944-06-25", 0.02),
    "your own, without": (lambda: own_campaign("Red", "Blue", rated=False), "1944-06-25", 0.02),
    "your own, against paper": (lambda: own_campaign("Red", rated=False), "1944-06-25", 0.02),
}


@cache
def played(campaign):
    start, _, hurry = CAMPAIGNS[campaign]
    player = ByOffers(start(), seed=1)
    return player.to_the_end(hurry), player.seen


@pytest.mark.slow
@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_no_offered_move_is_refused_and_the_game_reaches_its_end(campaign):
    assert played(campaign)[0] == CAMPAIGNS[campaign][1]


@pytest.mark.slow
def test_those_games_make_the_usual_moves_and_some_rare_ones():
    seen = {move for campaign in CAMPAIGNS for move in played(campaign)[1]}
    assert seen >= {"activate", "surge", "stop", "second", "recover", "supply", "marker", "tick", "lose", "weather"}
    assert seen >= {"attack", "engage", "barrage", "by-fire", "rate", "face"}


def test_the_first_button_alone_plays_a_campaign_on_the_sheets():
    player = in_memory("campaign", players="Red, Blue", start="1 Jun 1944", end="2 Jun 1944")
    fatigue = (("fatigue", {"formation": name, "level": 0}) for name in ("Oak Div", "Elm Corps"))
    player.play_all(*set_up(("Red", "Blue")), *fatigue)
    player.next()
    for label in ("Run the activations", "The weather is right", "Blue goes first"):
        player.click(label)
    clicked = []
    while (green := [row["Words"] for row in player.rows("Shown") if row["Tone"] == "go"]) and len(clicked) < 50:
        clicked += green
        if green == ["Next Turn"]:
            player.next()
        else:
            player.click(*green, **({"needs": 9} if "second" in green[0] else {}))
    assert clicked[:7] == [
        *(f"{move} {name}" for name in ("Elm Corps", "Oak Div") for move in ("Activate", "Finish", "Try a second for")),
        "Next Turn",
    ]
    assert (len(clicked), player.status()["date"], player.status()["offers"]) == (15, "1944-06-02", [])


def test_the_offers_of_status_go_to_play_as_they_are(tmp_path, run):
    game = turnsheet.new("campaign", tmp_path / "own.xlsm", players="Red, Blue", start="1 Jun 1944", end="1 Jun 1944")
    for side, name in (("Red", "Oak"), ("Blue", "Elm")):
        game.play("add", name=f"{name} Bn", formation=f"{name} Div", player=side)
    stages = []
    while (status := json.loads(run("status", game.path, "--json")))["offers"] and len(stages) < 20:
        offer = status["offers"][0]
        assert (list(offer), bool(status["prompt"])) == (["label", "command", "args", "needs"], True)
        game.play(offer["command"], **offer["args"], **({offer["needs"]: 9} if offer["needs"] else {}))
        stages.append(status["stage"])
    assert stages == ["set-up", *["orders"] * 3, *["choosing", "acting", "second activation"] * 2]


def test_the_formation_that_must_have_the_first_primary_is_offered_it_even_late():
    player = in_memory("pls")
    player.next()
    player.play("first", player="Axis")
    player.click("Fat-0")
    assert "Activate 96 Inf Div," in player.screen()["prompt"]
    assert player.moves()[0] == "Activate 96 Inf Div (Primary)"


def test_play_goes_on_when_the_formation_that_is_moving_leaves_the_map():
    player = in_memory("pls", start="12 Jan")
    player.next()
    player.play("snafu", formation="Pape", activate=True)
    player.play("surge", step="konrad-exit")
    assert (player.status()["stage"], player.moves()[0].split()[0]) == ("choosing", "Activate")

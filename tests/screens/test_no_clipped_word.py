"""Every word on the screens can be read, at each stage of a new game and of two games with both sides."""

from itertools import cycle

import pytest

from tests.games.pls.fighters import set_up
from tests.support import saved
from tests.support.players import Player, in_memory
from tests.support.typeface import real_pixels
from turnsheet.engine.opening import find_game
from turnsheet.games import GAMES
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.sheets import picks
from turnsheet.hosts.closed import ClosedFile
from turnsheet.hosts.memory import MemoryHost
from turnsheet.migrate.charts import log_up_to_date
from turnsheet.screens.grid import COLUMN_PIXELS, ROW_PIXELS
from turnsheet.xlsx.screen_styles import style_of, toned

SMALLEST = 8  # points, to which a box may shrink its type
INDENT, EDGES = 9, 4  # pixels


def lines_needed(words, room, size, bold):
    first, *others = words.split()
    lines = [first]
    for word in others:
        if real_pixels(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def clipped(player):
    """The words that do not fit their boxes, measured with the typeface itself."""
    shown, found = {row["Part"]: row for row in player.rows("Shown")}, []
    for screen in player.rules.screens.all:
        for box in (box for box in screen.boxes if box.style != "input"):
            row = shown.get(box.part, {})
            fixed = box.words or (box.button and player.rules.all_buttons[box.button].label)
            if not (words := row["Words"] if box.part else fixed) or words.startswith("="):
                continue
            look = style_of(box) | (toned(box, row["Tone"]) if row.get("Tone") in box.tones else {})
            size, bold = look["font_size"], look.get("bold", False)
            room = box.spot.width * COLUMN_PIXELS - EDGES - INDENT * look.get("indent", 0)
            lines = lines_needed(words, room, size, bold) if look.get("text_wrap") else [words]
            if look.get("shrink"):
                size = min(size, SMALLEST)
            too_tall = len(lines) * size * 1.22 * 96 / 72 > box.rows * ROW_PIXELS
            if too_tall or any(real_pixels(line, size, bold) > room for line in lines):
                found.append((screen.name, box.part, words))
    return found


def new_game():
    return in_memory()


def on_4_january():
    """25 Soviet formations with long names, and few known values."""
    player = in_memory()
    lines = [f"{number} Gds Rifle Div ({number}1, {number}2, {number}3 Gds Rifle Rgt, HQ)" for number in range(11, 36)]
    player.play_all(*set_up(rated=False), *(("add-formation", {"line": each, "player": "Soviet"}) for each in lines))
    player.next(3)
    return player


def on_20_january():
    game = find_game(ClosedFile(saved.FOLDER / "format-2" / "two-sides.xlsm"), GAMES)
    return Player(MemoryHost(game.rules, log_up_to_date(game.rules, game.log)))


def each_stage(player):
    """Play on by the green button, with a look at the other side, the rare moves and each question on the way."""
    yield
    player.next()
    yield
    for label in ("Soviet", "More", "Axis", "More"):
        player.click(label if label in player.screen().values() else "Back")
        yield
    player.play("add", name="503 Hvy Pz Bn", formation="6 Pz Div", steps=1, player="Axis")
    for name in ("Bn", "503 Hvy"):
        player.play("mark loss", name=name)
        yield
    player.click("No")
    player.next()
    player.play("go to step", step=0)
    for _ in range(30):
        yield
        offer = player.status()["offers"][0]
        player.play(offer["command"], **offer["args"], **({offer["needs"]: 4} if offer["needs"] else {}))


@pytest.mark.slow
@pytest.mark.parametrize("game", [new_game, on_4_january, on_20_january])
def test_no_word_is_clipped_at_any_stage(game):
    player, stages = game(), set()
    for _ in each_stage(player):
        assert clipped(player) == []
        stages.add(player.status()["stage"])
    assert stages >= {"orders", "which unit", "heavy tank", "choosing", "acting"}


@pytest.mark.slow
def test_each_day_of_january_is_read_whole_and_has_its_table_on_one_page():
    player = in_memory()
    for day in range(2, 28):
        player.next()
        if day in (12, 14):
            player.click("Konrad III: Exit Turn" if day == 12 else "Konrad III enters south")
        if day == 12:
            player.click("6 Pz Div")
            assert clipped(player) == []
            player.click("These 2 formations leave")
        assert (clipped(player), "todo_on" in player.screen()) == ([], False)


def each_kind_of_fight(player):
    """Pick units with and without values, and roll what is open."""
    army = Army(player.session().scene)
    own, theirs = (max(picks.listed(army, side), key=lambda name: len(army.list_of(name, side))) for side in (1, 2))
    player.play_all(("first", {"player": "Axis"}), ("marker", {"formation": theirs, "name": "Prepared Defense"}))
    player.play("snafu", formation=own, activate=True, fatigue=1, dice={"snafu": "6,6"})
    player.pick("Side2", theirs)
    mine, targets = (
        [each["key"] for each in player.listing(name) if each["Steps"]] for name in picks.UNIT_LISTS.values()
    )
    for number, (unit, target) in enumerate(zip(mine, cycle(targets))):
        player.pick("SideUnits", unit)
        player.pick("SideUnits2", target, *targets[: number % 3])
        yield
        values = {"ar": 4, "av": 4, "range": 3, "traits": "stand off arrow hard breakthrough"}
        player.play_all(("rate", {"unit": unit, **(values if number % 2 else {"ar": 5})}))
        player.play_all(*(("rate", {"unit": each, "ar": 2}) for each in targets))
        yield
        if (attack := player.session().on_the_screen().buttons.get("roll_1")) and not attack.advice:
            player.click("Attack", dice={"roll": 12 - number % 5})
        yield
        while player.status()["stage"] == "loss owed":
            player.click_on("move_1")
            yield


@pytest.mark.slow
@pytest.mark.parametrize("game", [on_4_january, on_20_january])
def test_no_word_is_clipped_in_a_fight(game):
    player = game()
    player.next()
    assert [word for _ in each_kind_of_fight(player) for word in clipped(player)] == []
    assert sum(row["Kind"] == "fight" and row["Turn"] == player.status()["turn"] for row in player.rows("GameLog")) > 2


def test_a_name_that_has_no_room_is_found():
    player = in_memory()
    player.play("add", name="Oak Bn", formation="The Very Long Name Of An Oak Division")
    assert "The Very Long Name Of An Oak Division" in [words for _, _, words in clipped(player)]

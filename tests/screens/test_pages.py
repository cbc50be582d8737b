"""What a block has no room for is on its next page, and the player can reach all of it."""

import pytest

from tests.games.pls.fighters import set_up
from tests.support.players import in_memory
from turnsheet.buttons.look import look
from turnsheet.screens.paging import READ_ON

FORMATIONS = [f"{number} Rifle Corps" for number in range(101, 161)]


def campaign(end="30 Jun 1944"):
    return in_memory("campaign", players="Red, Blue", start="1 Jun 1944", end=end)


@pytest.fixture
def crowded():
    """In the first turn of a game in which Red has 60 formations."""
    player = campaign()
    player.play_all(*(("add", {"name": f"{name} Bn", "formation": name, "player": "Red"}) for name in FORMATIONS))
    player.next()
    return player


def page_of(player, name, column=0):
    """The words in one column of a list, on the page that the screen shows."""
    (listing, _), band = player.rules.screens.blocks[name], player.screen()
    return [band[part] for line in range(1, listing.rows + 1) if (part := listing.part(line, column)) in band]


def turned_through(player, name, column=0):
    """The pages of one column, from the first on. Turning back has to show the same ones."""
    back, on = player.rules.screens.blocks[name][0].pagers

    def pages_by(pager):
        pages = [page_of(player, name, column)]
        while pager in player.screen():
            player.click_on(pager)
            pages.append(page_of(player, name, column))
            assert len(pages) < 20, "the pages never end"
        return pages

    pages_by(back)
    pages = pages_by(on)
    assert pages_by(back) == pages[::-1]
    assert len(pages) > 1
    return [words for page in pages for words in page]


def ticks_on(player):
    return [words for part, words in player.screen().items() if part.startswith("fifth_")]


@pytest.mark.parametrize("added", [6, 20, 45])
def test_each_added_fight_modifier_can_be_ticked(added):
    player, names = campaign(), [f"Own modifier {number}" for number in range(1, added + 1)]
    player.paste("FightModifiers", "Modifier", [[name, "Attack", "Attacker", 1] for name in names])
    player.play_all(*set_up(("Red", "Blue")))
    player.next()
    player.play("snafu", formation="Oak Div", activate=True, dice={"snafu": 12})
    player.pick("SideUnits", "Oak Inf Bn")
    player.pick("SideUnits2", "1 Elm Inf Bn")
    seen = []
    while names[-1] not in seen:
        if seen:
            player.click(next(tick for tick in ticks_on(player) if tick.startswith("Page ")))
        seen += [tick for tick in ticks_on(player) if tick in names]
    player.click(names[-1])
    assert seen == names
    assert f"AR 3, {names[-1]} +1, against AR 2" in player.paragraph("reasons")


def test_each_of_60_formations_is_on_one_page(crowded):
    assert crowded.screen()["side_on"] == f"{60 - len(page_of(crowded, 'Side'))} more ▸"
    assert turned_through(crowded, "Side") == FORMATIONS


def test_each_arrival_of_a_long_agenda_is_on_one_page():
    player = campaign()
    # The first formation's units alone take more than a page.
    arriving = [(f"{number} Guards Rifle Bn", FORMATIONS[0]) for number in range(101, 241)]
    arriving += [(f"{number} Tank Bn", name) for number, name in enumerate(FORMATIONS[1:20], 201)]
    player.paste("OrderOfArrival", "Date", [["1 Jun 1944", "Arrive", *each, "A"] for each in arriving], at=0)
    player.next()
    assert turned_through(player, "ToDo") == ["BRING ON", *FORMATIONS[:20]]
    units = " ".join(turned_through(player, "ToDo", column=1)[1:]).replace(",", "")
    assert units == " ".join(unit for unit, _ in arriving)


def test_a_long_turn_track_opens_at_today_and_has_each_turn_on_one_page():
    player = campaign(end="31 Aug 1944")
    player.play_all(*[("next", {})] * 40)
    assert {"1", "40", "92"} & {*page_of(player, "Track")} == {"40"}
    assert turned_through(player, "Track") == [str(turn) for turn in range(1, 30 + 31 + 31 + 1)]


def test_a_list_opens_at_the_page_of_its_picked_line(crowded):
    assert FORMATIONS[-1] not in page_of(crowded, "Side")
    crowded.pick("Side", FORMATIONS[-1])
    assert crowded.picked("Side") == [FORMATIONS[-1]]


def test_a_list_opens_at_the_page_of_the_formation_that_moves_wherever_it_was_turned_to(crowded):
    crowded.click_on("side_on")
    assert FORMATIONS[-1] not in page_of(crowded, "Side")
    crowded.play("snafu", formation=FORMATIONS[-1], activate=True)
    assert (page_of(crowded, "Side")[-1], page_of(crowded, "Side", column=1)) == (FORMATIONS[-1], ["moving"])


def look_in(host):
    host.has_recalled = False  # as a window has it
    look(host)


def test_a_click_on_the_second_page_picks_the_line_that_shows_there(crowded):
    third = FORMATIONS[len(page_of(crowded, "Side")) + 2]
    crowded.click_on("side_on")
    crowded.host.selection = [crowded.line_of("Side", 2)]
    look_in(crowded.host)
    assert (crowded.picked("Side"), page_of(crowded, "SideUnits")) == ([third], [f"{third} Bn"])


def test_a_click_under_the_last_line_picks_nothing(crowded):
    while "side_on" in crowded.screen():
        crowded.click_on("side_on")
    before = crowded.screen()
    crowded.host.selection = [crowded.line_of("Side", len(page_of(crowded, "Side")))]
    look_in(crowded.host)
    assert (crowded.picked("Side"), crowded.screen()) == ([], before)


def test_a_long_paragraph_is_read_whole_by_clicking_on_it_and_then_starts_again():
    player = in_memory("last-patrol")
    player.next()
    (sentence,) = player.play("roll", number=200, purpose=" ".join(["a long barrage"] * 10)).sentences
    first, logged = player.screen()["to_do"], player.rows("GameLog")
    assert first.endswith(READ_ON)
    assert player.paragraph("to_do") == sentence
    player.click_on("to_do")
    assert (player.screen()["to_do"], player.rows("GameLog")) == (first, logged)


def test_the_dice_that_the_turn_screen_has_no_cells_for_are_named():
    player, tables = campaign(), [f"Omen {letter}" for letter in "ABCDEFGHIJKLMNO"]
    for name in tables:
        player.own_table(name, "1d6", [f"Roll | {name}", "1-3 | Calm", "4-6 | Storm"], Rolled="Each turn")
    player.update()
    labels = [words for part, words in player.screen().items() if part.startswith(("NextTurn.", "MoreDice."))]
    (told,) = [words for _, words, _ in player.turn_table()["ALSO TODAY"] if "no room for a cell" in words]
    assert labels == [f"{name} (1d6)" for name in tables[: len(labels)]]
    assert [name for name in tables if name in told] == tables[len(labels) :] != []
    player.next()
    assert list(player.status()["rolled"]) == tables


def test_a_pick_shows_the_usual_moves_again_in_place_of_those_under_more(crowded):
    crowded.click("More")
    assert crowded.session().scene.selection.pages["more"] == 1
    crowded.pick("Side", FORMATIONS[1])
    usual = crowded.moves()
    crowded.click("More")
    assert (crowded.session().scene.selection.pages["more"], crowded.moves() != usual) == (1, True)

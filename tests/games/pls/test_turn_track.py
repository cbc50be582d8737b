"""The Turn track and the Pictures, as their screens show them."""

from tests.games.pls.test_soviet import fill_in

ACTIVATIONS = ("Primary", "Secondary", "Surge", "Response")


def track(player):
    return {line["Date"]: line for line in player.listing("Track") if line["Date"]}


def tabs(player):
    return [words for part, words in player.screen().items() if part.startswith("track_side")]


def test_each_kind_of_activation_has_a_column_and_an_average_is_marked(axis):
    days = track(axis(on=3))
    assert [days["4 Jan"][kind] for kind in ACTIVATIONS] == [4, 2, None, None]
    assert (days["3 Jan"]["tone"], days["4 Jan"]["tone"], days["4 Jan"]["Non-AV"]) == ("picked", "plain", "≈ 3.8")
    assert track(axis())["2 Jan"]["AV"] == "0"  # the first turn has none, for certain


def test_the_pool_of_arty_points_is_the_same_foreseen_and_played(axis):
    player = axis()
    foreseen = [line["Arty"] for line in track(player).values()]
    assert foreseen[:6] == [None, None, "6 (+6)", "6", "9 (+3)", "9"]
    assert [line["Arty"] for line in track(player.until(7)).values()] == foreseen


def test_a_surges_earliest_date_shows_until_it_is_declared(axis):
    def earliest():
        found, day = [], None
        for line in player.listing("Track"):
            day = line["Date"] or day
            found += [(day, line["Events"])] if line["Events"].startswith("Earliest") else []
        return found

    player = axis(on=6)
    assert earliest() == [("6 Jan", "Earliest date for 6 Gds Tank Army"), ("12 Jan", "Earliest date for Konrad III")]
    player.play("surge", step="6gta")
    assert earliest() == [("12 Jan", "Earliest date for Konrad III")]


def test_the_entry_dates_have_a_table_only_while_there_are_any(axis):
    player = axis(on=12)
    assert (player.screen()["Entries.0.0"], player.listing("Entries")[0]["Entry"]) == ("Konrad III enters on", "14 Jan")
    assert [part for part in axis(on=27).screen() if part.startswith("Entries.")] == []


def test_a_step_that_is_given_back_is_no_negative_loss(axis):
    player = axis(on=5)
    player.play("lose", unit="I/10 Pz", steps=2)
    player.next()
    player.play("correct", unit="I/10 Pz", lost=0)
    assert [track(player)[day]["Lost"] for day in ("5 Jan", "6 Jan")] == ["2", "2 back"]


def test_the_second_side_has_a_tab_and_a_key_once_it_is_kept(axis):
    player = axis(on=8)
    assert (tabs(player), "key_2" in player.screen()) == (["Axis"], False)
    fill_in(player).click_on("track_side_2")
    assert (tabs(player), player.screen()["key_2"]) == (["Axis", "Soviet"], "■ Soviet")
    assert (track(player)["9 Jan"]["Arty"], track(player)["9 Jan"]["Events"]) == ("7 (+7)", "Arrive: 18 Tank Corps (2)")


def test_a_new_games_pictures_have_its_arrivals_and_say_what_else_will_come(axis):
    player = axis()
    assert [row["First arrivals"] for row in player.rows("TurnGraphs")[:3]] == [0, 26, 7]
    assert (player.rows("LossGraph"), player.rows("PointGraph")) == ([], [])
    assert player.screen()["under_steps"].startswith("No losses yet")
    player.next()
    player.play("lose", unit="I/10 Pz")
    assert player.screen()["under_steps"].startswith("Dark bars are losses")


def test_each_sides_bars_add_up_to_its_losses(axis):
    player = fill_in(axis(on=8))
    for number in range(1, 13):
        side = "Axis" if number % 2 else "Soviet"
        player.play("add", name=f"Bn {number}", formation=f"Group {number}", player=side)
        player.play("lose", unit=f"Bn {number}", steps=number)
    player.play("add", name="Own Bn", player="Soviet")
    player.play("lose", unit="Own Bn", steps=20)
    bars = player.rows("LossGraph")
    assert [sum(bar[side] or 0 for bar in bars) for side in ("First", "Second")] == [36, 42 + 20]
    assert [bars[place]["Formation"] for place in (0, -2, -1)] == ["Independent", "Other Axis", "Other Soviet"]

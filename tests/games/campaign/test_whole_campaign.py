"""A made-up campaign of two players and 700 units, typed into the workbook and played to its end."""

from tests.support.files import findings, on_disk

SIDES = {"Red": "OrderOfArrival", "Blue": "OrderOfArrival2"}
DATES = ["24 Dec 1941", "27 Dec", "31 Dec", "3 Jan", "7 Jan"]
NEXT_SKY = {"Clear": "CCCCSS", "Snow": "CCSSSS"}  # by die
AIR = {"Clear": 4, "Snow": 1}


def test_it_is_entered_through_the_workbook_and_played_to_its_end(new_game):
    path = new_game("campaign")
    player = on_disk(path, "campaign")
    player.paste("Players", "Player", [[side] for side in SIDES], at=0)
    player.type("Settings", "Title", "Value", "The made-up winter")
    player.paste("TurnDates", "Date", [[day] for day in DATES])
    each_turn = {"Rolled": "Each turn"}
    sky = ["Roll | Clear | Snow", "1-2 | Clear | Clear", "3-4 | Clear | Snow", "5-6 | Snow | Snow"]
    player.own_table("Weather", "1d6", sky, **each_turn, **{"Column by": "Last Weather"})
    player.own_table(
        "Air points",
        "2d6",
        ["Roll | Clear | Snow", "2-12 | 4 | 1"],
        For="Each",
        **each_turn,
        **{"Column by": "Weather"},
    )
    player.own_table("Steps", "1d6", ["Roll | AV | Non-AV", "1-6 | 1 | 2"], For="Each", Rolled="From turn 2")
    player.append("Counters", {"Counter": "Victory points"})
    player.update()
    for side, chart in SIDES.items():
        at_start = [
            [f"{n}/{div} {side} Bn", f"{div} {side} Div", 4, *[None] * 10, side]
            for div in range(1, 31)
            for n in range(1, 11)
        ]
        player.paste("OOB", "Unit", at_start)
        player.paste(
            chart,
            "Date",
            [[DATES[2], "Arrive", f"{n} {side} Reserve Bn", f"{side} Reserve", "A", 3] for n in range(50)],
        )
    assert player.update().notes == []
    weather = "Clear"
    for turn, die in enumerate((5, 3, 2, 4, 6), 1):
        player.next(dice={"weather": die})
        weather = {"C": "Clear", "S": "Snow"}[NEXT_SKY[weather][die - 1]]
        status = player.status()
        assert (status["weather"], [each["air"] for each in status["players"].values()]) == (
            weather,
            [AIR[weather]] * 2,
        )
        assert [len(each["arrivals"]) for each in status["players"].values()] == [50 * (turn == 3)] * 2
        if turn == 3:
            player.play("replace", unit="1/2 Red Bn")
        player.play("first", player="Blue")
        for side, other in (("Blue", "Red"), ("Red", "Blue")):
            assert player.screen()["go"] == f"Turn {turn} of 5  ·  {side} to move"
            player.play_all(
                ("snafu", {"formation": f"{turn} {side} Div", "activate": True}),
                ("air", {}),
                ("lose", {"unit": f"1/{turn} {other} Bn"}),
                ("done", {}),
                ("second", {"decline": True}),
            )
        player.play("count", counter="Victory", by=turn)
    status = player.status()
    assert (status["date"], len(status["units"]), status["counters"]) == ("1942-01-07", 700, {"Victory points": 15})
    assert {side: sum(unit["steps_lost"] for unit in status["units"] if unit["player"] == side) for side in SIDES} == {
        "Red": 4,
        "Blue": 5,
    }
    assert [each["left"]["air"] for each in status["players"].values()] == [AIR[weather] - 1] * 2
    assert ("This is the last turn." in status["reminders"], findings(path)) == (True, [])

import pytest

from turnsheet.errors import Illegal, Refusal


def surge(player, step, **args):
    return player.play("surge", step=step, **args)


def test_both_surges_add_up_and_last_ten_turns(axis):
    player, found = axis(on=12), {}
    surge(player, "konrad-exit")
    surge(player.until(13), "6gta")
    assert player.status()["allotments"]["response"] == 0
    surge(player.until(14), "konrad-entry", side="south")
    assert "Konrad III (south): 8 turns left" in player.row("TurnTrack", 4)["Events"]
    for day in range(14, 26):
        allotments = player.until(day).status()["allotments"]
        found[day] = (allotments["surge"], allotments["response"])
    assert found == {14: (6, 2), **dict.fromkeys(range(15, 23), (4, 2)), 23: (4, 0), 24: (0, 0), 25: (0, 0)}
    for step in ("konrad-exit", "konrad-entry", "6gta"):
        with pytest.raises(Illegal, match="only once"):
            surge(player, step)


def test_dates_and_sides(axis):
    with pytest.raises(Illegal, match="earliest use of 6 Gds Tank Army is 6 Jan"):
        surge(axis(on=5), "6gta")
    with pytest.raises(Illegal, match="north of the Danube Surge Line only"):
        surge(axis(on=6), "6gta", side="south")
    player = axis(on=11)
    with pytest.raises(Illegal, match="earliest use of Konrad III is 12 Jan"):
        surge(player, "konrad-exit")
    with pytest.raises(Illegal, match="needs its Exit Turn"):
        surge(player.until(12), "konrad-entry", side="north")
    surge(player, "konrad-exit")
    with pytest.raises(Illegal, match="14 Jan at the earliest"):
        surge(player.until(13), "konrad-entry", side="north")
    with pytest.raises(Illegal, match="needs a side"):
        surge(player.until(14), "konrad-entry")


def test_an_activation_keeps_to_its_surges_side(axis):
    player = axis(on=12)
    surge(player, "konrad-exit", side="south")
    surge(player, "6gta")
    with pytest.raises(Illegal, match="south of the Danube Surge Line only"):
        surge(player.until(14), "konrad-entry", side="north")
    surge(player, "konrad-entry")
    for kind, wrong, right in (("Surge", "north", "south"), ("Response", "south", "north")):
        with pytest.raises(Illegal, match=f"must be made {right} of"):
            player.play("activate", formation="3 SS", type=kind, side=wrong)
    player.play("activate", formation="3 SS", type="Surge")
    player.play("activate", formation="5 SS", type="Response", side="north")
    assert [player.row("Formations", f"{n} SS Pz Div")["Side"] for n in (3, 5)] == ["South", "North"]


def test_by_default_what_left_returns_with_its_losses(axis):
    player = axis(on=12)
    player.append("KonradLeaves", {"Leaves": "6 pz div"})
    player.append("KonradLeaves", {"Leaves": "219 Brm"})
    player.play("lose", unit="41 JgPz")
    surge(player, "konrad-exit", side="north")
    left = {unit for unit, _ in player.listed("removals")}
    assert len(left) == 10
    assert {"I/26 Pz Bn", "6 Pz Div HQ", "219 Brm Bn"} <= left
    assert {player.unit(name)["status"] for name in left} == {"withdrawn"}
    for formation in ("Pape", "6 Pz Div"):
        with pytest.raises(Illegal, match="is 'withdrawn'"):
            player.play("activate", formation=formation, type="Primary")
    surge(player.until(14), "konrad-entry")
    assert {unit for unit, _ in player.listed("arrivals")} == left
    assert player.unit("41 JgPz Bn")["steps"] == 1
    player.play("activate", formation="6 Pz Div", type="Surge")
    player.undo()
    with pytest.raises(Illegal, match="HQ arrives"):
        player.play("activate", formation="6 Pz Div", type="Reinforcements")


def test_the_return_list_says_what_returns_and_in_which_formation(axis):
    player = axis(on=12)
    player.append("KonradLeaves", {"Leaves": "219 Brm Bn"})
    player.append("KonradReturns", {"Returns": "I/26 Pz Bn", "In formation": "6 Pz Div"})
    surge(player, "konrad-exit", side="north")
    surge(player.until(14), "konrad-entry")
    assert player.listed("arrivals") == [("I/26 Pz Bn", "6 Pz Div")]
    assert (player.unit("219 Brm Bn")["status"], player.formation("Pape Pz KG")["status"]) == ("removed", "removed")


def test_i_26_leaves_6_pz_div_once_konrad_has_begun_and_stays_away(axis):
    player = axis(on=14)
    surge(player, "konrad-exit", side="north")
    assert player.until(15).listed("removals") == [("I/26 Pz Bn", "6 Pz Div")]
    surge(player.until(16), "konrad-entry")
    assert player.unit("I/26 Pz Bn")["status"] == "removed"


def test_the_return_list_brings_on_what_is_still_due_and_nothing_that_is_gone_for_good(axis):
    player = axis(on=12)
    names = {"I/26 Pz Bn": "removed", "I/130 Pz Bn": "removed", "356 Pio Bn": "in play"}
    for name in names:
        player.append("KonradReturns", {"Returns": name, "In formation": "6 Pz Div"})
    surge(player, "konrad-exit", side="north")
    assert sum("does not return" in note for note in surge(player.until(16), "konrad-entry").notes) == 2
    assert {name: player.unit(name)["status"] for name in names} == names
    assert player.unit("356 Pio Bn")["formation"] == "6 Pz Div"


def test_a_formation_that_returns_leaves_its_reinforcements_their_date_and_a_new_one_arrives_whole(axis):
    player = axis(on=12)
    player.append("KonradLeaves", {"Leaves": "211 VG Div"})
    for name in ("211 VG Div", "356 Inf Div"):
        player.append("KonradReturns", {"Returns": name})
    surge(player, "konrad-exit", side="north")
    surge(player.until(14), "konrad-entry")
    assert (player.formation("211 VG Div")["status"], player.unit("211 PJ Hetz Bn")["status"]) == ("in play", "due")
    assert {unit["status"] for unit in player.status()["units"] if unit["formation"] == "356 Inf Div"} == {"in play"}
    assert ("211 PJ Hetz Bn", "211 VG Div") in player.until(19).listed("arrivals")


def test_a_formation_that_is_removed_while_away_does_not_come_back(axis):
    player = axis(on=12)
    player.undo()
    player.next(dice={"20pz": 6})
    for name in ("20 Pz Div", "23 Pz Div"):
        player.append("KonradLeaves", {"Leaves": name})
    surge(player, "konrad-exit", side="north")
    assert "Kujenski Pz KG arrives while 23 Pz Div is away" in player.until(16).status()["reminders"][0]
    assert not any("20 Pz" in sentence for sentence in surge(player.until(21), "konrad-entry").sentences)
    assert (player.formation("20 Pz Div")["status"], player.unit("I/21 Pz Bn")["status"]) == ("removed", "removed")


@pytest.mark.parametrize(("name", "cause"), [("Papa KG", "no formation or unit"), ("I/10", "more than one")])
def test_a_bad_list_row_is_refused_by_its_cell(axis, name, cause):
    player = axis(on=12)
    cell = player.append("KonradLeaves", {"Leaves": name})
    with pytest.raises(Refusal, match=f"^{cell}.*{cause}"):
        surge(player, "konrad-exit")


def test_a_unit_that_is_corrected_to_withdrawn_waits_for_the_entry(axis):
    player = axis(on=15)
    player.append("KonradLeaves", {"Leaves": "23 Pz Div"})
    surge(player, "konrad-exit", side="south")
    player.next()
    cell = player.append("KonradLeaves", {"Leaves": "219 Brm Bn"})
    assert player.update().notes[0].startswith(f"{cell}: Konrad III has had its Exit Turn")
    for name in ("Kujenski", "219 Brm"):
        assert "is now away with Konrad III" in player.play("correct", unit=name, status="withdrawn").notes[0]
    surge(player.until(17), "konrad-entry")
    assert {("Kujenski Pz KG", "23 Pz Div"), ("219 Brm Bn", None)} <= set(player.listed("arrivals"))


def test_a_formation_does_not_come_back_without_its_hq(axis):
    player = axis(on=12)
    player.append("KonradLeaves", {"Leaves": "6 Pz Div"})
    player.append("KonradReturns", {"Returns": "II/11 Pz Bn"})
    surge(player, "konrad-exit", side="north")
    outcome = surge(player.until(14), "konrad-entry")
    assert "6 Pz Div does not come back." in outcome.sentences
    assert "6 Pz Div, whose HQ does not" in outcome.notes[0]

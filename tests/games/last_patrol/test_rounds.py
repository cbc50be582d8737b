import pytest


def test_five_rounds_of_which_three_are_night_and_then_the_germans_win(fresh):
    seen = []
    for _ in range(6):
        fresh.next()
        status = fresh.status()
        seen.append((status["round"], status["night"], status["winner"]))
    assert seen[:5] == [(1, True, None), (2, True, None), (3, True, None), (4, False, None), (5, False, None)]
    assert seen[5] == (5, False, "german")
    assert "game is over" in fresh.refusal("next")


def test_night_and_its_end_are_plain_to_see(fresh):
    fresh.next(3)
    assert fresh.rows("ThisRound") == [{"Round": 3, "Light": "Night", "Phase": "Action Phase", "Winner": "Undecided"}]
    assert any("Night ends with this round" in note for note in fresh.status()["reminders"])
    assert "The night is over" in fresh.next().sentences[-1]
    assert fresh.rows("ThisRound")[0]["Light"] == "Day"
    assert "ranges are back to normal" in fresh.to_know("Daybreak")
    assert [row["Light"] for row in fresh.rows("RoundTrack")] == ["Night", "Night", "Night", "Day", "Day"]


def test_an_edited_setting_changes_later_rounds_and_leaves_history_alone(fresh):
    fresh.next(2)
    fresh.setting("Last night round", 0)
    fresh.setting("Rounds", 3)
    fresh.next(2)
    assert [row["Light"] for row in fresh.rows("RoundTrack")] == ["Night", "Night", "Day"]
    assert fresh.status()["winner"] == "german"


def test_a_round_has_three_phases_in_order(begun):
    phases = [begun.status()["phase"]]
    for _ in range(3):
        begun.play("phase")
        phases.append(begun.status()["phase"])
    assert phases == ["action", "command", "status", "status"]
    assert "Next Round" in begun.refusal("phase")
    begun.next()
    assert begun.status()["phase"] == "action"


def test_a_phase_does_not_come_twice(begun):
    begun.status_phase()
    assert "already reached its Command Phase" in begun.refusal("phase", to="command")


def test_the_americans_go_first_and_each_side_has_three_actions_a_turn(begun):
    turns = []
    for _ in range(7):
        turns.append(begun.turn())
        begun.play("act")
    assert turns == [(side, left) for side in ("american", "german") for left in (3, 2, 1)] + [("american", 3)]
    assert "only 2 actions left" in begun.refusal("act", actions=3)


def test_a_side_may_pass_and_acts_only_in_the_action_phase(begun):
    begun.play("act", end_turn=True)
    assert begun.turn() == ("german", 3)
    begun.play("phase")
    assert begun.turn() == (None, 0)
    assert "Action Phase" in begun.refusal("act")


def test_the_side_that_takes_the_initiative_opens_the_next_round(begun):
    begun.play("act")
    begun.play("initiative")
    assert begun.turn() == ("american", 2)
    begun.next()
    assert begun.turn() == ("german", 3)
    assert [row["Initiative"] for row in begun.rows("RoundTrack")][:2] == ["American", "German"]


@pytest.mark.parametrize(
    ("squad", "token", "after"),
    [
        ("US 1B", "pinned", "normal"),
        ("US 1B", "disrupted", "pinned"),
        ("US 1A", "disrupted", "normal"),
        ("German 1B", "pinned", "normal"),
        ("German 1B", "disrupted", "pinned"),
        ("German 1A", "disrupted", "normal"),
    ],
)
def test_the_status_phase_takes_tokens_off_and_faster_with_an_officer(begun, squad, token, after):
    begun.mark(squad, token)
    begun.next()
    assert begun.unit(squad)["condition"] == after


def test_tokens_come_off_once_in_a_round(begun):
    begun.mark("US 1B", "disrupted")
    begun.play("phase", to="transfers")
    assert begun.unit("US 1B")["condition"] == "pinned"
    begun.next()
    assert begun.unit("US 1B")["condition"] == "pinned"


def test_another_squad_s_officer_helps_while_he_lives(begun):
    begun.play("mark", unit="German 1B", condition="disrupted", officer=True)
    begun.next()
    assert begun.unit("German 1B")["condition"] == "normal"
    begun.mark("German 1B", "disrupted")
    begun.lose("German 1A", "Officer")
    begun.next()
    assert begun.unit("German 1B")["condition"] == "pinned"
    assert "No other German squad" in begun.refusal("mark", unit="German 2A", officer=True)


@pytest.mark.parametrize("token", ["pinned", "disrupted"])
@pytest.mark.parametrize("american", ["US 1B", "Buffalo 1"])
def test_germans_next_to_americans_keep_their_token_even_with_an_officer(ashore, token, american):
    ashore.mark("German 1A", token)
    ashore.join("German 1A", american)
    ashore.next(skip_captures=True)
    assert ashore.unit("German 1A")["condition"] == token
    ashore.play("adjacent", units=[american], apart=True)
    ashore.next()
    assert ashore.unit("German 1A")["condition"] == "normal"


def test_americans_next_to_germans_recover_as_usual(ashore):
    ashore.mark("US 1B", "pinned")
    ashore.join("German 1A", "US 1B")
    ashore.next()
    assert ashore.unit("US 1B")["condition"] == "normal"


def test_damage_stays_through_the_status_phase(begun):
    begun.mark("Buffalo 1", "light")
    begun.mark("Buffalo 2", "heavy")
    begun.next()
    assert [begun.unit(f"Buffalo {n}")["condition"] for n in (1, 2)] == ["light damage", "heavy damage"]


def test_next_turn_first_points_out_an_open_capture(ashore):
    ashore.corner("German 2A", "US 1A")
    assert ashore.status()["open_captures"] == [{"unit": "German 2A", "by": "US 1A"}]
    assert "US 1A can capture German 2A" in ashore.refusal("next")
    assert "US 1A can capture German 2A" in ashore.refusal("phase", to="transfers")
    assert "pass up" in ashore.next(skip_captures=True).sentences[0]
    assert ashore.status()["round"] == 2


def test_an_american_who_recovers_too_late_opens_no_capture(ashore):
    ashore.corner("German 2A", "US 1A")
    ashore.mark("US 1A", "disrupted")
    ashore.play("phase", to="transfers")
    assert ashore.unit("US 1A")["condition"] == "normal"
    assert "tokens have come off" in ashore.refusal("capture")
    ashore.next()
    assert ashore.status()["round"] == 2


def test_officer_in_hex_lapses_with_the_round(begun):
    begun.play("mark", unit="German 1B", officer=True)
    begun.next()
    assert begun.row("Units", "German 1B")["Officer in hex"] is None
    begun.mark("German 1B", "disrupted")
    begun.next()
    assert begun.unit("German 1B")["condition"] == "pinned"

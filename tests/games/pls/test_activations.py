import pytest

from turnsheet.errors import Illegal, Refusal

FIVE = ("3 SS", "5 SS", "6 Pz", "711", "96")


def activate(player, formation, kind, **args):
    return player.play("activate", formation=formation, type=kind, **args)


def test_on_a_2_jan_start_the_primary_is_for_96_inf_div_alone(axis):
    player = axis(on=2)
    with pytest.raises(Illegal, match="must go to 96 Inf Div"):
        activate(player, "3 SS", "Primary")
    activate(player, "3 SS", "secondary")
    activate(player, "96", "PRIMARY")
    player.next()
    activate(player, "3 SS", "Primary")
    assert [row["formation"] for row in player.status()["formations"] if row["activation"]] == ["3 SS Pz Div"]


@pytest.mark.parametrize(("kind", "allotment"), [("Primary", 4), ("Secondary", 3), ("Surge", 0), ("Response", 0)])
def test_no_more_than_the_allotment(axis, kind, allotment):
    player = axis(on=8)
    for formation in FIVE[:allotment]:
        activate(player, formation, kind)
    with pytest.raises(Illegal, match=f"No {kind} allotment is left"):
        activate(player, FIVE[allotment], kind)


def test_reinforcements_is_free_on_the_turn_that_the_hq_arrives_and_can_be_replaced(axis):
    player = axis(on=3)
    with pytest.raises(Illegal, match="HQ arrives"):
        activate(player, "96", "Reinforcements")
    activate(player, "711", "Reinforcements")
    assert player.status()["left"]["allotments"] == player.status()["allotments"]
    activate(player, "711", "Primary")
    player.next()
    with pytest.raises(Illegal, match="HQ arrives"):
        activate(player, "711", "Reinforcements")


def test_the_spoiled_types(axis):
    player = axis(on=8)
    with pytest.raises(Illegal, match="another Tier 1 activation"):
        activate(player, "3 SS", "Tier 1 Spoiled")
    activate(player, "3 SS", "Primary")
    with pytest.raises(Illegal, match="already has a Primary"):
        activate(player, "3 SS", "Tier 2 Spoiled")
    (first,) = activate(player, "3 SS", "tier-1-spoiled").sentences
    (second,) = activate(player, "5 SS", "Tier 2 Spoiled").sentences
    with pytest.raises(Illegal, match="already has a Tier 2 Spoiled"):
        activate(player, "5 SS", "Secondary")
    states = {line["Formation"]: line["State"] for line in player.listing("Side")}
    assert [states["3 SS Pz Div"], states["5 SS Pz Div"]] == ["Tier 1 Spoiled", "Tier 2 Spoiled"]
    assert "Tier 1, second activation allowed." in first
    assert "Tier 2, second activation not allowed." in second
    assert "Recovery" in first
    assert player.status()["left"]["allotments"]["primary"] == 3


@pytest.mark.parametrize(
    ("formation", "kind", "rule"),
    [
        ("3 SS", "Budapest", "Soviet player only"),
        ("356", "Primary", "is 'due'"),
        ("3 SS", "Tertiary", "must be Primary, Surge"),
        ("Hungarian", "Primary", "more than one formation"),
    ],
)
def test_refusals(axis, formation, kind, rule):
    with pytest.raises(Refusal, match=rule):
        activate(axis(on=8), formation, kind)

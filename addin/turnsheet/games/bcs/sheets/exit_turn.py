"""Asks which formations leave on a surge's Exit Turn, where the charts do not know."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer, Stage
from turnsheet.errors import counted
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.turn import surges

_WHO_LEAVES = "who leaves"


def offer_declarations(army: Army) -> Iterator[Offer]:
    """Offer each surge's next step. An exit asks first who leaves, and can take more all through its turn."""
    for offer in surges.offer_declarations(army):
        name = offer.args["step"]
        if "side" in offer.args or not surges.must_ask_who_leaves(army, name):  # an entry has a side
            yield offer
        elif surges.can_be_used_today(army, name):
            yield picks.offer_to_ask(offer.label, _WHO_LEAVES, name)
    for name in army.state.surges:
        if surges.has_its_exit_turn(army, name):
            yield picks.offer_to_ask(f"More leave with {name}", _WHO_LEAVES, name)


def surge_asked_about(army: Army) -> str:
    name = army.selection.asking.get(_WHO_LEAVES, "")
    declared = army.state.surges.get(name)
    is_open = declared.exit == army.state.turn if declared else name in army.charts.surges
    return name if is_open else ""


def leaving(army: Army, surge: str) -> list[str]:
    """Return those that the chart lists, unless they have left, and then those that the player has clicked on."""
    listed = [] if surge in army.state.surges else surges.listed_to_leave(army, surge)
    picked = (name for name in picks.formations(army) if army.formation_status(name) == IN_PLAY)
    return list(dict.fromkeys([*listed, *picked]))


def who_leaves(army: Army) -> Stage | None:
    if not (surge := surge_asked_about(army)):
        return None
    names = leaving(army, surge)
    prompt = f"Which formations leave with {surge}? Look in your book, and click on each one, at the right."
    label = f"Only {names[0]} leaves" if len(names) == 1 else f"These {counted(len(names), 'formation')} leave"
    if surge in army.state.surges:
        label = label.removeprefix("Only ") + " too"
    leave = [Offer(label, "surge", {"step": f"{surge}-exit", "leaves": names})] if names else []
    return Stage("who leaves", prompt, [*leave, picks.offer_to_drop(_WHO_LEAVES)])

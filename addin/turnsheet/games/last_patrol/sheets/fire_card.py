"""An attack on the screen: its prompt and its buttons, and on the card its range, its cover and its odds."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.dice import dice_count
from turnsheet.engine.stages import Offer
from turnsheet.errors import Refusal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.attack import NO_EFFECT, at_least, percent, verb
from turnsheet.games.last_patrol.rules.board import named, named_in_short
from turnsheet.games.last_patrol.rules.fire import FIRE
from turnsheet.games.last_patrol.sheets import card, picks
from turnsheet.games.last_patrol.sheets.aim import GUN_ALONE, HIGHER, MOVING, Aim
from turnsheet.screens.content import Toned

_COVERS = range(card.ANSWERS)


def prompt(aim: Aim) -> str:
    try:
        aim.attack(suppress=False)
    except Refusal as refusal:
        is_about_a_place = any(unit.aboard or unit.position == w.SOUTH for unit in (*aim.firers, aim.target))
        return refusal.cause + (" If a unit is elsewhere by now, say so below." if is_about_a_place else "")
    is_said = picks.RANGE in aim.board.selection.asking
    cover = f"cover {aim.cover}" if aim.cover else "no cover"
    words = f"At {aim.at.lower()} range, with {cover}." if is_said else f"Is it {aim.at.lower()} range, with {cover}?"
    if aim.at == w.CLOSE and aim.crossing:
        return f"{words} That puts {named(aim.crossing)} on the north bank."
    if aim.target.vehicle and aim.target.position != w.RIVER:
        return f"{words} If {aim.target.name} is on the river, where heavy damage sinks it, say so below first."
    if is_said:
        return f"{words} Fire, or with real dice click on the hits that got through."
    return f"{words} Then fire. If not, click on the right range and cover first."


def offers(aim: Aim) -> Iterator[Offer]:
    """Offer normal and suppressive fire."""
    who = aim.firers[0].name if len(aim.firers) == 1 else f"{len(aim.firers)} units"
    for suppress in (False, True):
        label = f"{who} {verb(aim.firers, suppress)} {aim.target.name}"
        yield Offer(label, FIRE.name, aim.arguments(suppress), keeps_its_place=True)


def for_cards(aim: Aim) -> Iterator[Offer]:
    modifier = aim.board.selection.numbers.get(picks.MODIFIER, 0)
    yield Offer("One more attack die", "set", {"modifier": modifier + 1})
    yield Offer("One attack die less", "set", {"modifier": modifier - 1})
    more_cover = max(aim.cover, _COVERS[-1]) + 1
    yield Offer(f"Cover {more_cover}", "aim", {"at": aim.at, "cover": more_cover})


def fill_the_titles(filling: card.Filling, aim: Aim) -> None:
    filling.title(aim.firers[0].side, named_in_short(aim.firers))
    filling.title(aim.target.side, aim.target.name)
    filling.arrow(Offer("→" if aim.target.side == w.GERMAN else "←", "turn round"))


def fill(filling: card.Filling, aim: Aim) -> None:
    fill_the_titles(filling, aim)
    if aim.ranges:
        filling.hint("One click gives the range and the target's cover.")
    for row, at in zip(card.ROWS, w.RANGES, strict=True):
        if at in aim.ranges:
            filling.ask(row, f"{at}: {_hexes(aim.ranges[at])}", [_offer_aim(aim, at, cover) for cover in _COVERS])
        elif aim.ranges:
            filling.say(row, f"No {at.lower()} range")
    names, ticks = (HIGHER, MOVING, *([GUN_ALONE] if aim.guns else [])), aim.board.selection.ticks
    filling.ask(
        card.WIDE_ROW, "The firer", [Offer(name, "tick", {"name": name}, is_on=name in ticks) for name in names]
    )
    for column, heading, suppress in ((card.FIRE, "Fire", False), (card.SUPPRESS, "Suppress", True)):
        try:
            attack = aim.attack(suppress)
        except Refusal:
            continue
        modified = f" (with {attack.modifier:+})" if attack.modifier else ""
        dice = (
            f"{dice_count(attack.dice)}{modified} on {at_least(attack.hits_on)}, {attack.defence or 'none'} in defence"
        )
        chances = {
            result: Toned(percent(chance), "quiet" if result == NO_EFFECT else "good")
            for result, chance in attack.odds().items()
        }
        filling.odds(column, heading, dice, chances)
        hits = range(min(attack.dice, card.MOST_HITS) + 1)
        filling.hits(column, [Offer(str(n), FIRE.name, {**aim.arguments(suppress), "hits": n}) for n in hits])


def _offer_aim(aim: Aim, at: str, cover: int) -> Offer:
    label = f"Cover {cover}" if cover else "Open"
    return Offer(label, "aim", {"at": at, "cover": cover}, is_on=(at, cover) == (aim.at, aim.cover))


def _hexes(hexes: Sequence[int]) -> str:
    if len(hexes) > 1:
        return f"{hexes[0]} to {hexes[-1]} hexes"
    return "1 hex" if hexes[0] == 1 else f"{hexes[0]} hexes"

"""Lists the offers that are one click further away, under More. Those for what is picked come first."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs.activation import activations, arty, fatigue, order_of_play, snafu
from turnsheet.games.bcs.army import assignment, strengths
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.roll_tables import rolling
from turnsheet.games.bcs.sheets import exit_turn, formation_line, opening, picks
from turnsheet.games.bcs.turn import pools, weather


def offers(army: Army) -> Iterator[Offer]:
    if unit := picks.last_unit(army):
        yield assignment.offer_support(unit)
        yield from assignment.offer_assignments(unit)
        yield strengths.offer_strength(army, unit)
    if formation := picks.last_formation(army) or army.moving:
        if formation != picks.about_to_roll(army):
            yield from snafu.offer_out_of_turn(army, formation)
        yield from activations.offer_cancellation(army, formation)
        yield fatigue.offer_retreat(formation)
        yield from arty.offer_one_more(army, formation)
        yield from arty.offer_one_less(army, formation)
    yield from pools.offer_counts(army)
    yield from rolling.offer_tables(army.charts)
    yield rolling.offer_dice()
    yield pools.offer_air_point(army.player(opening.side_shown(army)))
    yield from formation_line.offer_line(army)
    yield from exit_turn.offer_declarations(army)
    yield from weather.offer_changes(army.state)
    yield from order_of_play.offer_other_first_player(army)

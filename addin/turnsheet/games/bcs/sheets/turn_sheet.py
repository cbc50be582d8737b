"""The Turn screen: one side's points, what comes and goes, and the cells for the next turn."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.replacements import is_offered, pool_of, why_no_replacement
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.sheets import agenda, picks
from turnsheet.games.bcs.sheets.activation_sheet import SIDE_TONES, steps_shown, unit_line
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.turn.pools import offer_air_point
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Entries, Fixed, FixedButton, Gap, Heading, Label, Listing, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.screen import Screen

_TILES = [
    (
        Label(f"tile_{number}", "heading", ("plain",), centred=True),
        Label(f"tile_{number}_left", "figure", tuple(SIDE_TONES.values()), centred=True, rows=2),
        Label(f"tile_{number}_how", "aside", ("plain",), centred=True),
    )
    for number in range(1, len(w.POOLS) + 2)  # the last is for the Arty Points
]
SIDES = Buttons("side", "small move", (1, 1), width=14)
AIR = Buttons("air", "small move", width=10)
AGENDA = Listing(
    "ToDo",
    (
        Heading("This turn", 7, wraps=True, tones=("good", "bad", "info")),
        Heading("Formation", 8),
        Heading("Where, or why", 6, wraps=True),
        Heading("Units, or what to do", wraps=True),
    ),
    rows=16,
)
REPLACEABLE = Listing(
    picks.REPLACEABLE_LIST,
    (
        Heading("Can take a step"),
        Heading("Formation", 5),
        Heading("Steps", 3, centred=True, tones=("bad",)),
        Heading("From", 3, centred=True),
    ),
    to_pick_from=True,
    rows=16,
    width=17,
)

SCREEN = Screen(
    "Turn",
    stack(
        top.FOR_PLAY,
        beside(
            stack(
                beside(SIDES, AIR, Label(top.COUNTERS, centred=True)),
                beside(*(stack(*tile) for tile in _TILES)),
                Gap(),
                beside(AGENDA, REPLACEABLE, gap=1),
                width=59,
            ),
            stack(
                top.FILES,
                Fixed("Just now"),
                top.LastClick("just_now", rows=4),
                *(Label(name, "aside", ("plain",), is_an_echo=True) for name in top.EARLIER_CLICKS),
                Gap(),
                Fixed(t.STEP_LOSS.title),
                beside(Entries(t.STEP_LOSS, 10), FixedButton("loss_by_name", width=6)),
                Gap(),
                Fixed(t.NEXT_TURN.title),
                Entries(t.NEXT_TURN),
            ),
            gap=1,
        ),
    ),
    frozen_rows=top.FOR_PLAY.height,
)


def showing(army: Army, turns: Mapping[Player, Mapping[int, Played]]) -> Showing:
    player, turn = picks.side_shown(army), army.state.turn
    words: dict[str, str | Toned] = {}
    for (name, left, how), tile in zip(_points(army, turns[player][turn], player), _TILES, strict=False):
        words |= {tile[0].name: name, tile[1].name: Toned(str(left), SIDE_TONES[player]), tile[2].name: how}
    lines = {
        AGENDA.name: list(agenda.lines(army, turns[player][turn], turns[FIRST][turn], player)),
        REPLACEABLE.name: list(_replaceable(army, player)),
    }
    sides = [Offer(army.player(each), "show side", {"side": each}, is_on=each == player) for each in PLAYERS]
    has_failed = army.owner(army.moving) == player and army.progress(army.moving).snafu == w.FAIL
    air = [] if has_failed else [offer_air_point(army.player(player))]
    return Showing(words, lines, {SIDES.name: sides}, {AIR.name: air})


def _points(army: Army, played: Played, player: Player) -> Iterator[tuple[str, int, str]]:
    """Yield the name, the points left and a remark, for each pool that the side has or that a table fills."""
    given, left = army.state.pools_of(player)
    rolled = {*army.charts.pools_given_to(player)} - {w.SURGE, w.RESPONSE}
    for pool in w.POOLS:
        if pool in rolled or given.get(pool) or left.get(pool):
            die = f", on a die of {played.dice[pool]}" if pool in played.dice else ""
            yield pool, left.get(pool, 0), f"of {given.get(pool, 0)}{die}"
    if pool_arty := arty.pool(army, player):
        yield "Arty Points", arty.unassigned(army, player), f"of {pool_arty}, to assign"


def _replaceable(army: Army, player: Player) -> Iterator[Line]:
    """Yield the units that can take a step. One that has had it stays, so that the others stay under the mouse."""
    if not army.state.turn:
        return
    for unit in army.units:
        is_served = unit.replaced_on == army.state.turn
        if unit.owner == player and (is_served or unit.steps_lost) and is_offered(army, unit):
            refused = why_no_replacement(army, unit)
            if is_served or not refused:
                yield unit_line(
                    army, unit, unit.name, unit.formation, steps_shown(unit), "done" if refused else pool_of(unit)
                )

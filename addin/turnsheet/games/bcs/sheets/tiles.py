"""The large figures at the top of the Turn screen: a side's points, or while it has none, the size of its army."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.side_lists import SIDE_TONES
from turnsheet.screens.blocks import Label, beside, stack
from turnsheet.screens.content import Toned

_HEADINGS = {w.AV: "AV steps", w.NON_AV: "Non-AV steps"}
# A surge's allotments share the tile of the usual ones of their tier.
_POOLS = ((w.AIR,), (w.AV,), (w.NON_AV,), (w.PRIMARY, w.SURGE), (w.SECONDARY, w.RESPONSE))
_TILES = [
    (
        Label(f"tile_{number}", "tile heading", ("plain",)),
        Label(f"tile_{number}_left", "figure", (*SIDE_TONES.values(), "quiet"), rows=2),
        Label(f"tile_{number}_how", "tile remark", ("plain",)),
    )
    for number in range(1, len(_POOLS) + 2)  # the last is for the Arty Points
]
ROW = beside(*(stack(*tile) for tile in _TILES))


class Tile(NamedTuple):
    heading: str
    figures: Sequence[int]
    remark: str


def showing(army: Army, played: Played, player: Player) -> Showing:
    words: dict[str, str | Toned] = {}
    tiles = (army.state.turn and list(_points(army, played, player))) or list(_army(army, player))
    for tile, (heading, figure, remark) in zip(tiles, _TILES, strict=False):
        words[heading.name], words[remark.name] = tile.heading, tile.remark
        words[figure.name] = Toned(_joined(tile.figures), SIDE_TONES[player] if any(tile.figures) else "quiet")
    return Showing(words)


def _joined(parts: Sequence[object]) -> str:
    return " + ".join(map(str, parts))


def _points(army: Army, played: Played, player: Player) -> Iterator[Tile]:
    """Yield the points that are left, of each pool that the side has or that a table fills."""
    given, left = army.state.pools_of(player)
    rolled = {*army.charts.pools_given_to(player)} - {w.SURGE, w.RESPONSE}
    for of_a_tile in _POOLS:
        if not (pools := [pool for pool in of_a_tile if pool in rolled or given.get(pool) or left.get(pool)]):
            continue
        has, had = [left.get(pool, 0) for pool in pools], [given.get(pool, 0) for pool in pools]
        remark = f"left of {_joined(had)}" if sum(has) <= sum(had) else f"{_joined(had)} given today"
        die = f", on a die of {played.dice[pools[0]]}" if pools[0] in played.dice else ""
        yield Tile(_joined([_HEADINGS.get(pool, pool) for pool in pools]), has, remark + die)
    gets_some = any(order.action == w.ADD_ARTY and order.player == player for order in army.charts.orders)
    if (pool := arty.pool(army, player)) or gets_some:
        free = arty.unassigned(army, player)
        yield Tile(w.ARTY, [max(free, 0)], f"to assign, of {pool}" if free >= 0 else f"{-free} too many assigned")


def _army(army: Army, player: Player) -> Iterator[Tile]:
    places = [unit.place for unit in army.units if unit.owner == player]
    statuses = [army.formation_status(name) for name in army.formations if army.owner(name) == player]
    yield Tile("Formations", [statuses.count(IN_PLAY)], "listed so far")
    yield Tile("Units", [places.count(IN_PLAY)], "listed so far")
    yield Tile("Reinforcements", [places.count(DUE)], "still to come")

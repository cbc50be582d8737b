"""The large figures at the top of the Turn screen: a side's points, or at set-up the size of its army."""

from collections.abc import Iterator
from typing import NamedTuple

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets.activation_sheet import SIDE_TONES
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.screens.blocks import Label, beside, stack
from turnsheet.screens.content import Toned

_HEADINGS = {w.AV: "AV steps", w.NON_AV: "Non-AV steps"}
_TILES = [
    (
        Label(f"tile_{number}", "heading", ("plain",), centred=True),
        Label(f"tile_{number}_left", "figure", ("plain", *SIDE_TONES.values(), "quiet"), centred=True, rows=2),
        Label(f"tile_{number}_how", "aside", ("plain",), centred=True),
    )
    for number in range(1, len(w.POOLS) + 2)  # the last is for the Arty Points
]
ROW = beside(*(stack(*tile) for tile in _TILES))


class Tile(NamedTuple):
    heading: str
    figure: int
    remark: str


def showing(army: Army, played: Played, player: Player) -> Showing:
    words: dict[str, str | Toned] = {}
    tiles = list(_points(army, played, player) if army.state.turn else _army(army, player))
    first = (len(_TILES) - len(tiles)) // 2
    for tile, (heading, figure, remark) in zip(tiles, _TILES[first:], strict=False):
        words[heading.name], words[remark.name] = tile.heading, tile.remark
        words[figure.name] = Toned(str(tile.figure), SIDE_TONES[player] if tile.figure else "quiet")
    beside_them = [label.name for labels in _TILES for label in labels if tiles and label.name not in words]
    return Showing(words, blank=beside_them)


def _points(army: Army, played: Played, player: Player) -> Iterator[Tile]:
    """Yield the points that are left, of each pool that the side has or that a table fills."""
    given, left = army.state.pools_of(player)
    rolled = {*army.charts.pools_given_to(player)} - {w.SURGE, w.RESPONSE}
    for pool in w.POOLS:
        if pool in rolled or given.get(pool) or left.get(pool):
            has, was_given = left.get(pool, 0), given.get(pool, 0)
            remark = f"left of {was_given}" if has <= was_given else f"{was_given} today"
            die = f" · die {played.dice[pool]}" if pool in played.dice else ""
            yield Tile(_HEADINGS.get(pool, pool), has, remark + die)
    if pool_arty := arty.pool(army, player):
        free = arty.unassigned(army, player)
        yield Tile(w.ARTY, max(free, 0), f"free of {pool_arty}" if free >= 0 else f"{-free} too many out")


def _army(army: Army, player: Player) -> Iterator[Tile]:
    places = [unit.place for unit in army.units if unit.owner == player]
    statuses = [army.formation_status(name) for name in army.formations if army.owner(name) == player]
    yield Tile("Formations", statuses.count(IN_PLAY), "on the map")
    yield Tile("Units", places.count(IN_PLAY), "on the map")
    yield Tile("Reinforcements", places.count(DUE), "to come")

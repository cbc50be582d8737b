"""What the player says of a fight, since only the map shows it: the terrain, and the modifiers that they name."""

from collections.abc import Iterable

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import PROHIBITED
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.tables import names


def read(charts: Charts, asked: Iterable[str]) -> frozenset[str]:
    """Return the keys of all that follows from these names. A respelled modifier also goes by its rule."""
    keys = {fact: fact for fact in w.FIGHT_FACTS} | {row.name: row.key for row in charts.fight_modifiers}
    found = set()
    for name in asked:
        if key := names.exact(name, [*keys, *keys.values()]):
            found.add(keys.get(key, key))
        else:
            key = names.resolve(name, {**keys, **charts.terrain}, "modifier or terrain")
            found |= {keys[key]} if key in keys else set()
        if terrain := names.exact(key, charts.terrain):
            found |= effects_of(charts, terrain)
    if w.BY_AIR in found:
        found.add(w.SUPPRESSION)
    return frozenset(found)


def effects_of(charts: Charts, terrain: str) -> set[str]:
    """Return what a row of the Terrain chart means for a fight."""
    feature, found = charts.terrain[terrain], set()
    is_a_hexside = feature.kind == w.HEXSIDE
    if feature.effects["Combat"] != "No":
        found.add(w.TERRAIN_HEXSIDE if is_a_hexside else w.TERRAIN)
    if feature.effects["Key"] != "No":
        found.add(w.KEY_TERRAIN)
    if built_up := names.exact(terrain, (w.CITY, w.URBAN)):
        found.add(built_up)
    if feature.kind == w.HEX and feature.costs["Tac"] == PROHIBITED:
        found.add(w.BARRED_TO_TAC)
    return found


def hexes(charts: Charts) -> list[str]:
    """Return the kinds of hex that matter to a fight. The series' own stand in for those that the chart lacks."""
    found = _that_matter(charts, w.HEX) or [w.TERRAIN]
    return [*found, *(each for each in (w.CITY, w.URBAN) if not names.exact(each, found))]


def hexsides(charts: Charts) -> list[str]:
    return (
        _that_matter(charts, w.HEXSIDE)
        or [row.name for row in charts.fight_modifiers if row.key == w.TERRAIN_HEXSIDE][:1]
    )


def has_key_terrain(charts: Charts) -> bool:
    return any(w.KEY_TERRAIN in effects_of(charts, name) for name in charts.terrain)


def _that_matter(charts: Charts, kind: str) -> list[str]:
    rows = (name for name, feature in charts.terrain.items() if feature.kind == kind and not feature.is_barrier)
    return [name for name in rows if effects_of(charts, name)]

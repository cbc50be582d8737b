"""The Terrain Effects chart, as the series' books print it."""

import re
from collections.abc import Sequence

from turnsheet.errors import Faults, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import cost
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing.headed import Headed
from turnsheet.games.bcs.players import Player
from turnsheet.importing.account import Account
from turnsheet.importing.headings import Headings
from turnsheet.tables.grid import NOWHERE, Grid, Spot
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, bare, choice, fold, text, unmarked, yes_no

HEADINGS = ("Terrain", "Kind", *w.MOVEMENT_TYPES, *w.TERRAIN_EFFECTS)
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "¾": "3/4"}
_OTHER_COLUMNS = Headings({"Kind": ["Kind"], **{name: [f"* {name} *"] for name in w.TERRAIN_EFFECTS}})


def read_terrain(chart: Headed, account: Account, charts: Charts) -> Grid:
    kinds = {fold(name): feature.kind for name, feature in charts.terrain.items()}
    places, rows, guessed = {"Terrain": 0} | chart.places | _other_columns(chart), [], []
    account.use(*(chart.headings[place] for place in places.values()))
    for line in chart.rows:
        cells = {column: line[places[column]] if column in places else NOWHERE for column in HEADINGS}
        name = Spot(unmarked(line[0].value), line[0].where)
        if not cells["Kind"].words:
            kind = kinds.get(fold(name.value)) or _likely_kind(
                name.words, [line[at].words for at in chart.places.values()]
            )
            cells["Kind"] = Spot(kind, name.where)
            if fold(name.value) not in kinds and kind != w.HEX:
                guessed.append(f"{name.words} is a {kind}")
                account.guessed.append(cells["Kind"])
        for column in w.TERRAIN_EFFECTS:
            spot = cells[column]
            cells[column] = Spot(spot.get(_effect), spot.where) if spot.fits(_effect) else spot
        rows.append([name, *(cells[column] for column in HEADINGS[1:])])
    if missing := [column for column in w.TERRAIN_EFFECTS if column not in places]:
        account.notes.append(f"This has no column for {listed(missing)}, so that is No for every terrain.")
    if guessed:
        account.notes.append(f"Check the Kind that is guessed: {listed(guessed, 'and')}.")
    return rows


def _other_columns(chart: Headed) -> dict[str, int]:
    """Find the columns of the kinds and the effects.

    A heading's first line can stand above it, and be out of step, so there only the order of the words counts.
    """
    free = [place for place in range(1, len(chart.headings)) if place not in chart.places.values()]
    found = {name: places[0] for name, places in _OTHER_COLUMNS.places(chart.headings).items() if places[0] in free}
    above = _OTHER_COLUMNS.places(chart.above[-1]) if chart.above else {}
    named_above = sorted((name for name in above if name not in found), key=above.__getitem__)
    still_free = [place for place in free if place not in found.values()]
    return found | dict(zip(named_above, still_free, strict=False))


def terrain_rows(table: Table, charts: Charts, _: Player) -> tuple[list[Cells], str]:
    barriers = {fold(name) for name, feature in charts.terrain.items() if feature.is_barrier}
    faults, rows = Faults(), list[Cells]()
    for name, row in table.keyed(HEADINGS, text).items():
        with faults.gathered():
            prices = [row.get(column, _price) for column in w.MOVEMENT_TYPES]
            effects = [row.get(column, _effect) for column in w.TERRAIN_EFFECTS]
            kind = row.get("Kind", choice(*w.TERRAIN_KINDS))
            rows.append([name, kind, *prices, *effects, "Yes" if fold(name) in barriers else None])
    faults.refuse()
    return rows, counted(len(rows), "terrain")


def _price(value: Cell) -> str:
    words = text(unmarked(value)).replace("\u2044", "/")
    words = _FRACTIONS.get(words, words)
    cost(words)  # so that a refusal names the file's own cell
    return words


def _likely_kind(name: str, prices: Sequence[str]) -> str:
    if re.search(r"\b(road|track|trail|rr|rail\w*|highway)s?\b", fold(name)):
        return w.ROAD
    is_a_side = any(price.startswith("+") for price in prices) or re.search("river|stream|barrier|hexside", fold(name))
    return w.HEXSIDE if is_a_side else w.HEX


def _effect(value: Cell) -> str:
    if re.fullmatch(r"yes ?(\(1\)|¹)", fold(value)):
        return "Yes (1)"
    return "Yes" if bare(value) and yes_no(unmarked(value)) else "No"

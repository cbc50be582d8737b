"""Makes up rosters, Orders of Arrival and roll tables, and lays each out in a random one of the ways that books have.

Each maker gives the text of a file, and the data that it stands for. A plain layout has only what the manual shows.
"""

from itertools import pairwise, product
from typing import NamedTuple

PLAYERS = ("Red", "Blue")
TREES = ("Oak", "Elm", "Ash", "Yew", "Fir", "Box", "Bay", "Gum")
BIRDS = ("Heron", "Plover", "Snipe", "Wren", "Lark", "Swift", "Owl", "Jay", "Kite", "Rook", "Tern", "Ibis")
DITTOS = ('"', "''", "〃", "do.", "ditto")


class Unit(NamedTuple):
    name: str
    player: str
    formation: str | None
    steps: int | None
    turn: int | None
    leaves: bool = False


def written(rows, random, plain):
    """Rows as a file has them. One that is typed by hand leaves a ditto mark or a stray quote unescaped."""
    separator = random.choice(",;\t")
    by_hand, width = not plain and random.random() < 0.6, max(map(len, rows))

    def spelled(cell):
        cell = "" if cell is None else str(cell)
        if separator in cell or ('"' in cell and not by_hand):
            return '"{}"'.format(cell.replace('"', '""'))
        return cell

    padded = random.random() < 0.7
    return "\n".join(separator.join(map(spelled, [*row, *[None] * padded * (width - len(row))])) for row in rows)


def with_margins(rows, random, title):
    above = random.choice([[], [[title]], [[title], []], [[title], ["Printed for the club, second edition"], []]])
    return above + rows + random.choice([[], [], [[], ["* See the rules for the details of this."]], [["Page 1"]]])


def thinned(cells, style, random):
    """A column in which a value that is the same as the one above is a ditto mark, or is left empty."""
    mark = random.choice(DITTOS) if style == "ditto" else None
    if style not in ("ditto", "once"):
        return cells
    return [cells[0], *(mark if cell == above and cell is not None else cell for above, cell in pairwise(cells))]


def made_up_units(random, with_sizes, with_turns):
    units, trees, birds = [], random.sample(TREES, len(TREES)), iter(random.sample(BIRDS, len(BIRDS)) * 3)
    for player in random.choice([PLAYERS, PLAYERS, PLAYERS[:1], PLAYERS[1:]]):
        for _ in range(random.randint(1, 3)):
            formation = random.choice([f"{trees.pop()} Div", f"KG {TREES[len(units) % 8]}{player[0].lower()}e", None])
            for _ in range(random.randint(1, 3)):
                number, kind = len(units) + 1, random.choice(["Inf Bn", "Tank Bn", "Rifle Rgt", "Pio Coy"])
                name = f"{number} {kind}" if with_sizes else f"{next(birds)} {'I' * (number // 12)}".strip()
                turn = random.choice([None, None, 2, 3]) if with_turns else None
                units.append(Unit(name, player, formation, random.randint(1, 9), turn))
    return units


def a_roster(random, plain):
    units = made_up_units(random, with_sizes=random.random() < 0.8, with_turns=random.random() < 0.5)
    if not plain and random.random() < 0.3:
        odd = random.randrange(len(units))
        units[odd] = units[odd]._replace(name=random.choice(['"Big" Cat Bn', 'Gun Bty 5"', '"Big Cat Bn']))
    if random.random() < 0.3 and units[1:]:
        unknown = random.randrange(1, len(units))
        units[unknown] = units[unknown]._replace(steps=None)
    styles = ["column", "caption"] if plain else ["column", "caption", "caption", "ditto", "once"]
    shown = {
        "player": random.choice(styles),
        "formation": random.choice(["column"] if plain else styles),
        "turn": random.choice(["column"] if plain else styles) if any(unit.turn for unit in units) else None,
    }
    captioned = [key for key, style in shown.items() if style == "caption"]
    random.shuffle(captioned)
    columns = [key for key, style in shown.items() if style not in ("caption", None)] + ["name", "steps"]
    columns += random.sample(["hex", "move"], random.randint(0, 2))
    if "once" not in shown.values():  # an outline has its columns from the general to the particular
        random.shuffle(columns)
    in_order = [*captioned, *(columns[: columns.index("turn") + 1] if shown["turn"] == "once" else ())]
    units.sort(key=lambda unit: [str(getattr(unit, key) or "") for key in in_order])
    if "caption" in (shown["formation"],) and random.random() < 0.5 and "formation" not in columns:
        caption_column = columns.index("name")
    else:
        caption_column = 0
    words = {
        "player": ["Side", "Player", "Nation"],
        "formation": ["Formation", "Division"],
        "turn": ["Turn", "Arrives"],
    }
    words |= {"name": ["Unit", "Unit name"], "steps": ["Steps", "Max. steps"], "hex": ["Hex"], "move": ["MA"]}
    headings = [random.choice(words[column]) for column in columns]
    cells = {
        column: thinned(_column(units, column, shown.get(column)), shown.get(column), random) for column in columns
    }
    is_stacked = captioned[:1] == ["player"] and random.random() < 0.5
    rows, above = [] if is_stacked else [headings], None
    for index, unit in enumerate(units):
        changed = [above is None or getattr(unit, key) != getattr(above, key) for key in captioned]
        for key in captioned[changed.index(True) :] if any(changed) else ():
            place = caption_column if key == "formation" else 0
            if key != "turn" or unit.turn or captioned[0] == "turn" or random.random() < 0.5 or not index:
                rows.append([None] * place + [_caption(unit, key, random)])
            rows += [headings] if is_stacked and key == "player" else []
        rows.append([cells[column][index] for column in columns])
        rows += [["-----"] * len(columns)] if random.random() < 0.05 else []
        above = unit
    if random.random() < 0.2:
        total = {"name": "Total", "steps": sum(unit.steps or 0 for unit in units)}
        rows.append([total.get(column) for column in columns])
    return written(with_margins(rows, random, "Autumn Storm"), random, plain), units


def _column(units, column, style):
    if column in ("hex", "move"):
        return [f"A{10 + index}" if column == "hex" else 4 + index % 3 for index in range(len(units))]
    nothing = {"formation": "Independent", "turn": "Start"}.get(column) if style in ("ditto", "once") else None
    return [getattr(unit, column) or nothing for unit in units]


def _caption(unit, key, random):
    if key == "player":
        return random.choice(["{}", "{} forces", "{} units"]).format(unit.player)
    if key == "formation":
        return unit.formation or "Independent units"
    if not unit.turn:
        return random.choice(["At start", "Set-up"])
    return random.choice([f"Turn {unit.turn}", f"Turn {unit.turn} reinforcements", f"Arriving {unit.turn} Oct"])


def an_order_of_arrival(random, plain):
    units = made_up_units(random, with_sizes=True, with_turns=False)
    units = [unit._replace(turn=random.randint(2, 5), steps=None, leaves=random.random() < 0.2) for unit in units]
    whose = random.choice(
        ["column", "caption"] if plain else ["column", "caption", "stacked", "beside", "ditto", "once"]
    )
    when = random.choice(["column", "once", "ditto"] if plain else ["column", "once", "ditto", "caption"])
    way = random.choice(["entry"] if plain else ["entry", "front", "action", "beside", "caption", "stacked"])
    if whose == "beside" and way in ("entry", "action"):
        way = "front"
    spelling = random.choice(["{}", "Turn {}", "{} Oct", "Oct {}, 1943"][when == "caption" :])
    parts = [key for key, style in (("player", whose), ("leaves", way)) if style in ("caption", "stacked")]
    random.shuffle(parts)
    lists = list(product(PLAYERS if whose == "beside" else [None], (False, True) if way == "beside" else [None]))
    lines = {}
    for unit in sorted(units, key=lambda unit: (*(getattr(unit, key) for key in parts), unit.turn, unit.player)):
        key = unit.turn, None if whose == "beside" else unit.player, None if way == "beside" else unit.leaves
        lines.setdefault(key, []).append(unit)
    headings = [random.choice(["Turn", "Date" if "Oct" in spelling else "Game Turn"])] * (when != "caption")
    headings += ["Side"] * (whose in ("column", "ditto", "once")) + ["Entry Area"] * (
        way == "entry" or when == "caption"
    )
    headings += ["Action"] * (way == "action")
    for player, leaves in lists:
        kind = {None: "", False: "Arrivals", True: "Withdrawals"}[leaves]
        headings.append(f"{player or ''} {kind}".strip() or "Units")
    rows, above, is_stacked = [], None, "stacked" in (whose, way)
    for (turn, _, _), alike in lines.items():
        first = alike[0]
        changed = [above is None or getattr(first, key) != getattr(above, key) for key in parts]
        rows += [headings] if above is None and not is_stacked else []
        for key in parts[changed.index(True) :] if any(changed) else ():
            rows.append([first.player if key == "player" else "Withdrawals" if first.leaves else "Arrivals"])
        rows += [headings] if any(changed) and is_stacked else []
        is_new = any(changed) or above is None
        cells = {"Side": first.player, "Action": "Withdraw" if first.leaves else "Arrive"}
        cells["Entry Area"] = "Remove" if first.leaves and way == "entry" else "B"
        if not is_new and first.player == above.player and whose in ("ditto", "once"):
            cells["Side"] = '"' if whose == "ditto" else None
        is_the_same_turn = not is_new and turn == above.turn
        if when == "caption":
            rows += [] if is_the_same_turn else [[spelling.format(turn)]]
        else:
            cells[headings[0]] = {"once": None, "ditto": '"'}.get(when, 0) if is_the_same_turn else 0
            cells[headings[0]] = spelling.format(turn) if cells[headings[0]] == 0 else cells[headings[0]]
        row = [cells[heading] for heading in headings[: -len(lists)]]
        for player, leaves in lists:
            own = [unit for unit in alike if player in (None, unit.player) and leaves in (None, unit.leaves)]
            row.append(
                ("Remove " * (way == "front" and first.leaves) + _listed(own)) if own else random.choice([None, "-"])
            )
        rows.append(row)
        above = first
    return written(with_margins(rows, random, "Autumn Storm"), random, plain), units


def _listed(units):
    formations = dict.fromkeys(unit.formation for unit in sorted(units, key=lambda unit: not unit.formation))
    names = {each: ", ".join(unit.name for unit in units if unit.formation == each) for each in formations}
    return " ".join(f"{each} ({names[each]})" if each else names[each] for each in formations)


def a_roll_table(random, plain):
    """Gives the text, the dice, and for each of turns 1 and 9 the result of every throw, by column."""
    dice, throws = random.choice([("1d6", range(1, 7)), ("2d6", range(2, 13)), ("1d10", range(1, 11))])
    stand = random.choice(["down", "down", "across"] if plain else ["down", "across", "beside", "under", "headless"])
    columns = random.choice([["Loot"], ["Raw", "Old"], ["1:2", "1:1", "2:1"], ["1-4", "5-8", "9+"], ["1", "2", "3"]])
    columns = (
        ["Result"]
        if stand == "headless"
        else columns
        if len(columns) > 1 or stand in ("down", "across")
        else ["Raw", "Old"]
    )
    periods = random.choice([["1-8", "9+"], [None], [None]]) if stand == "down" else [None]
    results = random.choice([["Rout", "Shaken", "Steady", "Eager"], ["0", "1", "2", "3"], ["1+", "2", "1-2", "2/4"]])
    count = random.randint(2, 4)

    def runs():
        starts = [throws[0], *sorted(random.sample(throws[1:], count - 1)), throws[-1] + 1]
        return [range(first, after) for first, after in pairwise(starts)]

    def spelled(run):
        ways = [f"{run[0]}-{run[-1]}", f"{run[0]} to {run[-1]}"] if run[1:] else [str(run[0])]
        ways += [f"{run[0]}+", f"{run[0]} or more"] if run[-1] == throws[-1] else []
        ways += [f"{run[-1]} or less"] if run[0] == throws[0] else []
        ways += ["-".join(map(str, run))] if len(run) == 3 and not plain else []
        return random.choice(ways)

    table = {}
    for period in periods:
        shared = runs()
        for column in columns:
            if stand in ("beside", "under"):
                table[period, column] = list(zip(runs(), results, strict=False))
            else:
                table[period, column] = [(run, random.choice(results)) for run in shared]
    corner = random.choice(["Roll", "Die", dice] if plain else ["Roll", "Die", None, "Knuckles"])
    first = table[periods[0], columns[0]]
    if stand == "across":
        # Roll in the corner, over labels that could be the rolls, would say that they are.
        is_titled = corner not in (None, "Knuckles") and columns[0] == "1-4"
        rows = [[None, corner]] * is_titled + [
            ["Strength" if is_titled else corner, *(spelled(run) for run, _ in first)]
        ]
        rows += [[column, *(result for _, result in table[None, column])] for column in columns]
    elif stand == "under":
        rows = [["Troops", *results[:count]], *([c, *(spelled(run) for run, _ in table[None, c])] for c in columns)]
    elif stand == "beside":
        rows = [[*columns, "Losses"]]
        rows += [[*(spelled(table[None, c][at][0]) for c in columns), results[at]] for at in range(count)]
    else:
        rows = _rolls_down(table, periods, [corner, *columns], spelled, random, plain)[stand == "headless" :]
    wanted = {
        turn: {c: [result for run, result in table[period, c] for _ in run] for c in columns}
        for turn, period in ((1, periods[0]), (9, periods[-1]))
    }
    return written(with_margins(rows, random, "Foraging"), random, plain), dice, wanted


def _rolls_down(table, periods, headings, spelled, random, plain):
    style = random.choice(["column", "once"] if plain else ["column", "once", "ditto", "caption", "stacked"])
    has_a_column = periods[1:] and style not in ("caption", "stacked")
    rows = [] if periods[1:] and style == "stacked" else [["Turns", *headings] if has_a_column else headings]
    for period in periods:
        rows += [] if has_a_column or not period else [[f"Turns {period}"], *[headings] * (style == "stacked")]
        runs = [run for run, _ in table[period, headings[1]]]
        results = [[result for _, result in table[period, column]] for column in headings[1:]]
        results = [thinned(column, "ditto" if style == "ditto" else "", random) for column in results]
        labels = [thinned([period] * len(runs), style, random)] if has_a_column else []
        rows += map(list, zip(*labels, map(spelled, runs), *results, strict=True))
    return rows

"""Gives each unit of a roster a name of its own, and its formation's whole name, whatever the order of the rows."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import inf

from turnsheet.errors import Faults
from turnsheet.games.bcs.army.army import Army, meant_by
from turnsheet.games.bcs.importing.roster_units import ListedUnit
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.tables import names
from turnsheet.tables.grid import some
from turnsheet.tables.values import fold


def told_apart(army: Army, entries: Sequence[ListedUnit], faults: Faults, notes: list[str]) -> list[ListedUnit]:
    """Return the entries, each with a name of its own, in the order in which to add them."""
    entries = _in_formations(army, entries, faults, notes)
    known = army.former_names | {fold(name): name for name in army.names}
    namesakes: dict[str, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        namesakes[fold(entry.name)].append(place)
    apart, numbered = [], []
    for name, places in namesakes.items():
        homes: dict[tuple[str | None, Player | None], list[int]] = defaultdict(list)
        for place in places:
            homes[entries[place].formation, entries[place].owner].append(place)
        sides = {owner or FIRST for _, owner in homes} | ({army.unit(known[name]).owner} if name in known else set())
        for (formation, owner), repeats in homes.items():
            entry = entries[repeats[0]]
            longer = f"{entry.name} ({formation or (army.player(owner or FIRST) if len(sides) > 1 else 'Independent')})"
            earlier = (f"{entry.name} ({old})" for old in army.former_names_of(formation or ""))
            renamed = army.former_names.get(name)
            if had := next((each for each in (longer, *earlier) if fold(each) in known), None):
                entry, renamed = entry._replace(name=had), None
            elif not (renamed and _is_that_unit(army, entry, renamed, alone=True)):
                renamed = None
                if not (_is_that_unit(army, entry, known[name], len(homes) == 1) if name in known else len(homes) == 1):
                    entry = entry._replace(name=longer)
                    apart.append(longer)
            repeats.sort(key=lambda place: (-(entries[place].steps or 0), str(entries[place][4:])))
            for number, place in enumerate(repeats, 1):
                own = f"{entry.name} ({number})" if number > 1 else renamed or entry.name
                now_in = formation_now(army, known[fold(own)]) if fold(own) in known else ""
                entries[place] = entries[place]._replace(name=known.get(fold(own), own), formation=now_in or formation)
                if number > 1 and fold(own) not in known:
                    numbered.append(own)
    if apart:
        notes.append(f"The same name in two formations is two units: {some(apart, 5)}.")
    if numbered:
        notes.append(f"A name that is repeated within a formation is numbered: {some(numbered, 5)}.")
    # A formation comes before any whose name starts with its own, so that it is not taken for that one's first words.
    formations = {entry.formation for entry in entries if entry.formation}
    shorter = {name for name in formations if len(names.begun(name, formations)) > 1}
    return sorted(entries, key=lambda entry: len(entry.formation) if entry.formation in shorter else inf)


def formation_now(army: Army, name: str) -> str:
    """Return a unit's formation. On a map that starts empty, it has none until it is set up."""
    return "" if not army.state.turn and name in army.charts.off_the_map else army.unit(name).formation


def _is_that_unit(army: Army, entry: ListedUnit, name: str, alone: bool) -> bool:
    """Tell whether the entry is the game's unit of that name, even if that has been transferred."""
    unit = army.unit(name)
    if entry.owner not in (None, unit.owner):
        return False
    if (entry.formation or "") == unit.formation:
        return True
    is_open = not entry.formation or not formation_now(army, name)
    return entry.formation in army.former_formations(name) or (alone and is_open)


def _in_formations(army: Army, entries: Sequence[ListedUnit], faults: Faults, notes: list[str]) -> list[ListedUnit]:
    """Return the entries with their formations' whole names.

    First words complete only to one that the game had before.
    """
    new: dict[str, list[ListedUnit]] = defaultdict(list)
    for entry in entries:
        new[fold(entry.formation)].append(entry)

    @cache
    def whole(key: str, owner: Player | None) -> tuple[str, Player | None]:
        asked = min(str(entry.formation) for entry in new[key])
        asked = army.formation_now_called(asked)
        own = [name for name in army.formations if owner in (None, army.owner(name))]
        owners = {entry.owner for entry in new[key] if entry.owner}
        if meant := meant_by(asked, own):
            if fold(name := names.resolve(asked, meant, "formation") if meant[1:] else meant[0]) != key:
                notes.append(f"{new[key][0].formation} is taken to be {name}.")
            return name, army.owner(name)
        if owner and (names.exact(asked, army.formations) or owner > min(owners)):
            notes.append(f"Both players have a formation called {asked}. One is now {asked} ({army.player(owner)}).")
            return f"{asked} ({army.player(owner)})", owner
        return asked, owner or min(owners, default=None)

    found = []
    for entry in entries:
        with faults.gathered(entry.row.where("Formation")):
            formation, owner = whole(fold(entry.formation), entry.owner) if entry.formation else (None, entry.owner)
            found.append(entry._replace(formation=formation, owner=owner))
    return found

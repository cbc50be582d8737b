"""Reads format 1, and turns its rows into those of format 2. Frozen: what a release has saved never changes.

It gives plain JSON and knows no effect's class, so that no later change to the rules can change what it does.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from turnsheet.saves.entry import CHART, NEW, Entry
from turnsheet.saves.identity import new_id
from turnsheet.tables.table import Cells

Json = dict[str, Any]

# Format 1 logged a chart's cells by position.
_HEADINGS = {
    "AirPoints": "Die, Poor, Normal, Good",
    "Replacements": "Die, AV, Non-AV",
    "Activations": "From, To, Primary, Secondary, Primary only for",
    "ActivationTypes": "Type, Tier, Needs, Designated in advance, Can be replaced, Second activation, Restrictions",
    "Surges": "Surge, Earliest, Turns away, Duration, Side, Games starting by, Note",
    "SurgeAllotments": "Surge, Entry Surge, Entry Response, Later Surge, Later Response",
    "KonradLeaves": "Leaves",
    "KonradReturns": "Returns, In formation",
    "HeavyTanks": "Rule, Steps on return, Takes replacements",
    "EntryRolls": "Group, First roll, Last roll, After group, Needs",
    "UnitTypes": "Type, AV",
    "OrderOfArrival": "Date, Action, Unit, Formation, Entry area, Steps, Fatigue, Amount, Group, "
    "Konrad III formation, Note",
    "Terrain": "Terrain, Kind, Leg, Tac, Truck, Combat, Blocking, Key",
    "Briefing": "Topic, Orders",
    "Divisions": "Side, Division, Bases, Vehicles, Figures",
    "StartingUnits": "Unit, Side, Division, Type, Figures",
    "FigureTypes": "Figure, Full name, Slots, Officer, Note",
    "Sides": "Side, Actions, Starts on, Enemy keeps tokens on, Note",
    "Tokens": "Token, Becomes, With an officer",
    "Rulings": "Ruling, Note",
    "Settings": "Setting, Value, Note",
}
_AXIS = 1  # the only player
_KONRAD = "Konrad III"  # the only surge that took units off
_TRAITS = ("av", "heavy", "back", "replaced_on", "replaced")


def sealed(row: Cells) -> str:
    number, turn, day, kind, unit, face, source, value, sentence, click, details, check = row
    return (
        f"{number}\x1f{turn}\x1f{day or ''}\x1f{kind}\x1f{unit or ''}\x1f{'' if face is None else face}\x1f"
        f"{source or ''}\x1f{'' if value is None else value}\x1f{sentence}\x1f{click}\x1f{details or ''}"
        f"{str(check)[:1]}"
    )


def upgraded(entries: Sequence[Entry]) -> list[Entry]:
    effects_of = _patrol if entries[0].details.get("game") == "last-patrol" else _panzers
    upgraded = []
    for entry in entries:
        old = entry.details
        if entry.kind == NEW:
            upgraded.append(entry)
            continue
        if entry.kind == CHART:
            effects = [{"do": "chart", **old, "columns": _HEADINGS[old["chart"]].split(", ")}]
        else:
            effects = list(effects_of(entry))
        kept = {key: old[key] for key in ("roll", "minor") if key in old}
        upgraded.append(entry._replace(details={**kept, "effects": effects}))
    return upgraded


def _panzers(entry: Entry) -> Iterator[Json]:
    """Any row may have been undone, so each one names the units and formations that it refers to."""
    old, formations = entry.details, dict[str, str]()

    def formation(name: str) -> str:
        return formations.setdefault(name, new_id("formation", name)) if name else ""

    effects = [*_panzers_turn(entry), *_panzers_unit(entry, formation)]
    for name, level in old.get("fatigue", {}).items():
        effects.append({"do": "fatigue", "formation": formation(name), "level": level})
    for name, place in old.get("away", {}).items():
        reason = _KONRAD if place == "withdrawn" else ""
        effects.append({"do": "away", "formation": formation(name), "place": place, "with": reason})
    for group, day in old.get("groups", {}).items():
        effects.append({"do": "group", "group": group, "day": day})
    if "activation" in old:
        effects.append({"do": "activation", "formation": formation(entry.unit), **old["activation"]})
    if "surge" in old:
        effects.append({"do": "surge", "surge": entry.unit, **old["surge"]})
    for name, identity in formations.items():
        yield {"do": "name formation", "formation": identity, "name": name, "owner": _AXIS}
    yield from effects


def _panzers_turn(entry: Entry) -> Iterator[Json]:
    old = entry.details
    turn = old.get("turn", {})
    if turn:
        yield {"do": "turn", "day": turn["day"]}
        yield {"do": "condition", "condition": "Weather", "value": turn["weather"]}
        yield {"do": "condition", "condition": "Trafficability", "value": turn["trafficability"]}
    for pool, points in old.get("give", {}).items():
        source = {"from": entry.unit, "all_faces": old.get("all_faces", 0)}
        yield {"do": "give", "player": _AXIS, "pool": pool, "points": points, **source}
    for pool, points in (turn.get("carried") or old.get("left", {})).items():
        yield {"do": "left", "player": _AXIS, "pool": pool, "points": points}
    if entry.kind == "arty":
        yield {"do": "arty", "player": _AXIS, "points": entry.value}


def _panzers_unit(entry: Entry, formation: Callable[[str], str]) -> Iterator[Json]:
    old = entry.details
    if "set" not in old:
        return
    unit, fields = new_id("unit", entry.unit), dict(old["set"])
    traits = {name: fields.pop(name) for name in _TRAITS if name in fields}
    if "with_konrad" in fields:
        traits["away_with"] = _KONRAD if fields.pop("with_konrad") else ""
    if "formation" in fields:
        fields["formation"] = formation(fields["formation"])
    yield {"do": "name unit", "unit": unit, "name": entry.unit, "owner": _AXIS}
    yield {"do": "unit", "unit": unit, **fields}
    yield {"do": "traits", "unit": unit, **traits}
    if "tally" in old:
        yield {"do": "lost", "formation": formation(old["tally"][0]), "steps": old["tally"][1]}
    if "listing" in old:
        name, where = old["listing"]
        listing = {"unit": unit, "formation": formation(name)}
        if entry.kind == "arrival":
            yield {"do": "arrived", **listing, "entry": where, "extra": bool(old.get("extra"))}
        else:
            yield {"do": "departed", **listing, "reason": where}
    if entry.kind == "replacement":
        yield {"do": "replaced", "unit": unit}


def _patrol(entry: Entry) -> Iterator[Json]:
    old = entry.details
    if "game" in old:
        fields = dict(old["game"])
        if "captures" in fields:
            fields["captures"] = [[new_id("unit", name) for name in pair] for pair in fields["captures"]]
        yield {"do": "game", **fields}
    if "deployed" in old:
        yield {"do": "deploy"}
    for name, fields in [*old.get("units", {}).items(), *((each["name"], each) for each in old.get("deployed", ()))]:
        yield {"do": "unit", "unit": new_id("unit", name), **_patrol_unit(fields)}
    if "night" in old:
        yield {"do": "round", "night": old["night"]}
    if "faces" in old:
        yield {"do": "dice", "faces": old["faces"]}


def _patrol_unit(old: Mapping[str, Any]) -> Json:
    fields = dict(old)
    if fields.get("aboard"):
        fields["aboard"] = new_id("unit", fields["aboard"])
    if "next_to" in fields:
        fields["next_to"] = [new_id("unit", name) for name in fields["next_to"]]
    return fields

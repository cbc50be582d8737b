"""Asks for the values on the face that a fight needs. Those of a unit of the same type are ready as the answer."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.face import Face, read_face
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import barrage, values
from turnsheet.games.bcs.fights.target_hex import supports, why_no_combat_unit
from turnsheet.games.bcs.sheets import card, fight_picks, unit_faces
from turnsheet.games.bcs.sheets.fight_picks import values_question
from turnsheet.games.bcs.sheets.matchup import Matchup

_MOST_MODELS = 3


def offer_to_change(army: Army, unit: Unit) -> Offer:
    label = "Give its values" if values.lacks_values(unit) else unit_faces.in_short(unit.up)
    return _drafting(label, unit, _draft(army, unit))


def asked_about(matchup: Matchup) -> Unit | None:
    """Return the unit whose values the player wants to change, or else the first that the fight lacks them of."""
    army, target = matchup.army, matchup.target
    own = [matchup.unit] if matchup.unit else []
    involved = [*own, *target.units]
    involved += [each for unit in own for each in supports(army, unit)]
    involved += [each for unit in target.units for each in target.supports(unit) if _counts_av(matchup)]
    if opened := next((unit for unit in involved if values_question(unit) in army.selection.asking), None):
        return opened
    if not own:
        return next(iter(barrage.in_doubt(target)), None)
    if not matchup.defenders or matchup.own_sum is not None:
        return None
    if any(why_no_combat_unit(army, unit) for unit in (*own, target.units[0])):
        return None
    return next(filter(values.lacks_values, involved), None)


def _counts_av(matchup: Matchup) -> bool:
    """Tell whether the enemy's Support could be engaged. Otherwise only that it is there counts."""
    return bool(matchup.unit and matchup.unit.up.has_av and not matchup.target.real_av)


def _draft(army: Army, unit: Unit) -> Face:
    if line := army.selection.asking.get(values_question(unit)):
        return read_face(line)
    if unit.up.is_known:
        return unit.up
    if models := values.models_for(army, unit):
        return models[0].values(unit.face)
    other = next(unit.values(face) for face in w.COUNTER_FACES if face != unit.face)
    if not other.has_av:
        return Face()
    # Armour mostly keeps its AV when it is turned over. The AR and the movement are left for the player to read.
    return replace(other, ar=None, traits=tuple(trait for trait in other.traits if trait not in w.MOVEMENT_TYPES))


def _drafting(label: str, unit: Unit, draft: Face, is_on: bool = False) -> Offer:
    return fight_picks.offer_answer(label, values_question(unit), draft.in_one_line(), is_on)


def prompt(matchup: Matchup, unit: Unit) -> str:
    asked = f"What is printed on the {unit.face} face of {unit.name}{', in Support' if unit.in_support else ''}?"
    if missing := _what_is_missing(unit, _draft(matchup.army, unit)):
        return f"{asked} Click on {missing} below, and on all else that it has. Nothing is rolled yet."
    return f"{asked} If the values below are right, keep them. Nothing is rolled yet."


def _what_is_missing(unit: Unit, draft: Face) -> str:
    if unit.in_support and not draft.has_av:
        return "its AV"
    if not unit.in_support and draft.ar is None:
        return "its AR"
    if _is_open_whether_it_has_av(unit, draft):
        return "its AV, or else Assault arrow,"
    return "the kind of its AV" if draft.has_av and not any(map(draft.has, w.AV_KINDS)) else ""


def _is_open_whether_it_has_av(unit: Unit, draft: Face) -> bool:
    """Armour is not taken for infantry only because no AV has been clicked."""
    is_said = draft.has_av or draft.has(w.ARROW) or draft.is_unprepared or (draft.is_known and draft == unit.up)
    return unit.av and not is_said


def offers(matchup: Matchup, unit: Unit) -> Iterator[Offer]:
    """Yield the ways to answer: the values on the card, for this unit or its sisters too, or another unit's."""
    army = matchup.army
    draft = _draft(army, unit)
    keep = Offer("Keep these values", values.RATE.name, values.arguments_for(unit.name, unit.face, draft))
    if draft == unit.up:
        keep = fight_picks.offer_answer(keep.label, values_question(unit), None)
    if missing := _what_is_missing(unit, draft):
        keep = keep._replace(advice=f"First click on {missing.rstrip(',')}, in the middle of the Activation sheet.")
    yield keep._replace(is_prompted=True)
    if (sisters := values.unrated_sisters(army, unit, unit.face)) and draft.is_known:
        label = f"Keep them for all {len(sisters) + 1} of this type in {unit.formation}"
        args = values.arguments_for(unit.name, unit.face, draft) | {"all": True}
        yield Offer(label, values.RATE.name, args, advice=keep.advice)
    if values_question(unit) in army.selection.asking and unit.up.is_known:
        way_out = fight_picks.offer_answer("Cancel", values_question(unit), None)
    else:
        way_out = fight_picks.offer_own_sum("Use my own sum…")
    others = [model for model in values.models_for(army, unit) if model.values(unit.face) not in (draft, unit.up)]
    alike = [_offer_model(unit, model) for model in others[:_MOST_MODELS]]
    yield from alike[:1]
    if matchup.unit or unit.up.is_known:
        yield way_out
    yield from alike[1:]


def _offer_model(unit: Unit, model: Unit) -> Offer:
    printed = ", ".join(unit_faces.in_short(model.values(unit.face)).split(" · ")[:2])
    return Offer(
        f"As {model.name}: {printed}", values.RATE.name, {"unit": unit.name, "face": unit.face, "like": model.name}
    )


def fill(filling: card.Filling, matchup: Matchup, unit: Unit) -> None:
    army = matchup.army
    draft = _draft(army, unit)
    shown = "?" if _what_is_missing(unit, draft) else unit_faces.in_short(draft)
    filling.title(unit.owner, unit.name, _drafting(shown, unit, draft))
    filling.faces(unit.owner, unit_faces.offer_faces(unit))
    first, second = card.SIX_ACROSS
    third, fourth, fifth, sixth = card.FOUR_ACROSS
    if not unit.in_support:
        filling.ask("AR", [_drafting(str(ar), unit, replace(draft, ar=ar), ar == draft.ar) for ar in range(6)], first)
    avs = [
        _drafting(str(av), unit, _with_av(draft, None if av == draft.av else av), av == draft.av) for av in range(10)
    ]
    filling.ask("AV", avs, second, third)
    if draft.has_av:
        filling.ask("Kind", list(_one_of(unit, draft, w.AV_KINDS)), fourth)
        reaches = [_drafting(str(n), unit, replace(draft, range=n), n == draft.reach) for n in range(1, 6)]
        filling.ask("Range", reaches, card.RANGE)
    if not unit.in_support:
        has_arrow = draft.has_arrow and not _is_open_whether_it_has_av(unit, draft)
        arrow = _drafting("Assault arrow", unit, _with_arrow(draft, not has_arrow), has_arrow)
        traits = [offer for trait in (w.HARD, w.BREAKTHROUGH) for offer in _one_of(unit, draft, (trait,))]
        filling.ask("Has", [arrow, *traits], fifth)
        filling.ask("Moves", list(_one_of(unit, draft, w.MOVEMENT_TYPES)), sixth)
    model = next((each for each in values.models_for(army, unit) if each.values(unit.face) == draft), None)
    filling.reasons([f"These are the values of {model.name}."] if model and draft != unit.up else [])


def _one_of(unit: Unit, draft: Face, traits: tuple[str, ...]) -> Iterator[Offer]:
    """Yield a button for each of some traits that rule each other out. A second click takes one off."""
    others = tuple(trait for trait in draft.traits if trait not in traits)
    for trait in traits:
        yield _drafting(
            trait, unit, replace(draft, traits=others if draft.has(trait) else (*others, trait)), draft.has(trait)
        )


def _with_av(draft: Face, av: int | None) -> Face:
    if av is None:
        return Face(draft.ar, traits=tuple(trait for trait in draft.traits if trait not in w.AV_KINDS))
    if draft.has_av:
        return replace(draft, av=av)
    return _with_arrow(replace(draft, av=av), False)


def _with_arrow(draft: Face, has_it: bool) -> Face:
    traits = tuple(trait for trait in draft.traits if trait not in (w.ARROW, w.UNPREPARED))
    if has_it:
        return replace(draft, traits=(*traits, w.ARROW))
    return replace(draft, traits=traits if draft.has_av else (*traits, w.UNPREPARED))

"""A counter on the card: its values in one line, and the buttons that turn it over."""

from collections.abc import Sequence

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.face import Face
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import values
from turnsheet.games.bcs.sheets import card
from turnsheet.screens.lettering import SMALLEST, fits


def in_short(face: Face) -> str:
    """Return a face as a player would say it, such as 'AR 4 · Red AV 4 · range 2 · Hard'."""
    parts = [] if face.ar is None else [f"AR {face.ar}"]
    if face.has_av:
        parts.append(" ".join([*(kind for kind in w.AV_KINDS if face.has(kind)), f"AV {face.av}"]))
    if face.has_av and face.reach > 1:
        parts.append(f"range {face.reach}")
    if face.is_dual:
        parts.append("Dual")
    elif not face.has_av:
        parts.append(w.UNPREPARED if face.is_unprepared else "infantry")
    parts += (trait for trait in (w.HARD, w.BREAKTHROUGH) if face.has(trait))
    words = " · ".join(parts)
    while not fits(words, card.SIDE_WIDTH, SMALLEST):  # a click on the line shows all of it
        parts.pop()
        words = f"{' · '.join(parts)} …"
    return words


def offer_faces(unit: Unit) -> list[Offer]:
    return [values.offer_face(unit, face, face) for face in w.COUNTER_FACES]


def offer_to_turn_each(units: Sequence[Unit]) -> list[Offer]:
    """Offer one button for each unit, which is dark while it is on its Move face."""
    return [
        values.offer_face(unit, w.DEPLOYED if unit.face == w.MOVE else w.MOVE, f"↻ {unit.name}")._replace(
            is_on=unit.face == w.MOVE
        )
        for unit in units
    ]

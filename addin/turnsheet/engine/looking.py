"""Shows a pick while the sheets hold typing that only a click can take up, such as a slip."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.contents import scene_of
from turnsheet.engine.dice import Dice
from turnsheet.engine.opening import Opened
from turnsheet.engine.writing import selection_changes
from turnsheet.tables.host import Change


def changes_around_typing(game: Opened, picks: Sequence[Command]) -> list[Change]:
    """Return the changes that show these picks in the game as it is logged."""
    scene = scene_of(game.rules, game.log, game.stamp.selection)
    for pick in picks:
        scene = replace(
            scene, selection=game.rules.decide(scene.state, scene.charts, pick, Dice(), scene.selection).selection
        )
    made = replace(scene.selection, after_click=game.log.last_click)
    return list(filter(None, selection_changes(game, scene, made)))
